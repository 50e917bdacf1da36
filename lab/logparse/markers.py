"""Finds the places in a block of a large log that may tell something, far more quickly than parsing it would."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

import hyperscan

from lab.logparse import alarms, attribution, lines
from lab.logparse.events import LogEventType
from lab.logparse.formats import LogTable, may_show_trouble
from lab.logparse.formats.system import DEADLY
from lab.logparse.reader import News, Reader, TroubleNews

# A stack can begin with one of these although no line announces it, and a shell's prompt says who writes next.
_OTHER_MARKERS = ("sig_coredump", "#0 ", "#0\t", "]# ", "]$ ", "~# ", "~$ ", "/# ", "\n$ ")
_SHORTEST_PIECE = 3
_LONGEST_ROUTINE_LINE = 400
# This much of the next line shows whether it has a timestamp.
_STAMP_BYTES = 28
_DIGITS_TO_ONES = bytes.maketrans(b"0123456789", b"1111111111")
_OF_A_STATUS = re.compile(b"(?i)exit|status|signal")
_EXITED = "exited with"
# A passage that shows no death is read this often in one block, as a job's log can have thousands alike.
_REPEATS, _PASSAGE_LINES = 2, 3


class Hit(NamedTuple):
    """Names a place that is worth parsing."""

    offset: int
    news: News | None = None
    """The alarm, trouble or explanation, if the line there is no more than that. A reader needs each once."""


class _Routine(Enum):
    """Names the lines that a busy pool logs for every job, and that are too many to parse."""

    START = auto()
    """A per-job daemon's banner. It matters only as the name of whoever writes the lines after it."""
    NOTHING = auto()
    """An exit status that is normal for its per-job daemon, or a line that has a marker by chance."""


def hits_in(block: bytes, table: LogTable) -> list[Hit]:
    """Return the markers that are not routine, and the last banner before each of them. The block has whole lines."""
    hits: list[Hit] = []
    banner, noted = None, set()
    repeats = Counter[bytes]()
    for offset, is_before_a_status, is_of_an_event in _search(table).find(block):
        start, end = block.rfind(b"\n", 0, offset) + 1, block.find(b"\n", offset)
        meaning = None
        if end - start <= _LONGEST_ROUTINE_LINE:
            # With times, pids and job ids made alike, few lines are new.
            shape = block[start : end + _STAMP_BYTES].translate(_DIGITS_TO_ONES)
            meaning = _meaning(shape, block[offset:end] if is_before_a_status else b"", table)
        if meaning is None and not is_of_an_event:
            repeats[passage := _passage(block, start, offset)] += 1
            if repeats[passage] > _REPEATS:
                continue
        if meaning is _Routine.START:
            banner = offset
        elif meaning is not _Routine.NOTHING and (meaning is None or meaning not in noted):
            noted.add(meaning)
            if banner is not None:
                hits.append(Hit(banner))
            hits.append(Hit(offset, meaning))
            banner = None
    return hits if banner is None else [*hits, Hit(banner)]


def _passage(block: bytes, start: int, marker: int) -> bytes:
    """Return the shape of the lines from this one on, with the marker's place in them."""
    rows = block[start : marker + 4 * _LONGEST_ROUTINE_LINE].split(b"\n", _PASSAGE_LINES)[:_PASSAGE_LINES]
    return b"%d " % (marker - start) + b"\n".join(rows).translate(_DIGITS_TO_ONES)


