"""Sorts the events of many logs by the process that they are about."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise

from lab.logparse.events import LogEvent, LogEventType
from lab.logparse.stamps import LAST_MADE_UP_YEAR, NO_YEAR, in_year_near

# What two logs say of one death is stamped at most this many seconds apart.
_SAME_MOMENT = 5
# And where there is no time to go by, it stands at most this many lines apart in one text.
_SAME_PASSAGE = 80
# News of a pid this long after its end is about another process.
_PID_REUSE = timedelta(seconds=60)

_FATAL = (
    LogEventType.CRASHED,
    LogEventType.EXCEPTION,
    LogEventType.FATAL,
    LogEventType.HUNG,
    LogEventType.ENDED,
    LogEventType.EXITING,
    LogEventType.JOB_ERROR,
    LogEventType.GAVE_UP,
)
_JOINABLE = (*_FATAL, LogEventType.OUT_OF_MEMORY, LogEventType.ASKED)


@dataclass(eq=False)
class ProcessHistory:
    """Holds every event of one process."""

    events: list[LogEvent] = field(default_factory=list)

    def all(self, *types: LogEventType) -> list[LogEvent]:
        """Return the events of these types, in order."""
        return [event for event in self.events if event.type in types]

    def last(self, *types: LogEventType) -> LogEvent | None:
        """Return the last event of one of these types."""
        return next((event for event in reversed(self.events) if event.type in types), None)

    def last_exception(self, has_its_status: bool) -> LogEvent | None:
        """Return the exception that may have ended it. Some builds log one and live on, and are stopped later."""
        exception = self.last(LogEventType.EXCEPTION)
        if exception is None or exception.lived_on:
            return None
        stops = self.all(LogEventType.STOPPING)
        stopped_later = any(stop.file == exception.file and stop.line > exception.line for stop in stops)
        return exception if has_its_status or not stopped_later else None

    @property
    def was_stopped_by_a_command(self) -> bool:
        """Return whether an admin's command stopped it. Only a signal from outside is logged as caught."""
        return bool(self.all(LogEventType.STOPPING)) and not self.all(LogEventType.SIGNALLED)

    @property
    def node(self) -> str:
        """Return the node on which the process ran."""
        return self.events[0].node

    @property
    def pid(self) -> int | None:
        """Return the pid, if any line gave it."""
        return next((event.pid for event in self.events if event.pid), None)

    @property
    def daemon(self) -> str | None:
        """Return the daemon's name, if any line gave it."""
        # The process's own word comes first: a site may list a daemon under any name in DAEMON_LIST.
        named = (event.daemon for event in self.all(LogEventType.STARTED) + self.events)
        return next(filter(None, named), None)

    @property
    def program(self) -> str | None:
        """Return what the text calls it, if that is no daemon."""
        return next((event.program for event in self.events if event.program), None)


def histories(events: Iterable[LogEvent]) -> list[ProcessHistory]:
    """Return one history for each process. A pid that is used again gets another."""
    by_pid: dict[tuple[str, int], list[ProcessHistory]] = defaultdict(list)
    anonymous = []
    for event in sorted(_with_years(list(events)), key=_order):
        if event.pid is None:
            anonymous.append(event)
            continue
        same_pid = by_pid[event.node, event.pid]
        if not same_pid or _is_another(same_pid[-1], event):
            same_pid.append(ProcessHistory())
        same_pid[-1].events.append(event)

    processes = [process for same_pid in by_pid.values() for process in same_pid]
    neighbours = _Neighbours(processes)
    # A memory kill explains an ending, so the endings are placed first.
    for event in sorted(
        anonymous, key=lambda event: event.type in (LogEventType.OUT_OF_MEMORY, LogEventType.ASKED)
    ):
        process = neighbours.owner_of(event)
        if process is None:
            processes.append(process := ProcessHistory())
        process.events.append(event)
        neighbours.add(process, event)
    return processes


