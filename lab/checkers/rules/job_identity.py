"""Tells apart the jobs that have had one id. A scheduler that has lost its state gives ids out again."""

from collections import defaultdict
from dataclasses import dataclass, field

from lab.runfolder.history import Closing, History, Inspection, Snapshot, Submitted
from lab.schedulers.queue import JobState


@dataclass
class KnownJob:
    """What a history shows of one job."""

    entry: int
    """The number of the first entry that shows it."""
    was_accepted: bool = False
    submitted: set[str] = field(default_factory=set)
    """When the queue said that it was submitted. Slurm gives it a new time at each requeue."""
    last_listed: int = 0
    has_ended: bool = False


def jobs_by_id(history: History) -> dict[str, list[KnownJob]]:
    """Return the jobs that each id has stood for, the earliest first."""
    found: dict[str, list[KnownJob]] = defaultdict(list)
    for entry in history.entries:
        for job_id in entry.jobs if isinstance(entry, Submitted) else ():
            if not (known := found[job_id]) or known[-1].was_accepted:
                known.append(KnownJob(entry.number))
            known[-1].was_accepted = True
        for job in entry.jobs if isinstance(entry, Snapshot | Inspection) else ():
            known, times = found[job.id], {job.submitted} if job.submitted else set()
            if not known or (known[-1].submitted and not times <= known[-1].submitted and not job.requeues):
                known.append(KnownJob(entry.number))
            known[-1].submitted |= times
            known[-1].last_listed = entry.number
            known[-1].has_ended |= job.state in (JobState.FINISHED, JobState.REMOVED)
    return found


def unaccounted(history: History, closing: Closing) -> dict[str, KnownJob]:
    """Return, by id, each job that has left the queue although no listing and no record shows its end."""
    ends: dict[str, set[str | None]] = defaultdict(set)
    requeues = {(event.job, event.submitted) for event in closing.events if event.what == "requeued"}
    for event in closing.events:
        if event.what == "finished":
            ends[event.job].add(event.submitted)
    last = history.listings[-1].number
    found: dict[str, KnownJob] = {}
    for job_id, known in jobs_by_id(history).items():
        # A record with no time may be any job's, and repeats one that has a time if there is such a one.
        unclaimed = ends[job_id] - {None} or set(ends[job_id])
        for job in sorted(known, key=lambda job: not job.submitted):
            if own := unclaimed & job.submitted:
                unclaimed -= own
            elif job.last_listed == last:
                continue
            elif unclaimed and (
                not job.submitted
                or None in unclaimed
                or any((job_id, time) in requeues for time in job.submitted)
            ):
                unclaimed.pop()
            elif not job.has_ended:
                found.setdefault(job_id, job)
    return found
