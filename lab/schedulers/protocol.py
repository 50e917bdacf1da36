"""What the lab needs to know about a scheduler. Implementations describe; they never touch a container."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol

from lab.detect.daemons import DaemonTraits
from lab.runtime.files import File
from lab.schedulers.roles import Role
from lab.schedulers.upgrading import Rehearsal

if TYPE_CHECKING:
    from lab.schedulers.queue import Queue

Control = Literal["stop", "start", "restart"]

CPUS = 4


@dataclass(frozen=True, kw_only=True)
class Daemon(DaemonTraits):
    """Everything that the lab knows about one daemon."""

    roles: tuple[Role, ...]
    """The roles of the nodes on which it can run."""
    probe: str | None = None
    """A shell command that succeeds if the daemon on this node answers a request that needs its locks."""
    asleep: str | None = None
    """A shell command that succeeds if the daemon is silent on purpose."""
    follows_parent: bool = False
    """Whether it is a helper that comes and goes as its parent needs it."""
    starts_daemons: bool = False
    """Whether each program that it starts as a daemon is meant to run all the time."""
    exits_as_told: bool = False
    """Whether its job can choose any exit status for it."""
    hands_over: bool = False
    """Whether it may start itself anew as a child, and then exit."""
    usually_memchecked: bool = True
    """Whether a plain --memcheck chooses it. Those that only serve the others would double what it costs."""


@dataclass(frozen=True)
class NodeSpec:
    """Describes one node's place in a pool."""

    name: str
    roles: tuple[Role, ...]
    daemons: tuple[str, ...]
    """The daemons that run there all the time."""

    def matches(self, target: str) -> bool:
        """Return whether a case means this node by `all`, a role or a name."""
        return target in ("all", self.name, *self.roles)


@dataclass(frozen=True)
class Service:
    """A process that the node's supervisor starts, and restarts when it ends."""

    name: str
    argv: tuple[str, ...]
    after: str = ""
    """A shell command that must succeed before the first start."""
    kill_orphans: bool = False
    """Whether every daemon on the node is killed each time this process has ended."""


@dataclass(frozen=True)
class RenderContext:
    """Holds what a node's config may depend on."""

    nodes: tuple[NodeSpec, ...]
    version: str
    secret: str


class Scheduler(Protocol):
    """Describes one batch system: its nodes, daemons, config and commands."""

    @property
    def name(self) -> str:
        """Return the name that cases and options use."""

    @property
    def default_releases(self) -> tuple[str, ...]:
        """Return the specs to use when neither the user nor the case names one."""

    @property
    def distributions(self) -> tuple[str, ...]:
        """Return the Debian suites that package it."""

    @property
    def download_site(self) -> str | None:
        """Return where its official tarballs are, if it has any."""

    @property
    def main_program(self) -> str:
        """Return the program of a daemon that every build has."""

    @property
    def environment(self) -> tuple[str, ...]:
        """Return NAME=value pairs for every process in a node."""

    @property
    def daemons(self) -> Mapping[str, Daemon]:
        """Return every daemon, by name."""

    @property
    def logs(self) -> tuple[str, ...]:
        """Return glob patterns for the daemons' logs under the lab's own config."""

    @property
    def memcheck_config(self) -> str:
        """Return the settings that its daemons need to work under valgrind."""

    @property
    def unreachable(self) -> str:
        """Return a regular expression for what its tools print when they could not ask a daemon."""

    def queue(self) -> "Queue":
        """Return how its jobs are observed."""

    def nodes(self, workers: int) -> tuple[NodeSpec, ...]:
        """Return the nodes of a pool, the manager first."""

    def files(self, context: RenderContext, node: NodeSpec, overrides: Sequence[str]) -> dict[str, File]:
        """Render a node's config. Later overrides win over earlier ones, and all over the lab's defaults."""

    def services(self, context: RenderContext, node: NodeSpec) -> tuple[Service, ...]:
        """Return the processes that a node's supervisor runs."""

    def release_line(self, version: str) -> str:
        """Return the series of releases within which a site upgrades for fixes alone."""

    def rehearsal(self) -> Rehearsal:
        """Return how a pool of it is upgraded."""

    def ready(self, context: RenderContext) -> str:
        """Return a command that succeeds on the submit node once the whole pool can take jobs."""

    def manageable(self, context: RenderContext) -> str:
        """Return a command that succeeds on a ready pool's submit node once admin commands can find every node."""

    def submit(self, file: str) -> str:
        """Return the command that submits a job file from the current folder."""

    def control(self, action: Control, daemon: str, fast: bool, pids: Sequence[int]) -> str:
        """Return a command that begins the action on the daemon's own node. The caller waits for its effect."""

    def reconfigure(
        self,
        node: NodeSpec,
        overrides: Sequence[str],
        among: Sequence[NodeSpec],
        pids: Mapping[str, Sequence[int]],
    ) -> str:
        """Return a command that has a node's daemons, with these pids, read their config.

        `among` has every node that is told.
        """

    def stays_down(self, daemon: str) -> str:
        """Return a command that succeeds if nothing is going to start this daemon, which was stopped, again."""

    def adds_daemons(self, config: str) -> bool:
        """Return whether this config text may start daemons beyond the lab's own."""

    def configured_daemons(self) -> str:
        """Return a command that prints the name in the config and the pid of each daemon on a node, a line each."""

    def locate_logs(self) -> str:
        """Return a command that prints glob patterns for the logs under a node's config, a line each."""