def _with_years(events: list[LogEvent]) -> list[LogEvent]:
    """Give syslog's times a year, so that they sort rightly among themselves and among those of the other logs."""
    yearless = [(event, event.time) for event in events if event.time and event.time.year == NO_YEAR]
    dated = sorted(event.time for event in events if event.time and event.time.year > LAST_MADE_UP_YEAR)
    if dated:
        for event, time in yearless:
            event.time = in_year_near(time, dated[len(dated) // 2])
    elif _are_across_new_year(yearless):
        for event, time in yearless:
            event.time = time.replace(year=LAST_MADE_UP_YEAR - (time.month > 6))
    return events


def _are_across_new_year(yearless: list[tuple[LogEvent, datetime]]) -> bool:
    """Return whether the year's second half comes before its first: by the order in a file, or else by nearness."""
    steps = {
        (earlier.month > 6, later.month > 6)
        for (one, earlier), (other, later) in pairwise(yearless)
        if one.file == other.file
    }
    if (True, False) in steps or (False, True) in steps:
        return (False, True) not in steps
    months = sorted({time.month for _, time in yearless})
    return any(later - earlier > 6 for earlier, later in pairwise(months))


def _order(event: LogEvent) -> tuple[datetime, bool]:
    return event.time or datetime.max, event.type is not LogEventType.STARTED


def _is_another(process: ProcessHistory, event: LogEvent) -> bool:
    """Return whether an event with this process's pid is about a later process, or one on another host."""
    if event.type is LogEventType.STARTED:
        return process.events[-1].type is not LogEventType.STARTED
    end = process.last(
        LogEventType.ENDED,
        LogEventType.JOB_ENDED,
        LogEventType.CRASHED,
        LogEventType.FATAL,
        LogEventType.OUT_OF_MEMORY,
    )
    # Writing a large core can take minutes, so a crash's own exit line is never too late.
    late = end and end.time and event.time and event.time - end.time > _PID_REUSE
    if late and end and (end.type is event.type or end.type in (LogEventType.ENDED, LogEventType.JOB_ENDED)):
        return True
    return _differ(process.events[-1].host, event.host)


def _differ(one: object, other: object) -> bool:
    return one is not None and other is not None and one != other


class _Neighbours:
    """Finds the process that a line with no pid is about: one that died just then, in a way that fits."""

    def __init__(self, known: Iterable[ProcessHistory]) -> None:
        self._cells: dict[tuple[str, int], list[tuple[ProcessHistory, LogEvent]]] = defaultdict(list)
        for process in known:
            for event in process.events:
                self.add(process, event)

    def add(self, process: ProcessHistory, event: LogEvent) -> None:
        """Make a process findable by the time and place of one of its events."""
        if event.type in (*_FATAL, LogEventType.OUT_OF_MEMORY) and not event.secondary_report:
            for cell in _cells(event):
                self._cells[cell].append((process, event))

    def owner_of(self, event: LogEvent) -> ProcessHistory | None:
        """Return the nearest process that an event with no pid fits."""
        if event.type not in _JOINABLE or event.secondary_report:
            return None
        near = [
            (distance, process)
            for place, index in _cells(event)
            for step in (-1, 0, 1)
            for process, other in self._cells.get((place, index + step), [])[-50:]
            if (distance := _distance(event, other)) is not None and _fits(event, process)
        ]
        return min(near, key=lambda pair: pair[0])[1] if near else None


def _cells(event: LogEvent) -> Iterator[tuple[str, int]]:
    yield f"line {event.file}", event.line // _SAME_PASSAGE
    if event.time:
        yield f"time {event.node}", int((event.time - datetime.min).total_seconds()) // _SAME_MOMENT


def _distance(event: LogEvent, other: LogEvent) -> tuple[float, int] | None:
    lines = abs(event.line - other.line) if event.file == other.file else _SAME_PASSAGE + 1
    if event.time and other.time:
        seconds = abs((event.time - other.time).total_seconds())
        return (seconds, lines) if seconds <= _SAME_MOMENT and event.node == other.node else None
    return (_SAME_MOMENT, lines) if lines <= _SAME_PASSAGE else None


def _fits(event: LogEvent, process: ProcessHistory) -> bool:
    if _differ(event.daemon or event.program, process.daemon or process.program):
        return False
    is_killed = any(other.signal == 9 or other.type is LogEventType.OUT_OF_MEMORY for other in process.events)
    if event.type is LogEventType.OUT_OF_MEMORY and not is_killed:
        return False
    for other in process.events:
        # One death has each kind of line once, unless the very same line was pasted twice.
        repeated = event.time and other.time == event.time and other.message == event.message
        # A daemon in the foreground writes to syslog and to its standard error, and the journal has both.
        repeated = repeated or (event.type is LogEventType.GAVE_UP and _is_an_echo(event, other))
        if other.pattern == event.pattern and not (repeated and event.type is not LogEventType.OUT_OF_MEMORY):
            return False
        if (
            _differ(event.signal, other.signal)
            or _differ(event.status, other.status)
            or _differ(event.host, other.host)
        ):
            return False
    return True


def _is_an_echo(event: LogEvent, other: LogEvent) -> bool:
    return (event.file, event.text) == (other.file, other.text) and abs(event.line - other.line) <= 2
