"""What the lab needs to know about a scheduler. Implementations describe; they never touch a container."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol

if TYPE_CHECKING:
    from lab.schedulers.upgrading import Rehearsal

Role = Literal["manager", "submit", "worker"]
Control = Literal["stop", "start", "restart"]

USER = "alice"
USER_ID = 1500
HOME = f"/home/{USER}"
CPUS = 4


@dataclass(frozen=True)
class File:
    content: str | bytes
    mode: int = 0o644
    uid: int = 0

    @property
    def secret(self) -> bool:
        return not self.mode & 0o044


@dataclass(frozen=True)
class Seat:
    """One node's place in a pool."""

    name: str
    roles: tuple[Role, ...]
    daemons: tuple[str, ...]
    """The daemons that run there all the time."""

    def answers_to(self, target: str) -> bool:
        return target in ("all", self.name, *self.roles)


@dataclass(frozen=True)
class Service:
    """A process that the node's supervisor starts, and restarts when it ends."""

    name: str
    argv: tuple[str, ...]
    after: str = ""
    """A shell command that must succeed before the first start."""
    clean_up: str = ""
    """A shell command that is run each time the process has ended."""


@dataclass(frozen=True)
class Blueprint:
    """What a node's config may depend on."""

    seats: tuple[Seat, ...]
    version: str
    secret: str


class Scheduler(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def default_releases(self) -> tuple[str, ...]: ...

    @property
    def distributions(self) -> tuple[str, ...]:
        """The Debian suites that package it."""

    @property
    def download_site(self) -> str | None:
        """Where its official tarballs are, if it has any."""

    @property
    def main_program(self) -> str:
        """A daemon that every build has."""

    @property
    def environment(self) -> tuple[str, ...]:
        """NAME=value, for every process in a node."""

    @property
    def daemons(self) -> Mapping[str, tuple[Role, ...]]:
        """Every daemon that a step may name, and the roles of the nodes on which it can run."""

    @property
    def logs(self) -> tuple[str, ...]:
        """Glob patterns for the daemons' logs."""

    def seats(self, workers: int) -> tuple[Seat, ...]:
        """The nodes of a pool, the manager first."""

    def files(self, plan: Blueprint, seat: Seat, overrides: Sequence[str]) -> dict[str, File]:
        """A node's config. Later overrides win over earlier ones, and all over the lab's defaults."""

    def services(self, plan: Blueprint, seat: Seat) -> tuple[Service, ...]: ...

    def release_line(self, version: str) -> str:
        """The series of releases within which a site upgrades for fixes alone."""

    def process_name(self, daemon: str) -> str: ...

    def rehearsal(self) -> "Rehearsal": ...

    # The rest are shell commands.

    def ready(self, plan: Blueprint) -> str:
        """On the submit node: succeeds once the whole pool can take jobs."""

    def manageable(self, plan: Blueprint) -> str:
        """Succeeds, on the submit node of a ready pool, once admin commands can find every node."""

    def submit(self, file: str) -> str: ...

    def control(self, action: Control, daemon: str, fast: bool) -> str:
        """Begins the action on the daemon's own node. The caller waits for its effect."""

    def reconfigure(self, seat: Seat, overrides: Sequence[str], among: Sequence[Seat]) -> str:
        """Has the node's daemons read their config again. `among` has every node that is being told."""

    def switched_off(self) -> str:
        """Lists the daemons of a node that were told, by any means, to stay down or to sleep."""

    def probe(self, daemon: str) -> str:
        """Succeeds if the daemon on this node answers a request."""
