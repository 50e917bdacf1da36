"""What a matrix comes to, as it is stored and printed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, SkipValidation

from lab.campaign.cell import HUNT, Cell
from lab.campaign.changes import Change, ChangeKind, status_of
from lab.campaign.history import History
from lab.case.verdict import Verdict, gravest
from lab.compare.results import Difference
from lab.errors import Exit
from lab.text import wording
from lab.text.json_format import Format

_HEADLINES = {Exit.EXPECTED: "PASSED", Exit.UNEXPECTED: "FAILED", Exit.INCONCLUSIVE: "INCONCLUSIVE"}
# The gravest comes first.
_MEANINGS = {
    Exit.UNEXPECTED: "not as expected",
    Exit.INCONCLUSIVE: "inconclusive",
    Exit.EXPECTED: "as expected",
}


class NightlyDifference(Difference):
    """A difference between today's build of a spec and an earlier one."""

    scheduler: str
    spec: str
    site: str | None
    """The site whose config both builds had, if any."""
    for_information: bool
    """Whether it comes from a first run's comparison of two specs, and so fails nothing."""


class MatrixResult(BaseModel):
    """What `matrix`, `nightly` and `report` print."""

    headline: str
    """The result in one line."""
    status: Exit
    changes: list[Change] | None = Field(default=None, exclude_if=lambda changes: changes is None)
    """What is new, and the findings that are still open. It is there only if the run had a baseline."""
    notes: list[str]
    run_dir: Path
    cells: list[Cell]
    """The result of each case on each release."""
    comparisons: list[Cell] = Field(default=[], exclude_if=lambda cells: not cells)
    """One cell for each build that was compared with the last, with the key `compared`."""
    differences: list[NightlyDifference] | None = Field(default=None, exclude_if=lambda found: found is None)
    """Those that this run's comparisons have found. The changes have the earlier ones that are still open too."""
    history: SkipValidation[History | None] = Field(default=None, exclude=True)

    @classmethod
    def of(
        cls, cells: list[Cell], folder: Path, notes: Sequence[str] = (), changes: list[Change] | None = None
    ) -> Self:
        """Judge cells by what their cases expect, or by their changes if they were compared with a baseline."""
        # A hunt or a comparison shows among the changes. With none, it shows as a cell if it has anything to say.
        comparisons = [cell for cell in cells if cell.is_a_comparison]
        cells = [
            cell
            for cell in cells
            if not (cell.case == HUNT or cell.is_a_comparison) or (changes is None and cell.status)
        ]
        if changes is None:
            statuses = Counter(cell.status for cell in cells)
            status = gravest(statuses)
            counts = [
                f"{statuses[status]} {meaning}" for status, meaning in _MEANINGS.items() if statuses[status]
            ]
        else:
            status = status_of(changes)
            kinds = Counter("accepted" if change.accepted else change.kind for change in changes)
            counts = [_counted(count, kind) for kind, count in kinds.items()] or ["nothing changed"]
        # A build that has not changed was not run, so it cannot stand in for cases that were asked for.
        ran = [cell for cell in comparisons if not cells or (cell.compared and cell.compared.since)]
        if status is Exit.EXPECTED and all(cell.verdict is Verdict.NOT_APPLICABLE for cell in [*cells, *ran]):
            why = "no case applies" if cells else "no cells"
            status, counts = Exit.INCONCLUSIVE, [f"{why}, so nothing was tested"]
        headline = f"{_HEADLINES[status]}: {', '.join(counts)}"
        return cls(
            headline=headline,
            status=status,
            changes=changes,
            notes=list(notes),
            run_dir=folder,
            cells=cells,
            comparisons=comparisons,
            differences=None if changes is None else list(_differences(comparisons)),
        )

    def status_of(self, cell: Cell) -> Exit:
        """Return one cell's status. Beside a baseline a newly fixed case passes, and one affected again fails."""
        if self.changes is None:
            return cell.status
        return status_of(self.changes_of(cell))

    def changes_of(self, cell: Cell) -> list[Change]:
        """Return the changes that are about one cell, or about its release if that was not available."""
        cases = (cell.case,) if cell.version else (cell.case, None)
        return [
            change
            for change in self.changes or ()
            if change.case in cases and (change.scheduler, change.spec) == (cell.scheduler, cell.spec)
        ]


def _differences(comparisons: Sequence[Cell]) -> Iterator[NightlyDifference]:
    for cell in comparisons:
        if cell.compared and (result := cell.compared.result):
            where = {
                "scheduler": cell.scheduler,
                "spec": cell.spec,
                "site": result.site,
                "for_information": cell.compared.for_information,
            }
            for each in result.differences:
                yield NightlyDifference.model_validate(dict(each) | where)


def _counted(count: int, kind: str) -> str:
    if kind == ChangeKind.BREAKS_THE_SITE:
        return f"{wording.counted(count, 'break')} at the site"
    is_noun = kind not in ("accepted", ChangeKind.UNTESTED, ChangeKind.FIXED)
    return wording.counted(count, kind) if is_noun else f"{count} {kind}"


REPORT = Format("report", MatrixResult)
