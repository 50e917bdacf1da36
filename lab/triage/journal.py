"""Turns what `journalctl -o json` and `-o json-pretty` print into the lines that journalctl prints by default."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from lab.errors import InputError
from lab.logparse import prefilter

_FIELD = re.compile(r'^\s*(?:(?:data: )?\{.*)?"(?:__REALTIME_TIMESTAMP|__CURSOR)" ?:', re.M)
_LONGEST_ENTRY = 10_000


def is_in(head: str) -> bool:
    """Return whether a text that begins like this has entries of the journal."""
    return '"__' in head and bool(_FIELD.search(head))


def as_log(chunks: Iterable[bytes], name: str) -> Iterator[bytes]:
    """Yield the text with a log line for each entry. Raise an InputError at the end if one was damaged."""
    entry: list[bytes] = []
    damaged: list[None] = []
    for block in prefilter.whole_lines(chunks, lambda: damaged.append(None)):
        converted = []
        for line in block.removeprefix(b"\xef\xbb\xbf").splitlines():
            # json-seq and json-sse put a mark before each entry, and a list of them has commas between.
            bare = line.strip(b" \t\x1e").removeprefix(b"data: ")
            bare = bare.removesuffix(b",") if bare.endswith(b"},") else bare
            if not entry and bare != b"{" and not bare.startswith((b'{"', b'{ "')):
                converted.append(line)  # a prompt, or the sender's own words
                continue
            entry.append(bare)
            if bare == b"}" or entry[0] != b"{" or len(entry) > _LONGEST_ENTRY:
                try:
                    converted.append(_line(json.loads(b"".join(entry).decode(errors="replace"))))
                except (ValueError, TypeError, OverflowError, OSError, RecursionError):
                    damaged.append(None)
                entry = []
        if converted:
            yield b"\n".join(converted) + b"\n"
    if damaged or entry:
        raise InputError(f"cannot read all of {name}: an entry of the journal is damaged or cut off")


def _line(entry: dict[str, Any]) -> bytes:
    def field(*names: str) -> str:
        return next(filter(None, (_text(entry.get(name)) for name in names)), "")

    stamp = field("__REALTIME_TIMESTAMP")
    time = f"{datetime.fromtimestamp(int(stamp) // 10**6, UTC):%Y-%m-%dT%H:%M:%S}Z" if stamp else ""
    program = re.sub(r"[^\w./()@-]", "-", field("SYSLOG_IDENTIFIER", "_COMM")) or "unknown"
    writer = "kernel:" if program == "kernel" else f"{program}[{field('_PID', 'SYSLOG_PID') or 0}]:"
    message = field("MESSAGE").rstrip().replace("\n", "\n    ")
    return " ".join(filter(None, [time, field("_HOSTNAME"), writer, message])).encode(errors="replace")


def _text(value: Any) -> str:
    """Return a field as text. The journal gives a list of bytes for what is not printable, and a list for repeats."""
    if isinstance(value, list):
        return (
            bytes(value).decode(errors="replace") if int in map(type, value) else _text(next(iter(value), ""))
        )
    return "" if value is None else str(value)
