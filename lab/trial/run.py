"""One trial, from an empty folder to a verdict."""

import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lab import schedulers
from lab.case.schema import Case, Definition
from lab.detect.failure import Failure
from lab.errors import LabError
from lab.release.release import Release
from lab.runtime.protocol import Runtime
from lab.trial import conditions, health, steps
from lab.trial.folder import RunFolder
from lab.trial.judge import Trial, is_hit, judge
from lab.trial.recording import Recording, problems_recorded, record
from lab.trial.results import TRIAL_RESULT, TrialResult
from lab.trial.timeline import EventType
from lab.trial.waiter import VerdictReached

log = logging.getLogger(__name__)

# How long to go on watching after a hit: for the restart, and for each further turn of a crash loop.
_RESTART_SECONDS = 5
_LOOP_SECONDS = 35


def run_trial(
    runtime: Runtime,
    case: Case,
    release: Release,
    path: Path,
    *,
    keep: bool = False,
    time_limit: float = math.inf,
    stop_at_failure: bool = True,
) -> Trial:
    """Run a case once on a fresh pool, and judge the folder that it leaves.

    `time_limit` is the seconds that it may take once the pool is ready. With `stop_at_failure`, it ends at the
    case's own failure, or at any failure if the case names none. A crash loop always ends it.
    """
    definition = case.definition

    def ends_trial(failure: Failure) -> bool:
        return stop_at_failure and (not definition.failure or is_hit(definition, failure))

    try:
        folder = RunFolder.create(path, case, release)
        try:
            with record(runtime, folder, ends_trial, keep=keep) as recording:
                with suppress(VerdictReached):
                    _provoke(recording, definition, time_limit)
                _collect_aftermath(recording, definition)
        finally:
            trial = judge(folder)
            TRIAL_RESULT.write(path / "result.json", TrialResult.of(trial))
    except OSError as error:
        raise LabError(f"cannot write the run folder {path}: {error.strerror}") from error
    if keep:
        name = recording.pool.name
        log.warning("The pool %s is still up: `batchlab shell` enters it, `batchlab down` removes it.", name)
    return trial


@contextmanager
def quiet_trials() -> Iterator[None]:
    """Leave trials' steps out of the progress, where those of parallel trials would mingle. Warnings still show."""
    trials = logging.getLogger("lab.trial")
    before = trials.level
    trials.setLevel(logging.WARNING)
    try:
        yield
    finally:
        trials.setLevel(before)


def _provoke(recording: Recording, case: Definition, time_limit: float) -> None:
    log.info("Starting %s", ", ".join(spec.name for spec in recording.pool.specs()))
    recording.bring_up()
    recording.waiter.limit_time(time_limit)
    with problems_recorded(recording.timeline):
        _trigger(recording, case)
    # A step or a witness may have failed because a daemon hangs, so this is asked then too.
    if not recording.waiter.is_out_of_time:
        health.check(recording)


def _trigger(recording: Recording, case: Definition) -> None:
    steps.perform(recording, case.steps)
    for witness in case.witness:
        log.info("Witness: %s", witness)
        try:
            conditions.wait_for(recording, witness)
        except LabError as error:
            raise LabError(f"witness not seen ({witness}): {error}") from error
        recording.timeline.add(EventType.WITNESS, str(witness))
    log.info("Watching for %g s more", case.settle)
    recording.waiter.sleep(case.settle)
    recording.timeline.add(EventType.SETTLED)


def _collect_aftermath(recording: Recording, case: Definition) -> None:
    """Wait for the first dead daemon's restart, and for as many turns of a crash loop as the case asks for."""
    monitor = recording.monitor

    def hits() -> int:
        return sum(1 for failure in monitor.failures if is_hit(case, failure))

    def is_back_up() -> bool:
        if not monitor.failures:
            return True
        first = monitor.failures[0]
        return bool(first.restarted) or schedulers.DAEMONS.is_per_job(first.daemon)

    recording.waiter.collect_until(is_back_up, _RESTART_SECONDS)
    if hits():
        recording.waiter.collect_until(
            lambda: hits() >= case.crash_loop, _LOOP_SECONDS * (case.crash_loop - 1)
        )
