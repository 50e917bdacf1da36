"""What should have become of each job and node at each stage. These are pure functions of the record."""

import re
from collections.abc import Iterable, Iterator, Sequence

from lab import schedulers
from lab.runfolder.history import Snapshot
from lab.upgrade.checkers.findings import Finding, check, doubt
from lab.upgrade.record import (
    Membership,
    RehearsalRecord,
    Stage,
    Submission,
)
from lab.upgrade.results import Check

_STATE_WORDS = {
    "queued": "is still in the queue",
    "held": "is held",
    "done": "has finished",
}


def of_stage(record: RehearsalRecord, stage: Stage) -> Iterator[Finding]:
    """Yield the checks for everything that a stage observed. A queue that could not be listed decides nothing."""
    if stage.when_loaded and stage.running:
        faults = [_describe(job, stage.when_loaded) for job in not_started(stage.running, stage.when_loaded)]
        faults += [stage.why_idle] if faults and stage.why_idle else []
        if faults and stage in record.stages[1:2]:  # every node still has the old release
            yield doubt(f"on {record.old.version}, {'; '.join(faults)}")
        else:
            yield check(stage.name, "jobs start beforehand", faults, _kinds(stage.running))
    for failed in stage.failed_starts:
        yield check(stage.name, "the daemons start", [failed.text])
    if stage.membership:
        nodes = ", ".join(f"{node} {version}" for node, version in stage.membership.installed.items())
        yield check(stage.name, "every node came back", missing_nodes(stage.membership), nodes)
    if stage.when_finished:
        yield from _finished_jobs(record, stage, stage.when_finished)
    if stage.after_new and stage.new:
        yield check(
            stage.name, "new jobs run", _not_done(stage, stage.new, stage.after_new), _kinds(stage.new)
        )
    if stage.why_not_listed is not None:
        yield doubt(f"{stage.name}: the queue could not be listed: {stage.why_not_listed}")


def doubts(record: RehearsalRecord) -> Iterator[Finding]:
    """Yield a doubt if the lab's plainest job does not run at the site, or no other that any site has."""
    profile = schedulers.named(record.old.scheduler).upgrade_profile()
    plainest, *others = (kind.name for kind in profile.kinds)
    if why := record.kinds_left_out.get(plainest):
        example = f", such as --job-option={option}" if (option := profile.policy_hint(why)) else ""
        yield doubt(
            f"the lab's plainest job does not run even on {record.old.version}: {why}; if the site's policy asks "
            f"something of every job, give it with --job-option{example}",
            plainest,
        )
    elif set(others) <= record.kinds_left_out.keys():
        kinds = " or ".join(others)
        yield doubt(f"the lab could run no {kinds} job at this site, even on {record.old.version}", *others)


def warnings(record: RehearsalRecord) -> Iterator[str]:
    """Yield what an admin should know about the workload, although it fails no check."""
    for stage in record.stages:
        if stage.when_finished and (evicted := _evicted(stage, stage.when_finished)):
            event = (
                f"the rollback of the {stage.role} nodes"
                if stage.is_a_rollback
                else f"the {stage.role} stage"
            )
            yield f"Running {_kinds(evicted)} jobs do not survive {event}. They are run again."
        yield from stage.advice
        if stage.restart == "by hand":
            yield (
                f"The packages do not restart the daemons of the {stage.role} nodes, which go on running the old "
                "release. The upgrade must restart them, as the lab did."
            )
    if record.stopped_at:
        yield f"The upgrade ended at the {record.stopped_at} stage. Nothing that comes after it was checked."


def not_started(jobs: Iterable[Submission], snapshot: Snapshot) -> list[Submission]:
    """Return the jobs of which some process has not started."""
    return [job for job in jobs if snapshot.starts.get(job.name, 0) < job.kind.processes]


def missing_nodes(membership: Membership) -> list[str]:
    """Return what keeps the pool from being whole, with each node on the release that it should have."""
    absent = [
        f"{node} is not in the pool with {version}"
        for node, version in membership.installed.items()
        if not _is_version(membership.reported.get(node, ""), version)
    ]
    if not absent and membership.not_ready is not None:
        return [membership.not_ready]
    return absent


def _is_version(reported: str, installed: str) -> bool:
    """Compare without a suffix such as -0rc1. Old Slurm nodes report only their major release, such as 15.08."""
    number = re.split(r"[^\d.]", reported)[0]
    return number in (installed, ".".join(installed.split(".")[:2]))


