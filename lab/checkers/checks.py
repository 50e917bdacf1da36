"""The checker for a case's own checks."""

from collections.abc import Iterator
from dataclasses import replace

from lab import schedulers
from lab.case import memcheck
from lab.case.checks import AnyCheck, CommandCheck, GrowthCheck, LogCheck
from lab.checkers.rules import check_results
from lab.checkers.rules.check_results import Answer, No
from lab.failure.failure import Failure, Unknown
from lab.runfolder import samples, timeline
from lab.runfolder.folder import RunFolder
from lab.runfolder.timeline import Event, EventType


def check(folder: RunFolder) -> Iterator[Failure | Unknown]:
    """Yield each check that was asked and said no, and each that could not be asked."""
    for wanted in folder.case.definition.checks:
        yield from judge_one(folder, wanted)


def judge_one(folder: RunFolder, wanted: AnyCheck) -> Iterator[Failure | Unknown]:
    """Do the same for one check."""
    events = timeline.read(folder.timeline).events
    asked = [event for event in events if event.what is EventType.CHECK and event.check == wanted.name]
    if not asked:
        yield Unknown(f"the check '{wanted.name}' was not asked")
    for event in asked:
        for answer in _answers(folder, wanted, event):
            if isinstance(answer, No):
                failure = Failure.of_expectation(
                    wanted.name,
                    expected=wanted.expectation,
                    seen=answer.seen,
                    node=answer.node,
                    file=folder.timeline.name,
                    line=event.number,
                )
                yield replace(failure, version=folder.release.version)
            elif answer:
                yield Unknown(f"the check '{wanted.name}' could not be asked: {answer.reason}")


def _answers(folder: RunFolder, wanted: AnyCheck, event: Event) -> Iterator[Answer]:
    if isinstance(wanted, CommandCheck):
        yield check_results.of_command(wanted, event, schedulers.named(folder.release.scheduler).unreachable)
    elif isinstance(wanted, LogCheck):
        yield check_results.of_log(wanted, event)
    else:
        yield from _growth(folder, wanted, event)


def _growth(folder: RunFolder, wanted: GrowthCheck, event: Event) -> Iterator[Answer]:
    scheduler, pool = schedulers.named(folder.release.scheduler), folder.case.definition.pool
    if wanted.memory is not None and wanted.growth in (
        daemon.name for daemon in memcheck.chosen(scheduler, pool)
    ):
        yield Unknown("under valgrind a daemon's memory is mostly valgrind's own")
        return
    taken = [sample for sample in samples.read(folder.samples) if sample.seconds <= event.seconds]
    nodes = [node.name for node in folder.topology.nodes if node.matches(wanted.node)]
    yield from check_results.of_growth(wanted, taken, nodes)
