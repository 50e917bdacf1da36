"""Finds any of many names in a line, in a time that does not grow with their number."""

import re
from collections.abc import Iterator

_PIECE = re.compile(r"[A-Za-z]+|[0-9]+|.", re.S)
_FIRST_PIECE = re.compile(r"(?<![A-Za-z0-9])(?:[A-Za-z]+|[0-9]+)|[^\sA-Za-z0-9]")


class Search:
    """Holds some names, and every beginning of one that ends with a run of letters, of digits, or a sign."""

    def __init__(self) -> None:
        self._names: set[str] = set()
        self._beginnings: set[str] = set()

    def add(self, name: str) -> None:
        """Look for this name too, which is in lower case."""
        self._names.add(name)
        self._beginnings.update(name[: piece.end()] for piece in _PIECE.finditer(name))

    def find(self, line: str) -> Iterator[tuple[str, int, int]]:
        """Yield each name that begins a word of the line, in any letter case, with its start and its end."""
        for first in _FIRST_PIECE.finditer(line):
            piece: re.Match[str] | None = first
            text = ""
            while piece and (text := text + piece[0].lower()) in self._beginnings:
                if text in self._names:
                    yield text, first.start(), piece.end()
                piece = _PIECE.match(line, piece.end())
