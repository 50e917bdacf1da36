"""What `upgrade` needs to know about a scheduler: how a site configures it, and how a pool of it is moved."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lab.schedulers.roles import Role
from lab.schedulers.site_files import Tree


@dataclass(frozen=True)
class Setting:
    name: str
    """Empty for a line that only steers others, such as `if`."""
    value: str
    text: str
    where: str
    """file:line"""
    adds: bool = False
    """True if it adds to earlier settings of its name, as a partition does, and replaces none."""


@dataclass(frozen=True)
class Rule:
    """Settings that the lab does not take as they are. The first rule that fits decides."""

    names: str
    why: str
    values: str = ""
    rehearsed: bool = True
    """False if what they do is left untried, rather than done the lab's way."""
    rewrite: Callable[[str], str] | None = None
    """From the site's text to the lab's. Without one, the setting is dropped."""

    def fits(self, setting: Setting) -> bool:
        name = setting.name.rpartition(".")[2]
        return bool(re.fullmatch(self.names, name, re.I) and re.search(self.values, setting.value, re.I))


@dataclass(frozen=True)
class ConfigFormat:
    folder: str
    """Where a node keeps its config."""
    read: Callable[[Tree], Iterator[Setting]]
    rules: Sequence[Rule]
    needs_file: str
    """Settings that name a file which must exist."""
    untried_files: str
    """Files that cannot work in a container."""


@dataclass(frozen=True)
class JobKind:
    """A kind of job in the workload."""

    name: str
    records: int = 1
    """In the queue, and later in the history."""
    processes: int = 1
    evicted_by: Sequence[Role] = ()
    """The stages that a running job of this kind is not meant to survive, on any release."""


@dataclass(frozen=True)
class Rehearsal:
    config_format: ConfigFormat
    script: Path
    """Runs in the nodes. lab/upgrade/workload.py and move.py show what it is asked."""
    kinds: Sequence[JobKind]
    workers: int
    config: Mapping[str, str]
    """What the workload needs, on top of the site's config."""
    stages: Mapping[Role, str]
    """The roles in their usual order, each with the daemon that is stopped for its upgrade."""
    job_files: str
    """What the name or the text of a site's job file matches."""
    rollback_loses_jobs: bool
    jump_warning: Callable[[str, str], str | None]
