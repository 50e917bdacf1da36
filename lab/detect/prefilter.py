"""Feeds a reader only the passages of a large log that hold a marker. Parsing every line would be far slower."""

import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from enum import Enum, auto
from functools import cache, lru_cache, partial

from ahocorasick_rs import BytesAhoCorasick, Implementation

from lab.detect import lines
from lab.detect.daemons import DaemonTable
from lab.detect.events import LogEventType, LogPattern
from lab.detect.formats import PATTERNS, RUN_AS_JOBS
from lab.detect.reader import CONTEXT_LINES, Reader
from lab.errors import InputError

# A text up to this size is read line by line: it may be a mail, in which wrapping has split the markers.
SMALL = 256 * 1024
LONGEST_LINE = 1024 * 1024

_LEAD_IN, _LEAD_OUT = 6, 12
_CONTEXT_BYTES = 128 * 1024
# A stack can begin with one of these although no line announces it.
_STACK_MARKERS = ("sig_coredump", "#0 ", "#0\t")
_LONGEST_ROUTINE_LINE = 400
_DIGITS_TO_ONES = bytes.maketrans(b"0123456789", b"1111111111")
_ENDS_IN_STATUS = re.compile(r"(?i)status \d+$")


class _Routine(Enum):
    """Names the lines that a busy pool logs for every job, and that are too many to parse."""

    START = auto()
    """A per-job daemon's banner. It matters only as the name of whoever writes the lines after it."""
    EXIT = auto()
    """An exit status that is normal for its per-job daemon, or that is no daemon's."""


def scan(chunks: Iterable[bytes], reader: Reader, on_long_line: Callable[[], None]) -> Iterator[None]:
    """Feed a text to the reader. Yield after each chunk, so that the caller can stop."""
    earlier = b""
    for block, search in _searched(whole_lines(chunks, on_long_line), reader.table):
        if not earlier and len(block) <= SMALL:
            _feed(reader, block)
        else:
            _feed_passages(block, search.result(), earlier, reader)
        earlier = block[-_CONTEXT_BYTES:]
        yield


def feed_block(block: bytes, reader: Reader) -> None:
    """Feed the reader some whole lines of a log that is still growing."""
    if len(block) <= SMALL:
        _feed(reader, block)
    else:
        _feed_passages(block, _hits(block, reader.table), b"", reader)


def _searched(blocks: Iterable[bytes], table: DaemonTable) -> Iterator[tuple[bytes, Future[list[int]]]]:
    """Yield each block with its hits. The search lets go of the GIL, so it runs a block ahead in a thread."""
    ahead: list[tuple[bytes, Future[list[int]]]] = []
    with ThreadPoolExecutor(1) as thread:
        try:
            for block in blocks:
                ahead.append((block, thread.submit(_hits, block, table)))
                if len(ahead) > 1:
                    yield ahead.pop(0)
        except InputError:
            yield from ahead  # what comes before the damage still counts
            raise
        yield from ahead


@cache
def _markers() -> tuple[BytesAhoCorasick, frozenset[int]]:
    """Return a search for every marker, and the numbers of the markers that a routine line can hold."""
    needles = {pattern.needle for pattern in PATTERNS if pattern.type is not LogEventType.HARMLESS}
    needles.update(_STACK_MARKERS)
    markers = sorted(needles | {needle.replace(" ", "\xa0") for needle in needles})
    routine = {pattern.needle for pattern in PATTERNS if _may_be_routine(pattern)}
    search = BytesAhoCorasick([marker.encode() for marker in markers], implementation=Implementation.DFA)
    return search, frozenset(map(markers.index, routine))


def _may_be_routine(pattern: LogPattern) -> bool:
    if pattern.type is LogEventType.STARTED:
        return pattern.self_reported
    is_exit = pattern.type in (LogEventType.ENDED, LogEventType.EXITING)
    return is_exit and "<daemon>" in pattern.pattern and "<status>" in pattern.pattern


