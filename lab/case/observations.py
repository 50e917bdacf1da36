"""Observations: named answers that a scenario records and does not judge. docs/scenarios.md describes each key."""

import shlex
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from lab.case.conditions import InShell, brief
from lab.case.model import Command, Model, OneOrMore, boolean_as_text
from lab.text import patterns


def _distinct(values: tuple[str, ...]) -> tuple[str, ...]:
    if len(set(values)) < len(values):
        raise ValueError("a value is given twice")
    return values


Sharing = Literal["busy", "idle", "none"]
Line = Annotated[str, BeforeValidator(boolean_as_text), Field(max_length=20_000, pattern=r"^[^\x00]*$")]
Lines = Annotated[tuple[Line, ...], OneOrMore]
Table = Annotated[tuple[Line, ...], Field(max_length=500), AfterValidator(_distinct)]
"""The values for which a command is run, one after the other."""


def rows(command: str, table: Table) -> list[str]:
    """Return a command once for each value, with that in the shell's variable VALUE and its number in ROW."""
    return [
        f"VALUE={shlex.quote(value)} ROW={row}\n{command}" for row, value in enumerate(table, start=1)
    ] or [command]


class Reading(Model):
    """How an output is read before it is compared."""

    keep: Annotated[tuple[Literal["hosts", "times", "usage"], ...], OneOrMore] = ()
    """These are not masked."""
    mask: patterns.Pattern | None = None
    """What this matches varies too."""
    ignore: patterns.Pattern | None = None
    """The lines and the names of fields in which this is found are left out."""
    sort: bool = False
    names: patterns.Pattern | None = None
    """The output is a listing, and only the names that this finds in it count."""


class Expectation(Model):
    """What an observation gives on a correct release, in the masked lines that a report shows."""

    status: int | None = None
    has: Lines = ()
    lacks: Lines = ()
    exactly: Lines | None = None


class Observation(InShell, Reading):
    """A command whose exit status, standard output and standard error are recorded."""

    name: Annotated[str, Field(min_length=1, max_length=200)]
    run: Command
    each: Table = ()
    expect: Expectation | None = None
    """With this it is a check too."""

    def commands(self) -> dict[str, str]:
        """Return the command of each row, by the name under which its output is recorded."""
        names = [f"{self.name}: {brief(value)}" for value in self.each] or [self.name]
        if len(set(names)) < len(names):  # they differ only in what `brief` leaves out
            names = [f"{name} ({row})" for row, name in enumerate(names, start=1)]
        return dict(zip(names, rows(self.run, self.each), strict=True))
