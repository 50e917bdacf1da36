"""A matrix's folder: its plan, and the cells that it has finished. docs/run-folder.md describes its format."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from pydantic import AwareDatetime, BaseModel, model_validator

from lab.campaign.cell import Cell, CellKey
from lab.errors import InputError
from lab.runfolder.folder import new_folder
from lab.text.json_format import Format

log = logging.getLogger(__name__)


class Plan(BaseModel):
    """What a matrix is to run."""

    places: list[CellKey]
    """The cells of the whole matrix, so that a missing shard is noticed."""
    shard: tuple[int, int] = (1, 1)
    runs: int | None = None
    notes: list[str] = []
    run_id: str | None = None
    """What the shards of one run have in common."""
    baseline: Path | None = None
    """The file that a nightly run updates. A shard updates none."""
    started: AwareDatetime | None = None
    """When it began, or last went on after an interruption."""
    hunts: list[CellKey] = []
    """The hunts that a nightly run goes on to, once its cells have shown which releases are the newest."""

    @model_validator(mode="after")
    def _is_a_shard(self) -> Self:
        if not 1 <= self.shard[0] <= self.shard[1]:
            raise ValueError("its shard is not one of 1/N to N/N")
        return self

    @property
    def own(self) -> list[CellKey]:
        """Return the cells of this shard."""
        number, count = self.shard
        return self.places[number - 1 :: count]


PLAN = Format("matrix", Plan)
CELL = Format("cell", Cell)


@dataclass(frozen=True)
class Shard:
    """One folder of a matrix. A matrix that is not sharded has a single one."""

    folder: Path
    plan: Plan

    @property
    def started(self) -> datetime:
        """Return when it began. If its plan does not say, its folder's name does, or else the file's time."""
        with suppress(ValueError, OverflowError):
            return self.plan.started or datetime.strptime(self.folder.name[:15], "%Y%m%d-%H%M%S").astimezone()
        return datetime.fromtimestamp((self.folder / "matrix.json").stat().st_mtime, UTC)


@contextmanager
def claimed(parent: Path, name: str, plan: Plan, resume: bool) -> Iterator[Path]:
    """Lock and yield the folder of this very plan's last run if that was interrupted, or else a new one."""
    if resume and (interrupted := _interrupted(parent, name, plan)):
        folder, lock = interrupted
    else:
        folder = new_folder(parent, name)
        lock = FileLock(folder / ".lock").acquire()
    with lock:
        create(folder, plan.model_copy(update={"started": datetime.now(UTC)}))
        yield folder
        (folder / "finished").touch()


def _interrupted(parent: Path, name: str, plan: Plan) -> tuple[Path, AbstractContextManager[object]] | None:
    """Lock the newest folder of this plan that is not in use, unless it is finished. Older ones are out of date."""
    earlier = []
    for cells in parent.absolute().glob(f"*-{name}-*/cells"):
        folder = cells.parent
        try:
            stored = PLAN.read(folder / "matrix.json")
        except InputError:  # its cells say what they are, and may hold bad news
            if (keys := cells_in(folder).keys()) and keys <= set(plan.own):
                earlier.append((datetime.fromtimestamp(cells.stat().st_mtime, UTC), folder))
            continue
        if stored.model_copy(update={"started": None, "hunts": []}) == plan:
            earlier.append((Shard(folder, stored).started, folder))
    for _, folder in sorted(earlier, reverse=True):
        if (folder / "finished").exists():
            break
        with suppress(Timeout):
            return folder, FileLock(folder / ".lock").acquire(blocking=False)
    return None


def create(folder: Path, plan: Plan) -> None:
    """Make a folder into that of a matrix with this plan."""
    (folder / "cells").mkdir(parents=True, exist_ok=True)
    PLAN.write(folder / "matrix.json", plan)


def plan_hunts(folder: Path, hunts: Sequence[CellKey]) -> None:
    """Add hunts to a folder's plan, so that it is noticed if their results are missing."""
    create(folder, PLAN.read(folder / "matrix.json").model_copy(update={"hunts": list(hunts)}))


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


def cells_behind(parent: Path, baseline: Path) -> list[Cell]:
    """Return the cells of every finished nightly run in this folder that updated this baseline, the oldest first."""
    cells: list[Cell] = []
    for finished in parent.glob("*-nightly-*/finished"):
        with suppress(InputError):
            if PLAN.read(finished.with_name("matrix.json")).baseline == baseline:
                cells += cells_in(finished.parent).values()
    return sorted(cells, key=lambda cell: cell.date.timestamp() if cell.date else 0)
