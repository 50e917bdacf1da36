"""Reads one log, a line at a time, into events."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from lab.detect import formats, lines, stacks, stamps
from lab.detect.daemons import DaemonTable
from lab.detect.events import Groups, LogEvent, LogEventType, LogPattern
from lab.detect.lines import Line

# How far back a signature's `after` can look.
CONTEXT_LINES = 1000
# In a crash loop, all but the first deaths keep only the lines that a report shows.
_FULL_CONTEXTS, _SHORT_CONTEXT = 50, 5
# A message that spans more lines than this is not put together again.
_SPAN = 20
# A stack has ended after this many other lines. gdb puts locals between its frames.
_DUMP_GAP, _DEBUGGER_GAP = 12, 400
# A process that still logs this long after an exception did not die of it.
_CLEAN_UP = timedelta(seconds=10)

_BANNER_PID = re.compile(r"\*\* PID = (\d{1,9})")
_BANNER_VERSION = re.compile(r"\$CondorVersion: (\d+\.\d+\.\d+)")
_BANNER_PLATFORM = re.compile(r"\$CondorPlatform: (\S+)")
# rsyslog's escape for a line end, and that of a printed Python list.
_ESCAPED_LINE_END = re.compile(r"#012|\\n', '")
_ALARMS = (LogEventType.CRASHED, LogEventType.EXCEPTION, LogEventType.FATAL)


@dataclass
class _Writer:
    """Names the process whose log this is, as the file's name, a heading or the last banner gave it."""

    daemon: str | None = None
    pid: int | None = None
    version: str | None = None
    platform: str | None = None
    in_shutdown: bool = False
    foreign: bool = False
    """A heading named a program that is no daemon."""


