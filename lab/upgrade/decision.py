"""Go or no-go: a pure function of the rehearsal's run folder, through the judge that trials have too."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lab.detect import describe
from lab.detect.failure import Failure, Unknown, group_failures
from lab.trial.folder import RunFolder
from lab.trial.judge import Examination, examine
from lab.trial.timeline import Event, EventType
from lab.upgrade import bugs, checks, database_checks, plan, site_checks
from lab.upgrade.database import without_rows
from lab.upgrade.record import BASELINE, FILE, RECORD, RehearsalRecord, Stage
from lab.upgrade.results import Check, Decision, UpgradeResult


def rehearsal_checker(folder: RunFolder) -> Iterator[Failure | Unknown]:
    """Yield each check on files, jobs, nodes and known bugs that has failed, or that could not be made."""
    record = RECORD.read(folder.path / FILE)
    results = [result for stage in record.stages for result in _of_stage(record, stage)]
    for result in (*site_checks.of_the_files(record), *results, *bugs.checks(record)):
        if isinstance(result, Unknown):
            yield result
        elif not result.passed:
            yield Failure.of_check(result.name, result.detail, file=FILE, stage=result.stage)


def _of_stage(record: RehearsalRecord, stage: Stage) -> Iterator[Check | Unknown]:
    for module in (checks, database_checks, site_checks):
        yield from module.of_stage(record, stage)


def decide(path: Path) -> UpgradeResult:
    """Judge the rehearsal whose pool was recorded in this run folder."""
    record = RECORD.read(path / FILE)
    examination = examine(RunFolder.open(path), [rehearsal_checker])
    failed = {_stage_of(failure, record, examination.events) for failure in examination.failures}
    listed = _all_checks(record, examination)
    shown = without_rows if record.from_dump else str
    listed = [check.model_copy(update={"detail": shown(check.detail)}) for check in listed]
    warnings = [*record.notes]
    for module in (checks, database_checks, site_checks, bugs):
        warnings += module.warnings(record)
    # What fails on the old release is not the upgrade's fault, and is among the doubts.
    against = [
        f"{check.stage}: {check.detail}" for check in listed if not check.passed and check.stage != BASELINE
    ]
    doubts = list(map(shown, _doubts(record, examination, listed)))
    if failed - {BASELINE} and not examination.damage:
        decision = Decision.NO_GO
    elif failed or doubts:
        decision = Decision.INCONCLUSIVE
    elif record.finished and record.known_bugs is not None:
        decision = Decision.GO
    else:
        decision, doubts = Decision.INCONCLUSIVE, ["the rehearsal did not reach its end"]
    return UpgradeResult(
        decision=decision,
        reasons=[*against, *doubts] or [f"all {len(listed)} checks passed"],
        warnings=list(dict.fromkeys(map(shown, warnings))),
        checks=listed,
        not_rehearsed=record.not_rehearsed,
        overridden=record.overridden,
        bugs=bugs.compare(record),
        config_changes=record.differences,
        old=record.old,
        new=record.new,
        seconds=record.seconds,
        status=decision.status,
        run_dir=path.parent,
        coverage=record.coverage,
        provenance=record.provenance,
        method=record.method,
        not_tried=list(plan.not_tried(record)),
        config_edits=site_checks.config_edits(record),
        steps=list(plan.steps(record)),
        behaviour_changes=site_checks.changes(record),
    )


def _doubts(record: RehearsalRecord, examination: Examination, listed: Sequence[Check]) -> Iterator[str]:
    if record.old_does_not_start:
        yield f"even {record.old.version} does not start: {record.old_does_not_start}"
    if faults := [check.detail for check in listed if not check.passed and check.stage == BASELINE]:
        yield f"the workload does not work on {record.old.version}, so nothing was moved: {'; '.join(faults)}"
    yield from examination.doubts[:1]


def _all_checks(record: RehearsalRecord, examination: Examination) -> list[Check]:
    """Return every check for the report, those that passed too, stage by stage."""
    listed = list(site_checks.of_the_files(record))
    for stage in record.stages:
        listed += [result for result in _of_stage(record, stage) if isinstance(result, Check)]
        listed += _no_daemon_failed(record, stage, examination)
    return listed + [result for result in bugs.checks(record) if isinstance(result, Check)]


def _no_daemon_failed(record: RehearsalRecord, stage: Stage, examination: Examination) -> Iterator[Check]:
    groups = group_failures(
        failure
        for failure in examination.failures
        if failure.kind != "check" and _stage_of(failure, record, examination.events) == stage.name
    )
    # A daemon that refused to start has a check of its own.
    refused = {(failed.node, failed.pid) for failed in stage.failed_starts}
    faults = [
        describe.headline(group.example)
        for group in groups
        if not any((failure.node, failure.pid) in refused for failure in group.occurrences)
    ]
    if faults or (stage.ended and not groups):
        yield checks.check(stage.name, "no daemon failed", faults, "on any node")


def _stage_of(failure: Failure, record: RehearsalRecord, events: Sequence[Event]) -> str:
    """Return the stage in which a failure was first noticed. One that only the judge sees belongs to the last."""
    if failure.stage:
        return failure.stage
    noticed = (
        event.number
        for event in events
        if event.what in (EventType.FAILURE, EventType.UNANSWERED)
        and (event.node, event.pids) == (failure.node, (failure.pid or 0,))
    )
    number = next(noticed, len(events) + 1)
    return next((stage.name for stage in reversed(record.stages) if stage.first_event <= number), BASELINE)
