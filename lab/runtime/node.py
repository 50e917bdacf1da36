"""Shell commands and files, in and out of one container."""

import io
import shlex
import tarfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lab import interrupt
from lab.errors import LabError
from lab.node.files import File, archive
from lab.node.kind import Init
from lab.node.paths import OUTPUT_LIMIT, REAL_SLEEP, home_of
from lab.runtime.protocol import Container, Program

# The limit for a command whose whole output is needed, such as a dump of the config.
WHOLE_OUTPUT = 16 * 2**20
# What `timeout` exits with after it has sent SIGTERM, and after SIGKILL.
_TIMEOUT_STATUSES = (124, 137)

Tick = Callable[[], None]
"""Called again and again while a command runs. It may raise, to stop waiting for the command."""


class CommandFailed(LabError):
    """A command in a node did not succeed."""


@dataclass(frozen=True)
class Result:
    """How a command ended, and what it printed."""

    status: int
    output: str
    """Standard output, with standard error in it unless that was asked for apart."""
    timed_out: bool = False
    errors: str = ""

    @property
    def ok(self) -> bool:
        """Return whether the command succeeded."""
        return self.status == 0

    @property
    def tail(self) -> str:
        """Return the last distinct lines of the output as one line, for a message."""
        lines = filter(None, map(str.strip, [*self.output.splitlines(), *self.errors.splitlines()][-6:]))
        return " | ".join(dict.fromkeys(lines))[-400:]

    def check(self, what: str) -> str:
        """Return the output, or raise an error that says how `what` failed."""
        if self.ok:
            return self.output
        ending = "timed out" if self.timed_out else f"exited with status {self.status}"
        raise CommandFailed(f"{what} {ending}" + (f": {self.tail}" if self.tail else ""))


def until_success(command: str) -> str:
    """Return a command that repeats this one until it succeeds.

    Its pauses grow from 0.1 s to 0.5 s, since a wait is long when the machine is busy, and each try adds to that.
    """
    pause = f"{REAL_SLEEP} 0.$((tries++ < 8 ? 1 + tries / 2 : 5))"
    return f"until bash -c {shlex.quote(command)}; do {pause}; done"


def program(argv: Sequence[str], user: str, environment: Mapping[str, str] | None = None) -> Program:
    """Return a program that runs as this user: in the user's home, or for root in the root folder."""
    return Program(
        argv, user, "/" if user == "root" else home_of(user), {"USER": user, **(environment or {})}
    )


def run_without_python(container: Container, script: str, timeout: float = 60) -> Result:
    """Run a shell script as root in a container of a bare base image, which cannot have a link."""
    ended = interrupt.blocking(lambda: container.execute(f"timeout {timeout} bash -c {shlex.quote(script)}"))
    return Result(ended.status, ended.output.decode(errors="replace"), ended.status in _TIMEOUT_STATUSES)


@dataclass(frozen=True)
class Node:
    """A container, with its files and the way to run a command in it."""

    name: str
    container: Container
    environment: Mapping[str, str] = field(default_factory=dict)

    @property
    def init(self) -> Init:
        """Return what starts and stops its services."""
        return self.container.kind.init

    @property
    def outside(self) -> "Node":
        """Return the container that the engine knows. For a virtual machine, that is the one around it."""
        return Node(self.name, self.container.power.carrier) if self.container.power else self

    def put(self, files: Mapping[str, File]) -> None:
        """Write files, given by absolute path."""
        self.container.put_archive(archive(files))

    def unpack(self, tar: Path) -> None:
        """Unpack an archive at the root. It may be too large to hold in memory."""
        with tar.open("rb") as file:
            interrupt.blocking(lambda: self.container.put_archive(file))

    def read(self, path: str) -> bytes:
        """Return the content of a file."""
        with tarfile.open(fileobj=io.BytesIO(b"".join(self.container.get_archive(path)))) as packed:
            return b"".join(file.read() for file in map(packed.extractfile, packed) if file)

    def run(
        self,
        command: str,
        *,
        user: str = "root",
        timeout: float = 60,
        tick: Tick = interrupt.check,
        environment: Mapping[str, str] | None = None,
        apart: bool = False,
        limit: int = OUTPUT_LIMIT,
    ) -> Result:
        """Run a shell command with no input, and keep the last `limit` bytes of its output.

        With `apart`, standard error is kept by itself, up to the same limit. Many threads may call this at once. It
        does not wait for what the command leaves in the background, and whatever that prints later is dropped.
        """
        argv = ["timeout", "-k", "2", str(timeout), "bash", "-c", command]
        shell = program(argv, user, {**self.environment, **(environment or {})})
        deadline = time.monotonic() + timeout
        status, output, errors = interrupt.blocking(lambda: self.container.run(shell, limit, apart), tick)
        timed_out = status in _TIMEOUT_STATUSES and time.monotonic() >= deadline
        return Result(status, output.decode(errors="replace"), timed_out, errors.decode(errors="replace"))
