"""Compares the run folders of two trials of one case. It looks at nothing else."""

from dataclasses import replace

from lab.compare import pairs
from lab.compare.pairs import Pair
from lab.failure.failure import group_failures
from lab.judge.trial import examine
from lab.runfolder.folder import RunFolder
from lab.runfolder.observations import FILE, OBSERVED, Given, Observed, of_steps
from lab.runfolder.timeline import EventType


def compare(before: RunFolder, after: RunFolder) -> Pair:
    """Return what differs between two trials, and what could not be compared."""
    return pairs.compare(after.case.name, observed_in(before), observed_in(after))


def observed_in(folder: RunFolder) -> Observed:
    """Return what a trial's commands gave, with what the checkers find in its folder."""
    examination, release = examine(folder), folder.release
    if (folder.path / FILE).exists():
        observed = OBSERVED.read(folder.path / FILE)
    else:
        has_started = any(event.what is EventType.READY for event in examination.events)
        observed = Observed(
            given=Given(scheduler=release.scheduler, version=release.version),
            outputs=list(of_steps(examination.events)),
            stopped=None if has_started else "its pool did not start",
        )
    observed.failures = [
        replace(group.example, before=(), lines=()) for group in group_failures(examination.failures)
    ]
    observed.doubt = next((doubt for doubt in examination.doubts if doubt != observed.stopped), None)
    return observed
