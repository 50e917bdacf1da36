"""What a matrix comes to, as it is stored and printed."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field

from lab.campaign.cell import HUNT, Cell
from lab.campaign.changes import Change, ChangeKind, status_of
from lab.case.verdict import Verdict, gravest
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


class MatrixResult(BaseModel):
    """What `matrix`, `nightly` and `report` print."""

    headline: str
    status: Exit
    changes: list[Change] | None = Field(default=None, exclude_if=lambda changes: changes is None)
    """None unless the cells were compared with a baseline."""
    notes: list[str]
    run_dir: Path
    cells: list[Cell]

    @classmethod
    def of(
        cls, cells: list[Cell], folder: Path, notes: Sequence[str] = (), changes: list[Change] | None = None
    ) -> Self:
        """Judge cells by what their cases expect, or by their changes if they were compared with a baseline."""
        # A hunt shows among the changes. With none, it shows as a cell if it has anything to say.
        cells = [cell for cell in cells if cell.case != HUNT or (changes is None and cell.status)]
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
        if status is Exit.EXPECTED and all(cell.verdict is Verdict.NOT_APPLICABLE for cell in cells):
            why = "no case applies" if cells else "no cells"
            status, counts = Exit.INCONCLUSIVE, [f"{why}, so nothing was tested"]
        headline = f"{_HEADLINES[status]}: {', '.join(counts)}"
        return cls(
            headline=headline, status=status, changes=changes, notes=list(notes), run_dir=folder, cells=cells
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


def _counted(count: int, kind: str) -> str:
    is_noun = kind in (ChangeKind.REGRESSION, ChangeKind.NEW_FAILURE, ChangeKind.NEW_VERSION)
    return wording.counted(count, kind) if is_noun else f"{count} {kind}"


REPORT = Format("report", MatrixResult)
