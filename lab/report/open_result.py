"""Opens the folder that any command has left, whichever batchlab wrote it."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lab.campaign import shards
from lab.campaign.bisect import BISECT, BisectResult
from lab.campaign.results import REPORT, MatrixResult
from lab.case.verdict import gravest
from lab.compare import folder as comparison_folder
from lab.compare.decision import decide
from lab.compare.results import RESULT, ComparisonResult
from lab.errors import Exit, InputError
from lab.hunt.results import HUNT, HuntResult
from lab.judge.results import SeriesResult
from lab.judge.stored import AS_RECORDED, open_series, open_trial
from lab.report import bisect, hunt, job, matrix, series, upgrade
from lab.report.comparison import terminal as comparison
from lab.upgrade import record
from lab.upgrade.checkers import decision
from lab.upgrade.replay.one_job import JOB, JobResult
from lab.upgrade.results import UPGRADE, UpgradeResult

Result = (
    SeriesResult | MatrixResult | BisectResult | UpgradeResult | HuntResult | ComparisonResult | JobResult
)
_SHOW: dict[type, Callable[[Any], None]] = {
    SeriesResult: series.show,
    MatrixResult: matrix.show,
    BisectResult: bisect.show,
    UpgradeResult: upgrade.show,
    HuntResult: hunt.show,
    JobResult: job.show,
    ComparisonResult: comparison.show,
}
_BISECT_OR_SHRINK = re.compile(r"[\d-]+(bisect|shrink)-")


def show(result: Result) -> None:
    """Print a result as its command did."""
    _SHOW[type(result)](result)


def open_result(path: Path) -> Result:
    """Return what the command printed. Trials and rehearsals are judged again, and never come out better."""
    folder = path.resolve()
    for pool in (folder / "pool", folder):
        if (pool / record.FILE).exists():
            return _upgrade(pool)
    if (folder / "trial.json").exists() or (folder / "case.yaml").exists():
        return open_trial(folder)
    if (folder / comparison_folder.FILE).exists():
        return _comparison(folder)
    if (folder / "report.json").exists():
        return _report(folder)
    if (folder / "matrix.json").exists():
        return _matrix(folder)
    for stored in (UPGRADE, BISECT, HUNT, JOB):
        if (file := folder / f"{stored.name}.json").exists():
            return stored.read(file).model_copy(update={"run_dir": folder})
    is_a_series = (folder / "trial-1").exists() and not _BISECT_OR_SHRINK.match(folder.name)
    if is_a_series or (folder / "result.json").exists():
        return open_series(folder)
    raise InputError(
        f"{path} is not the folder of a trial, or of a repro, matrix, compare, nightly, bisect, upgrade or hunt"
    )


def _upgrade(pool: Path) -> UpgradeResult:
    """Judge a rehearsal again. Evidence that is cut short can look like `go`, so the recorded decision must agree."""
    judged, file = decision.decide(pool), pool.parent / "upgrade.json"
    try:
        recorded = UPGRADE.read(file)
    except InputError:
        if judged.status is Exit.EXPECTED:
            raise
        return judged
    if gravest([judged.status, recorded.status]) is judged.status:
        return judged
    return recorded.model_copy(update={"run_dir": pool.parent, "reasons": [*recorded.reasons, AS_RECORDED]})


def _comparison(folder: Path) -> ComparisonResult:
    """Judge a comparison again. With runs missing it can look like `same`, so the recorded result must agree."""
    stored = comparison_folder.ComparisonFolder.open(folder)
    judged = decide(stored)
    if not stored.plan.finished:
        return judged
    recorded = RESULT.read(folder / "compare.json").model_copy(update={"run_dir": folder})
    if gravest([judged.status, recorded.status]) is judged.status:
        return judged
    return recorded.model_copy(update={"notes": [*recorded.notes, AS_RECORDED]})


def _report(folder: Path) -> MatrixResult:
    recorded = REPORT.read(folder / "report.json").model_copy(update={"run_dir": folder})
    judged = MatrixResult.of(
        [*recorded.cells, *recorded.comparisons], folder, recorded.notes, recorded.changes
    )
    return recorded if gravest([judged.status, recorded.status]) is recorded.status else judged


def _matrix(folder: Path) -> MatrixResult:
    """Judge the cells of a matrix that has no report. Those of a nightly run cannot show that it passed."""
    cells, notes = shards.merged([folder])
    result = MatrixResult.of(cells, folder, notes)
    if result.status is Exit.EXPECTED and "-nightly-" in folder.name:
        raise InputError(f"{folder} has no report.json, so how it compared with its baseline is not known")
    return result
