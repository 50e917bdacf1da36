"""One trial, from an empty folder to a verdict."""

import logging
import math
import time
from contextlib import suppress
from pathlib import Path

from lab.case.schema import Case, Definition
from lab.detect import daemons
from lab.errors import LabError
from lab.release.release import Release
from lab.report import as_json
from lab.trial import conditions, health, steps
from lab.trial.folder import RunFolder, write_json
from lab.trial.recording import bring_up, recording
from lab.trial.timeline import What
from lab.trial.verdict import Trial, is_hit, judge
from lab.trial.watch import Decided, Watch

log = logging.getLogger(__name__)

# How long to go on watching after a hit: for the restart, and for each further turn of a crash loop.
_RESTART_PATIENCE = 5
_LOOP_PATIENCE = 35


def run_trial(
    case: Case, release: Release, path: Path, *, keep: bool = False, limit: float = math.inf
) -> Trial:
    """`limit` is the seconds that it may take once the pool is ready."""
    try:
        folder = RunFolder.create(path, case, release)
        try:
            _record(folder, keep, limit)
        finally:
            trial = judge(folder)
            write_json(path / "result.json", as_json.trial(trial))
    except OSError as error:
        raise LabError(f"cannot write the run folder {path}: {error.strerror}") from error
    return trial


def _record(folder: RunFolder, keep: bool, limit: float) -> None:
    case = folder.case.definition
    with recording(folder, lambda death: not case.failure or is_hit(case, death), keep=keep) as watch:
        _provoke(watch, folder, limit)
    if keep:
        log.warning(
            "The pool %s is still up: `batchlab shell` enters it, `batchlab down` removes it.",
            watch.pool.name,
        )


def _provoke(watch: Watch, folder: RunFolder, limit: float) -> None:
    case = folder.case.definition
    log.info("Starting %s", ", ".join(seat.name for seat in watch.pool.plan.seats))
    with suppress(Decided):
        bring_up(watch, folder)
        watch.deadline = time.monotonic() + limit
        steps.perform(watch, folder, case.steps)
        for witness in case.witness:
            log.info("Witness: %s", witness)
            try:
                conditions.wait_for(watch, witness)
            except LabError as error:
                raise LabError(f"witness not seen ({witness}): {error}") from error
            watch.timeline.add(What.WITNESS, str(witness))
        log.info("Watching for %g s more", case.settle)
        watch.sleep(case.settle)
        watch.timeline.add(What.SETTLED)
        health.check(watch)
    _see_aftermath(watch, case)


def _see_aftermath(watch: Watch, case: Definition) -> None:
    def hits() -> int:
        return sum(is_hit(case, death) for death in watch.deaths)

    def back_up() -> bool:
        return (
            not watch.deaths or bool(watch.deaths[0].restarted) or watch.deaths[0].daemon in daemons.PER_JOB
        )

    watch.linger(back_up, _RESTART_PATIENCE)
    if hits():
        watch.linger(lambda: hits() >= case.crash_loop, _LOOP_PATIENCE * (case.crash_loop - 1))
