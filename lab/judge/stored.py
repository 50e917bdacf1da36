"""Judges the folder of a trial or of a series again.

Evidence that is cut short can look like a run in which nothing went wrong. So the folder gives good news only if
the result that was recorded at the time is there too, and agrees.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from lab.case.verdict import Expected, Verdict, gravest
from lab.catalog.known_bugs import Catalog
from lab.errors import Exit, InputError
from lab.judge import fast_clock
from lab.judge.results import SERIES, TRIAL_RESULT, SeriesResult, catalog_as_recorded
from lab.judge.series import summarize
from lab.judge.trial import Trial, judge
from lab.runfolder.folder import RunFolder

AS_RECORDED = (
    "This is the result as it was recorded. The evidence no longer shows it, so the folder may be damaged."
)


def open_trial(path: Path) -> SeriesResult:
    """Judge one trial's folder again."""
    trial = judge(RunFolder.open(path))
    case, release = trial.folder.case, trial.folder.release
    expected = case.definition.expected(release.version)
    with suppress(InputError):
        expected = SERIES.read(path.parent / "result.json").expected
    result = summarize(case, release, expected, [trial], _catalog_of(None, [path]), path=path)
    return result.in_doubt(doubt) if (doubt := _disagreement(trial)) else result


def open_series(path: Path) -> SeriesResult:
    """Judge every trial in a series' folder again, also one that an interruption kept out of its result."""
    try:
        recorded = SERIES.read(path / "result.json")
    except InputError as error:
        return _judged(path, None).in_doubt(str(error))
    try:
        judged = _judged(path, recorded)
    except InputError as error:
        if recorded.status is Exit.EXPECTED:
            raise
        return _as_recorded(recorded, path, str(error))
    return (
        judged if gravest([judged.status, recorded.status]) is judged.status else _as_recorded(recorded, path)
    )


def _as_recorded(recorded: SeriesResult, path: Path, *notes: str) -> SeriesResult:
    return recorded.model_copy(update={"run_dir": path, "notes": [*recorded.notes, AS_RECORDED, *notes]})


def _judged(path: Path, recorded: SeriesResult | None) -> SeriesResult:
    listed = [trial.run_dir.name for trial in recorded.trials + recorded.retried] if recorded else []
    names = dict.fromkeys([*listed, *sorted(each.parent.name for each in path.glob("trial-*/trial.json"))])
    if not (found := {name: judge(RunFolder.open(path / name)) for name in names}):
        raise InputError(f"{path} is damaged: it has no trial")
    first = next(iter(found.values())).folder
    expected = recorded.expected if recorded else first.case.definition.expected(first.release.version)
    catalog = _catalog_of(recorded, (path / name for name in names))
    trials, retried = [], []
    for name, trial in found.items():
        if f"{name}-again" in found or f"{name}-real-time" in found:
            retried.append(trial)
        elif name not in listed and _awaits_real_time(trial, expected, catalog):
            retried.append(trial)
            reason = f"it was not run again in real time, and with the fast clock: {trial.reason}"
            trials.append(replace(trial, verdict=Verdict.INCONCLUSIVE, reason=reason, failures=()))
        else:
            trials.append(trial)
    notes = recorded.notes if recorded else ()
    result = summarize(
        first.case, first.release, expected, trials, catalog, retried=retried, path=path, notes=notes
    )
    doubt = next(filter(None, map(_disagreement, found.values())), None)
    return result.in_doubt(doubt) if doubt else result


def _catalog_of(series: SeriesResult | None, trials: Iterable[Path]) -> Catalog:
    """Return the catalog as these results recorded it, so that no later one makes them better or worse."""
    failures = (
        sorted(series.failures + series.unconfirmed, key=lambda each: bool(each.open_bug)) if series else []
    )
    for path in trials:
        with suppress(InputError):  # `_disagreement` reports it
            failures += TRIAL_RESULT.read(path / "result.json").failures
    return catalog_as_recorded(failures)


def _awaits_real_time(trial: Trial, expected: Expected, catalog: Catalog) -> bool:
    return trial.verdict is not Verdict.INCONCLUSIVE and fast_clock.is_in_doubt(trial, expected, catalog)


def _disagreement(trial: Trial) -> str | None:
    """Return why the trial's evidence may have lost something since it was first judged."""
    try:
        recorded = TRIAL_RESULT.read(trial.folder.path / "result.json")
    except InputError as error:
        return str(error)
    then, now = len(recorded.failures), len(trial.failures)
    if now > then or (now == then and trial.verdict is recorded.verdict):
        return None
    return (
        f"{trial.folder.path.name} may be damaged: its evidence no longer shows all that was recorded, "
        f"which is {recorded.verdict}: {recorded.reason}"
    )
