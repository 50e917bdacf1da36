"""Submits the lab's own jobs during a rehearsal, and looks at what has become of them."""

import re
import shlex
from collections import Counter
from collections.abc import Callable, Sequence

from lab.errors import LabError
from lab.node.files import File
from lab.node.paths import OUTPUT_LIMIT, USER
from lab.runfolder.history import Snapshot
from lab.runtime.node import CommandFailed, Node, Result
from lab.schedulers.upgrading import JobKind, UpgradeProfile
from lab.trial.queues import Queues
from lab.trial.recording import Recording
from lab.upgrade.checkers.workload_checks import not_started
from lab.upgrade.record import JOB_SECONDS, Purpose, Submission

SCRIPT = "/usr/local/bin/lab-rehearsal"
_STARTS, _FINISH = "/var/tmp/lab-job.starts", "/var/tmp/lab-job.finish"
# One process that opens no other program, so that it lives through the replacement of them all.
_JOB = f"""#!/usr/bin/python3 -IS
import os, sys, time
with open("{_STARTS}", "a") as starts:
    starts.write(sys.argv[1] + "\\n")
while sys.argv[2] == "running" and not os.path.exists("{_FINISH}"):
    time.sleep(0.2)
"""
# Between two listings of the queue, which would otherwise keep the scheduler busy.
LISTING_PAUSE = 0.4


def programs(profile: UpgradeProfile) -> dict[str, str]:
    """Return the scripts that every node needs, by path."""
    functions = "\n".join(script.read_text() for script in profile.scripts)
    return {SCRIPT: f'#!/bin/bash\nset -eo pipefail\n{functions}\n"$@"\n', "/usr/local/bin/lab-job": _JOB}


class Workload:
    """The lab's own jobs in one pool."""

    def __init__(self, recording: Recording, profile: UpgradeProfile, cycle_seconds: float) -> None:
        self._recording, self._batches = recording, 0
        self.cycle_seconds = recording.pool.in_real_seconds(cycle_seconds)
        """The real time for which the site's timers may keep a job waiting."""
        self.kinds, self._untried_kinds = list(profile.kinds), profile.plain_kinds
        self._plain_kinds: list[JobKind] = []

    def prepare(self) -> None:
        """Make the pool ready for the first job, and the file in which jobs of any user count their starts."""
        for node in self._recording.pool.targets("worker"):
            node.put({_STARTS: File("", 0o666)})
        self.ask("warm_up", user="root")

    def ask(
        self,
        *words: str,
        node: str = "submit",
        user: str = USER,
        within: str = ".",
        timeout: float = JOB_SECONDS,
        limit: int = OUTPUT_LIMIT,
    ) -> Result:
        """Call one of the scheduler's shell functions."""
        command = f"cd {shlex.quote(within)} && {shlex.join([SCRIPT, *words])}"
        return self._recording.pool.targets(node)[0].run(
            command, user=user, timeout=timeout, tick=self._recording.waiter.tick, limit=limit
        )

    def submit(self, state: Purpose, kinds: Sequence[JobKind] = ()) -> list[Submission]:
        """Submit one job of each of these kinds, or else of each that runs here, to be in this state."""
        self._batches += 1
        self._recording.timeline.begin_step(f"submit {state} jobs")
        if state == "running":
            self.on_workers(f"rm -f {_FINISH}")
        jobs = []
        for kind in kinds or self.kinds:
            name = f"{state}-{kind.name}-{self._batches}"
            result = self.ask("submit", kind.name, state, name)
            jobs.append(
                Submission(name=name, kind=kind, state=state, refusal=None if result.ok else result.tail)
            )
        return jobs

    def ignored_in(self, output: str) -> list[str]:
        """Return the commands that the scheduler has said it does not use, in what a submission printed."""
        return sorted(set(re.findall(self._recording.pool.scheduler.suite_profile().ignored_feature, output)))

    def keep_a_worker_busy(self) -> Node:
        """Start one job that runs until it is removed, and return its worker, or the first if it does not start."""
        jobs, workers = self.submit("running", self.plainest_kinds()), self._recording.pool.targets("worker")
        self.wait_until_started(jobs)
        for node in workers:
            if any(job.name in node.run(f"cat {_STARTS}").output.split() for job in jobs):
                return node
        return workers[0]

    def plainest_kinds(self) -> Sequence[JobKind]:
        """Return the kind of job that has the site's defaults, as most of its own do, or else the lab's first."""
        if self._untried_kinds:
            jobs = [job for job in self.submit("running", self._untried_kinds) if job.refusal is None]
            snapshot = self.wait_for(lambda seen: not not_started(jobs, seen), JOB_SECONDS / 4)
            self._plain_kinds = [job.kind for job in jobs if not not_started([job], snapshot)]
            self._untried_kinds = ()
            self.cancel("^running-")
        return self._plain_kinds or self.kinds[:1]

    def let_finish(self) -> None:
        """Let the running jobs end, and the idle ones start."""
        self._recording.timeline.begin_step("let the jobs finish")
        self.on_workers(f"touch {_FINISH}")
        self.ask("open_idle")

    def cancel(self, names: str) -> None:
        """Remove the jobs whose names match a regular expression."""
        self.ask("cancel", names)

    def wait_for(self, holds: Callable[[Snapshot], bool], timeout: float = JOB_SECONDS) -> Snapshot:
        """Take snapshots until one is as wanted or the time is up, and return the last. The site's timers add to it.

        Raise LabError if the queue cannot be listed by then.
        """
        waiter = self._recording.waiter
        latest: Snapshot | CommandFailed | None = None

        def look() -> bool:
            nonlocal latest
            waiter.sleep(LISTING_PAUSE)
            try:
                latest = Queues(self._recording.pool, waiter.tick).named_jobs(JOB_SECONDS)
            except CommandFailed as error:
                latest = error
                return False
            latest.starts = Counter(self.on_workers(f"cat {_STARTS}").split())
            return holds(latest)

        waiter.until(look, timeout + self.cycle_seconds)
        if not isinstance(latest, Snapshot):
            raise LabError(f"the queue could not be listed: {latest}")
        return latest

    def wait_until_started(self, jobs: Sequence[Submission]) -> Snapshot:
        """Wait until every job that was accepted runs."""
        accepted = [job for job in jobs if job.refusal is None]
        return self.wait_for(lambda snapshot: not not_started(accepted, snapshot))

    def wait_until_finished(self, jobs: Sequence[Submission]) -> Snapshot:
        """Wait until every job that was accepted has left the queue, or is held."""

        def is_over(job: Submission, snapshot: Snapshot) -> bool:
            states = snapshot.of(job.name)
            return "queued" not in states and ("held" in states or states.total() >= job.kind.records)

        accepted = [job for job in jobs if job.refusal is None]
        return self.wait_for(lambda snapshot: all(is_over(job, snapshot) for job in accepted))

    def on_workers(self, command: str) -> str:
        """Run a command on every worker, and return all of its output."""
        nodes, tick = self._recording.pool.targets("worker"), self._recording.waiter.tick
        return "".join(
            node.run(command, timeout=JOB_SECONDS, tick=tick).check(f"on {node.name} {command}")
            for node in nodes
        )
