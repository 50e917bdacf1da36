"""Compares the run folders of one case on two sides. It looks at nothing else."""

from lab.compare.fields import Change, changes
from lab.errors import LabError
from lab.failure import describe
from lab.judge.trial import examine
from lab.runfolder.folder import RunFolder
from lab.runfolder.timeline import EventType


def compare(before: RunFolder, after: RunFolder) -> list[Change]:
    """Return the failures that one side lacks, and the steps that ended otherwise.

    Raise LabError if they seem the same although one of them is in doubt.
    """
    examinations = [examine(before), examine(after)]
    old, new = (
        {describe.headline(failure): failure.kind for failure in each.failures}
        | {
            f"the exit status of step {event.step} on {event.node}": str(event.status)
            for event in each.events
            if event.what is EventType.DONE and not event.timed_out
        }
        for each in examinations
    )
    found = list(changes(old, new))
    if not found and (doubts := [doubt for each in examinations for doubt in each.doubts]):
        raise LabError(f"the two cannot be compared: {doubts[0]}")
    return found
