"""Defines what `upgrade` needs to know about a scheduler: how a site configures it, and how a pool is upgraded."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from lab.schedulers.roles import Role
from lab.schedulers.site_files import Tree


@dataclass(frozen=True)
class Setting:
    """A setting is one statement in a site's config."""

    name: str
    """The name is empty for a line that only controls others, such as `if`."""
    value: str
    text: str
    where: str
    """This is its place, as file:line."""
    adds: bool = False
    """This is True if it adds to earlier settings of its name, as a partition does, and replaces none."""


@dataclass(frozen=True)
class Rule:
    """A rule names settings that the lab does not take as they are. The first rule that fits decides."""

    names: str
    why: str
    values: str = ""
    rehearsed: bool = True
    """This is False if what they do is left untried, rather than done the lab's way."""
    rewrite: Callable[[str], str] | None = None
    """This turns the site's text into the lab's. Without it, the setting is dropped."""
    along: str = ""
    """This pattern matches the settings that mean nothing without it, and are set aside with it."""
    component: str = ""
    """The pool gets this component in the setting's place."""

    def fits(self, setting: Setting) -> bool:
        """Return whether the setting's name, without any `DAEMON.` prefix, and its value match this rule."""
        name = setting.name.rpartition(".")[2]
        return bool(re.fullmatch(self.names, name, re.I) and re.search(self.values, setting.value, re.I))


@dataclass(frozen=True)
class ConfigFormat:
    """A config format says how a scheduler's config is read, and how it is adapted to the lab."""

    folder: str
    """A node keeps its config here."""
    read: Callable[[Tree], Iterator[Setting]]
    rules: Sequence[Rule]
    needs_file: str
    """This pattern matches the settings that name a file which must exist."""
    untried_files: str
    """This pattern matches the files that cannot work in a container."""
    parser: Path
    """This script gives files to the release's own parsers. lab/upgrade/parsers.py says how it is called."""
    side_files: str = "(?!)"
    """This pattern matches the names of the other files that the script can have parsed."""
    plugins: Callable[[str, str], Iterable[str]] = lambda key, value: ()
    """This returns the plugins that a setting names."""


@dataclass(frozen=True)
class JobKind:
    """A job kind is one of the sorts of job in the workload."""

    name: str
    records: int = 1
    """One job has this many records in the queue, and later in the history."""
    processes: int = 1
    evicted_by: Sequence[Role] = ()
    """The stages that a running job of this kind is not meant to survive, on any release."""


@dataclass(frozen=True)
class OptionalKind:
    """A kind of job that only a site with a certain setting can run. It gets one more worker, set up by `config`."""

    kind: JobKind
    setting: str
    config: Mapping[str, str]


@dataclass(frozen=True)
class Rehearsal:
    """A rehearsal holds all that is particular to one scheduler in an upgrade."""

    config_format: ConfigFormat
    script: Path
    """This script runs in the nodes. lab/upgrade/workload.py calls its functions."""
    kinds: Sequence[JobKind]
    workers: int
    config: Mapping[str, str]
    """The workload needs this config, on top of the site's config."""
    stages: Mapping[Role, str]
    """The roles in their usual order, each with the daemon that is stopped for its upgrade."""
    job_files: str
    """This pattern matches the name or the text of a site's job file."""
    rollback_loses_jobs: bool
    jump_warning: Callable[[str, str], str | None]
    """This returns a warning if upstream does not support an upgrade from the first version to the second."""
    policy_options: str
    """This pattern's group finds the options in a job file that a site's policy may ask of every job."""
    optional_kinds: Sequence[OptionalKind] = ()

    def for_site(self, settings: Collection[str]) -> Self:
        """Return the rehearsal for a site that has these settings, in lower case. It keeps the kinds left out."""
        added = [optional for optional in self.optional_kinds if optional.setting.lower() in settings]
        return replace(
            self,
            kinds=(*self.kinds, *(optional.kind for optional in added)),
            workers=self.workers + len(added),
            config={
                **self.config,
                **{node: text for optional in added for node, text in optional.config.items()},
            },
            optional_kinds=[optional for optional in self.optional_kinds if optional not in added],
        )
