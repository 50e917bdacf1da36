"""Commands and files, in and out of one container."""

import codecs
import shlex
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from docker.models.containers import Container

from lab import interrupt
from lab.errors import LabError
from lab.pool import engine
from lab.schedulers.protocol import HOME, USER, File

# Of a command that prints more, only the end is kept.
OUTPUT_LIMIT = 64 * 1024


class CommandFailed(LabError):
    pass


@dataclass(frozen=True)
class Result:
    status: int
    output: str
    """Standard output and standard error together."""
    timed_out: bool = False

    @classmethod
    def of(cls, status: int, output: str, *, overdue: bool) -> "Result":
        """Of a command that was run under `timeout`."""
        return cls(status, output, timed_out=overdue and status in (124, 137))

    @property
    def ok(self) -> bool:
        return self.status == 0

    @property
    def tail(self) -> str:
        return " | ".join(dict.fromkeys(filter(None, map(str.strip, self.output.splitlines()[-6:]))))[-400:]

    def check(self, what: str) -> str:
        if self.ok:
            return self.output
        ending = "timed out" if self.timed_out else f"exited with status {self.status}"
        raise CommandFailed(f"{what} {ending}" + (f": {self.tail}" if self.tail else ""))


def looped(command: str) -> str:
    """Runs the command until it succeeds. The loop is in the node, as an exec costs far more than a fork."""
    return f"until bash -c {shlex.quote(command)}; do sleep 0.1; done"


@dataclass(frozen=True)
class Node:
    name: str
    container: Container
    environment: Mapping[str, str] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return str(self.container.id)

    def put(self, files: Mapping[str, File]) -> None:
        with engine.explained(f"copy files to {self.name}"):
            self.container.put_archive("/", engine.archive(files))

    def run(
        self,
        command: str,
        *,
        user: str = "root",
        timeout: float = 60,
        tick: Callable[[], None] = interrupt.check,
        on_line: Callable[[str], None] | None = None,
    ) -> Result:
        """Run a shell command. `tick` is called meanwhile, and may raise to stop waiting for it."""
        with engine.explained(f"run a command on {self.name}"):
            return interrupt.blocking(lambda: self._execute(command, user, timeout, on_line), tick)

    def retry(
        self, command: str, *, user: str = "root", timeout: float, tick: Callable[[], None] = interrupt.check
    ) -> Result:
        return self.run(looped(command), user=user, timeout=timeout, tick=tick)

    def prepare(self, command: Sequence[str], user: str, *, stdin: bool = False) -> str:
        """Create an exec, and return its id."""
        execution = engine.client().api.exec_create(
            self.id,
            list(command),
            stdin=stdin,
            user="0" if user == "root" else user,  # a half-made image has no names yet
            workdir=HOME if user == USER else "/",
            environment={"USER": user, **self.environment},
        )
        return str(execution["Id"])

    def _execute(
        self, command: str, user: str, timeout: float, on_line: Callable[[str], None] | None
    ) -> Result:
        api = engine.client().api
        started = time.monotonic()
        # The engine can neither time an exec out nor kill one.
        execution = self.prepare(["timeout", "-k", "2", str(timeout), "bash", "-c", command], user)
        output = ""
        chunks = api.exec_start(execution, stream=True)
        for text in codecs.iterdecode(chunks, "utf-8", "replace"):
            output = (output + text)[-OUTPUT_LIMIT:]
            if on_line and text.strip():
                on_line(text.strip().splitlines()[-1])
        chunks.close()
        while (state := api.exec_inspect(execution))["Running"]:
            time.sleep(0.05)  # it closed its output early
        return Result.of(state["ExitCode"], output, overdue=time.monotonic() - started >= timeout)
