"""The rehearsal itself: load the pool, move a role, check; and again for the next role."""

import logging
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lab import schedulers
from lab.bundle.secrets import scrubbed
from lab.case import load
from lab.case.layout import Layout
from lab.detect.failure import distinct
from lab.errors import InputError
from lab.pool import overlay
from lab.release.release import Release
from lab.report import words
from lab.schedulers.protocol import Role
from lab.site.site import Site
from lab.site.tree import SiteFile
from lab.trial import health
from lab.trial.folder import RunFolder
from lab.trial.recording import bring_up, recording
from lab.trial.timeline import What
from lab.trial.watch import Decided, Watch
from lab.upgrade import differences, workload
from lab.upgrade.findings import BASELINE, Findings
from lab.upgrade.mover import Mover, culprit
from lab.upgrade.own_jobs import OwnJobs
from lab.upgrade.workload import Job, Workload

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Wishes:
    order: Sequence[Role]
    rollback: bool = False
    job_files: Sequence[SiteFile] = ()
    jobs: Sequence[SiteFile] = ()


def rehearse(findings: Findings, wishes: Wishes, path: Path) -> Site:
    """Returns the site without the settings that the new release refused."""
    old, site = findings.old, findings.site
    rehearsal = schedulers.named(old.scheduler).rehearsal()
    layout = Layout(
        workers=rehearsal.workers, config=dict(rehearsal.config), files={"all": workload.programs(rehearsal)}
    )
    title = f"Upgrade from {old.version} to {findings.new.version}"
    case = load.made(
        path / "upgrade",
        {"title": title, "scheduler": old.scheduler, "pool": site.under(layout).model_dump()},
    )
    folder, started = RunFolder.create(path, case, old), time.monotonic()
    stillborn = False
    with tempfile.TemporaryDirectory(prefix="batchlab-") as scratch, ThreadPoolExecutor(1) as packer:
        needed = dict.fromkeys([findings.new, old][: 1 + wishes.rollback])
        packed = {
            each: packer.submit(overlay.pack, each, Path(scratch, f"{number}.tar"))
            for number, each in enumerate(needed)
        }
        with recording(folder, lambda _: False) as watch:
            log.info("Starting %s on %s", ", ".join(seat.name for seat in watch.pool.plan.seats), old.version)
            try:
                bring_up(watch, folder)
            except Decided:
                stillborn = True
            else:
                run = _Run(watch, findings, wishes, layout, packed)
                run.forward()
                findings.seconds, site = round(time.monotonic() - started, 1), run.mover.site
                if wishes.rollback and run.moved:
                    run.back()
    if stillborn:
        _blame_the_site(watch, findings)
    findings.doubts += [event.text for event in watch.timeline.events if event.what is What.PROBLEM][:1]
    return site


def _blame_the_site(watch: Watch, findings: Findings) -> None:
    death = watch.deaths[-1]
    problem = scrubbed(f"{findings.old.version} does not start: {words.headline(death)}")
    if setting := culprit(watch, findings.site, death):
        raise InputError(f"{setting.where}: with this {setting.name}, even {problem}")
    findings.doubts.append(f"even {problem}")


