"""Looks a set of failures up in the indexes of upstream's fixes, and notes what stood in the way."""

from contextlib import suppress

from packaging.version import InvalidVersion, Version

from lab import schedulers
from lab.errors import InputError
from lab.failure.failure import Failure, FailureGroup
from lab.schedulers.protocol import Scheduler
from lab.upstream import candidates, index
from lab.upstream.candidates import Candidate

# Each look-up reads the text of every fix, and nobody reads the candidates of more failures than this.
MAX_LOOKUPS = 25


class Lookup:
    """Finds candidates for one failure after another."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self._left = MAX_LOOKUPS

    def candidates(self, group: FailureGroup) -> list[Candidate]:
        """Return the candidates for a failure that has a stack or a message to go by."""
        failure = group.example
        if not failure.frames and not (failure.kind == "exception" and failure.message):
            return []
        self._left -= 1
        if self._left < 0:
            self.notes.append(f"Upstream's history was searched for the first {MAX_LOOKUPS} failures only.")
            return []
        version = None
        with suppress(InvalidVersion):
            version = Version(group.version or "")
        possible = schedulers.with_daemon(failure.daemon)
        indexed = [scheduler for scheduler in possible if index.path_of(scheduler).exists()]
        if not indexed:
            name = possible[0].name if len(possible) == 1 else "NAME"
            self.notes.append(
                f"To search upstream's history for a fix, run `batchlab index --scheduler {name}` once."
            )
        return next(filter(None, (self._find(scheduler, failure, version) for scheduler in indexed)), [])

    def _find(self, scheduler: Scheduler, failure: Failure, version: Version | None) -> list[Candidate]:
        try:
            with index.opened(scheduler) as fixes:
                found, newest = candidates.find(fixes, failure, version), fixes.releases.versions[-1]
        except InputError as error:
            self.notes.append(str(error))
            return []
        if version and version > Version(newest) and failure.daemon:
            again = f"run `batchlab index --scheduler {scheduler.name}` again"
            self.notes.append(
                f"The index ends at {newest}, before your release: update its clone, and {again}."
            )
        if found and not version:
            self.notes.append(
                "The text shows no version, so a candidate may be in your release already: give --version."
            )
        return found
