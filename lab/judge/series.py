"""What the trials of a series come to. Each failure is judged by itself, in whichever trial it struck."""

from collections.abc import Sequence
from pathlib import Path

from lab.case.schema import Case, Definition
from lab.case.verdict import Expected, Verdict, strongest
from lab.catalog.known_bugs import Catalog
from lab.failure.failure import FailureGroup, group_failures
from lab.failure.signature import same_signature
from lab.judge import fast_clock
from lab.judge.results import FailureResult, SeriesResult, TrialResult
from lab.judge.trial import Trial, is_own
from lab.schedulers.release import Release


def summarize(
    case: Case,
    release: Release,
    expected: Expected,
    trials: Sequence[Trial],
    catalog: Catalog,
    *,
    retried: Sequence[Trial] = (),
    path: Path | None = None,
    notes: Sequence[str] = (),
) -> SeriesResult:
    """Give the verdict over some trials. With none, the case does not apply to the release."""
    definition, version = case.definition, release.version
    certain, uncertain = _by_certainty(definition, expected, trials, retried)
    failures = _described(definition, certain, catalog, release)
    unconfirmed = [
        failure
        for failure in _described(definition, _not_repeated(definition, uncertain, certain), catalog, release)
        if failure.own or not failure.is_open_bug(version)
    ]
    verdict, reason = _overall_verdict(definition, version, trials, failures)
    result = SeriesResult(
        case=case.name,
        workaround=case.is_workaround,
        version=version,
        release=release,
        verdict=verdict,
        expected=expected,
        reason=reason,
        hits=max(sum(trial.verdict is Verdict.REPRODUCED for trial in trials), verdict is Verdict.REPRODUCED),
        notes=list(dict.fromkeys([*notes, *(note for trial in trials for note in trial.notes)])),
        failures=failures,
        unconfirmed=unconfirmed,
        run_dir=path,
        trials=[TrialResult.of(trial, catalog) for trial in trials],
        retried=[TrialResult.of(trial, catalog) for trial in retried],
    )
    doubt = result.why_unconfirmed
    if verdict is Verdict.REPRODUCED:
        others = "; ".join(failure.headline for failure in result.unexplained)
        result.reason = "; ".join(filter(None, [reason, others and f"beside that, {others}", doubt]))
    elif verdict is Verdict.CLEAN and doubt:
        result.verdict, result.reason = Verdict.INCONCLUSIVE, doubt
    result.status = result.status_against(expected)
    return result


def _by_certainty(
    case: Definition, expected: Expected, trials: Sequence[Trial], retried: Sequence[Trial]
) -> tuple[list[FailureGroup], list[FailureGroup]]:
    """Return the failures that count as they are, and those that a damaged timeline or a fast clock may have made."""
    certain: list[FailureGroup] = []
    uncertain: list[FailureGroup] = []
    for trial in trials:
        (uncertain if trial.verdict is Verdict.INCONCLUSIVE else certain).extend(trial.failures)
    for trial in retried:
        for group in trial.failures:
            is_expected = expected is Expected.REPRODUCED and is_own(case, group)
            stands = is_expected or fast_clock.is_beyond_doubt(group.example)
            (certain if stands and trial.verdict is not Verdict.INCONCLUSIVE else uncertain).append(group)
    return certain, uncertain


def _not_repeated(
    case: Definition, uncertain: Sequence[FailureGroup], certain: Sequence[FailureGroup]
) -> list[FailureGroup]:
    has_hit = any(is_own(case, group) for group in certain)
    return [
        group
        for group in uncertain
        if not (has_hit and is_own(case, group))
        and not any(same_signature(group.example, other.example) for other in certain)
    ]


def _described(
    case: Definition, groups: Sequence[FailureGroup], catalog: Catalog, release: Release
) -> list[FailureResult]:
    """Describe each distinct failure once, the case's own first."""
    distinct = group_failures(failure for group in groups for failure in group.occurrences)
    described = [
        FailureResult.of(group, catalog, release).model_copy(update={"own": is_own(case, group)})
        for group in distinct
    ]
    return sorted(described, key=lambda failure: not failure.own)


def _overall_verdict(
    case: Definition, version: str, trials: Sequence[Trial], failures: Sequence[FailureResult]
) -> tuple[Verdict, str]:
    if not trials:
        return Verdict.NOT_APPLICABLE, "the case cannot run on this release"
    verdict = strongest(trial.verdict for trial in trials)
    if failures:
        verdict = Verdict.REPRODUCED if failures[0].own else Verdict.OTHER_FAILURE
    if verdict is Verdict.CLEAN and case.trials > 1:
        missed = f"no hit in {len(trials)} trials of a case that hits by chance"
        if len(trials) < case.trials and case.expected(version) is Expected.REPRODUCED:
            return Verdict.INCONCLUSIVE, f"{missed}, and it needs {case.trials}"
        return Verdict.CLEAN, f"{missed}, which by itself shows no fix"
    reasons = [trial.reason for trial in trials if trial.verdict is verdict]
    return verdict, reasons[0] if reasons else failures[0].headline
