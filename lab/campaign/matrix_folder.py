"""A matrix's folder, and the merging of those of its shards. docs/run-folder.md describes its format."""

import logging
import os
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from pydantic import AwareDatetime, BaseModel, model_validator

from lab.campaign.cell import Cell, CellKey
from lab.errors import Exit, InputError
from lab.runfolder.folder import new_folder
from lab.text.json_format import Format

log = logging.getLogger(__name__)

_MISSING = "not run: its shard is missing, or was interrupted"
_SAME_RUN = (
    "Shards are of one run if they have one --run-id. Without one they must begin within 12 hours, and a shard "
    "that is run a second time begins a new run."
)
_ONE_RUN = timedelta(hours=12)
_NAME = re.compile(r"\d{8}-\d{6}-(matrix|nightly)-\w{4}")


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
class _Shard:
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
            earlier.append((_Shard(folder, stored).started, folder))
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


def merged(paths: Sequence[Path]) -> tuple[list[Cell], list[str]]:
    """Return each cell and hunt as the newest run that planned it has it, and the notes of those runs.

    A cell that this run lacks is not tested. No older run stands in for it.
    """
    newest: dict[CellKey, tuple[tuple[datetime, str, bool, bool], Cell]] = {}
    hunts: list[Cell] = []
    notes: list[str] = []
    for run in _runs_of(_shards_in(paths)):
        last = run[-1]
        if all(key in newest and newest[key][0][0] > last.started for key in last.plan.places):
            continue
        cells, its_hunts = _cells_of(run)
        counts = False
        for cell in cells:
            # A run that was resumed has cells from before it began. Of two from one second, the worse counts.
            time = min(cell.date or last.started, last.started)
            rank = (
                time,
                last.folder.name[:15],
                cell.status is Exit.UNEXPECTED,
                cell.status is not Exit.EXPECTED,
            )
            if cell.key not in newest or rank > newest[cell.key][0]:
                newest[cell.key], counts = (rank, cell), True
        if counts:
            hunts += its_hunts
            notes += [note for shard in run for note in shard.plan.notes]
            notes += [_SAME_RUN] if len(run) < last.plan.shard[1] else []
    return [*(cell for _, cell in newest.values()), *hunts], list(dict.fromkeys(notes))


def _shards_in(paths: Sequence[Path]) -> list[_Shard]:
    found: dict[Path, Path] = {}
    for path in paths:
        if not (inside := {folder.resolve(): folder for folder in _folders_in(path)}):
            raise InputError(f"{path} holds no folder that `batchlab matrix` or `batchlab nightly` wrote")
        found |= inside
    return [_Shard(folder, PLAN.read(folder / "matrix.json")) for folder in found.values()]


def _folders_in(path: Path, seen: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Yield the matrices' folders in or under a folder, also those whose matrix.json is lost or out of reach.

    The matrices within an upgrade's folder ran with a site's config, and count only if they are named themselves.
    """
    if not os.access(path, os.R_OK | os.X_OK):
        if _NAME.fullmatch(path.name):
            yield path
    elif (path / "trial.json").exists() or (path / "trial-1").exists():
        return
    elif (path / "matrix.json").exists() or _NAME.fullmatch(path.name) or any(path.glob("cells/*.json")):
        yield path
    elif path.is_dir() and path.resolve() not in seen:
        is_an_upgrade = (path / "pool").is_dir()
        for child in sorted(path.iterdir()):
            if not (is_an_upgrade and child.name.startswith("catalog-")):
                yield from _folders_in(child, seen | {path.resolve()})


def _runs_of(shards: Iterable[_Shard]) -> list[list[_Shard]]:
    """Return the shards of each run, oldest first within it. The newest run comes first."""
    runs: list[dict[int, _Shard]] = []
    latest: dict[Hashable, dict[int, _Shard]] = {}
    for shard in sorted(shards, key=_age):
        number, count = shard.plan.shard
        run = latest.get(matrix := (tuple(shard.plan.places), count, shard.plan.run_id))
        if run is None or not (shard.plan.run_id or _may_join(shard, run)):
            runs.append(run := {})
            latest[matrix] = run
        run[number] = shard
    in_order = [sorted(run.values(), key=_age) for run in runs]
    return sorted(in_order, key=lambda run: _age(run[-1]), reverse=True)


def _may_join(shard: _Shard, run: dict[int, _Shard]) -> bool:
    is_in_time = all(shard.started - each.started <= _ONE_RUN for each in run.values())
    return is_in_time and shard.plan.shard[0] not in run


def _age(shard: _Shard) -> tuple[datetime, str]:
    return shard.started, shard.folder.name


def _cells_of(run: Sequence[_Shard]) -> tuple[list[Cell], list[Cell]]:
    """Return every cell and every hunt that the shards of one run planned."""
    cells: dict[CellKey, Cell] = {}
    hunts: list[Cell] = []
    for shard in run:
        stored = cells_in(shard.folder)
        cells |= {key: stored[key] for key in shard.plan.own if key in stored}
        hunts += [stored.get(key) or Cell.untested(key, _MISSING) for key in shard.plan.hunts]
    return [cells.get(key) or Cell.untested(key, _MISSING) for key in run[-1].plan.places], hunts
