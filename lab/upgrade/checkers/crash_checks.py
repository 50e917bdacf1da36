"""Whether a daemon or a tool failed at each stage. These are pure functions of the run folder."""

from collections.abc import Iterator, Sequence

from lab.failure import describe
from lab.failure.failure import Failure, group_failures
from lab.failure.signature import same_signature, signature_of
from lab.judge.trial import Examination
from lab.runfolder import ledger
from lab.runfolder.folder import RunFolder
from lab.runfolder.timeline import Event, EventType
from lab.upgrade.checkers.findings import Finding, failed, passed
from lab.upgrade.record import BEFORE_UPGRADE, RehearsalRecord, Stage

_NAME = "no daemon or tool failed"


def of_stage(
    record: RehearsalRecord, stage: Stage, folder: RunFolder, examination: Examination
) -> Iterator[Finding]:
    """Yield a failed check for each failure of a stage. A tool's crash counts unless it came before the upgrade too."""
    staged = [
        (_stage_of(failure, record, folder, examination.events), failure) for failure in examination.failures
    ]
    before = [failure for name, failure in staged if name == BEFORE_UPGRADE and failure.kind == "tool"]
    groups = group_failures(
        failure
        for name, failure in staged
        if name == stage.name and not any(same_signature(failure, earlier) for earlier in before)
    )
    # A daemon that refused to start has a check of its own.
    refused = {(start.node, start.pid) for start in stage.failed_starts}
    for group in groups:
        if not any((failure.node, failure.pid) in refused for failure in group.occurrences):
            yield failed(
                stage.name, _NAME, describe.headline(group.example), "failure", signature_of(group.example)
            )
    if stage.ended and not groups:
        known = "; ".join(describe.headline(group.example) for group in group_failures(before))
        yield passed(
            stage.name, _NAME, f"but for what the old release does too: {known}" if known else "on any node"
        )


def _stage_of(failure: Failure, record: RehearsalRecord, folder: RunFolder, events: Sequence[Event]) -> str:
    """Return the stage in which a failure was first noticed. One that only the judge sees belongs to the last."""
    if failure.kind == "tool":
        lines = (folder.nodes / failure.node / ledger.FILE).read_bytes().splitlines(keepends=True)
        crashes = next(each for each in folder.ledgers() if each.node == failure.node).crashed_tools
        size = sum(map(len, lines[: next(crash.line for crash in crashes if crash.pid == failure.pid)]))
        noticed = (
            event
            for event in events
            if event.what is EventType.CENSUS and event.node == failure.node and event.ledger_bytes >= size
        )
    else:
        noticed = (
            event
            for event in events
            if event.what in (EventType.FAILURE, EventType.UNANSWERED)
            and (event.node, event.pids) == (failure.node, (failure.pid or 0,))
        )
    number = next((event.number for event in noticed), len(events) + 1)
    return next(
        (stage.name for stage in reversed(record.stages) if stage.first_event <= number), BEFORE_UPGRADE
    )
