"""Several trials of one case on one release, and the verdict over all of them."""

import logging
import re
import secrets
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from lab.case.schema import Case
from lab.errors import InputError
from lab.release.release import Release
from lab.report import as_json
from lab.trial.folder import write_json
from lab.trial.outcome import Outcome
from lab.trial.run import run_trial
from lab.trial.verdict import Trial, Verdict

log = logging.getLogger(__name__)


def new_folder(parent: Path, name: str) -> Path:
    safe = re.sub(r"[^\w.-]+", "_", name)[:80]
    path = parent.absolute() / f"{datetime.now():%Y%m%d-%H%M%S}-{safe}-{secrets.token_hex(2)}"
    try:
        path.mkdir(parents=True)
    except OSError as error:
        raise InputError(
            f"cannot make a folder in {parent}: {error.strerror}. Choose another with --out."
        ) from error
    return path


def run_series(
    case: Case,
    release: Release,
    parent: Path,
    *,
    runs: int | None = None,
    expect: Verdict | None = None,
    keep: bool = False,
    retry: bool = False,
    notes: Sequence[str] = (),
) -> Outcome:
    """With no `runs`, as many trials as the case asks for, up to the first that decides.

    With `retry`, an inconclusive trial is run once more, and the second takes its place.
    """
    expected = expect.value if expect else case.definition.expected(release.version)
    if not case.definition.applies_to(release.version):
        return Outcome(case, release, expected, (), None, tuple(notes))
    path = new_folder(parent, case.name)
    planned = runs or case.definition.trials
    trials: list[Trial] = []
    retried: list[Trial] = []
    for number in range(1, planned + 1):
        log.info(
            "Trial %d of %d: %s on %s %s", number, planned, case.name, release.scheduler, release.version
        )
        try:
            trials.append(run_trial(case, release, path / f"trial-{number}", keep=keep))
            if retry and trials[-1].verdict is Verdict.INCONCLUSIVE:
                retried.append(trials.pop())
                trials.append(run_trial(case, release, path / f"trial-{number}-again", keep=keep))
        except KeyboardInterrupt:
            log.warning("The evidence so far is in %s", path)
            raise
        outcome = Outcome(case, release, expected, tuple(trials), path, tuple(notes), tuple(retried))
        write_json(path / "result.json", as_json.outcome(outcome))
        if planned > 1:
            log.info("Trial %d: %s", number, trials[-1].verdict)
        # Where the case's failure is expected, another one may only have come first.
        if runs is None and (outcome.hits if expected == Verdict.REPRODUCED else trials[-1].failures):
            break
    return outcome
