"""What the benchmarks share. Each prints ratios that it measured in one run, and fails if a target is missed."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

BATCHLAB = [sys.executable, "-m", "lab"]


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


def cost(command: Sequence[object]) -> Cost:
    started = time.monotonic()
    process = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    )
    output = process.stdout.read() if process.stdout else ""
    _, process.returncode, usage = os.wait4(process.pid, 0)
    return Cost(time.monotonic() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)


def best(command: Sequence[object], of: int = 3) -> Cost:
    return min((cost(command) for _ in range(of)), key=lambda each: each.seconds)


class Process(subprocess.Popen[str]):
    def __init__(self, command: Sequence[object]) -> None:
        self._started = time.monotonic()
        super().__init__(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.said = ""

    def until(self, text: str) -> float:
        """The seconds from its start until it prints this."""
        for line in self.stdout or ():
            self.said += line
            if text in line:
                return time.monotonic() - self._started
        sys.exit(f"{self.args!r} ended without saying '{text}':\n{self.said}")


@contextmanager
def running(command: Sequence[object], status: int = 0) -> Iterator[Process]:
    with Process(command) as process:
        yield process
        said = process.said + process.communicate()[0]
    if process.returncode != status or "Traceback" in said:
        sys.exit(f"{process.args!r} ended with status {process.returncode}:\n{said}")


class Targets:
    def __init__(self) -> None:
        self.missed = False

    def at_most(self, what: str, figure: float, limit: float) -> None:
        self._report(what, figure, f"at most {limit:g}", figure <= limit)

    def at_least(self, what: str, figure: float, limit: float) -> None:
        self._report(what, figure, f"at least {limit:g}", figure >= limit)

    def _report(self, what: str, figure: float, target: str, met: bool) -> None:
        self.missed |= not met
        print(f"{'ok    ' if met else 'MISSED'} {what}: {figure:.2f} ({target})", flush=True)