class Reader:
    """Turns the lines of one log into `events`. It can be fed while the log is still growing.

    An `exact` log is just as a daemon wrote it. Nothing is then allowed for what pasting and mailing do to a text.
    """

    def __init__(self, node: str, file: str, table: DaemonTable, *, exact: bool = False) -> None:
        self.node, self.table, self._exact = node, table, exact
        self._find_pattern = formats.find_pattern_exactly if exact else formats.find_pattern
        self.parsed_lines = 0
        self.events: list[LogEvent] = []
        self.harmless: dict[str, str] = {}
        """Each explanation that applies, with the first line that called for it."""
        self.quiet = 0
        """Lines since the last one that told anything."""
        self._writer = _Writer(table.from_file(file))
        self._time: datetime | None = None
        self._recent: deque[str] = deque(maxlen=CONTEXT_LINES)
        self._skipped: Callable[[], list[str]] = list
        self._alarms = 0
        self._unmatched: list[Line] = []
        self._stack: stacks.Stack | None = None
        self._exception: LogEvent | None = None
        self._wrappable: tuple[LogEvent, Line] | None = None
        self.continue_in(file)

    @property
    def daemon(self) -> str | None:
        """Return the daemon that is writing the log, as far as that is known."""
        return self._writer.daemon

    @property
    def expects_more(self) -> bool:
        """Return whether the next line may belong to a stack or a message that has begun."""
        return self._stack is not None or self._in_exception()

    def continue_in(self, file: str) -> None:
        """Go on with the same log in another file, after a rotation."""
        self.file, self._number = file, 0

    def skip(self, count: int, last_of_them: Callable[[], list[str]]) -> None:
        """Pass over lines that are known to hold no marker. They are fetched only if they are needed."""
        self._number += count
        self._skipped, self._stack, self._wrappable = last_of_them, None, None
        self._recent.clear()
        self._unmatched.clear()

    def context(self) -> list[str]:
        """Return the last lines of the log so far, including those that were skipped."""
        return [*self._skipped(), *self._recent][-CONTEXT_LINES:]

    def feed(self, raw: str) -> None:
        """Read the next line."""
        self._number += 1
        self.parsed_lines += 1
        self.quiet += 1
        raw = raw[: lines.LONGEST]
        for part in [raw] if self._exact else _ESCAPED_LINE_END.split(raw):
            self._read(lines.parse(part, self.table))
        self._recent.append(raw[:1000])

    def _read(self, line: Line) -> None:
        if line.time:
            self._time = line.time
            self._notice_survival(line)
        self._read_banner(line.text)
        # syslog stamps every line of an exception that spans several.
        if line.opens and not self._in_exception():
            self._unmatched = [line]
        else:
            self._unmatched = [*self._unmatched[-_SPAN:], line]
        wrappable, self._wrappable = self._wrappable, None
        if match := self._find_pattern([piece.text for piece in self._unmatched], self.table):
            self._record(match.pattern, match.groups, self._unmatched[0] if match.wrapped else line)
        elif not self._take_frame(line):
            if wrappable and not self._exact and self._continues(wrappable[1], line):
                wrappable[0].message = f"{wrappable[0].message} {line.text}"
                self._wrappable = wrappable[0], line
            return
        self._unmatched.clear()
        self.quiet = 0

    def _in_exception(self) -> bool:
        """Return whether an exception's message has begun, and its end has not come yet."""
        return bool(self._unmatched) and self._unmatched[0].text.startswith('ERROR "')

    def _take_frame(self, line: Line) -> bool:
        if self._stack:
            longest_gap = _DEBUGGER_GAP if self._stack.event.secondary_report else _DUMP_GAP
            if self.quiet > longest_gap:
                self._stack = None
        if not self._stack and stacks.starts_alone(line.text):
            event = self._new_event(LogEventType.CRASHED, line)
            event.secondary_report, event.needs_daemon_name = line.text.startswith("#"), self._writer.foreign
            event.daemon = self._writer.daemon
            self.events.append(event)
            self._stack = stacks.Stack(event, self.table)
        if self._stack and self._stack.take(line.text):
            return True
        if line.time and not line.by_other:
            self._stack = None
        return False

    def _continues(self, first: Line, line: Line) -> bool:
        """Return whether a mailer broke the line here: it was narrow, and the next word would not have fitted."""
        if line.opens or not line.text or first.text.endswith("."):
            return False
        widest = max(len(raw) for raw in list(self._recent)[-_SPAN:]) if self._recent else 0
        return max(widest, 50) < first.width + 1 + len(line.text.split()[0]) and widest <= 100

    def _read_banner(self, text: str) -> None:
        if "** " not in text or (self._exact and not text.startswith("**")):
            return
        start = self.events[-1] if self.events and self.events[-1].type is LogEventType.STARTED else None
        if found := _BANNER_PID.search(text):
            self._writer.pid = int(found[1])
            if start and start.daemon == self._writer.daemon:
                start.pid = start.pid or self._writer.pid
        elif found := _BANNER_VERSION.search(text):
            self._writer.version = found[1]
        elif found := _BANNER_PLATFORM.search(text):
            self._writer.platform = found[1]

    def _notice_survival(self, line: Line) -> None:
        """Mark the last exception as outlived if its process wrote this line well after it."""
        exception = self._exception
        if exception and exception.time and line.time and line.time - exception.time > _CLEAN_UP:
            writer = line.pid or self._writer.pid
            if writer == exception.pid and "**" not in line.text and writer is not None:
                exception.lived_on = True
                self._exception = None

    def _new_event(self, event_type: LogEventType, line: Line) -> LogEvent:
        event = LogEvent(
            event_type, self.node, self.file, self._number, line.time, line.host, line.text[:200]
        )
        event.version, event.platform = self._writer.version, self._writer.platform
        event.in_shutdown = self._writer.in_shutdown
        if event_type in _ALARMS:
            self._alarms += 1
        if event_type in _ALARMS and self._alarms <= _FULL_CONTEXTS:
            event.before = tuple(self.context())
        elif event_type in (*_ALARMS, LogEventType.ENDED, LogEventType.HUNG, LogEventType.OUT_OF_MEMORY):
            event.before = tuple(list(self._recent)[-_SHORT_CONTEXT:])
        return event

    def _record(self, pattern: LogPattern, groups: Groups, line: Line) -> None:
        if pattern.harmless:
            self.harmless.setdefault(pattern.harmless, self._unmatched[-1].text)
        if pattern.type is LogEventType.HARMLESS:
            return
        event = self._new_event(pattern.type, line)
        pattern.fill(event, groups, self.table)
        if pattern.type is LogEventType.HEADING:
            daemon = event.daemon or self.table.from_file(groups["program"] or "")
            self._writer, self._stack = _Writer(daemon, event.pid, foreign=not daemon), None
            return
        if pattern.self_reported:
            self._attribute(event, line, named=bool(groups.get("program")))
        elif pattern.secondary_report:
            event.daemon = event.daemon or self._writer.daemon
            event.needs_daemon_name = self._writer.foreign

        if pattern.type is LogEventType.STOPPING:
            self._writer.in_shutdown = True
        elif pattern.type is LogEventType.EXCEPTION:
            self._exception = event
        elif pattern.type is LogEventType.FATAL and pattern.self_reported:
            if line.in_brackets:
                event.needs_daemon_name = False
            self._wrappable = event, self._unmatched[-1]
        elif pattern.type is LogEventType.CRASHED:
            announced = self._stack.event if self._stack else None
            if announced and not announced.stack and groups.get("epoch") and not announced.secondary_report:
                # "Caught signal" and "Stack dump" are two lines of one dump.
                announced.pid, announced.time = event.pid, event.time
                return
            self._stack = stacks.Stack(event, self.table)
        self.events.append(event)

    def _attribute(self, event: LogEvent, line: Line, named: bool) -> None:
        """Say who wrote a line about itself."""
        # A daemon's dump has no timestamp, but belongs to the moment of the line before.
        event.time = stamps.from_epoch(event.epoch, self._time) if event.epoch else event.time or self._time
        if event.type is LogEventType.STARTED:
            event.pid = line.pid
            self._writer = _Writer(event.daemon, line.pid, event.version)
            for earlier in self.events[-3:]:
                # A Slurm log names its daemon nowhere else.
                if earlier.type is LogEventType.FATAL and not earlier.daemon and event.version:
                    earlier.daemon = event.daemon
            return
        if line.by_other or (named and event.needs_daemon_name and not event.daemon):
            return
        event.daemon = event.daemon or line.daemon or self._writer.daemon
        event.pid = (
            event.pid or line.pid or (self._writer.pid if event.daemon == self._writer.daemon else None)
        )
