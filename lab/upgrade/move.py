"""The rehearsal itself: load the pool, move a role, check; and again for the next role."""

import logging
import time
from collections.abc import Callable, Sequence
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
from lab.upgrade.checks import Checks
from lab.upgrade.findings import BASELINE, Findings
from lab.upgrade.mover import Mover, culprit
from lab.upgrade.own_jobs import OwnJobs
from lab.upgrade.workload import Workload

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Wishes:
    order: Sequence[Role]
    rollback: bool = False
    job_files: Sequence[SiteFile] = ()
    jobs: Sequence[SiteFile] = ()


def rehearse(findings: Findings, wishes: Wishes, path: Path) -> Site:
    """Returns the site without the settings that the new release refused."""
    old, new, site = findings.old, findings.new, findings.site
    rehearsal = schedulers.named(old.scheduler).rehearsal()
    files = {"all": workload.programs(rehearsal)}
    layout = Layout(workers=rehearsal.workers, config=dict(rehearsal.config), files=files)
    content = {
        "title": f"Upgrade to {new.version}",
        "scheduler": old.scheduler,
        "pool": site.under(layout).model_dump(),
    }
    folder = RunFolder.create(path, load.made(Path("the site's config"), content), old)
    needed = [new, old][: 1 + wishes.rollback] if old.image_id != new.image_id else []
    packed = {release: overlay.pack(release) for release in needed}
    started, stillborn = time.monotonic(), False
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
        packed: dict[Release, Path],
    ) -> None:
        self._watch, self._findings, self._wishes, self._packed = watch, findings, wishes, packed
        self._rehearsal = watch.pool.scheduler.rehearsal()
        self._load = Workload(watch, self._rehearsal)
        self._checks = Checks(findings, self._load, OwnJobs(watch, self._load, wishes.job_files, wishes.jobs))
        self.mover = Mover(watch, self._load, self._rehearsal, layout, findings.site)
        self.moved: list[Role] = []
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
                findings.warn(f"The move ended at the {role} stage. Nothing that comes after it was checked.")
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
        watch.forgive()
        with suppress(Decided):  # a crash loop, which one of the checks then tells of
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
        self._checks.begin()
        self._advise()
        if jobs := self._checks.fill(stage):
            self._checks.drain(stage, jobs, None)
        return bool(jobs)

    def _cross(self, stage: str, role: Role, release: Release, back: bool) -> bool:
        def work(stage: str) -> bool:
            if not (jobs := self._checks.fill(stage)):
                return False
            self.mover.install(
                role, release, self._packed.get(release), "restore_state" if back else "save_state"
            )
            self.moved += [role] * (not back)
            if started := self._start(stage, [role], release):
                self._checks.drain(stage, jobs, role)
            return started

        return self._stage(stage, work)

    def _start(self, stage: str, roles: Sequence[Role], release: Release) -> bool:
        pool = self._watch.pool
        for refusal in self.mover.start(roles, release):
            self._findings.check(stage, "the daemons start", [refusal], "")
        nodes = ", ".join(f"{seat.name} {pool.version_of(seat)}" for seat in pool.plan.seats)
        return self._findings.check(stage, "every node came back", self.mover.missing(), nodes)

    def _arrived(self, stage: str) -> bool:
        self._checks.new_jobs(stage)
        self._advise()
        health.check(self._watch)
        return True

    def _restore(self, stage: str) -> bool:
        """With the whole pool down, since saved state fits only the daemons that saved it."""
        old, roles = self._findings.old, list(self._rehearsal.stages)
        for role in roles:
            self.mover.stop(role)
        for role in roles:
            self.mover.install(
                role, old, self._packed.get(old) if role in self.moved else None, "restore_state"
            )
        if not self._start(stage, roles, old):
            return False
        self._load.ask("cancel", "^(running|idle|new)-")
        self._checks.records(stage)
        return self._arrived(stage)

    def _advise(self) -> None:
        pool = self._watch.pool
        for role in self._wishes.order:
            if said := " ".join(self._load.ask("advice", node=role, user="root").output.split()):
                self._findings.warn(f"On {pool.version_of(pool.seats(role)[0])}, {said[:1500]}")
