"""What a matrix comes to, as it is stored and printed. Keys may be added, but never renamed or removed."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field

from lab import wording
from lab.campaign import baseline
from lab.campaign.baseline import Change, ChangeKind
from lab.campaign.cell import Cell
from lab.errors import Exit
from lab.storage import Format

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
        if changes is None:
            statuses = Counter(cell.status for cell in cells)
            status = next((status for status in _MEANINGS if statuses[status]), Exit.EXPECTED)
            counts = [
                f"{statuses[status]} {meaning}" for status, meaning in _MEANINGS.items() if statuses[status]
            ]
        else:
            status = baseline.status_of(changes)
            kinds = Counter(change.kind for change in changes)
            counts = [_counted(count, kind) for kind, count in kinds.items()] or ["nothing changed"]
        if not cells:
            status, counts = Exit.INCONCLUSIVE, ["no cells, so nothing was tested"]
        headline = f"{_HEADLINES[status]}: {', '.join(counts)}"
        return cls(
            headline=headline, status=status, changes=changes, notes=list(notes), run_dir=folder, cells=cells
        )

    def status_of(self, cell: Cell) -> Exit:
        """Return one cell's status. Beside a baseline a newly fixed case passes, and one affected again fails."""
        if self.changes is None:
            return cell.status
        key = (cell.case if cell.version else None, cell.scheduler, cell.spec)
        return baseline.status_of(
            change for change in self.changes if (change.case, change.scheduler, change.spec) == key
        )


def _counted(count: int, kind: ChangeKind) -> str:
    is_noun = kind not in (ChangeKind.UNTESTED, ChangeKind.FIXED)
    return wording.counted(count, kind) if is_noun else f"{count} {kind}"


REPORT = Format("report", MatrixResult)
