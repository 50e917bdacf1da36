"""Reads a line through its escapes, since the `c` of `%3c` or the `n` of `\\n` would hide where a name begins."""

import html
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_ESCAPE = re.compile(
    # A URL or an HTCondor address, which may itself be within one; systemd's unit names; JSON; a mail's source.
    r"(?:%(?:25)*|\\x|\\u00|=(?=3[CDE](?![\dA-F]{4})))(?P<hex>[2-7][0-9a-fA-F]|0[9aAdD])"
    r"|(?P<colour>(?:\x1b|\\u001[bB]|\\e|\\033|#033|\^\[)\[[\d;?]*[A-Za-z])"
    # A line's end or a tab, as C and rsyslog write them. C:\temp and DOMAIN\tom have neither.
    r"|(?P<space>(?<![A-Z]{2})(?<![A-Z]:)(?<!\\Users)\\[nrt]|#01[125])"
    r"|\\(?P<quoted>[\"'/\\])"
    r"|(?P<entity>&(?:[lg]t|amp|quot|#\d{2,3}|#x[2-7][0-9a-fA-F]);)"
)


class Edit(NamedTuple):
    """Says what takes the place of a part of a line."""

    start: int
    end: int
    text: str


class Unescaped:
    """Holds a line as it reads without its escapes, and changes the line as it was written."""

    def __init__(self, line: str) -> None:
        self._line = self.text = line
        self._starts: Sequence[int] = range(len(line))
        self._ends: Sequence[int] = range(1, len(line) + 1)
        if escapes := list(_ESCAPE.finditer(line)):
            pieces, starts, ends, position = [], list[int](), list[int](), 0
            for escape in escapes:
                pieces += [line[position : escape.start()], character := _character(escape)]
                starts += [*range(position, escape.start()), *[escape.start()] * len(character)]
                ends += [*range(position + 1, escape.start() + 1), *[escape.end()] * len(character)]
                position = escape.end()
            self.text = "".join([*pieces, line[position:]])
            self._starts = [*starts, *range(position, len(line))]
            self._ends = [*ends, *range(position + 1, len(line) + 1)]

    def edited(self, edits: Iterable[Edit]) -> str:
        """Return the line as it was written, with these edits of `text`. One that lies within another is dropped."""
        pieces, position = [], 0
        for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
            if (end := self._ends[edit.end - 1]) > position:
                pieces += [self._line[position : self._starts[edit.start]], edit.text]
                position = end
        return "".join([*pieces, self._line[position:]])


def _character(escape: re.Match[str]) -> str:
    if escape["hex"]:
        return chr(int(escape["hex"], 16))
    if escape["space"]:
        return "\t" if escape["space"] in ("\\t", "#011") else "\n"
    return escape["quoted"] or html.unescape(escape["entity"] or "")
