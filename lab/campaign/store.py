"""A matrix's folder. docs/run-folder.md describes its format."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from pydantic import BaseModel, model_validator

from lab.campaign.cell import Cell, CellKey
from lab.errors import InputError
from lab.storage import Format
from lab.trial.folder import new_folder

log = logging.getLogger(__name__)


class Plan(BaseModel):
    """What a matrix is to run."""

    places: list[CellKey]
    """The cells of the whole matrix, so that a missing shard is noticed."""
    shard: tuple[int, int] = (1, 1)
    runs: int | None = None
    notes: list[str] = []

    @model_validator(mode="after")
    def _is_a_shard(self) -> Self:
        if not 1 <= self.shard[0] <= self.shard[1]:
            raise ValueError("its shard is not one of 1/N to N/N")
        return self

    @property
    def own(self) -> list[CellKey]:
        """Return the cells of this shard."""
        number, shards = self.shard
        return self.places[number - 1 :: shards]


PLAN = Format("matrix", Plan)
CELL = Format("cell", Cell)


@contextmanager
def claimed(parent: Path, name: str, plan: Plan, resume: bool) -> Iterator[Path]:
    """Lock and yield the newest folder of this very plan that is unfinished and not in use, or else a new one."""
    for stored in sorted(parent.glob(f"*-{name}-*/matrix.json"), reverse=True) if resume else ():
        folder = stored.parent.absolute()
        with suppress(InputError, Timeout):
            if not (folder / "finished").exists() and PLAN.read(stored) == plan:
                lock = FileLock(folder / ".lock").acquire(blocking=False)
                break
    else:
        folder = new_folder(parent, name)
        lock = FileLock(folder / ".lock").acquire()
        create(folder, plan)
    with lock:
        yield folder
        (folder / "finished").touch()


def create(folder: Path, plan: Plan) -> None:
    """Make a folder into that of a matrix with no cells yet."""
    (folder / "cells").mkdir(parents=True)
    PLAN.write(folder / "matrix.json", plan)


def save(folder: Path, cell: Cell) -> None:
    """Store a finished cell."""
    CELL.write(folder / "cells" / f"{cell.key.id}.json", cell)


def cells_in(folder: Path) -> dict[CellKey, Cell]:
    """Read the cells that a matrix has finished. One that is damaged counts as not run."""
    cells = {}
    for path in folder.glob("cells/*.json"):
        try:
            cell = CELL.read(path)
        except InputError as error:
            log.warning("%s. Its cell counts as not run.", error)
            continue
        cell.relocate(path.parent)
        cells[cell.key] = cell
    return cells


def merged(paths: Sequence[Path]) -> tuple[list[Cell], list[str]]:
    """Return every cell that the matrices in or under these folders planned, and their notes."""
    found: list[Path] = []
    for path in paths:
        if not (inside := list(path.rglob("matrix.json"))):
            raise InputError(f"{path} holds no folder that `batchlab matrix` or `batchlab nightly` wrote")
        found += inside
    # A folder's name begins with its time. Of several runs of one matrix, only the newest way to shard it counts.
    plans = {stored.parent: PLAN.read(stored) for stored in sorted(found, key=lambda path: path.parent.name)}
    shards = {tuple(plan.places): plan.shard[1] for plan in plans.values()}
    newest = {
        (tuple(plan.places), plan.shard): folder
        for folder, plan in plans.items()
        if plan.shard[1] == shards[tuple(plan.places)]
    }
    keys = dict.fromkeys(key for planned in shards for key in planned)
    notes = dict.fromkeys(note for folder in newest.values() for note in plans[folder].notes)
    cells = {key: cell for folder in newest.values() for key, cell in cells_in(folder).items()}
    missing = "not run: its shard is missing, or was interrupted"
    return [cells.get(key) or Cell.untested(key, missing) for key in keys], list(notes)
