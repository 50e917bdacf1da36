"""Several trials of one case on one release, and the verdict over all of them."""

import logging
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lab.case import load
from lab.case.memcheck import refuse_if_blind
from lab.case.schema import Case, Definition
from lab.case.verdict import Expected, Verdict
from lab.errors import Exit
from lab.judge import fast_clock
from lab.judge.results import SERIES, SeriesResult
from lab.judge.series import summarize
from lab.judge.trial import Trial
from lab.pool import kept
from lab.runfolder.folder import new_folder
from lab.schedulers.release import Release
from lab.trial.runner import LocalRunner, Runner

log = logging.getLogger(__name__)

_AFTER_A_JUMP = (
    "The pool's clock has jumped, which may be the cause: leases and ads expire at a jump, and files' times stay real, "
    "so that even a new file looks old."
)
_RUN_AGAIN = "Run again in real time, since with the fast clock it was {trial.verdict}: {trial.reason}"
_NOT_CONFIRMED = (
    "The pool's clock is fast, which can cause this verdict. Confirm it with --real-time on a fresh pool."
)


def run_series(
    runner: Runner,
    case: Case,
    release: Release,
    parent: Path,
    *,
    runs: int | None = None,
    expect: Expected | None = None,
    retry: bool = False,
    once: bool = False,
    notes: Sequence[str] = (),
) -> SeriesResult:
    """Run `runs` trials, or else as many as the case asks for, up to the first that decides.

    A trial that a fast clock leaves in doubt is run again in real time, and with `retry` so is any that is
    inconclusive. The second takes its place, but erases none of its failures.
    `once` forbids that, for a pool that is left up.
    """
    expected, notes = expect or case.definition.expected(release.version), list(notes)
    if why_not := runner.why_not_applicable(case.definition, release):
        return summarize(case, release, expected, [], runner.catalog, notes=notes).model_copy(
            update={"reason": why_not}
        )
    refuse_if_blind(case)
    path = new_folder(parent, case.name)
    planned = runs or case.definition.trials
    trials: list[Trial] = []
    retried: list[Trial] = []
    for number in range(1, planned + 1):
        log.info(
            "Trial %d of %d: %s on %s %s", number, planned, case.name, release.scheduler, release.version
        )
        try:
            trial = runner.run_trial(case, release, path / f"trial-{number}")
            if fast_clock.is_in_doubt(trial, expected, runner.catalog):
                notes.append(_NOT_CONFIRMED if once else _RUN_AGAIN.format(trial=trial))
                if not once:
                    retried.append(trial)
                    trial = run_in_real_time(runner, trial, release)
            elif retry and trial.verdict is Verdict.INCONCLUSIVE:
                retried.append(trial)
                trial = runner.run_trial(case, release, path / f"trial-{number}-again")
        except KeyboardInterrupt:
            log.warning("The evidence so far is in %s", path)
            raise
        if fast_clock.may_follow_from_a_jump(trial, expected, runner.catalog) and _AFTER_A_JUMP not in notes:
            notes.append(_AFTER_A_JUMP)
        trials.append(trial)
        result = summarize(
            case, release, expected, trials, runner.catalog, retried=retried, path=path, notes=notes
        )
        is_last = number == planned or (runs is None and _decides(trial, expected))
        unfinished = f"the series ended after {number} of its {planned} trials"
        SERIES.write(path / "result.json", result if is_last else result.in_doubt(unfinished))
        if planned > 1:
            log.info("Trial %d: %s", number, trial.verdict)
        if is_last:
            break
    return result


def run_in_real_time(runner: Runner, trial: Trial, release: Release, time_limit: float = math.inf) -> Trial:
    """Run a trial again in real time, in a folder beside its own."""
    log.info("With the fast clock: %s: %s. Running it again in real time", trial.verdict, trial.reason)
    case, path = load.in_real_time(trial.folder.case), Path(f"{trial.folder.path}-real-time")
    return runner.run_trial(case, release, path, time_limit=time_limit * trial.rate)


def run_on_kept_pool(
    runner: LocalRunner, case: Case, name: str, parent: Path, *, expect: Expected | None
) -> SeriesResult:
    """Run one trial on a pool that is up, and leave it up."""
    pool = kept.rejoin(runner.runtime, name)
    runner, case = replace(runner, keep=True, pool=pool), kept.fitted(case, pool)
    note = (
        f"{name} was up already, so its jobs, job ids and files may be from earlier. Confirm on a fresh pool."
    )
    return run_series(runner, case, pool.release, parent, runs=1, expect=expect, once=True, notes=[note])


def _decides(trial: Trial, expected: Expected) -> bool:
    """Return whether no further trial is needed. Where a hit is expected, another failure may only have come first."""
    if expected is Expected.REPRODUCED:
        return trial.verdict is Verdict.REPRODUCED
    return trial.verdict in (Verdict.REPRODUCED, Verdict.OTHER_FAILURE)


def git_bisect_status(result: SeriesResult, case: Definition) -> Exit:
    """Return the status for `git bisect run`, which skips a commit unless it shows the failure or its absence."""
    too_few_misses = result.verdict is Verdict.CLEAN and len(result.trials) < case.trials
    if too_few_misses or result.verdict not in (Verdict.REPRODUCED, Verdict.CLEAN):
        return Exit.INCONCLUSIVE
    return Exit.EXPECTED if result.expected.accepts(result.verdict) else Exit.UNEXPECTED
