"""Finds the errors that a failed daemon logged: those just above its end, and those that were pasted elsewhere."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from lab import schedulers
from lab.failure.failure import Failure
from lab.logparse import alarms, formats, lines, pastes
from lab.logparse.events import LogEventType
from lab.logparse.lines import Line
from lab.logparse.paste_reader import COMPLAINT, PasteReader
from lab.logparse.reader import SHORT_CONTEXT
from lab.logparse.stamps import NO_DATE, in_year_near
from lab.logparse.symptoms import Numbered

# An error led to a failure only if it is at most this much older, or as good as of the same moment.
_RECENT, _AT_ONCE = timedelta(seconds=90), timedelta(seconds=2)
# Where there is no time to go by, it stands at most this many lines away in the same text.
_SAME_PASTE = 80
# Each search goes through every error of a machine, and nobody reads the causes of more failures than this.
_SEARCHES = 200


class Surroundings:
    """Holds what the texts have beside the failures: the errors of each machine, and the hosts' names."""

    def __init__(self, readers: Sequence[PasteReader]) -> None:
        self._hosts = {
            (event.file, event.line): event.host
            for reader in readers
            for event in reader.events
            if event.host
        }
        self._machines = {event.file: reader.node for reader in readers for event in reader.events}
        self._complaints: dict[str, list[Numbered]] = defaultdict(list)
        for reader in readers:
            self._complaints[reader.node] += reader.complaints
        self._searches = 0

    def host_of(self, failure: Failure) -> str | None:
        """Return the host that a failure's lines name."""
        return next(filter(None, map(self._hosts.get, failure.lines)), None)

    def elsewhere(self, failure: Failure) -> list[Line]:
        """Return the errors of a failure's last moments, wherever they stand in the texts of its machine."""
        self._searches += 1
        if self._searches > _SEARCHES:
            return []
        host = self.host_of(failure)
        return [
            each.line
            for each in self._complaints[self._machines.get(failure.file, "")]
            if _is_of_that_moment(each, failure)
            and (each.file, each.number) not in failure.lines
            and schedulers.LOGS.from_file(each.file) in (None, failure.daemon)
            and pastes.is_logged(each.line)
            and _may_be_its_own(each.line, failure, host)
            and not formats.find_pattern([each.line.text], schedulers.LOGS)
        ]


def above(failure: Failure, host: str | None, known_errors: Sequence[str]) -> list[Line]:
    """Return the complaints that the failed process, or a helper of its, logged last.

    A line that has lost its prefixes counts only if it begins as one of the known errors does.
    """
    table = schedulers.LOGS
    before = [lines.parse(raw, table) for raw in failure.before[-SHORT_CONTEXT:]]
    errors: list[Line] = []
    gave_up: str | None = None
    for line in before:
        if not _may_be_its_own(line, failure, host) or is_older(
            line, failure.time or before[-1].time, _RECENT
        ):
            continue
        known = formats.find_pattern([line.text], table)
        if known and known.pattern.type in (LogEventType.GAVE_UP, LogEventType.FATAL):
            gave_up = line.text if known.pattern.self_reported else gave_up
        elif known and known.pattern.self_reported:
            errors, gave_up = (
                [],
                None,
            )  # those above led to an earlier death, or did not keep it from starting
        elif not known and _is_a_complaint(line, known_errors):
            errors, gave_up = [line] if gave_up else [*errors, line], None
    # Its last words may stand above its supervisor's line. Any others are those of an earlier death.
    is_this_death = not has_last_words(failure) and (failure.message or "") in (gave_up or "")
    return errors if not gave_up or is_this_death else []


def has_last_words(failure: Failure) -> bool:
    """Return whether the daemon itself said why it ended, as a supervisor's report of its exit does not."""
    return failure.in_own_words and bool(failure.message)


def is_older(line: Line, than: datetime | None, by: timedelta) -> bool:
    """Return whether a line is known to be older than a time by more than this."""
    if not line.time or not than:
        return False
    return than - in_year_near(line.time, than) > by


def _is_a_complaint(line: Line, known_errors: Sequence[str]) -> bool:
    if alarms.gravity(line.text) is None and not COMPLAINT.search(line.text):
        return False
    return pastes.is_logged(line) or any(re.match(pattern, line.text) for pattern in known_errors)


def _is_of_that_moment(complaint: Numbered, failure: Failure) -> bool:
    time = complaint.line.time
    if time and failure.time and NO_DATE not in (time.year, failure.time.year):
        return -_AT_ONCE <= failure.time - in_year_near(time, failure.time) <= _RECENT
    if complaint.file != failure.file or abs(complaint.number - failure.line) > _SAME_PASTE:
        return False
    # What stands above a daemon's own last words has been looked at, and what stands below is of another run.
    return not has_last_words(failure)


def _may_be_its_own(line: Line, failure: Failure, host: str | None) -> bool:
    table = schedulers.LOGS
    if pastes.is_another_programs(line) or pastes.is_prose(line):
        return False
    if host and line.host and host.partition(".")[0] != line.host.partition(".")[0]:
        return False
    writers = {line.daemon, table.from_unit(line.origin or "")} - {None, failure.daemon}
    return not failure.daemon or all(map(table.is_third_party, writers))
