"""Reads one log, a line at a time, into sightings."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from lab.detect import daemons, lines, matching, stacks
from lab.detect.formats.row import Row
from lab.detect.lines import Line
from lab.detect.sighting import Fact, Sighting

# How far back a signature's `after` can look.
CONTEXT_LINES = 1000
# In a crash loop, all but the first deaths keep only the lines that a report shows.
_FULL_CONTEXTS, _SHORT_CONTEXT = 50, 5
# A message that spans more lines than this is not put together again.
_SPAN = 20
# A stack has ended after this many other lines. gdb puts locals between its frames.
_STACK_GAP = {False: 12, True: 400}
# A process that still logs this long after an exception did not die of it.
_CLEAN_UP = timedelta(seconds=10)

_BANNER_PID = re.compile(r"\*\* PID = (\d{1,9})")
_BANNER_VERSION = re.compile(r"\$CondorVersion: (\d+\.\d+\.\d+)")
_BANNER_PLATFORM = re.compile(r"\$CondorPlatform: (\S+)")
# rsyslog's escape for a line end, and that of a printed Python list.
_ESCAPED_LINE_END = re.compile(r"#012|\\n', '")
_ALARMS = (Fact.CRASHED, Fact.EXCEPTION, Fact.FATAL)


@dataclass
class _Writer:
    """The process whose log this is, as the file's name, a heading or the last banner gave it."""

    daemon: str | None = None
    pid: int | None = None
    version: str | None = None
    platform: str | None = None
    in_shutdown: bool = False
    foreign: bool = False
    """A heading named a program that is no daemon."""


