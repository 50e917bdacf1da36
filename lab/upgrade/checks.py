"""The checks on the workload: what should have become of each job, at each stage."""

from collections.abc import Sequence

from lab.schedulers.protocol import Role
from lab.upgrade.findings import Findings
from lab.upgrade.own_jobs import OwnJobs
from lab.upgrade.workload import Job, Workload


class Checks:
    def __init__(self, findings: Findings, workload: Workload, own: OwnJobs) -> None:
        self._findings, self._load, self._own = findings, workload, own
        self._held: list[Job] = []
        self._finished: list[Job] = []

    def begin(self) -> None:
        """Held jobs stay in the queue from here to the end."""
        for warning in self._own.begin():
            self._findings.warn(warning)
        self._held = self._load.submit("held")

    def fill(self, stage: str) -> list[Job]:
        """Running jobs and idle ones. None at all if they do not start."""
        running = self._load.submit("running")
        if not self._findings.check(
            stage, "jobs start beforehand", self._load.start(running), _kinds(running)
        ):
            return []
        return running + self._load.submit("idle")

    def drain(self, stage: str, jobs: list[Job], moved: Role | None) -> None:
        load, check = self._load, self._findings.check
        running, idle = ([job for job in jobs if job.state == state] for state in ("running", "idle"))
        load.let_go()
        load.finish(jobs)
        starts = load.starts()
        again = [job for job in running if starts[job.name] > job.kind.processes]
        evicted = [job for job in again if moved in job.kind.evicted_by]
        survivors = [job for job in running if job not in again]
        faults = [f"the running {job.kind.name} job was run again" for job in again if job not in evicted]
        told = [f"{_kinds(survivors)}: ran once"] * bool(survivors)
        if evicted:
            told.append(f"{_kinds(evicted)}: evicted and run again, as at any restart of these nodes")
            self._findings.warn(
                f"Running {_kinds(evicted)} jobs do not survive the {moved} stage. They are run again."
            )
        check(
            stage,
            "running jobs are not lost or needlessly run again",
            faults + load.not_in("done", running),
            "; ".join(told),
        )
        check(stage, "idle jobs start", load.not_in("done", idle), _kinds(idle))
        self.records(stage, jobs)
        self._finished += [job for job in jobs if not load.not_in("done", [job])]
        load.ask("cancel", "^(running|idle)-")

    def records(self, stage: str, jobs: Sequence[Job] = ()) -> None:
        load, check, everyone = self._load, self._findings.check, [*jobs, *self._held]
        load.look()
        wrong = [
            f"the {job.state} {job.kind.name} job has {count} records, not {job.kind.records}"
            for job in everyone
            if (count := load.of(job.name).total()) != job.kind.records and job.name not in load.refusals
        ]
        check(stage, "no job is lost or duplicated", wrong, f"{len(everyone)} jobs")
        own = [
            f"a copy of {path} is no longer held"
            for path, name in self._own.held.items()
            if not load.of(name)["held"]
        ]
        check(stage, "held jobs stay held", load.not_in("held", self._held) + own, _kinds(self._held))
        if earlier := self._finished:
            check(
                stage, "the history is intact", load.not_in("done", earlier), f"{len(earlier)} earlier jobs"
            )

    def new_jobs(self, stage: str) -> None:
        jobs = self._load.submit("new")
        self._load.finish(jobs)
        self._findings.check(stage, "new jobs run", self._load.not_in("done", jobs), _kinds(jobs))
        if self._own.before:
            self._findings.check(
                stage, "the site's jobs do as before", self._own.worse(), ", ".join(self._own.before)
            )


def _kinds(jobs: Sequence[Job]) -> str:
    return ", ".join(job.kind.name for job in jobs)
