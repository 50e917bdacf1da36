"""Merges the folders of a matrix's shards, and of several runs of it. The newest run of each cell counts."""

import os
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from pathlib import Path

from lab.campaign.cell import Cell, CellKey
from lab.campaign.matrix_folder import PLAN, Shard, cells_in
from lab.errors import Exit, InputError

_MISSING = "not run: its shard is missing, or was interrupted"
_SAME_RUN = (
    "Shards are of one run if they have one --run-id. Without one they must begin within 12 hours, and a shard "
    "that is run a second time begins a new run."
)
_ONE_RUN = timedelta(hours=12)
_NAME = re.compile(r"\d{8}-\d{6}-(matrix|nightly)-\w{4}")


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


def _shards_in(paths: Sequence[Path]) -> list[Shard]:
    found: dict[Path, Path] = {}
    for path in paths:
        if not (inside := {folder.resolve(): folder for folder in _folders_in(path)}):
            raise InputError(f"{path} holds no folder that `batchlab matrix` or `batchlab nightly` wrote")
        found |= inside
    return [Shard(folder, PLAN.read(folder / "matrix.json")) for folder in found.values()]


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


def _runs_of(shards: Iterable[Shard]) -> list[list[Shard]]:
    """Return the shards of each run, oldest first within it. The newest run comes first."""
    runs: list[dict[int, Shard]] = []
    latest: dict[Hashable, dict[int, Shard]] = {}
    for shard in sorted(shards, key=_age):
        number, count = shard.plan.shard
        run = latest.get(matrix := (tuple(shard.plan.places), count, shard.plan.run_id))
        if run is None or not (shard.plan.run_id or _may_join(shard, run)):
            runs.append(run := {})
            latest[matrix] = run
        run[number] = shard
    in_order = [sorted(run.values(), key=_age) for run in runs]
    return sorted(in_order, key=lambda run: _age(run[-1]), reverse=True)


def _may_join(shard: Shard, run: dict[int, Shard]) -> bool:
    is_in_time = all(shard.started - each.started <= _ONE_RUN for each in run.values())
    return is_in_time and shard.plan.shard[0] not in run


def _age(shard: Shard) -> tuple[datetime, str]:
    return shard.started, shard.folder.name


def _cells_of(run: Sequence[Shard]) -> tuple[list[Cell], list[Cell]]:
    """Return every cell and every hunt that the shards of one run planned."""
    cells: dict[CellKey, Cell] = {}
    hunts: list[Cell] = []
    for shard in run:
        stored = cells_in(shard.folder)
        cells |= {key: stored[key] for key in shard.plan.own if key in stored}
        hunts += [stored.get(key) or Cell.untested(key, _MISSING) for key in shard.plan.hunts]
    return [cells.get(key) or Cell.untested(key, _MISSING) for key in run[-1].plan.places], hunts