class Reader:
    def __init__(self, node: str, file: str, table: daemons.DaemonTable) -> None:
        self.node, self.table = node, table
        self.events: list[Sighting] = []
        self.harmless: dict[str, str] = {}
        """Each explanation that applies, with the first line that called for it."""
        self.quiet = 0
        """Lines since the last one that told anything."""
        self._writer = _Writer(daemons.from_file(file))
        self._time: datetime | None = None
        self._recent: deque[str] = deque(maxlen=CONTEXT_LINES)
        self._skipped: Callable[[], list[str]] = list
        self._alarms = 0
        self._unmatched: list[Line] = []
        self._stack: stacks.Stack | None = None
        self._exception: Sighting | None = None
        self._wrappable: tuple[Sighting, Line] | None = None
        self.continue_in(file)

    @property
    def daemon(self) -> str | None:
        return self._writer.daemon

    def continue_in(self, file: str) -> None:
        """The log goes on in another file, after a rotation."""
        self._file, self._number = file, 0

    def skip(self, count: int, last_of_them: Callable[[], list[str]]) -> None:
        """Pass over lines that are known to hold no marker. They are fetched only if they are needed."""
        self._number += count
        self._skipped, self._stack, self._wrappable = last_of_them, None, None
        self._recent.clear()
        self._unmatched.clear()

    def context(self) -> list[str]:
        return [*self._skipped(), *self._recent][-CONTEXT_LINES:]

    def feed(self, raw: str) -> None:
        self._number += 1
        self.quiet += 1
        raw = raw[: lines.LONGEST]
        for part in _ESCAPED_LINE_END.split(raw):
            self._read(lines.parse(part))
        self._recent.append(raw[:1000])

    def _read(self, line: Line) -> None:
        if line.time:
            self._time = line.time
            self._notice_life(line)
        self._read_banner(line.text)
        # syslog stamps every line of an exception that spans several.
        unfinished = self._unmatched and self._unmatched[0].text.startswith('ERROR "')
        self._unmatched = [line] if line.opens and not unfinished else [*self._unmatched[-_SPAN:], line]
        wrappable, self._wrappable = self._wrappable, None
        if hit := matching.row_for(self._unmatched):
            self._record(*hit)
        elif self._take_frame(line):
            pass
        else:
            if wrappable and self._continues(wrappable[1], line):
                wrappable[0].message = f"{wrappable[0].message} {line.text}"
                self._wrappable = wrappable[0], line
            return
        self._unmatched.clear()
        self.quiet = 0

    def _take_frame(self, line: Line) -> bool:
        if self._stack and self.quiet > _STACK_GAP[self._stack.sighting.view]:
            self._stack = None
        if not self._stack and stacks.starts_alone(line.text):
            seen = self._sighting(Fact.CRASHED, line)
            seen.view, seen.any_program = line.text.startswith("#"), self._writer.foreign
            seen.daemon = self._writer.daemon
            self.events.append(seen)
            self._stack = stacks.Stack(seen)
        if self._stack and self._stack.take(line.text):
            return True
        if line.time and not line.by_other:
            self._stack = None
        return False

    def _continues(self, first: Line, line: Line) -> bool:
        """Whether a mailer broke the line here: it was narrow, and the next word would not have fitted on it."""
        if line.opens or not line.text or first.text.endswith("."):
            return False
        widest = max(len(raw) for raw in list(self._recent)[-_SPAN:]) if self._recent else 0
        return max(widest, 50) < first.width + 1 + len(line.text.split()[0]) and widest <= 100

    def _read_banner(self, text: str) -> None:
        if "** " not in text:
            return
        start = self.events[-1] if self.events and self.events[-1].fact is Fact.STARTED else None
        if found := _BANNER_PID.search(text):
            self._writer.pid = int(found[1])
            if start and start.daemon == self._writer.daemon:
                start.pid = start.pid or self._writer.pid
        elif found := _BANNER_VERSION.search(text):
            self._writer.version = found[1]
        elif found := _BANNER_PLATFORM.search(text):
            self._writer.platform = found[1]

    def _notice_life(self, line: Line) -> None:
        thrown = self._exception
        if thrown and thrown.time and line.time and line.time - thrown.time > _CLEAN_UP:
            writer = line.pid or self._writer.pid
            if writer == thrown.pid and "**" not in line.text and writer is not None:
                thrown.lived_on = True
                self._exception = None

    def _sighting(self, fact: Fact, line: Line) -> Sighting:
        seen = Sighting(fact, self.node, self._file, self._number, line.time, line.host, line.text[:200])
        seen.version, seen.platform = self._writer.version, self._writer.platform
        seen.in_shutdown = self._writer.in_shutdown
        if fact in (*_ALARMS, Fact.ENDED, Fact.HUNG, Fact.OUT_OF_MEMORY):
            self._alarms += fact in _ALARMS
            whole = fact in _ALARMS and self._alarms <= _FULL_CONTEXTS
            seen.before = tuple(self.context() if whole else list(self._recent)[-_SHORT_CONTEXT:])
        return seen

    def _record(self, row: Row, groups: dict[str, str | None], line: Line) -> None:
        if row.harmless:
            self.harmless.setdefault(row.harmless, self._unmatched[-1].text)
        if row.fact is Fact.HARMLESS:
            return
        seen = self._sighting(row.fact, line)
        matching.fill(seen, row, groups)
        if row.fact is Fact.HEADING:
            daemon = seen.daemon or daemons.from_file(groups["program"] or "")
            self._writer, self._stack = _Writer(daemon, seen.pid, foreign=not daemon), None
            return
        if row.own:
            self._attribute(seen, line, named=bool(groups.get("program")))
        elif row.view:
            seen.daemon = seen.daemon or self._writer.daemon
            seen.any_program = self._writer.foreign

        if row.fact is Fact.STOPPING:
            self._writer.in_shutdown = True
        elif row.fact is Fact.EXCEPTION:
            self._exception = seen
        elif row.fact is Fact.FATAL and row.own:
            seen.any_program &= not line.in_brackets
            self._wrappable = seen, self._unmatched[-1]
        elif row.fact is Fact.CRASHED:
            announced = self._stack.sighting if self._stack else None
            if announced and not announced.stack and groups.get("epoch") and not announced.view:
                # "Caught signal" and "Stack dump" are two lines of one dump.
                announced.pid, announced.time = seen.pid, seen.time
                return
            self._stack = stacks.Stack(seen)
        self.events.append(seen)

    def _attribute(self, seen: Sighting, line: Line, named: bool) -> None:
        """Say who wrote a line about itself."""
        seen.time = matching.time_of(seen, self._time)
        if seen.fact is Fact.STARTED:
            seen.pid = line.pid
            self._writer = _Writer(seen.daemon, line.pid, seen.version)
            for earlier in self.events[-3:]:
                # A Slurm log names its daemon nowhere else.
                if earlier.fact is Fact.FATAL and not earlier.daemon and seen.version:
                    earlier.daemon = seen.daemon
            return
        if line.by_other or (named and seen.any_program and not seen.daemon):
            return
        seen.daemon = seen.daemon or line.daemon or self._writer.daemon
        seen.pid = seen.pid or line.pid or (self._writer.pid if seen.daemon == self._writer.daemon else None)
