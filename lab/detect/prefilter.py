"""Feeds a reader only the passages of a large log that hold a marker. Parsing every line would be far slower."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from lab.detect.daemons import DaemonTable
from lab.detect.markers import Hit, hits_in
from lab.detect.reader import CONTEXT_LINES, Reader
from lab.errors import InputError

# A text up to this size is read line by line.
SMALL = 256 * 1024
LONGEST_LINE = 1024 * 1024

_LEAD_IN, _LEAD_OUT = 15, 12
_CONTEXT_BYTES = 128 * 1024
_THREADS = 2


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
        _feed_passages(block, hits_in(block, reader.table), b"", reader)


def _searched(blocks: Iterable[bytes], table: DaemonTable) -> Iterator[tuple[bytes, Future[list[Hit]]]]:
    """Yield each block with its hits. The search lets go of the GIL, so it runs some blocks ahead in threads."""
    ahead: list[tuple[bytes, Future[list[Hit]]]] = []
    with ThreadPoolExecutor(_THREADS) as threads:
        try:
            for block in blocks:
                ahead.append((block, threads.submit(hits_in, block, table)))
                if len(ahead) > _THREADS + 1:
                    yield ahead.pop(0)
        except InputError:
            yield from ahead  # what comes before the damage still counts
            raise
        yield from ahead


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


def _feed_passages(block: bytes, hits: list[Hit], earlier: bytes, reader: Reader) -> None:
    """Feed the reader the lines around each hit, and tell it how many lie between them."""
    position = _read_on(block, 0, 0, reader)
    # The last line is read too: it can show that a daemon outlived its exception.
    for hit, news in [*hits, Hit(len(block) - 1)]:
        if hit < position or (news and reader.knows(news)):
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
