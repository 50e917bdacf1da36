"""Reads one log, a line at a time, into sightings."""

import os
import re
from collections import deque
from datetime import datetime, timedelta

from lab.detect import daemons, lines, stacks, stamps
from lab.detect.formats import ROWS
from lab.detect.formats.row import Row
from lab.detect.lines import Line
from lab.detect.sighting import Fact, Sighting

# How far back a signature's `after` can look.
CONTEXT_LINES = 1000
# A message that spans more lines than this is not put together again.
_SPAN = 20
# A process that still logs this long after an exception did not die of it.
_CLEAN_UP = timedelta(seconds=10)

_BANNER_PID = re.compile(r"\*\* PID = (\d{1,9})")
_BANNER_VERSION = re.compile(r"\$CondorVersion: (\d+\.\d+\.\d+)")


class Reader:
    def __init__(self, node: str, file: str) -> None:
        self.sightings: list[Sighting] = []
        self._node, self._file = node, file
        self._number = 0
        self._time: datetime | None = None
        self._recent: deque[str] = deque(maxlen=CONTEXT_LINES)
        # The process that writes this log, as its last banner gave it.
        self._writer = Sighting(Fact.STARTED, node, file, 0, daemon=daemons.from_file(file))
        self._unmatched: list[Line] = []
        self._dump: Sighting | None = None
        self._exception: Sighting | None = None

    def feed(self, raw: str) -> None:
        self._number += 1
        line = lines.parse(raw)
        if not (self._dump and stacks.extend(self._dump, line.text)):
            self._read(line)
        self._recent.append(raw)

    def _read(self, line: Line) -> None:
        if line.time:
            self._time = line.time
            self._dump = None
            self._unmatched.clear()
            self._notice_life(line)
        self._read_banner(line.text)
        self._unmatched = [*self._unmatched[-_SPAN:], line]
        texts = dict.fromkeys([line.text, " ".join(part.text for part in self._unmatched)])
        for text in texts:
            for row in ROWS:
                if row.needle in text and (found := row.regex.search(text)):
                    self._record(row, found.groupdict(), self._unmatched[0].pid)
                    self._unmatched.clear()
                    return

    def _read_banner(self, text: str) -> None:
        if "** " not in text:
            return
        if found := _BANNER_PID.search(text):
            self._writer.pid = int(found[1])
        elif found := _BANNER_VERSION.search(text):
            self._writer.version = found[1]

    def _notice_life(self, line: Line) -> None:
        thrown = self._exception
        if thrown and thrown.time and line.time and line.time - thrown.time > _CLEAN_UP:
            writer = line.pid or self._writer.pid
            if writer == thrown.pid and "**" not in line.text and writer is not None:
                thrown.lived_on = True
                self._exception = None

    def _record(self, row: Row, groups: dict[str, str | None], header_pid: int | None) -> None:
        seen = Sighting(
            row.fact, self._node, self._file, self._number, self._time, version=self._writer.version
        )
        _fill(seen, row, groups)
        if row.own and row.fact is Fact.STARTED:
            seen.pid = header_pid
            self._writer = seen
        elif row.own:
            if seen.daemon in (None, self._writer.daemon):
                seen.daemon = self._writer.daemon
                header_pid = header_pid or self._writer.pid
            seen.pid = seen.pid or header_pid
        seen.in_shutdown = self._writer.in_shutdown
        if row.fact is Fact.STOPPING:
            self._writer.in_shutdown = True
        if row.fact in (Fact.CRASHED, Fact.EXCEPTION, Fact.FATAL):
            seen.before = tuple(self._recent)
        if row.fact is Fact.EXCEPTION:
            self._exception = seen
        if row.fact is Fact.CRASHED:
            if self._dump and not self._dump.stack and seen.signal is None:
                # "Caught signal" and "Stack dump" are two lines of one dump.
                self._dump.pid, self._dump.time = seen.pid, seen.time
                return
            self._dump = seen
        self.sightings.append(seen)


def _fill(seen: Sighting, row: Row, groups: dict[str, str | None]) -> None:
    def number(name: str) -> int | None:
        return int(value) if (value := groups.get(name)) else None

    named = groups.get("daemon")
    seen.daemon = row.daemon or (
        named.lower() if named else daemons.from_program(groups.get("program") or "")
    )
    seen.pid, seen.signal, seen.status = number("pid"), number("signal"), number("status")
    if (wait := number("wait")) is not None:
        seen.signal, seen.status = (os.WTERMSIG(wait), None) if os.WIFSIGNALED(wait) else (None, wait >> 8)
    if message := groups.get("message"):
        seen.message = " ".join(message.split())
    if epoch := number("epoch"):
        seen.time = stamps.from_epoch(epoch, seen.time)
