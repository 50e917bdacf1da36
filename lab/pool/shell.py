"""A shell that stays open in a node, since each exec costs the engine a tenth of a second of CPU."""

import secrets
import shlex
import time
from collections.abc import Callable

from lab import interrupt
from lab.errors import LabError
from lab.pool.channel import Channel
from lab.pool.node import OUTPUT_LIMIT, Node, Result


class Shell:
    def __init__(self, node: Node, user: str) -> None:
        self._name = node.name
        self._channel = Channel(node, ["bash"], user)
        self.busy = False
        """Stays true if the wait for a command was given up, which leaves the shell unfit for another."""

    def run(self, command: str, timeout: float, tick: Callable[[], None]) -> Result:
        """As `Node.run`, but what a command leaves in the background may add to the output of later ones."""
        self.busy, started = True, time.monotonic()
        status, output = interrupt.blocking(lambda: self._exchange(command, timeout), tick)
        self.busy = False
        return Result.of(status, output, overdue=time.monotonic() - started >= timeout)

    def _exchange(self, command: str, timeout: float) -> tuple[int, str]:
        mark, output = secrets.token_hex(8), b""
        line = f"timeout -k 2 {timeout} bash -c {shlex.quote(command)} </dev/null 2>&1; echo {mark}$?\n"
        self._channel.send(line.encode())
        try:
            while chunk := self._channel.answers.read1(OUTPUT_LIMIT):
                output = (output + chunk)[-OUTPUT_LIMIT:]
                said, marked, rest = output.partition(mark.encode())
                if marked and b"\n" in rest:
                    return int(rest.partition(b"\n")[0]), said.decode(errors="replace")
        except (OSError, ValueError):
            pass
        raise LabError(
            f"the shell on {self._name} ended: the node was lost, or the connection to the engine broke"
        )

    def close(self) -> None:
        self._channel.close()
