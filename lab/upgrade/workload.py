"""The jobs that a rehearsal runs, and what became of them."""

import shlex
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from lab.pool.node import Node, Result
from lab.schedulers.protocol import USER, File
from lab.schedulers.upgrading import Kind, Rehearsal
from lab.trial.timeline import What
from lab.trial.watch import Watch

State = Literal["running", "idle", "held", "new"]

# How long a job may take to start or to finish, when nothing is in its way.
PATIENCE = 60
_SCRIPT = "/usr/local/bin/lab-rehearsal"
_STARTS, _FINISH = "/var/tmp/lab-job.starts", "/var/tmp/lab-job.finish"
# One process that opens no other program, so that it lives through the replacement of them all.
_JOB = f"""#!/usr/bin/python3 -IS
import os, sys, time
with open("{_STARTS}", "a") as starts:
    starts.write(sys.argv[1] + "\\n")
while sys.argv[2] == "running" and not os.path.exists("{_FINISH}"):
    time.sleep(0.2)
"""


def programs(rehearsal: Rehearsal) -> dict[str, str]:
    return {_SCRIPT: rehearsal.script.read_text(), "/usr/local/bin/lab-job": _JOB}


@dataclass(frozen=True)
class Job:
    name: str
    kind: Kind
    state: State


class Workload:
    def __init__(self, watch: Watch, rehearsal: Rehearsal) -> None:
        self._watch, self._kinds = watch, rehearsal.kinds
        self._rounds = 0
        self.states: dict[str, Counter[str]] = {}
        """By name, as of the last look."""
        self.refusals: dict[str, str] = {}
        for node in watch.pool.targets("worker"):
            node.put({_STARTS: File("", 0o666)})

    def ask(self, *words: str, node: str = "submit", user: str = USER, within: str = ".") -> Result:
        command = f"cd {shlex.quote(within)} && {shlex.join([_SCRIPT, *words])}"
        return self._run(self._watch.pool.targets(node)[0], user, command)

    def submit(self, state: State) -> list[Job]:
        """One job of each kind."""
        self._rounds += 1
        self._watch.timeline.add(What.STEP, f"submit {state} jobs")
        if state == "running":
            self._on_workers(f"rm -f {_FINISH}")
        jobs = [Job(f"{state}-{kind.name}-{self._rounds}", kind, state) for kind in self._kinds]
        for job in jobs:
            if not (result := self.ask("submit", job.kind.name, state, job.name)).ok:
                self.refusals[job.name] = result.tail
        return jobs

    def let_go(self) -> None:
        """Running jobs end, and idle ones may start."""
        self._watch.timeline.add(What.STEP, "let the jobs finish")
        self._on_workers(f"touch {_FINISH}")
        self.ask("open_idle")

    def starts(self) -> Counter[str]:
        return Counter(self._on_workers(f"cat {_STARTS}").split())

    def look(self) -> bool:
        if not (result := self.ask("jobs")).ok:
            return False
        self.states = {}
        for name, _, state in (line.partition(" ") for line in result.output.splitlines()):
            self.states.setdefault(name, Counter())[state] += 1
        return True

    def of(self, name: str) -> Counter[str]:
        return self.states.get(name, Counter())

    def wait(self, holds: Callable[[], bool], patience: float = PATIENCE) -> None:
        def look() -> bool:
            self._watch.sleep(0.4)
            return self.look() and holds()

        self._watch.until(look, patience)

    def start(self, jobs: Sequence[Job]) -> list[str]:
        """Wait until they run, and say which do not."""

        def waiting() -> list[Job]:
            starts = self.starts()
            return [job for job in jobs if starts[job.name] < job.kind.processes]

        self.wait(lambda: all(job.name in self.refusals for job in waiting()))
        return [self.describe(job) for job in waiting()]

    def finish(self, jobs: Sequence[Job]) -> None:
        def over(job: Job) -> bool:
            states = self.of(job.name)
            return job.name in self.refusals or (states.total() >= job.kind.records and not states["queued"])

        self.wait(lambda: all(map(over, jobs)))

    def not_in(self, state: str, jobs: Iterable[Job]) -> list[str]:
        return [self.describe(job) for job in jobs if self.of(job.name)[state] < job.kind.records]

    def describe(self, job: Job) -> str:
        if job.name in self.refusals:
            return f"the {job.state} {job.kind.name} job was refused: {self.refusals[job.name]}"
        words = {
            "queued": f"is still in the queue after {PATIENCE} s",
            "held": "is held",
            "done": "has finished",
        }
        states = " and ".join(words.get(state, "has failed") for state in self.of(job.name)) or "is gone"
        never = job.name not in self.starts() and job.state != "held"
        return f"the {job.state} {job.kind.name} job {'never started, and ' * never}{states}"

    def _on_workers(self, command: str) -> str:
        nodes = self._watch.pool.targets("worker")
        return "".join(self._run(node, "root", command).check(f"on {node.name} {command}") for node in nodes)

    def _run(self, node: Node, user: str, command: str) -> Result:
        return self._watch.pool.shell(node, user).run(command, PATIENCE, self._watch.tick)
