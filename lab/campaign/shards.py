"""Finds the folders of stored matrices, and tells which of them are shards of one run."""

import os
import re
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

SAME_RUN = (
    "Shards are of one run if they have one --run-id. Without one they must begin within 12 hours, and a shard "
    "that is run a second time begins a new run."
)
_ONE_RUN = timedelta(hours=12)
_NAME = re.compile(r"\d{8}-\d{6}-(matrix|nightly)-\w{4}")


@dataclass(frozen=True)
class Shard:
    """One folder of a matrix. A matrix that is not sharded has a single one."""

    folder: Path
    number: int
    matrix: Hashable
    """What every shard of its run has planned."""
    run_id: str | None
    started: datetime


def folders_in(path: Path, seen: frozenset[Path] = frozenset()) -> Iterator[Path]:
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
                yield from folders_in(child, seen | {path.resolve()})


def time_of(folder: Path) -> datetime:
    """Return when a matrix began whose plan does not say: the time in its folder's name, or else that of its plan."""
    with suppress(ValueError, OverflowError):
        return datetime.strptime(folder.name[:15], "%Y%m%d-%H%M%S").astimezone()
    return datetime.fromtimestamp((folder / "matrix.json").stat().st_mtime, UTC)


def runs_of(shards: Iterable[Shard]) -> list[list[Shard]]:
    """Return the shards of each run, oldest first within it. The newest run comes first."""
    runs: list[dict[int, Shard]] = []
    latest: dict[Hashable, dict[int, Shard]] = {}
    for shard in sorted(shards, key=_age):
        run = latest.get((shard.matrix, shard.run_id))
        if run is None or not (shard.run_id or _may_join(shard, run)):
            runs.append(run := {})
            latest[shard.matrix, shard.run_id] = run
        run[shard.number] = shard
    in_order = [sorted(run.values(), key=_age) for run in runs]
    return sorted(in_order, key=lambda run: _age(run[-1]), reverse=True)


def _may_join(shard: Shard, run: dict[int, Shard]) -> bool:
    return shard.number not in run and all(shard.started - each.started <= _ONE_RUN for each in run.values())


def _age(shard: Shard) -> tuple[datetime, str]:
    return shard.started, shard.folder.name