class _Run:
    def __init__(
        self,
        watch: Watch,
        findings: Findings,
        wishes: Wishes,
        layout: Layout,
        packed: dict[Release, Future[Path]],
    ) -> None:
        self._watch, self._findings, self._wishes, self._packed = watch, findings, wishes, packed
        self._rehearsal = watch.pool.scheduler.rehearsal()
        self._load = Workload(watch, self._rehearsal)
        self._own = OwnJobs(watch, self._load, wishes.job_files, wishes.jobs)
        self.mover = Mover(watch, self._load, self._rehearsal, layout, findings.site)
        self.moved: list[Role] = []
        self._held: list[Job] = []
        self._finished: list[Job] = []
        self._reported = 0

    def forward(self) -> None:
        findings = self._findings
        if not self._stage(BASELINE, self._baseline) or not all(check.passed for check in findings.checks):
            faults = "; ".join(check.detail for check in findings.checks if not check.passed)
            findings.doubts.append(
                f"the workload does not work on {findings.old.version}, so nothing was moved: {faults}"
            )
            return
        before = differences.settings(self._load, self._wishes.order)
        for role in self._wishes.order:
            if not self._cross(f"{role} on {findings.new.version}", role, findings.new, back=False):
                return
        findings.differences = differences.between(
            before, differences.settings(self._load, self._wishes.order), findings.site
        )
        self._stage("after the move", self._arrived)

    def back(self) -> None:
        findings = self._findings
        self.mover.site = findings.site
        if not self._rehearsal.way_back_loses_jobs:
            steps = (
                self._cross(f"{role} back on {findings.old.version}", role, findings.old, back=True)
                for role in self.moved[::-1]
            )
            if all(steps):
                self._stage("after the way back", self._arrived)
            return
        findings.warn(
            "The way back restores the state that was saved before the move. Jobs submitted since are lost, and "
            "jobs that were running or waiting then run again."
        )
        self._stage("after the way back", self._restore)

    def _stage(self, stage: str, work: Callable[[str], bool]) -> bool:
        """Says whether the rehearsal can go on."""
        log.info("%s", stage.capitalize())
        watch, whole = self._watch, False
        with suppress(Decided):
            whole = work(stage)
        watch.poll()
        failures, self._reported = distinct(watch.deaths[self._reported :]), len(watch.deaths)
        # A refusal to start has a check of its own.
        told = " ".join(check.detail for check in self._findings.checks if check.stage == stage)
        faults = [
            text for failure in failures if scrubbed(text := words.headline(failure.example)) not in told
        ]
        if faults or not failures:
            self._findings.check(stage, "no daemon failed", faults, "on any node")
        return whole

    def _baseline(self, stage: str) -> bool:
        for warning in self._own.begin():
            self._findings.warn(warning)
        self._advise()
        self._held = self._load.submit("held")
        jobs = self._fill(stage)
        return bool(jobs) and self._drain(stage, jobs, evicted=False)

    def _cross(self, stage: str, role: Role, release: Release, back: bool) -> bool:
        def work(stage: str) -> bool:
            if not (jobs := self._fill(stage)):
                return False
            self.mover.install(
                role, release, self._packed[release].result(), "restore_state" if back else "save_state"
            )
            self.moved += [role] * (not back)
            return self._start(stage, [role], release) and self._drain(
                stage, jobs, role in self._rehearsal.evicts
            )

        return self._stage(stage, work)

    def _start(self, stage: str, roles: Sequence[Role], release: Release) -> bool:
        for refusal in self.mover.start(roles, release):
            self._findings.check(stage, "the daemons start", [refusal], "")
        nodes = ", ".join(
            f"{seat.name} {self._watch.pool.version_of(seat)}" for seat in self._watch.pool.plan.seats
        )
        return self._findings.check(stage, "every node came back", self.mover.missing(), nodes)

    def _fill(self, stage: str) -> list[Job]:
        running = self._load.submit("running")
        if not self._findings.check(stage, "new jobs start", self._load.start(running), _kinds(running)):
            return []
        return running + self._load.submit("idle")

    def _drain(self, stage: str, jobs: list[Job], evicted: bool) -> bool:
        load, check = self._load, self._findings.check
        running, idle = ([job for job in jobs if job.state == state] for state in ("running", "idle"))
        load.let_go()
        load.finish(jobs)
        starts = load.starts()
        again = [
            f"the running {job.kind.name} job was run again"
            for job in running
            if starts[job.name] > job.kind.processes
        ]
        if evicted:
            check(
                stage,
                "running jobs finish",
                load.not_in("done", running),
                "they were evicted and run again, as is usual here",
            )
        else:
            check(
                stage,
                "running jobs survive",
                again + load.not_in("done", running),
                f"{_kinds(running)}: each ran once",
            )
        check(stage, "idle jobs start", load.not_in("done", idle), _kinds(idle))
        self._check_records(stage, jobs)
        self._finished += [job for job in jobs if not load.not_in("done", [job])]
        load.ask("cancel", "^(running|idle)-")
        return True

    def _check_records(self, stage: str, jobs: list[Job]) -> None:
        load, check = self._load, self._findings.check
        wrong = [
            f"the {job.state} {job.kind.name} job has {count} records, not {job.kind.records}"
            for job in jobs + self._held
            if (count := load.of(job.name).total()) != job.kind.records and job.name not in load.refusals
        ]
        check(stage, "no job is lost or duplicated", wrong, f"{len(jobs + self._held)} jobs")
        own = [
            f"a held copy of {path} is no longer held"
            for path, name in self._own.held.items()
            if not load.of(name)["held"]
        ]
        check(stage, "held jobs stay held", load.not_in("held", self._held) + own, _kinds(self._held))
        if self._finished:
            check(
                stage,
                "the history is intact",
                load.not_in("done", self._finished),
                f"{len(self._finished)} earlier jobs",
            )

    def _arrived(self, stage: str) -> bool:
        jobs = self._load.submit("new")
        self._load.finish(jobs)
        self._findings.check(stage, "new jobs run", self._load.not_in("done", jobs), _kinds(jobs))
        if self._wishes.jobs:
            files = ", ".join(self._own.before)
            self._findings.check(stage, "the site's jobs do as before", self._own.worse(), files)
        self._advise()
        health.check(self._watch)
        return True

    def _restore(self, stage: str) -> bool:
        """With the whole pool down, since saved state fits only the daemons that saved it."""
        old = self._findings.old
        self._load.let_go()
        for role in self.moved:
            self.mover.install(role, old, self._packed[old].result(), "restore_state")
        if not self._start(stage, self.moved, old):
            return False
        self._load.ask("cancel", "^(running|idle|new)-")
        self._load.look()
        self._check_records(stage, [])
        return self._arrived(stage)

    def _advise(self) -> None:
        for role in self._wishes.order:
            if said := " ".join(self._load.ask("advice", node=role, user="root").output.split()):
                self._findings.warn(
                    f"On {self._watch.pool.version_of(self._watch.pool.seats(role)[0])}, {said[:1500]}"
                )


def _kinds(jobs: Sequence[Job]) -> str:
    return ", ".join(job.kind.name for job in jobs)
