"""Decides which trials a fast clock leaves in doubt.

Every timeout of the daemons shrinks with the clock, so a machine that is merely busy can look like a hang.
"""

from lab.case.verdict import Expected, Verdict
from lab.catalog.known_bugs import Catalog
from lab.failure.failure import Failure, FailureGroup
from lab.judge.results import FailureResult
from lab.judge.trial import Trial, is_own
from lab.runfolder.ledger import CRASH_SIGNALS
from lab.runfolder.timeline import EventType


def is_beyond_doubt(failure: Failure) -> bool:
    """Return whether a failure is a bug at any speed. A hang, a failed check or an exit may follow from a timeout."""
    return failure.kind in ("memory", "tool") or (
        failure.kind == "signal" and failure.signal in CRASH_SIGNALS
    )


def needs_real_time(trial: Trial, group: FailureGroup) -> bool:
    """Return whether a failure of this trial counts only if it comes without the fast clock too."""
    return trial.rate > 1 and not is_beyond_doubt(group.example)


def is_in_doubt(trial: Trial, expected: Expected, catalog: Catalog) -> bool:
    """Return whether a trial's verdict, or any one of its failures, may be the work of its fast clock."""
    case = trial.folder.case.definition
    if trial.rate == 1:
        return False
    if trial.verdict is Verdict.CLEAN:  # the clock may have closed the window of a race
        return expected is Expected.REPRODUCED and case.trials == 1
    if trial.verdict is Verdict.INCONCLUSIVE:
        return expected is not Expected.INCONCLUSIVE
    return _has_doubtful_news(trial, expected, catalog)


def may_follow_from_a_jump(trial: Trial, expected: Expected, catalog: Catalog) -> bool:
    """Return whether an unexpected failure came after a jump. No other run can tell whether the jump made it."""
    has_jumped = any(event.what is EventType.JUMP for event in trial.events)
    return has_jumped and bool(trial.failures) and _has_doubtful_news(trial, expected, catalog)


def _has_doubtful_news(trial: Trial, expected: Expected, catalog: Catalog) -> bool:
    """Return whether a trial has a failure that was not expected, and that a timeout may have caused."""
    if (trial.verdict, expected) == (Verdict.OTHER_FAILURE, Expected.OTHER_FAILURE):
        return False
    own = [group for group in trial.failures if is_own(trial.folder.case.definition, group)]
    release = trial.folder.release
    for group in trial.failures:
        is_doubtful = group not in own and not is_beyond_doubt(group.example)
        if is_doubtful and not FailureResult.of(group, catalog, release).is_open_bug(release.version):
            return True
    if own and expected is Expected.REPRODUCED:
        return False
    return not any(is_beyond_doubt(group.example) for group in own or trial.failures)
