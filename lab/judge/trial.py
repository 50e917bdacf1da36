"""The one judge: from a run folder, through the checkers, to a verdict. It looks at nothing else."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lab import checkers
from lab.case.checks import Invariant
from lab.case.schema import Definition
from lab.case.steps import Fault
from lab.case.verdict import Verdict
from lab.checkers import Checker, memory
from lab.failure import describe
from lab.failure.failure import Failure, FailureGroup, Unknown, group_failures
from lab.failure.signature import Match
from lab.runfolder import history, timeline
from lab.runfolder.folder import RunFolder
from lab.runfolder.timeline import Event, EventType
from lab.schedulers.queue import JobState
from lab.text import patterns, wording

log = logging.getLogger(__name__)

_ROUNDING = 0.001


@dataclass(frozen=True)
class Examination:
    """What the checkers make of a run folder. Trials, the pytest fixture and upgrades all go by one."""

    events: tuple[Event, ...]
    failures: tuple[Failure, ...]
    doubts: tuple[str, ...]
    """Why the lack of a failure would not be good news."""
    damage: str | None
    """What is wrong with the timeline. Then not even a failure is certain, as its excuse may have been lost."""


@dataclass(frozen=True)
class Trial:
    """A judged run folder."""

    folder: RunFolder
    verdict: Verdict
    reason: str
    failures: tuple[FailureGroup, ...]
    events: tuple[Event, ...]
    notes: tuple[str, ...] = ()

    @property
    def rate(self) -> float:
        """Return how many times as fast as real time its pool's clock ran."""
        return timeline.clock_of(self.events).rate

    @property
    def seconds(self) -> float:
        """Return how long the trial took."""
        return round(self.events[-1].seconds, 1) if self.events else 0.0


def is_hit(case: Definition, failure: Failure) -> bool:
    """Return whether this is the failure that the case looks for."""
    return failure.confirmed and case.match(failure) is Match.KNOWN


def is_own(case: Definition, group: FailureGroup) -> bool:
    """Return whether this is the bug that the case looks for."""
    return any(is_hit(case, failure) for failure in group.occurrences)


def examine(folder: RunFolder) -> Examination:
    """Run every checker on a folder."""
    stored = timeline.read(folder.timeline)
    found = [item for checker in checkers.standard() for item in _run(checker, folder)]
    doubts = [stored.damage] if stored.damage else []
    doubts += [event.text for event in stored.events if event.what is EventType.PROBLEM]
    doubts += [item.reason for item in found if isinstance(item, Unknown)]
    failures = [item for item in found if isinstance(item, Failure) and item.confirmed]
    # A death is the likelier cause, and a failed check its effect.
    failures.sort(key=lambda failure: failure.kind == "check")
    return Examination(stored.events, tuple(failures), tuple(doubts), stored.damage)


def _run(checker: Checker, folder: RunFolder) -> Iterator[Failure | Unknown]:
    try:
        yield from checker(folder)
    except Exception as error:  # a checker's own bug must neither pass for good news nor lose the trial
        log.debug("A checker threw", exc_info=True)
        name = checker.__module__.rpartition(".")[2]
        yield Unknown(f"the checker '{name}' could not judge this run: {type(error).__name__}: {error}")


def judge(folder: RunFolder) -> Trial:
    """Give the verdict on a trial."""
    examination = examine(folder)
    try:
        verdict, reason = _decide(folder, examination)
    except patterns.TooSlow as error:
        verdict, reason = Verdict.INCONCLUSIVE, str(error)
    failures = tuple(group_failures(examination.failures))
    return Trial(folder, verdict, reason, failures, examination.events, tuple(folder.topology.notes()))