class _Search:
    """Finds every marker at once."""

    def __init__(self, table: LogTable) -> None:
        needles = {pattern.needle for pattern in table.patterns if pattern.type is not LogEventType.HARMLESS}
        pieces = {piece for needle in needles for piece in _pieces(needle)}
        needles.update(_OTHER_MARKERS)
        words = needles | alarms.MARKERS | {needle.replace(" ", "\xa0") for needle in needles}
        words = {word for word in words if not word.startswith(_EXITED)}.union(_telling_exits(table))
        of_events = {marker.encode() for marker in pieces | needles | (words - alarms.MARKERS)}
        words.update(table.trouble_headings)
        words.update(needle for row in table.troubles if not row.is_silence for needle in row.needles)
        markers = [marker.encode() for marker in sorted(pieces | words)]
        self._traits = [(len(each), bool(_OF_A_STATUS.search(each)), each in of_events) for each in markers]
        self._database, self._lock = hyperscan.Database(), threading.Lock()
        self._database.compile(markers, ids=list(range(len(markers))), flags=0, literal=True)

    def find(self, block: bytes) -> list[tuple[int, bool, bool]]:
        """Return where each marker begins, whether a status may stand after it, and whether it can be an event's."""
        found: list[tuple[int, bool, bool]] = []

        def note(number: int, _start: int, end: int, *_: object) -> None:
            length, is_before_a_status, is_of_an_event = self._traits[number]
            found.append((end - length, is_before_a_status, is_of_an_event))

        with self._lock:
            self._database.scan(block, match_event_handler=note)
        return sorted(found)


_search = cache(_Search)


def _telling_exits(table: LogTable) -> Iterator[str]:
    """Yield markers for every "exited with" but those that report a job's ordinary end.

    Those are so many that merely hearing of each would double the time.
    """
    ordinary = list(map(str, table.job_results))
    for status in map(str, range(120)):
        if not any(other.startswith(status) for other in ordinary):
            yield f"{_EXITED} status {status}"
        elif status not in ordinary:
            yield from (f"{_EXITED} status {status}{end}" for end in "\n .,;:)")
    yield from (f"{_EXITED} {start}" for start in (*"abcdefghijklmnopqrtuvwxyz0123456789S", "si", "status -"))
    yield f'" {_EXITED}'


def _pieces(needle: str) -> Iterator[str]:
    """Yield the longer half of each way in which a mailer or a terminal can break a marker, with its line end."""
    for place in range(1, len(needle)):
        start, end = needle[:place].strip(), needle[place:].strip()
        if len(start) >= max(len(end), _SHORTEST_PIECE):
            yield from (f"{start}\n", f"{start} \n")
        elif len(end) >= _SHORTEST_PIECE:
            yield from (f"\n{end}", f"\n {end}", f"> {end}")


@lru_cache(maxsize=16384)
def _meaning(shape: bytes, ending: bytes, table: LogTable) -> _Routine | News | None:
    """Return the little that a line tells, or None if it may tell more. A reader decides, as in a small log.

    The shape is the line and the start of the next, with every digit made a 1. The ending is as it was written.
    """
    line, _, following = shape.partition(b"\n")
    text = (line[: len(line) - len(ending)] + ending).decode(errors="replace").rstrip()
    parsed = lines.parse(text, table)
    # Unless both have a timestamp, the two may be parts of one wrapped line.
    if not parsed.time or not lines.parse(following.decode(errors="replace"), table).opens:
        return None
    if attribution.command_at_a_prompt(parsed.text) is not None:
        return None
    # Some patterns match only some numbers, so a line's shape does not tell whether they do.
    if any(row.needle in text and DEADLY in row.pattern for row in table.patterns):
        return None
    reader = Reader("", "", table)
    reader.feed(text)
    if reader.expects_more or reader.encoded_as or len(reader.events) > 1:
        return None
    if not reader.events:
        news = next(iter(reader.alarms.values()), None) or next(iter(reader.harmless), None)
        if may_show_trouble(parsed.text, table):
            return TroubleNews(alarms.kind_of(parsed.text), news)
        return news or _Routine.NOTHING
    [event] = reader.events
    # Only its own lines show that a job which died was a daemon.
    if not event.pattern or not table.is_per_job(event.daemon) or table.runs_as_job(event.daemon):
        return None
    if event.type is LogEventType.STARTED and event.pattern.self_reported:
        return _Routine.START
    is_exit = event.type in (LogEventType.ENDED, LogEventType.EXITING) and text.endswith(f" {event.status}")
    return _Routine.NOTHING if is_exit and table.is_normal_exit(event.daemon, event.status) else None
