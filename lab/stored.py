"""Opens the folder that any command has left, whichever batchlab wrote it."""

from pathlib import Path

from lab.campaign import store
from lab.campaign.bisect import BISECT, BisectResult
from lab.campaign.results import REPORT, MatrixResult
from lab.errors import InputError
from lab.hunt.results import HUNT, HuntResult
from lab.trial import series
from lab.trial.folder import RunFolder
from lab.trial.judge import Trial, judge
from lab.trial.results import SERIES, SeriesResult, TrialResult
from lab.upgrade import decision, record
from lab.upgrade.results import UPGRADE, UpgradeResult

Result = SeriesResult | MatrixResult | BisectResult | UpgradeResult | HuntResult


def open_result(path: Path) -> Result:
    """Return what the command printed. Trials and rehearsals are judged again, from their evidence."""
    folder = path.absolute()
    if (folder / "pool" / record.FILE).exists():
        return decision.decide(folder / "pool")
    if (folder / record.FILE).exists():
        return decision.decide(folder)
    if (folder / "trial.json").exists():
        trial = judge(RunFolder.open(folder))
        case, release = trial.folder.case, trial.folder.release
        return series.summarize(
            case, release, case.definition.expected(release.version), [trial], path=folder
        )
    if (folder / "result.json").exists():
        return _series(folder)
    if (folder / "report.json").exists():
        return REPORT.read(folder / "report.json").model_copy(update={"run_dir": folder})
    if (folder / "matrix.json").exists():
        cells, notes = store.merged([folder])
        return MatrixResult.of(cells, folder, notes)
    if (folder / "upgrade.json").exists():
        return UPGRADE.read(folder / "upgrade.json").model_copy(update={"run_dir": folder})
    if (folder / "bisect.json").exists():
        return BISECT.read(folder / "bisect.json").model_copy(update={"run_dir": folder})
    if (folder / "hunt.json").exists():
        return HUNT.read(folder / "hunt.json").model_copy(update={"run_dir": folder})
    raise InputError(
        f"{path} is not the folder of a trial, or of a finished repro, matrix, nightly, bisect, upgrade or hunt"
    )


def _series(folder: Path) -> SeriesResult:
    def judged(trials: list[TrialResult]) -> list[Trial]:
        return [judge(RunFolder.open(folder / trial.run_dir.name)) for trial in trials]

    stored = SERIES.read(folder / "result.json")
    if not (trials := judged(stored.trials)):
        raise InputError(f"{folder / 'result.json'} is damaged: it lists no trial")
    return series.summarize(
        trials[0].folder.case,
        stored.release,
        stored.expected,
        trials,
        retried=judged(stored.retried),
        path=folder,
        notes=stored.notes,
    )
