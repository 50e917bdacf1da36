"""Defines the `pool` key of a case: which nodes and components it has, and what differs from the lab's defaults."""

import re
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, ByteSize, ConfigDict, Field, model_validator

from lab.case.model import Model, Name, OneOrMore
from lab.node.clock import MAX_RATE
from lab.node.files import File
from lab.node.paths import USER, home_of
from lab.schedulers.layout import Layout, NodeSpec

MAX_WORKERS = 200
Pace = Literal["real-time", "fast", "memcheck"]
"""How a pool's daemons run, which decides how much of a machine it takes. A guest takes as much as valgrind."""
# Debian's and Red Hat's own accounts, and those of the daemons.
_SYSTEM_USERS = re.compile(
    "root|daemon|bin|sys|sync|games|man|lp|mail|news|uucp|proxy|www-data|backup|list|irc|gnats|nobody|adm|operator|ftp"
    "|shutdown|halt|messagebus|condor|condor_pool|slurm|slurmrestd|munge|mysql"
)


def _absolute(path: str) -> str:
    if not path.startswith("/") or ".." in PurePosixPath(path).parts:
        raise ValueError("give an absolute path inside the node, without '..'")
    return path


def _enough(memory: ByteSize) -> ByteSize:
    if memory < 32 * 2**20:
        raise ValueError("a node needs at least 32MiB")
    return memory


def _ordinary_user(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_.-]{0,31}", name):
        raise ValueError(
            "a user's name has up to 32 letters, digits, '.', '_' and '-', and begins with a letter"
        )
    if _SYSTEM_USERS.fullmatch(name):
        raise ValueError(f"'{name}' is one of the system's own users; choose another name")
    return name


def _package(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9+._-]{0,99}", name) or name.endswith((".deb", ".rpm")):
        raise ValueError("give a package's name alone, with no version, path, pattern or option")
    return name


def _flag_or_names(value: Any) -> Any:
    if isinstance(value, str):
        return [value]
    if not isinstance(value, bool | list | tuple):
        raise ValueError("give true, or the names of daemons")
    return value


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("give how many times as fast the clock is to run, such as 10")
    return value


class PoolSpec(Model):
    """A pool spec gives the pool's size and overrides. Those for nodes are keyed by `all`, a role, or a name."""

    model_config = ConfigDict(serialize_by_alias=True)

    workers: int = Field(default=2, ge=0, le=MAX_WORKERS)
    components: Annotated[tuple[Name, ...], OneOrMore] = Field(default=(), alias="with")
    submit_nodes: int = Field(default=1, ge=1, le=20)
    single_node: bool = False
    """Whether one node may have every role. It has, unless the pool needs more workers, submit nodes or releases."""
    vm: Annotated[tuple[Name, ...], OneOrMore] = ()
    """The nodes or roles that run as virtual machines, with their own kernel, systemd and cgroup v2."""
    users: Annotated[
        tuple[Annotated[Name, AfterValidator(_ordinary_user)], ...], Field(max_length=100), OneOrMore
    ] = ()
    """These come beside alice."""
    gpus: int = Field(default=0, ge=0, le=64)
    packages: Annotated[
        tuple[Annotated[str, AfterValidator(_package)], ...], Field(max_length=100), OneOrMore
    ] = ()
    releases: dict[Name, str] = Field(default_factory=dict)
    """The nodes that do not run the release under test, each with the spec of the one that it runs."""
    config: dict[Name, str] = Field(default_factory=dict)
    files: dict[Name, dict[Annotated[str, AfterValidator(_absolute)], str]] = Field(default_factory=dict)
    memory: dict[Name, Annotated[ByteSize, AfterValidator(_enough)]] = Field(default_factory=dict)
    environment: dict[Annotated[str, Field(pattern=r"^\w+$")], str] = Field(default_factory=dict)
    """These variables are set for every process in every node."""
    memcheck: Annotated[bool | tuple[Name, ...], BeforeValidator(_flag_or_names)] = False
    """True for the usual daemons under valgrind, or the names of those to run under it."""
    clock: Annotated[float, Field(ge=1, le=MAX_RATE), BeforeValidator(_not_a_flag)] = 1
    """The pool's time runs this many times as fast as real time."""
    jumps: bool = False
    """Whether its clock may jump. A case with a `jump` step need not say so."""
    first_job_id: int | None = Field(default=None, ge=1, le=10_000_000)
    timers: Literal["short", "stock"] = "short"
    """With `stock`, the lab shortens none of the scheduler's timers."""

    @model_validator(mode="before")
    @classmethod
    def _one_worker_on_a_single_node(cls, given: Any) -> Any:
        return {"workers": 1} | given if isinstance(given, dict) and given.get("single_node") else given

    @property
    def rate(self) -> float:
        """Return how fast the clock really runs. Under valgrind or QEMU, daemons can hardly keep up with real time."""
        return 1 if self.memcheck or self.vm else self.clock

    @property
    def memcheck_names(self) -> tuple[str, ...]:
        """Return the daemons that `memcheck` names. With `true` it names none."""
        return () if isinstance(self.memcheck, bool) else self.memcheck

    @property
    def pace(self) -> Pace:
        """Return how the pool's daemons run."""
        return "memcheck" if self.memcheck or self.vm else "fast" if self.clock > 1 else "real-time"

    @property
    def layout(self) -> Layout:
        """Return the keys that give the pool its shape."""
        more_users = tuple(dict.fromkeys(name for name in self.users if name != USER))
        components = tuple(sorted(set(self.components)))
        is_small = self.workers <= 1 and self.submit_nodes == 1
        is_single = self.single_node and is_small and not self.releases and not self.vm
        return Layout(self.workers, self.submit_nodes, components, more_users, self.gpus, is_single, self.vm)

    def config_of(self, node: NodeSpec) -> list[str]:
        """Return the config texts that apply to the node, the most specific last."""
        return [
            self.config[key]
            for key in _widest_first(node)
            if key in self.config and node.takes_config_for(key)
        ]

    def files_of(self, node: NodeSpec) -> dict[str, File]:
        """Return the files that the node gets, by path. The most specific text for a path wins."""
        return {
            path: File(text, 0o755 if text.startswith("#!") else 0o644, self._owner_of(path))
            for key in _widest_first(node)
            for path, text in self.files.get(key, {}).items()
        }

    def memory_of(self, node: NodeSpec) -> int | None:
        """Return the node's most specific memory limit in bytes, or None if it has none."""
        return next(
            (int(self.memory[key]) for key in reversed(_widest_first(node)) if key in self.memory), None
        )

    def release_of(self, node: NodeSpec) -> str | None:
        """Return the spec of the node's own release, or None if it runs the release under test."""
        return next(
            (self.releases[key] for key in reversed(_widest_first(node)) if key in self.releases), None
        )

    def _owner_of(self, path: str) -> int:
        users = self.layout.users.items()
        return next((uid for name, uid in users if path.startswith(f"{home_of(name)}/")), 0)


def _widest_first(node: NodeSpec) -> list[str]:
    return ["all", *node.roles, node.name]
