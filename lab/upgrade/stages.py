"""The stages of a rehearsal: load the pool, upgrade a role, observe; and again for the next role."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from lab.case.pool_spec import PoolSpec
from lab.release.release import Release
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile
from lab.schedulers.upgrading import Rehearsal
from lab.site.config import Site
from lab.trial import health
from lab.trial.judge import examine
from lab.trial.recording import Recording
from lab.trial.waiter import VerdictReached
from lab.upgrade import checks, complaints, differences, site_scripts
from lab.upgrade.decision import rehearsal_checker
from lab.upgrade.record import BASELINE, FILE, RECORD, RehearsalRecord, Stage
from lab.upgrade.roles import RoleUpgrader
from lab.upgrade.site_jobs import JobFolder, SiteJobs
from lab.upgrade.workload import Workload

log = logging.getLogger(__name__)

_LONGEST_ADVICE = 1500
_RESTORE_WARNING = (
    "The rollback restores the state that was saved before the upgrade. Jobs submitted since are lost, and "
    "jobs that were running or waiting then run again."
)


class Stages:
    """Takes a pool that is up through an upgrade and a rollback, and writes what it sees into the record."""

    def __init__(
        self,
        recording: Recording,
        record: RehearsalRecord,
        *,
        rehearsal: Rehearsal,
        scripts: Sequence[SiteFile],
        spec: PoolSpec,
        site: Site,
        job_folder: JobFolder,
        packed: Mapping[Release, Path],
    ) -> None:
        self._recording, self._record, self._site, self._packed = recording, record, site, packed
        self._rehearsal, self._scripts = rehearsal, scripts
        self._workload = Workload(recording, self._rehearsal)
        self._site_jobs = SiteJobs(recording.pool, self._workload, job_folder) if job_folder.jobs else None
        self.upgrader = RoleUpgrader(recording, self._workload, spec, site)
        self.upgraded: list[Role] = []

    def upgrade(self, order: Sequence[Role]) -> bool:
        """Show that the workload works, then upgrade each role. Return whether the last stage was reached."""
        record = self._record
        if not self._baseline_works():
            return False
        before = differences.read_settings(self._workload, order)
        for role in order:
            if not self._change_role(f"{role} on {record.new.version}", role, record.new, rollback=False):
                record.stopped_at = role
                return False
        record.differences = differences.between(
            before, differences.read_settings(self._workload, order), self._site
        )
        with self._stage("after the move") as stage:
            self._final_observations(stage)
            stage.complaints = complaints.about_the_site(self._recording, self.upgrader.site)
        return True

    def roll_back(self) -> bool:
        """Take the upgraded roles back to the old release. Return whether the last stage was reached."""
        old = self._record.old
        self.upgrader.site = self._site
        if self._rehearsal.rollback_loses_jobs:
            return self._restore_whole_pool()
        for role in reversed(self.upgraded):
            if not self._change_role(f"{role} back on {old.version}", role, old, rollback=True):
                return False
        with self._stage("after the way back") as stage:
            self._final_observations(stage)
        return True

    @contextmanager
    def _stage(self, name: str, role: Role | None = None) -> Iterator[Stage]:
        """Begin a stage. A crash loop ends the block, and the judge then finds it in the logs."""
        log.info("%s", name.capitalize())
        recording = self._recording
        recording.monitor.acknowledge()
        stage = Stage(name=name, role=role, first_event=len(recording.timeline.events) + 1)
        self._record.stages.append(stage)
        with suppress(VerdictReached):
            yield stage
        recording.monitor.catch_up()
        stage.ended = True
        RECORD.write(recording.folder.path / FILE, self._record)

    def _baseline_works(self) -> bool:
        record = self._record
        with self._stage(BASELINE) as stage:
            if self._site_jobs:
                # A schedd and a negotiator that first call each other at once both stall for 20 s. The lab's own
                # jobs get that over with, since it is all the time that a site's job has.
                self._workload.wait_until_finished(self._workload.submit("new"))
                record.site_jobs = self._site_jobs.run()
                record.held_site_jobs = self._site_jobs.submit_held()
            record.held = self._workload.submit("held")
            self._ask_for_advice(stage)
            if self._submit_workload(stage):
                self._finish_workload(stage)
                self._run_scripts(stage)
                stage.complaints = complaints.about_the_site(self._recording, self._site)
        self._recording.monitor.close_ledgers(self._recording.pool.nodes.values())
        examination = examine(self._recording.folder, [rehearsal_checker])
        # What the new release's parsers have refused says nothing about the old one's pool.
        failures = [failure for failure in examination.failures if failure.stage in (None, BASELINE)]
        return not failures and not examination.doubts

    def _change_role(self, name: str, role: Role, release: Release, *, rollback: bool) -> bool:
        """Put a release on one role's nodes while jobs run. Return whether the rehearsal can go on."""
        with self._stage(name, role) as stage:
            if self._submit_workload(stage):
                self.upgrader.install(role, release, self._packed.get(release), restore_state=rollback)
                if not rollback:
                    self.upgraded.append(role)
                if self._start(stage, [role], release):
                    self._finish_workload(stage)
        return stage.when_finished is not None

    def _restore_whole_pool(self) -> bool:
        """Roll back with every daemon down, since saved state fits only the daemons that saved it."""
        old, roles = self._record.old, list(self._rehearsal.stages)
        self._record.notes.append(_RESTORE_WARNING)
        with self._stage("after the way back") as stage:
            for role in roles:
                self.upgrader.stop(role)
            for role in roles:
                packed = self._packed.get(old) if role in self.upgraded else None
                self.upgrader.install(role, old, packed, restore_state=True)
            if self._start(stage, roles, old):
                self._workload.cancel("^(running|idle|new)-")
                stage.when_finished = self._workload.wait_until_finished([])
                self._final_observations(stage)
        return stage.after_new is not None

    def _submit_workload(self, stage: Stage) -> bool:
        """Submit running jobs and, once those have started, idle ones. Return whether they did start."""
        stage.running = self._workload.submit("running")
        stage.when_loaded = snapshot = self._workload.wait_until_started(stage.running)
        if checks.not_started(stage.running, snapshot):
            stage.why_idle = self._workload.ask("why_idle").tail
            return False
        stage.idle = self._workload.submit("idle")
        return True

    def _finish_workload(self, stage: Stage) -> None:
        self._workload.let_finish()
        self._workload.wait_until_finished([*stage.running, *stage.idle])
        # A job that ends between the listings of the queue and of the history is in both, so look once more.
        stage.when_finished = self._workload.snapshot()
        self._workload.cancel("^(running|idle)-")

    def _start(self, stage: Stage, roles: Sequence[Role], release: Release) -> bool:
        if not self.upgrader.start(roles, release, stage.failed_starts):
            return False
        self._recording.monitor.acknowledge()
        stage.membership = membership = self.upgrader.membership()
        return not checks.missing_nodes(membership)

    def _final_observations(self, stage: Stage) -> None:
        stage.new = self._workload.submit("new")
        stage.after_new = self._workload.wait_until_finished(stage.new)
        if self._site_jobs:
            finished = [path for path, job in self._record.site_jobs.items() if job.fate == "done"]
            stage.site_jobs = self._site_jobs.run(finished)
        self._run_scripts(stage)
        self._ask_for_advice(stage)
        health.check(self._recording)

    def _run_scripts(self, stage: Stage) -> None:
        stage.scripts = site_scripts.run_all(
            self._recording, self._workload, self._scripts, self._rehearsal.stages
        )

    def _ask_for_advice(self, stage: Stage) -> None:
        pool, advice = self._recording.pool, []
        for role in self._rehearsal.stages:
            if text := " ".join(self._workload.ask("advice", node=role, user="root").output.split()):
                version = pool.configs[pool.specs(role)[0].name].version
                advice.append(f"On {version}, {text[:_LONGEST_ADVICE]}")
        stage.advice = advice
