"""The baseline: what was last known of each cell, and what has changed since.

A cell that `report` takes from an older run than the baseline has seen leaves its entry as it is.
"""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from filelock import FileLock
from pydantic import BaseModel, model_validator

from lab.campaign import findings
from lab.campaign.cell import HUNT, Cell, CellKey
from lab.campaign.changes import Change, in_order
from lab.campaign.findings import BaselineEntry
from lab.compare.accepted import Accepted
from lab.errors import InputError
from lab.text.json_format import Format

NO_BASELINE = "There was no baseline yet, so the cells were compared with what their cases expect."

Known = Mapping[CellKey, BaselineEntry]


class Baseline(BaseModel):
    """What baseline.json holds."""

    known: list[BaselineEntry]
    """One entry for each cell that has ever had an answer."""

    @model_validator(mode="after")
    def _has_each_cell_once(self) -> Self:
        if len({entry.place for entry in self.known}) < len(self.known):
            raise ValueError("it has two entries for one cell")
        return self


BASELINE = Format("baseline", Baseline)


def read(path: Path) -> dict[CellKey, BaselineEntry]:
    """Read a baseline. One that does not exist yet is empty, but a link that leads nowhere has lost its file."""
    if path.exists():
        return {entry.place: entry for entry in BASELINE.read(path).known}
    for each in (path, *path.parents):
        if each.is_symlink() and not each.exists():
            raise InputError(
                f"cannot read the baseline: {each} is a link to {os.readlink(each)}, which is missing"
            )
    return {}


def update(path: Path, cells: Sequence[Cell]) -> None:
    """Store the cells' verdicts and open findings.

    The file is read again under a lock, since another run may have stored its own cells meanwhile.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    real = Path(os.path.realpath(path))
    with FileLock(real.with_name(f".{real.name}.lock")):
        entries = read(path)
        for cell in cells:
            if entry := findings.next_entry(cell, entries.get(cell.key)):
                entries[cell.key] = entry
        BASELINE.write(real, Baseline(known=list(entries.values())))


def compare(cells: Sequence[Cell], before: Known, accepted: Accepted | None = None) -> list[Change]:
    """Return what has changed in these cells, and what earlier hunts and comparisons have found on their releases."""
    accepted = accepted or {}
    changes = [
        change for cell in cells for change in findings.changes_of(cell, before.get(cell.key), accepted)
    ]
    releases, keys = {(cell.scheduler, cell.spec) for cell in cells}, {cell.key for cell in cells}
    for key, entry in before.items():
        if (
            (key.case == HUNT or key.is_a_comparison)
            and (key.scheduler, key.spec) in releases
            and key not in keys
        ):
            changes += findings.still_open(key, entry.findings, accepted)
    return in_order(changes)