def _hits(block: bytes, table: DaemonTable) -> list[int]:
    """Return the offsets of the markers that are not routine, and of the last banner before each of them."""
    search, routine_markers = _markers()
    hits: list[int] = []
    banner = None
    for marker, offset, _ in search.find_matches_as_indexes(block):
        routine = None
        if marker in routine_markers:
            start, end = block.rfind(b"\n", 0, offset) + 1, block.find(b"\n", offset)
            if end - start <= _LONGEST_ROUTINE_LINE:
                # Times, pids and job ids come before the marker. With those made alike, few lines are new.
                routine = _routine(block[start:offset].translate(_DIGITS_TO_ONES) + block[offset:end], table)
        if routine is _Routine.START:
            banner = offset
        elif routine is None:
            hits += [offset] if banner is None else [banner, offset]
            banner = None
    return hits if banner is None else [*hits, banner]


@lru_cache(maxsize=4096)
def _routine(raw: bytes, table: DaemonTable) -> _Routine | None:
    """Return in which way a line is routine, if it is. A reader and the daemons' records decide, as in a small log."""
    text = raw.decode(errors="replace").rstrip()
    reader = Reader("", "", table)
    reader.feed(text)
    if not reader.events:
        # A line that lacks its timestamp or its status may be part of a wrapped one.
        is_whole = lines.parse(text, table).time and _ENDS_IN_STATUS.search(text)
        return _Routine.EXIT if is_whole and not reader.expects_more else None
    event, *others = reader.events
    if others or not event.pattern or not _may_be_routine(event.pattern):
        return None
    # Only its own lines show that a job which died was a daemon.
    if not table.is_per_job(event.daemon) or event.daemon in RUN_AS_JOBS:
        return None
    if event.type is LogEventType.STARTED:
        return _Routine.START
    if _ENDS_IN_STATUS.search(text) and table.is_normal_exit(event.daemon, event.status):
        return _Routine.EXIT
    return None


def whole_lines(chunks: Iterable[bytes], on_long_line: Callable[[], None]) -> Iterator[bytes]:
    """Yield a text in blocks of whole lines that end in LF. A line that is too long is reported and dropped."""
    rest, dropping = b"", False
    for chunk in chunks:
        block = rest + chunk
        held = b"\r" if block.endswith(b"\r") else b""  # its \n may be in the next chunk
        if b"\r" in block:
            block = block.removesuffix(b"\r").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        end = block.rfind(b"\n") + 1
        rest = block[end:] + held
        if end:
            yield block[block.find(b"\n") if dropping else 0 : end]
            dropping = False
        if len(rest) > LONGEST_LINE:
            on_long_line()
            rest, dropping = b"", True
    if rest and not dropping:
        yield rest.rstrip(b"\r") + b"\n"


def _lines(data: bytes) -> list[str]:
    return data.decode(errors="replace").split("\n")[:-1]


def _feed(reader: Reader, data: bytes) -> None:
    for line in _lines(data):
        reader.feed(line)


def _context(earlier: bytes, block: bytes, end: int) -> list[str]:
    text = (
        (earlier + block[:end])[-_CONTEXT_BYTES:]
        if end < _CONTEXT_BYTES
        else block[end - _CONTEXT_BYTES : end]
    )
    return _lines(text)[1:][-CONTEXT_LINES:]


def _feed_passages(block: bytes, hits: list[int], earlier: bytes, reader: Reader) -> None:
    """Feed the reader the lines around each hit, and tell it how many lie between them."""
    position = _read_on(block, 0, 0, reader)
    # The last line is read too: it can show that a daemon outlived its exception.
    for hit in [*hits, len(block) - 1]:
        if hit < position:
            continue
        start = hit
        for _ in range(_LEAD_IN + 1):
            start = max(block.rfind(b"\n", position, start), position - 1)
            if start < position:
                break
        start += 1
        if start > position:
            reader.skip(block.count(b"\n", position, start), partial(_context, earlier, block, start))
        position = _read_on(block, start, hit + 1, reader)


def _read_on(block: bytes, position: int, at_least: int, reader: Reader) -> int:
    """Read up to `at_least`, and on until the reader has had nothing new for a while."""
    lead_out = _LEAD_OUT
    while position < len(block):
        if position >= at_least:
            if lead_out <= 0 and reader.quiet >= _LEAD_OUT and not reader.expects_more:
                break
            lead_out -= 1
        end = block.index(b"\n", position)
        reader.feed(block[position : min(end, position + LONGEST_LINE)].decode(errors="replace"))
        position = end + 1
    return position
