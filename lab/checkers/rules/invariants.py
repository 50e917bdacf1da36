"""The invariants, each a pure function of a history. One that yields nothing has held."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lab.case.checks import Invariant
from lab.checkers.rules import job_identity
from lab.failure.failure import Unknown
from lab.runfolder.history import Canary, Closing, History, Inspection, Revival, Snapshot
from lab.schedulers.queue import Job, JobProcess, JobState
from lab.text import wording

_ACTIVE = (JobState.IDLE, JobState.RUNNING)


@dataclass(frozen=True)
class Violation:
    """What was seen that breaks an invariant."""

    seen: str
    entry: int
    """The number of the entry that shows it."""
    node: str = ""


Findings = Iterator[Violation | Unknown]


def _no_lost_job(history: History, closing: Closing) -> Findings:
    promised = (*closing.promised, *(start for listing in history.listings for start in listing.promised))
    for job_id, job in job_identity.unaccounted(history, closing).items():
        if job_id.startswith(promised) and not job.last_listed:
            continue
        if closing.are_complete:
            yield Violation(
                f"job {job_id} accepted, and then neither in the queue nor among the finished", job.entry
            )
        else:
            yield Unknown(
                f"job {job_id} has left the queue, and this config keeps no whole record of finished jobs"
            )


def _no_duplicate_job(history: History, _: Closing) -> Findings:
    for job_id, known in job_identity.jobs_by_id(history).items():
        for later in known[1:]:
            yield Violation(f"the id {job_id} given to a second job", later.entry)
    for listing in history.listings:
        for job_id, count in Counter(job.id for job in listing.jobs).items():
            if count > 1:
                yield Violation(f"job {job_id} in the queue {wording.times(count)}", listing.number)


def _changes(history: History, before: JobState) -> Iterator[tuple[Job, Job, int]]:
    """Yield each job that went from this state to idle or running, with no command between that could do that."""
    last_seen: dict[str, Job] = {}
    for entry in history.entries:
        if isinstance(entry, Revival):
            last_seen.clear()
        for job in entry.jobs if isinstance(entry, Snapshot | Inspection) else ():
            earlier, last_seen[job.id] = last_seen.get(job.id), job
            if (
                earlier
                and earlier.state is before
                and job.state in _ACTIVE
                and job.requeues == earlier.requeues
            ):
                yield earlier, job, entry.number


def _job_finishes_once(history: History, closing: Closing) -> Findings:
    for _, job, number in _changes(history, JobState.FINISHED):
        yield Violation(f"job {job.id} finished, and then {job.state} again", number)
    for event, count in Counter(event for event in closing.events if event.what == "finished").items():
        if count > 1:
            yield Violation(
                f"the end of job {event.job} {wording.times(count)} in {event.source}", closing.number
            )


def _held_job_stays_held(history: History, closing: Closing) -> Findings:
    releases = Counter(event.job for event in closing.events if event.what == "released")
    for _, job, number in _changes(history, JobState.HELD):
        if releases[job.id]:
            releases[job.id] -= 1
        elif not job.released:
            yield Violation(
                f"job {job.id} held, and then {job.state}, though nothing had released it", number
            )


def _stray_processes(inspection: Inspection) -> dict[JobProcess, JobState | None]:
    """Return each process whose job is not running, with that job's state if it is still listed."""
    states = {job.id: job.state for job in inspection.jobs}
    out_of_service = {node.name for node in inspection.nodes if not node.in_service}
    strays: dict[JobProcess, JobState | None] = {}
    for process in inspection.processes:
        state = states.get(process.job or "")
        is_kept = process.supervised and state is not JobState.REMOVED
        if state is not JobState.RUNNING and not is_kept and process.node not in out_of_service:
            strays[process] = state
    return strays


def lasting_strays(history: History) -> dict[JobProcess, JobState | None]:
    """Return the stray processes that every inspection has shown."""
    found = list(map(_stray_processes, history.last_inspections))
    return {process: state for process, state in found[-1].items() if all(process in each for each in found)}


