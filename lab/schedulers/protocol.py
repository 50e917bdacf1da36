"""What the lab needs to know about a scheduler. Implementations describe; they never touch a container."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

from lab.failure.daemons import DaemonTraits
from lab.logparse.formats import LogFormat
from lab.node.files import File
from lab.node.kind import Control, Init, Service
from lab.schedulers.component import Component
from lab.schedulers.layout import Layout, NodeSpec, RenderContext, as_one_node
from lab.schedulers.roles import Role
from lab.schedulers.site_format import ConfigFormat
from lab.schedulers.suite import SuiteProfile
from lab.schedulers.upgrading import UpgradeProfile
from lab.schedulers.upstream import Upstream

if TYPE_CHECKING:
    from lab.schedulers.builds import Builds
    from lab.schedulers.queue import Queue
    from lab.schedulers.replaying import Replayer
    from lab.schedulers.tool_output import OutputFormat


@dataclass(frozen=True, kw_only=True)
class Daemon(DaemonTraits):
    """Everything that the lab knows about one daemon."""

    roles: tuple[Role, ...]
    """The roles of the nodes on which it can run."""
    probe: str | None = None
    """A shell command that succeeds if the daemon on this node answers a request that needs its locks."""
    has_address: bool = False
    """Whether it can be asked for its settings, at the address that it writes into a file."""
    takes_commands: bool = True
    """Whether the scheduler's tools can tell it to restart."""
    asleep: str | None = None
    """A shell command that succeeds if the daemon is silent on purpose."""
    unit: str | None = None
    """The name of its package's systemd unit, if that is not its own."""
    needs: str | None = None
    """A service of the same node without which it cannot answer."""
    gives_up: str | None = None
    """A regular expression for the messages with which it exits because it cannot reach a peer."""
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


class Scheduler(Protocol):
    """Describes one batch system: its nodes, daemons, config and commands.

    Its builds, queue, config format and profiles are methods, since they are slow to import and few commands need them.
    """

    name: str
    """The name that cases and options use."""
    default_releases: tuple[str, ...]
    """The specs to use when neither the user nor the case names one."""
    distributions: tuple[str, ...]
    """The Debian suites that package it."""
    has_official_binaries: bool
    """Whether its makers publish tarballs."""
    upstream: Upstream
    """How its makers keep their history."""
    environment: tuple[str, ...]
    """NAME=value pairs for every process in a node."""
    daemons: Mapping[str, Daemon]
    """Every daemon, by name."""
    logs: tuple[str, ...]
    """Glob patterns for the daemons' logs under the lab's own config."""
    log_format: LogFormat
    """What the lines of those logs tell."""
    config_files: str
    """A regular expression for the ends of the paths of the files that it reads as config unasked."""
    launchers: tuple[str, ...]
    """The tools that run a user's program, and pass on what it prints."""
    memcheck_config: str
    """The settings that its daemons need to work under valgrind."""
    jump_config: str
    """The settings with which its daemons take a jump of the clock for time that has passed."""
    unreachable: str
    """A regular expression for what its tools print when they could not ask a daemon."""
    components: Mapping[str, Component]
    """The optional parts of a pool, by name."""
    has_access_points: bool
    """Whether a pool can have several submit nodes, each with a queue of its own."""
    guests_since: str
    """The first version that can use cgroup v2, and so run in a virtual machine."""

    def builds(self) -> "Builds":
        """Return where its builds come from."""

    def queue(self) -> "Queue":
        """Return how its jobs are observed."""

    def nodes(self, layout: Layout) -> tuple[NodeSpec, ...]:
        """Return the nodes of a pool without its components, the manager first."""

    def files(self, context: RenderContext, node: NodeSpec, overrides: Sequence[str]) -> dict[str, File]:
        """Render a node's config. Later overrides win over earlier ones, and all over the lab's defaults."""

    def services(self, context: RenderContext, node: NodeSpec) -> tuple[Service, ...]:
        """Return the processes that a node's init runs."""

    def release_line(self, version: str) -> str:
        """Return the series of releases within which a site upgrades for fixes alone."""

    def config_format(self) -> ConfigFormat:
        """Return how a site's config is read, and adapted to the lab."""

    def output_format(self) -> "OutputFormat":
        """Return how the output of its tools is collected from a site, and read."""

    def replayer(self) -> type["Replayer"]:
        """Return what plays a site's machines and recorded jobs."""

    def suite_profile(self) -> SuiteProfile:
        """Return what varies in its output, and how a scenario's jobs are found."""

    def upgrade_profile(self) -> UpgradeProfile:
        """Return how a pool of it is upgraded."""

    def ready(self, context: RenderContext) -> str:
        """Return a command that succeeds on the submit node once the whole pool can take jobs."""

    def manageable(self, context: RenderContext) -> str:
        """Return a command that succeeds on a ready pool's submit node once admin commands can find every node."""
        return "true"

    def submit(self, file: str) -> str:
        """Return the command that submits a job file from the current folder."""

    def control(self, init: Init, action: Control, daemon: str, fast: bool, pids: Sequence[int]) -> str:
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

    def stays_down(self, init: Init, daemon: str) -> str:
        """Return a command that succeeds if nothing is going to start this daemon, which was stopped, again."""
        return init.stays_down(daemon)

    def adds_daemons(self, config: str) -> bool:
        """Return whether this config text may start daemons beyond the lab's own."""
        return False

    def configured_daemons(self) -> str:
        """Return a command that prints the name in the config and the pid of each daemon on a node, a line each."""
        return "true"  # not every config gives daemons names

    def locate_logs(self) -> str:
        """Return a command that prints glob patterns for the logs under a node's config, a line each."""


def components_of(scheduler: Scheduler, layout: Layout) -> list[Component]:
    """Return the components that a pool has, always in the scheduler's order."""
    return [component for name, component in scheduler.components.items() if name in layout.components]


def nodes_of(scheduler: Scheduler, layout: Layout) -> tuple[NodeSpec, ...]:
    """Return every node of a pool, with the nodes and daemons that its components add."""
    components = components_of(scheduler, layout)
    added = [daemon for component in components for daemon in component.submit_daemons]
    nodes = scheduler.nodes(layout)
    own = (
        replace(node, daemons=(*node.daemons, *added)) if "submit" in node.roles else node
        for node in ([as_one_node(nodes)] if layout.is_single_node else nodes)
    )
    every = (*own, *(node for component in components for node in component.nodes))
    return tuple(replace(node, is_guest=any(map(node.matches, layout.guests))) for node in every)
