"""The stages of a rehearsal: load the pool, upgrade a role, observe; and again for the next role."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from lab.redact import redacted
from lab.release.release import Release
from lab.schedulers.roles import Role
from lab.site.site import SkippedSetting
from lab.trial import health
from lab.trial.judge import examine
from lab.trial.recording import Recording
from lab.trial.waiter import VerdictReached
from lab.upgrade import behaviour, checks, complaints, database, differences, site_scripts
from lab.upgrade.decision import rehearsal_checker
from lab.upgrade.hosting import Hosted
from lab.upgrade.installer import Installer
from lab.upgrade.record import BASELINE, FILE, RECORD, RehearsalRecord, Stage
from lab.upgrade.roles import RoleUpgrader
from lab.upgrade.site_jobs import SiteJobs
from lab.upgrade.workload import Workload

log = logging.getLogger(__name__)

_LONGEST_ADVICE = 1500
_RESTORE_WARNING = (
    "The rollback restores the state that was saved before the upgrade. Jobs submitted since are lost, and "
    "jobs that were running or waiting then run again."
)


def _save(role: Role) -> str:
    return "save_database" if role == "database" else "save_state"


def _restore(role: Role) -> str:
    return "restore_database" if role == "database" else "restore_state"


class Stages:
    """Takes a pool that is up through an upgrade and a rollback, and writes what it sees into the record."""

    def __init__(
        self, recording: Recording, record: RehearsalRecord, hosted: Hosted, installer: Installer
    ) -> None:
        self._recording, self._record, self._inputs = recording, record, hosted.inputs
        self._site, self._rehearsal = hosted.site, hosted.rehearsal
        self._has_database = "database" in hosted.rehearsal.stages
        self._workload = Workload(recording, self._rehearsal)
        self._site_jobs = SiteJobs(recording.pool, self._workload, hosted.inputs.job_folder)
        self.upgrader = RoleUpgrader(recording, self._workload, hosted, installer)
        self.upgraded: list[Role] = []

    def load_dump(self) -> None:
        """Load the site's database, if it gave one, into a pool whose nodes have just started."""
        if dump := self._inputs.dump:
            database.load(self._recording, self._workload, dump, self._rehearsal.stages["database"])

    def upgrade(self) -> bool:
        """Show that the workload works, then upgrade each role. Return whether the last stage was reached."""
        record, order = self._record, [role for role in self._inputs.order if role in self._rehearsal.stages]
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
            stage.behaviour, _ = behaviour.observe(self._workload, len(record.stages))
            self._final_observations(stage)
            if self._has_database:
                stage.unaccounted = database.count_unaccounted(self._recording, self._workload)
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
            self._workload.prepare()
            if self._find_kinds_that_run(stage):
                record.site_jobs = self._site_jobs.run()
                record.held_site_jobs = self._site_jobs.submit_held()
                record.held = self._workload.submit("held")
                if self._submit_workload(stage):
                    self._finish_workload(stage)
                    self._observe_the_old_release(stage)
            self._run_scripts(stage)
        self._recording.monitor.close_ledgers(self._recording.pool.nodes.values())
        examination = examine(self._recording.folder, [rehearsal_checker])
        # What the new release's parsers have refused says nothing about the old one's pool.
        failures = [failure for failure in examination.failures if failure.stage in (None, BASELINE)]
        return not failures and not examination.doubts

    def _find_kinds_that_run(self, stage: Stage) -> bool:
        """Leave out each kind of job that the site cannot run beside the others. Return whether the plainest runs."""
        jobs = self._workload.submit("trial")
        loaded = self._workload.wait_until_started(jobs)
        waiting, why_idle = checks.not_started(jobs, loaded), ""
        if waiting:
            why_idle = self._workload.ask("why_idle").tail
        if jobs[0] in waiting:
            stage.running, stage.when_loaded, stage.why_idle = jobs[:1], loaded, why_idle
            return False
        self._workload.let_finish()
        ended = self._workload.wait_until_finished([job for job in jobs if job not in waiting])
        if checks.not_in("done", jobs[:1], ended):
            stage.new, stage.after_new, stage.why_idle = jobs[:1], ended, self._workload.ask("why_idle").tail
            return False
        problems = {
            job.kind: f"{found[0]}; {why_idle}".strip("; ")
            for job in jobs
            if (found := checks.not_in("done", [job], loaded if job in waiting else ended))
        }
        for kind, problem in problems.items():
            self._workload.kinds.remove(kind)
            why = redacted(f"the site cannot run the lab's even on the old release: {problem}")
            self._record.not_rehearsed.append(SkippedSetting(f"{kind.name} jobs", "the workload", why))
        self._workload.cancel("^trial-")
        return True

    def _observe_the_old_release(self, stage: Stage) -> None:
        stage.behaviour, variables = behaviour.observe(self._workload, len(self._record.stages))
        words = self._site.words()
        self._record.named_by_site = {
            name: words[name.lower()] for name in variables if name.lower() in words
        }
        self._ask_for_advice(stage)
        stage.complaints = complaints.about_the_site(self._recording, self._site)
        if self._has_database:
            stage.unaccounted = database.count_unaccounted(self._recording, self._workload)
            stage.records = database.read_records(self._workload)

    def _change_role(self, name: str, role: Role, release: Release, *, rollback: bool) -> bool:
        """Put a release on one role's nodes while jobs run. Return whether the rehearsal can go on."""
        with self._stage(name, role) as stage:
            if self._submit_workload(stage):
                state = (_restore(role) if rollback else _save(role)) if self._record.rollback else None
                self.upgrader.install(stage, role, release, change_files=True, state=state)
                if not rollback:
                    self.upgraded.append(role)
                if role == "database":  # the controller must keep their records until the database is back
                    self._workload.let_finish()
                if self._start(stage, [role], release):
                    self._finish_workload(stage)
        return stage.when_finished is not None

    def _restore_whole_pool(self) -> bool:
        """Roll back with every daemon down, since saved state fits only the daemons that saved it."""
        old, roles = self._record.old, list(self._rehearsal.stages)
        self._record.notes.append(_RESTORE_WARNING)
        with self._stage("after the way back") as stage:
            stopped = time.monotonic()
            for role in reversed(roles):
                self.upgrader.stop(role)
            for role in roles:
                self.upgrader.install(
                    stage, role, old, change_files=role in self.upgraded, state=_restore(role)
                )
            self.upgrader.down_since, stage.install_seconds, stage.restart = stopped, None, "by the lab"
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
        if not self.upgrader.start(stage, roles, release):
            return False
        self._recording.monitor.acknowledge()
        stage.membership = membership = self.upgrader.membership()
        if checks.missing_nodes(membership):
            return False
        stage.down_seconds = round(time.monotonic() - self.upgrader.down_since, 1)
        if "database" in roles:
            stage.records = database.read_records(self._workload)
        return True

    def _final_observations(self, stage: Stage) -> None:
        stage.new = self._workload.submit("new")
        stage.after_new = self._workload.wait_until_finished(stage.new)
        if self._record.site_jobs:
            finished = [path for path, job in self._record.site_jobs.items() if job.fate == "done"]
            stage.site_jobs = self._site_jobs.run(finished)
        self._run_scripts(stage)
        self._ask_for_advice(stage)
        health.check(self._recording)

    def _run_scripts(self, stage: Stage) -> None:
        stage.scripts = site_scripts.run_all(
            self._recording,
            self._workload,
            self._inputs.scripts,
            self._rehearsal.stages,
            show_output=not self._inputs.dump,
        )

    def _ask_for_advice(self, stage: Stage) -> None:
        pool, advice = self._recording.pool, []
        for role in self._rehearsal.stages:
            if text := " ".join(self._workload.ask("advice", node=role, user="root").output.split()):
                version = pool.configs[pool.specs(role)[0].name].version
                advice.append(f"On {version}, {text[:_LONGEST_ADVICE]}")
        stage.advice = advice