def lasting_runnable(history: History) -> dict[str, str]:
    """Return the jobs that every inspection has shown to be idle for no reason, with the nodes that could run them."""
    found = [inspection.runnable for inspection in history.last_inspections]
    return {job: nodes for job, nodes in found[-1].items() if all(job in each for each in found)}


def _watched_seconds(history: History) -> float:
    return history.last_inspections[-1].seconds - history.last_inspections[0].seconds


def _lingering(history: History, closing: Closing, *, of_removed_jobs: bool) -> Findings:
    watched, number = _watched_seconds(history), history.last_inspections[-1].number
    for process, state in lasting_strays(history).items():
        is_being_stopped = state in (JobState.REMOVED, JobState.STOPPING)
        if is_being_stopped != of_removed_jobs:
            continue
        job = f"job {process.job}, which is {state or 'gone'}" if process.job else "a job that is gone"
        seen = f"{process.program} (pid {process.pid}) on {process.node} still running for {job}"
        if not closing.healed:
            yield Unknown(f"{seen}, but the pool was left with a fault")
        elif process.node in closing.cut_off:
            yield Unknown(
                f"{seen}, but the node was cut off, and may be told only at the scheduler's next attempt"
            )
        elif watched < closing.patience + (closing.stop_allowance if is_being_stopped else 0):
            yield Unknown(
                f"{seen}, but the config gives it {closing.stop_allowance:g} s, and it was watched for {watched:.0f} s"
            )
        else:
            yield Violation(f"{seen}, after {watched:.0f} s", number, process.node)


def _removed_job_stops(history: History, closing: Closing) -> Findings:
    for _, job, number in _changes(history, JobState.REMOVED):
        yield Violation(f"job {job.id} removed, and then {job.state} again", number)
    yield from _lingering(history, closing, of_removed_jobs=True)


def _no_leftover_process(history: History, closing: Closing) -> Findings:
    return _lingering(history, closing, of_removed_jobs=False)


def _no_stranded_job(history: History, closing: Closing) -> Findings:
    first, watched = history.last_inspections[0].number, _watched_seconds(history)
    canaries = [canary for canary in history.all(Canary) if canary.number > first]
    for job, nodes in lasting_runnable(history).items():
        seen = f"{job} idle for {watched:.0f} s, while {nodes} could have run it and had nothing to do"
        if not closing.healed:
            yield Unknown(f"{seen}, but the pool was left with a fault")
        elif watched < closing.patience or not canaries:
            yield Unknown(f"{seen}, which is too short to tell")
        elif not canaries[-1].ran:
            yield Unknown(f"{seen}; a new plain job did not run either, so the config may allow none")
        else:
            yield Violation(f"{seen}; a new plain job ran", history.last_inspections[-1].number)


def _no_overallocation(history: History, _: Closing) -> Findings:
    # A node that is reconfigured to be smaller keeps the jobs that it has.
    most: dict[str, float] = {}
    for listing in history.listings:
        for node in listing.nodes:
            most[node.name] = max(node.cores, most.get(node.name, 0))
            if node.allocated > most[node.name]:
                seen = f"{node.allocated:g} cores allocated on {node.name}, which has {node.cores:g}"
                yield Violation(seen, listing.number, node.name)


RULES: dict[Invariant, tuple[str, Callable[[History, Closing], Findings]]] = {
    Invariant.NO_LOST_JOB: ("every accepted job to be queued or finished", _no_lost_job),
    Invariant.NO_DUPLICATE_JOB: ("each id to mean one job", _no_duplicate_job),
    Invariant.JOB_FINISHES_ONCE: ("each job to finish once", _job_finishes_once),
    Invariant.HELD_JOB_STAYS_HELD: ("a held job to stay held until it is released", _held_job_stays_held),
    Invariant.REMOVED_JOB_STOPS: ("a removed job to stop", _removed_job_stops),
    Invariant.NO_STRANDED_JOB: ("a job that an idle node could run to start", _no_stranded_job),
    Invariant.NO_LEFTOVER_PROCESS: ("no process to outlive its job", _no_leftover_process),
    Invariant.NO_OVERALLOCATION: ("no node to have more cores allocated than it owns", _no_overallocation),
}
"""What each invariant expects, and the function that checks it."""
