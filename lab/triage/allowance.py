"""Keeps triage's memory bounded, without letting the lines of a healthy pool use the bound up."""

from lab.errors import InputError
from lab.logparse.events import LogEventType, is_routine
from lab.logparse.reader import Reader

# A crash loop that runs for a year stays below it.
MAX_EVENTS = 100_000
# A log's routine events are thinned out whenever it has this many more. The last may be of a process that dies next.
_ROUTINE, _LAST = 50_000, 1000
_OF_JOBS = (LogEventType.JOB_ERROR, LogEventType.OTHER_PROGRAM)


class Allowance:
    """Counts the events that may tell of a death, over all the logs that are read one after another."""

    def __init__(self) -> None:
        self._used = 0
        self._reader: Reader | None = None
        self._counted = self._kept = 0

    def charge(self, reader: Reader) -> None:
        """Count a reader's new events, and raise an InputError if there are too many."""
        if reader is not self._reader:
            self._reader, self._counted, self._kept = reader, 0, 0
        events, table = reader.events, reader.table
        self._used += sum(
            not is_routine(event, table) and event.type not in _OF_JOBS for event in events[self._counted :]
        )
        if len(events) - self._kept > _ROUTINE:
            of_note = {event.pid for event in events if not is_routine(event, table)} - {None}
            events[:-_LAST] = [
                event
                for event in events[:-_LAST]
                if event.pid in of_note
                or not is_routine(event, table)
                or (event.daemon and not table.is_per_job(event.daemon))
            ]
            self._kept = len(events)
        self._counted = len(events)
        if self._used > MAX_EVENTS:
            raise InputError(
                f"stopped in {reader.file} after {MAX_EVENTS:,} events; give fewer logs at a time"
            )
