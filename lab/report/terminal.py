"""Printing for a terminal. Log text goes through `Text`, so that it is never read as markup."""

import re
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from lab.errors import Exit
from lab.text import markup

STYLES = {Exit.EXPECTED: "bold green", Exit.UNEXPECTED: "bold red", Exit.INCONCLUSIVE: "bold yellow"}
_STACK_LINES = 24
_NAMELESS_OUTSIDE_THE_SYSTEM = re.compile(r"\?\? \((?!libc[.-]|libpthread|libstdc\+\+)")


def say(text: str = "", style: str = "") -> None:
    """Print a line."""
    Console(soft_wrap=True).print(Text(markup.printable(text), style=style))


def table(rows: Sequence[Sequence[str]]) -> None:
    """Print rows in columns, the first row as a heading."""
    for number, line in enumerate(markup.aligned(rows)):
        say(line, "" if number else "bold")


def shown(path: Path) -> str:
    """Return a path as the user would type it from the current folder."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def fields(indent: int = 0, **values: str | None) -> None:
    """Print a labelled line for each value that is not empty."""
    for label, value in values.items():
        if value:
            say(f"{' ' * indent}{label.replace('_', ' ') + ':':<12}{value}")


def stack(frames: Sequence[str], indent: int) -> None:
    """Print the innermost frames of a stack."""
    margin = " " * indent
    for number, frame in enumerate(frames[:_STACK_LINES]):
        say(f"{margin}#{number:<2} {frame}")
    if len(frames) > _STACK_LINES:
        say(f"{margin}... {len(frames) - _STACK_LINES} more")
    if any(map(_NAMELESS_OUTSIDE_THE_SYSTEM.match, frames)):
        say(f"{margin}?? is a function whose name was stripped from the binary, or is not exported.", "dim")
