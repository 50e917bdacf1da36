"""Users' text as Markdown that stays text."""

import re
from collections.abc import Iterable, Sequence


def block(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text.strip(chr(10))}\n{fence}"


def plain(text: str) -> str:
    return re.sub(r"([\\`*\[\]<>|&$~#]|(?<!\w)_|_(?!\w))", r"\\\1", " ".join(text.split()))


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [map(plain, heading), ["---"] * len(heading), *(map(plain, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """A table in plain text."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