def _finished_jobs(record: RehearsalRecord, stage: Stage, snapshot: Snapshot) -> Iterator[Check]:
    if stage.running:
        yield _running_jobs_survive(stage, snapshot)
        yield check(stage.name, "idle jobs start", _not_done(stage, stage.idle, snapshot), _kinds(stage.idle))
    if jobs := [*stage.running, *stage.idle, *record.held]:
        yield _none_lost_or_duplicated(stage, jobs, snapshot)
    if record.held or record.held_site_jobs:
        yield _held_jobs_stay_held(record, stage, snapshot)
    if earlier := _finished_earlier(record, stage):
        faults = not_in("done", earlier, snapshot)
        yield check(stage.name, "the history is intact", faults, f"{len(earlier)} earlier jobs")


def _run_again(stage: Stage, snapshot: Snapshot) -> list[Submission]:
    return [job for job in stage.running if snapshot.starts.get(job.name, 0) > job.kind.processes]


def _evicted(stage: Stage, snapshot: Snapshot) -> list[Submission]:
    """Return the jobs that were run again, as they are at any restart of this stage's nodes or by a rollback."""
    return [
        job for job in _run_again(stage, snapshot) if stage.role in job.kind.evicted_by or stage.is_a_rollback
    ]


def _running_jobs_survive(stage: Stage, snapshot: Snapshot) -> Check:
    again, evicted = _run_again(stage, snapshot), _evicted(stage, snapshot)
    faults = [f"the running {job.kind.name} job was run again" for job in again if job not in evicted]
    faults += _not_done(stage, stage.running, snapshot)
    details = []
    if survivors := [job for job in stage.running if job not in again]:
        details.append(f"{_kinds(survivors)}: ran once")
    if evicted:
        details.append(f"{_kinds(evicted)}: evicted and run again")
    return check(stage.name, "running jobs are not lost or needlessly run again", faults, "; ".join(details))


def _none_lost_or_duplicated(stage: Stage, jobs: Sequence[Submission], snapshot: Snapshot) -> Check:
    faults = [
        f"the {job.state} {job.kind.name} job has {count} records, not {job.kind.records}"
        for job in jobs
        if job.refusal is None and (count := snapshot.of(job.name).total()) not in _records_of(job)
    ]
    return check(stage.name, "no job is lost or duplicated", faults, f"{len(jobs)} jobs")


def _records_of(job: Submission) -> tuple[int, ...]:
    """Return how many records a job may have. An array that has never run may be a single one."""
    return (job.kind.records, 1) if job.state == "held" else (job.kind.records,)


def _held_jobs_stay_held(record: RehearsalRecord, stage: Stage, snapshot: Snapshot) -> Check:
    faults = not_in("held", [job for job in record.held if "expired" not in snapshot.of(job.name)], snapshot)
    faults += [
        f"a copy of {path} is no longer held"
        for path, name in record.held_site_jobs.items()
        if not {"held", "expired"} & snapshot.of(name).keys()
    ]
    return check(stage.name, "held jobs stay held", faults, _kinds(record.held))


def _finished_earlier(record: RehearsalRecord, stage: Stage) -> list[Submission]:
    return [
        job
        for earlier in record.stages[: record.stages.index(stage)]
        if earlier.when_finished
        for job in (*earlier.running, *earlier.idle)
        if not not_in("done", [job], earlier.when_finished)
    ]


def _not_done(stage: Stage, jobs: Sequence[Submission], snapshot: Snapshot) -> list[str]:
    """Describe each job that has not finished, and add the scheduler's reason if one of them is held."""
    is_explained = stage.why_idle and any("held" in snapshot.of(job.name) for job in jobs)
    return [*not_in("done", jobs, snapshot), *([stage.why_idle] if is_explained else [])]


def not_in(state: str, jobs: Iterable[Submission], snapshot: Snapshot) -> list[str]:
    """Describe each job of which some record is not in this state."""
    return [_describe(job, snapshot) for job in jobs if snapshot.of(job.name)[state] < min(_records_of(job))]


def _describe(job: Submission, snapshot: Snapshot) -> str:
    subject = f"the {job.kind.name} job" if job.state == "trial" else f"the {job.state} {job.kind.name} job"
    if job.refusal is not None:
        return f"{subject} was refused: {job.refusal}"
    states = (
        " and ".join(_STATE_WORDS.get(state, "has failed") for state in snapshot.of(job.name)) or "is gone"
    )
    if job.name not in snapshot.starts and job.state != "held":
        return f"{subject} never started, and {states}"
    return f"{subject} {states}"


def _kinds(jobs: Sequence[Submission]) -> str:
    return ", ".join(job.kind.name for job in jobs)