def _decide(folder: RunFolder, examination: Examination) -> tuple[Verdict, str]:
    case, failures, events = folder.case.definition, examination.failures, examination.events
    if examination.damage:
        return Verdict.INCONCLUSIVE, examination.damage
    if folder.has_ledger and not _of_type(events, EventType.END) and _a_step_may_excuse(case, failures):
        return (
            Verdict.INCONCLUSIVE,
            "the timeline has no end, so it may have lost a step's excuse for this failure",
        )
    if hit := next((failure for failure in failures if is_hit(case, failure)), None):
        return Verdict.REPRODUCED, describe.headline(hit)
    if failures:
        return Verdict.OTHER_FAILURE, describe.headline(failures[0])
    if examination.doubts:
        return Verdict.INCONCLUSIVE, examination.doubts[0]
    if missing := _missing_evidence(case, events):
        return Verdict.INCONCLUSIVE, missing
    return Verdict.CLEAN, _what_was_seen(folder, _of_type(events, EventType.HEALTHY)[-1])


def _a_step_may_excuse(case: Definition, failures: Sequence[Failure]) -> bool:
    """Return whether the case has a step that stops or signals one of the daemons that failed."""
    targets = {part.daemon for _, part in case.parts() if isinstance(part, Fault)}
    return any(failure.daemon in targets for failure in failures)


def _what_was_seen(folder: RunFolder, healthy: Event) -> str:
    """Return the reason for `clean`, which claims no more than the health check asked."""
    case = folder.case.definition
    seen = f"every witness seen, no failure in the {case.settle:g} s after"
    if not folder.has_ledger:  # format 1 does not say which daemons were asked, so its own words stand
        but = f" but what the case took down: {', '.join(healthy.exempt)}" if healthy.exempt else ""
        return f"{seen}, every daemon answering{but}"
    parts = [seen]
    if held := [
        wording.counted(len(names), noun)
        for noun, names in [("check", case.checks), ("invariant", case.invariants)]
        if names
    ]:
        parts.append(f"{' and '.join(held)} held")
    if idle := _left_idle(folder):
        parts.append(f"{wording.counted(idle, 'job')} left idle, and not known to be runnable")
    if checked := _under_valgrind(folder):
        parts.append(f"no memory error in: {', '.join(checked)}")
    if healthy.answered:
        parts.append(f"answering: {', '.join(healthy.answered)}")
    if healthy.not_stopped:
        parts.append(f"running, but not asked: {', '.join(healthy.not_stopped)}")
    if healthy.exempt:
        parts.append(f"switched off, paused or lost: {', '.join(healthy.exempt)}")
    return "; ".join(parts)


def _left_idle(folder: RunFolder) -> int:
    """Return how many jobs were idle at the end of a trial that looked for stranded ones."""
    if Invariant.NO_STRANDED_JOB not in folder.case.definition.invariants:
        return 0
    return [job.state for job in history.read(folder.history).listings[-1].jobs].count(JobState.IDLE)


def _under_valgrind(folder: RunFolder) -> list[str]:
    """Return the daemons of which valgrind has left a report."""
    if not folder.case.definition.pool.memcheck:
        return []
    processes = (process for node in folder.ledgers() for process in node.processes)
    return sorted({process.name for process in processes if memory.reports_on(folder, process)})


def _missing_evidence(case: Definition, events: Sequence[Event]) -> str | None:
    """Return which of the things that `clean` needs is not in the timeline."""
    if not case.witness:
        return "the case has no witness, so nothing shows that its trigger ran"
    seen = _of_type(events, EventType.WITNESS)
    if len(seen) < len(case.witness):
        return f"witness not seen: {case.witness[len(seen)]}"
    settled, rate = _of_type(events, EventType.SETTLED), timeline.clock_of(events).rate
    if not any(event.elapsed - seen[-1].elapsed >= case.settle - _ROUNDING * rate for event in settled):
        return f"the trial ended before its {case.settle:g} s of settle time had passed"
    if not _of_type(events, EventType.HEALTHY) or not _of_type(events, EventType.END):
        return "the trial ended before every daemon had answered"
    return None


def _of_type(events: Sequence[Event], what: EventType) -> list[Event]:
    return [event for event in events if event.what is what]
