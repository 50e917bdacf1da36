"""A matrix's folder. docs/run-folder.md describes its format."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel

from lab.campaign.cell import Cell, Place
from lab.errors import InputError
from lab.trial.folder import read_as, write_json
from lab.trial.series import new_folder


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
    cells = (read_as(Cell, path).found_in(path.parent) for path in folder.glob("cells/*.json"))
    return {cell.place: cell for cell in cells}


def merged(paths: Sequence[Path]) -> tuple[list[Cell], list[str]]:
    """Every cell that the matrices in or under these folders planned, and their notes."""
    places: dict[Place, None] = {}
    notes: dict[str, None] = {}
    cells: dict[Place, Cell] = {}
    for path in paths:
        if not (found := sorted(path.rglob("matrix.json"))):
            raise InputError(f"{path} holds no folder that `batchlab matrix` or `batchlab nightly` wrote")
        for stored in found:
            plan = read_as(Plan, stored)
            places |= dict.fromkeys(plan.places)
            notes |= dict.fromkeys(plan.notes)
            cells |= cells_in(stored.parent)
    missing = "not run: its shard is missing, or was interrupted"
    return [cells.get(place) or Cell.untested(place, missing) for place in places], list(notes)
