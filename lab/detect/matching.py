"""Finds the row that a line matches, and takes from the line what the row says is there."""

import os
import signal
from collections.abc import Iterator, Sequence
from datetime import datetime

from lab.detect import daemons, stamps
from lab.detect.formats import ROWS
from lab.detect.formats.row import Row
from lab.detect.lines import Line
from lab.detect.sighting import Sighting

Groups = dict[str, str | None]

_SQUEEZED = [(row.needle.replace(" ", ""), row) for row in ROWS]
_NEEDLES = [(row.needle, row) for row in ROWS]


def row_for(pieces: Sequence[Line]) -> tuple[Row, Groups, Line] | None:
    """For the last line, alone or as the end of those before it. Also gives the line that has the header."""
    for text, probe, needles, first in _readings(pieces):
        for needle, row in needles:
            if needle in probe and (found := row.regex.search(text)):
                return row, found.groupdict(), first
    return None


def _readings(pieces: Sequence[Line]) -> Iterator[tuple[str, str, list[tuple[str, Row]], Line]]:
    last = pieces[-1]
    if not last.text:
        return
    yield last.text, last.text, _NEEDLES, last
    if len(pieces) > 1:
        # A mailer breaks a line at a space, and a terminal anywhere.
        texts = [piece.text for piece in pieces]
        yield " ".join(texts), " ".join(texts), _NEEDLES, pieces[0]
        yield "".join(texts), "".join(texts).replace(" ", ""), _SQUEEZED, pieces[0]


def fill(seen: Sighting, row: Row, groups: Groups) -> None:
    def number(name: str) -> int | None:
        return int(value) if (value := groups.get(name)) else None

    seen.row, seen.view, seen.any_program = id(row), row.view, row.any_program
    named = groups.get("daemon")
    seen.daemon = row.daemon or (
        named.lower() if named else daemons.from_program(groups.get("program") or "")
    )
    seen.pid, seen.status, seen.epoch = number("pid"), number("status"), number("epoch")
    seen.version = groups.get("version") or daemons.version_in(groups.get("program") or "") or seen.version
    if sent := groups.get("signal"):
        seen.signal = int(sent) if sent.isdigit() else signal.Signals[f"SIG{sent}"].value
    seen.signal = seen.signal or row.implies
    if (wait := number("wait")) is not None:
        seen.signal, seen.status = (os.WTERMSIG(wait), None) if os.WIFSIGNALED(wait) else (None, wait >> 8)
    if message := groups.get("message"):
        seen.message = " ".join(message.split())


def time_of(seen: Sighting, last_stamp: datetime | None) -> datetime | None:
    """A daemon's dump has no timestamp, but belongs to the moment of the line before."""
    return stamps.from_epoch(seen.epoch, last_stamp) if seen.epoch else seen.time or last_stamp
