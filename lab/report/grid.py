"""Arranges a matrix's cells so that a hundred cases stay readable: the news first, and the rest in groups.

A case that has changed, or is not as expected, has a row of its own at the top. In a grid of more than twelve cases
the others are grouped by their verdicts, but one that shares its verdicts with no other keeps its row.
"""

from collections import defaultdict
from dataclasses import dataclass

from lab.campaign.cell import Cell
from lab.campaign.changes import ChangeKind
from lab.campaign.results import MatrixResult
from lab.errors import Exit

LEGEND = "!! fails the run; ?? gave no answer. Elsewhere, 'reproduced' is a known bug or a control."
_MARKS = {Exit.UNEXPECTED: "!! ", Exit.INCONCLUSIVE: "?? "}
# A grid of up to this many cases is read at a glance as it is.
_FEW = 12

Rows = dict[str, list[Cell | None]]
"""Each case, with its cell in each column."""


@dataclass(frozen=True)
class Group:
    """Cases that are no news, and have the same verdict on each release."""

    verdicts: tuple[str, ...]
    rows: Rows


@dataclass(frozen=True)
class Grid:
    """One scheduler's cases by its releases."""

    scheduler: str
    columns: dict[str, str]
    """Each spec, with its heading."""
    rows: Rows
    """The cases that stand alone. Those that have changed or are not as expected come first."""
    groups: list[Group]


def grids(result: MatrixResult) -> list[Grid]:
    """Arrange the cells into one grid for each scheduler."""
    return [_grid(result, scheduler) for scheduler in dict.fromkeys(cell.scheduler for cell in result.cells)]


def _grid(result: MatrixResult, scheduler: str) -> Grid:
    cells = {(cell.case, cell.spec): cell for cell in result.cells if cell.scheduler == scheduler}
    columns = {}
    for spec in dict.fromkeys(spec for _, spec in cells):
        versions = {cell.version for cell in cells.values() if cell.spec == spec and cell.version}
        columns[spec] = f"{spec} ({', '.join(sorted(versions))})" if versions - {spec} else spec
    rows = {case: [cells.get((case, spec)) for spec in columns] for case, _ in cells}
    alone = {case: rows[case] for case in _news(result, scheduler) if case in rows}
    alike: dict[tuple[str, ...], Rows] = defaultdict(dict)
    for case, row in rows.items():
        if case not in alone:
            alike[tuple(_verdict(result, cell) for cell in row)][case] = row
    groups = [Group(*group) for group in alike.items() if len(group[1]) > 1 and len(rows) > _FEW]
    grouped = {case for group in groups for case in group.rows}
    alone |= {case: row for case, row in rows.items() if case not in grouped}
    return Grid(scheduler, columns, alone, sorted(groups, key=lambda group: -len(group.rows)))


def _news(result: MatrixResult, scheduler: str) -> list[str]:
    """Return the cases to look at, the gravest first. A release that is not available is no news of any case."""
    if result.changes is not None:
        return [change.case for change in result.changes if change.case and change.scheduler == scheduler]
    cells = (cell for cell in result.cells if cell.scheduler == scheduler and cell.version and cell.status)
    return [cell.case for cell in sorted(cells, key=lambda cell: cell.status)]


def _verdict(result: MatrixResult, cell: Cell | None) -> str:
    if cell is None:
        return ""
    return f"{_MARKS.get(result.status_of(cell), '')}{cell.verdict if cell.version else ChangeKind.UNTESTED}"


def label(result: MatrixResult, cell: Cell | None) -> str:
    """Describe a cell in words, which need no colour."""
    text = _verdict(result, cell)
    if cell and cell.hits and len(cell.trials) > 1:
        text += f" {cell.hits}/{len(cell.trials)}"
    return f"{text}, retried" if cell and cell.retried else text
