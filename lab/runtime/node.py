"""Shell commands and files, in and out of one container."""

import io
import secrets
import shlex
import tarfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from lab import interrupt
from lab.errors import LabError
from lab.node.files import File, archive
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
    """Standard output and standard error together."""
    timed_out: bool = False

    @classmethod
    def under_timeout(cls, status: int, output: bytes, deadline: float) -> Self:
        """Return the result of a command that ran under `timeout`, which had until `deadline`."""
        timed_out = status in _TIMEOUT_STATUSES and time.monotonic() >= deadline
        return cls(status, output.decode(errors="replace"), timed_out)

    @property
    def ok(self) -> bool:
        """Return whether the command succeeded."""
        return self.status == 0

    @property
    def tail(self) -> str:
        """Return the last distinct lines of the output as one line, for a message."""
        lines = filter(None, map(str.strip, self.output.splitlines()[-6:]))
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


def _with_timeout(command: str, timeout: float) -> list[str]:
    """Wrap a command in `timeout`, since the engine can neither time an exec out nor kill one."""
    return ["timeout", "-k", "2", str(timeout), "bash", "-c", command]


@dataclass(frozen=True)
class Node:
    """A container, and the ways to run commands in it."""

    name: str
    container: Container
    environment: Mapping[str, str] = field(default_factory=dict)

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
        on_line: Callable[[str], None] | None = None,
        limit: int = OUTPUT_LIMIT,
    ) -> Result:
        """Run a shell command in an exec of its own. `on_line` gets the latest line whenever output comes."""
        deadline, output = time.monotonic() + timeout, b""

        def collect(chunk: bytes) -> None:
            nonlocal output
            output = (output + chunk)[-limit:]
            if on_line and chunk.strip():
                on_line(chunk.strip().splitlines()[-1].decode(errors="replace"))

        shell = program(_with_timeout(command, timeout), user, self.environment)
        status = interrupt.blocking(lambda: self.container.execute(shell, collect), tick)
        return Result.under_timeout(status, output, deadline)

    def retry(
        self, command: str, *, user: str = "root", timeout: float, tick: Tick = interrupt.check
    ) -> Result:
        """Run a shell command again and again, until it succeeds or the time is up."""
        return self.run(until_success(command), user=user, timeout=timeout, tick=tick)


class Shell:
    """A shell that stays open in a node, since each exec costs the engine a tenth of a second of CPU."""

    def __init__(self, node: Node, user: str) -> None:
        self._name = node.name
        self._channel = node.container.open_channel(program(["bash"], user, node.environment))
        self.busy = False
        """Stays true if the wait for a command was given up, which leaves the shell unfit for another."""

    def run(self, command: str, timeout: float, tick: Tick) -> Result:
        """Run a command as `Node.run` does. What it leaves in the background may add to later output."""
        self.busy, deadline = True, time.monotonic() + timeout
        status, output = interrupt.blocking(lambda: self._exchange(command, timeout), tick)
        self.busy = False
        return Result.under_timeout(status, output, deadline)

    def _exchange(self, command: str, timeout: float) -> tuple[int, bytes]:
        mark, received = secrets.token_hex(8), b""
        line = f"{shlex.join(_with_timeout(command, timeout))} </dev/null 2>&1; echo {mark}$?\n"
        self._channel.send(line.encode())
        try:
            while chunk := self._channel.output.read1(OUTPUT_LIMIT):
                received = (received + chunk)[-OUTPUT_LIMIT:]
                output, marked, rest = received.partition(mark.encode())
                if marked and b"\n" in rest:
                    return int(rest.partition(b"\n")[0]), output
        except (OSError, ValueError):
            pass
        raise LabError(
            f"the shell on {self._name} ended: the node was lost, or the connection to the engine broke"
        )

    def close(self) -> None:
        """End the shell."""
        self._channel.close()
