"""Feeds a reader only the passages of a large log that hold a marker. Parsing every line would be far slower."""

import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial

from ahocorasick_rs import BytesAhoCorasick, Implementation

from lab.detect.formats import ROWS
from lab.detect.reader import CONTEXT_LINES, Reader
from lab.detect.sighting import Fact
from lab.errors import InputError

# A text up to this size is read line by line: it may be a mail, in which wrapping has split the markers.
SMALL = 256 * 1024
LONGEST_LINE = 1024 * 1024

_LEAD_IN, _LEAD_OUT = 6, 12
_CONTEXT_BYTES = 128 * 1024
# Markers that a busy pool logs for every job, and that tell nothing. Each is matched where its needle begins.
_ROUTINE = re.compile(
    rb"""
      exited\ with\ status\ 1[012]\d | EXITING\ WITH\ STATUS\ 1[012]\d
    | (?<=\(CONDOR_SHADOW\)\ )STARTING | (?<=\(CONDOR_STARTER\)\ )STARTING
    | (?<=\d\ )exited\ with\ status\ 0
    """,
    re.X,
)


@cache
def _markers() -> BytesAhoCorasick:
    needles = {row.needle.encode() for row in ROWS if row.fact is not Fact.HARMLESS}
    return BytesAhoCorasick([*sorted(needles), b"sig_coredump", b"#0 "], implementation=Implementation.DFA)


def sift(chunks: Iterable[bytes], reader: Reader, on_long_line: Callable[[], None]) -> Iterator[None]:
    """Yields after each chunk, so that the caller can stop."""
    earlier = b""
    for block, search in _searched(whole_lines(chunks, on_long_line)):
        if not earlier and len(block) <= SMALL:
            _feed(reader, block)
        else:
            _sift(block, search.result(), earlier, reader)
        earlier = block[-_CONTEXT_BYTES:]
        yield


def _searched(blocks: Iterable[bytes]) -> Iterator[tuple[bytes, Future[list[int]]]]:
    """The search is half the work and lets go of the GIL, so it runs a block ahead in a thread."""
    ahead: list[tuple[bytes, Future[list[int]]]] = []
    with ThreadPoolExecutor(1) as thread:
        try:
            for block in blocks:
                ahead.append((block, thread.submit(_hits, block)))
                if len(ahead) > 1:
                    yield ahead.pop(0)
        except InputError:
            yield from ahead  # what comes before the damage still counts
            raise
        yield from ahead


def _hits(block: bytes) -> list[int]:
    found = _markers().find_matches_as_indexes(block)
    return [start for _, start, _ in found if not _ROUTINE.match(block, start)]


def whole_lines(chunks: Iterable[bytes], on_long_line: Callable[[], None]) -> Iterator[bytes]:
    rest, dropping = b"", False
    for chunk in chunks:
        block = rest + chunk
        held = b"\r" * block.endswith(b"\r")  # its \n may be in the next chunk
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


def _sift(block: bytes, hits: list[int], earlier: bytes, reader: Reader) -> None:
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
    while position < len(block) and (position < at_least or lead_out > 0 or reader.quiet < _LEAD_OUT):
        lead_out -= position >= at_least
        end = block.index(b"\n", position)
        reader.feed(block[position : min(end, position + LONGEST_LINE)].decode(errors="replace"))
        position = end + 1
    return position
