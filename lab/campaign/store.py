"""A matrix's folder. docs/run-folder.md describes its format."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel

from lab.campaign.cell import Cell, Place
from lab.errors import InputError
from lab.trial.folder import read_as, write_json
from lab.trial.series import new_folder

log = logging.getLogger(__name__)


class Plan(BaseModel):
    places: list[Place]
    """Of the whole matrix, so that a missing shard is noticed."""
    shard: tuple[int, int] = (1, 1)
    runs: int | None = None
    notes: list[str] = []

    @property
    def own(self) -> list[Place]:
        number, shards = self.shard
        return self.places[number - 1 :: shards]


@contextmanager
def claimed(parent: Path, name: str, plan: Plan, resume: bool) -> Iterator[Path]:
    """The newest folder of this very plan that is unfinished and not in use, or else a new one."""
    for stored in sorted(parent.glob(f"*-{name}-*/matrix.json"), reverse=True) if resume else ():
        folder = stored.parent.absolute()
        with suppress(InputError):
            if (folder / "finished").exists() or read_as(Plan, stored) != plan:
                continue
            with suppress(Timeout):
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
    (folder / "cells").mkdir(parents=True)
    write_json(folder / "matrix.json", plan.model_dump())


def save(folder: Path, cell: Cell) -> None:
    write_json(folder / "cells" / f"{cell.place.id}.json", cell.model_dump(mode="json"))


def cells_in(folder: Path) -> dict[Place, Cell]:
    cells = []
    for path in folder.glob("cells/*.json"):
        try:
            cells.append(read_as(Cell, path).found_in(path.parent))
        except InputError as error:
            log.warning("%s. Its cell counts as not run.", error)
    return {cell.place: cell for cell in cells}


def merged(paths: Sequence[Path]) -> tuple[list[Cell], list[str]]:
    """Every cell that the matrices in or under these folders planned, and their notes."""
    found: list[Path] = []
    for path in paths:
        if not (inside := list(path.rglob("matrix.json"))):
            raise InputError(f"{path} holds no folder that `batchlab matrix` or `batchlab nightly` wrote")
        found += inside
    # A folder's name begins with its time. Of several runs of one matrix, only the newest way to share it counts.
    plans = {
        stored.parent: read_as(Plan, stored) for stored in sorted(found, key=lambda each: each.parent.name)
    }
    shards = {tuple(plan.places): plan.shard[1] for plan in plans.values()}
    newest = {
        (tuple(plan.places), plan.shard): folder
        for folder, plan in plans.items()
        if plan.shard[1] == shards[tuple(plan.places)]
    }
    places = dict.fromkeys(place for each in shards for place in each)
    notes = dict.fromkeys(note for folder in newest.values() for note in plans[folder].notes)
    cells = {place: cell for folder in newest.values() for place, cell in cells_in(folder).items()}
    missing = "not run: its shard is missing, or was interrupted"
    return [cells.get(place) or Cell.untested(place, missing) for place in places], list(notes)
