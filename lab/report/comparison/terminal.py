"""A comparison for a terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from lab.compare.results import ComparisonResult, Difference
from lab.report.comparison.sections import (
    LISTED,
    entry,
    facts,
    gist,
    lists,
    of_upstream,
    outputs,
    sections,
    sides,
)
from lab.report.terminal import STYLES, say, shown
from lab.text import markup

_LINES = 3


def show(result: ComparisonResult) -> None:
    """Print the result. What does not fail it, and a long section, get a line each up to a limit."""
    say()
    say(result.headline, STYLES[result.status])
    for fact in facts(result):
        say(fact)
    for section in sections(result.differences):
        say()
        say(section.title, "bold")
        if section.is_folded:
            _show_lines(list(map(gist, section.by_scenario)))
        elif section.blocks:
            for group in section.groups:
                _show_group(group, sides(result))
        else:
            _show_lines([f"{each.scenarios[0]}: {entry(each)}" for group in section.groups for each in group])
    for heading, lines in lists(result):
        if lines:
            say()
            say(heading, "bold")
            _show_lines(lines)
    say()
    if first := next(iter(result.differences), None):
        say(f"To see the first again: {first.again}")
    if first and first.case:
        say(
            f"To find where it came:  batchlab bisect {shown(result.run_dir / first.case)} --release A --release B ..."
        )
    say(f"The whole report is {shown(result.run_dir / 'report.html')}")


def _show_lines(lines: Sequence[str]) -> None:
    for line in lines[:LISTED]:
        say(f"  - {line}")
    if len(lines) > LISTED:
        say(f"  ... and {len(lines) - LISTED} more in the report", "dim")


def _show_group(group: Sequence[Difference], names: Sequence[str]) -> None:
    say(f"  {group[0].place}")
    for each in group:
        say(f"    - {entry(each)}")
        if said := of_upstream(each):
            say(f"      {said}", "dim")
    # A field's summary has both of its values already.
    if any(not each.field or each.field == "status" for each in group):
        table = Table(box=None, header_style="dim", pad_edge=False)
        for name in names:
            table.add_column(name, overflow="fold", ratio=1)
        table.add_row(*(Text(markup.printable(_start_of(text))) for text in outputs(group)), style="dim")
        Console().print(Padding(table, (0, 0, 0, 6), expand=False))


def _start_of(output: str) -> str:
    """Return the first lines of an output, and its last, which has its status."""
    lines = output.splitlines()
    return output if len(lines) <= _LINES + 2 else "\n".join([*lines[:_LINES], "...", lines[-1]])
