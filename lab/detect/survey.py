"""Says what a set of logs shows, taken together. This is the detector's entry point."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from lab.detect import lines
from lab.detect.daemons import ORDERLY_EXITS
from lab.detect.deaths import deaths
from lab.detect.events import LogEvent, LogEventType
from lab.detect.failure import Failure
from lab.detect.formats import harmless
from lab.detect.reader import Reader


def find_failures(readers: Sequence[Reader]) -> list[Failure]:
    """Return the failures that these logs show, oldest first. The readers share one table of daemons."""
    if not readers:
        return []
    failures = deaths((event for reader in readers for event in reader.events), readers[0].table)
    # The latest are enough: only they can lie within the lines that a reader still holds.
    return failures[:-20] + [with_own_log(failure, readers) for failure in failures[-20:]]


def with_own_log(failure: Failure, readers: Sequence[Reader]) -> Failure:
    """Return the failure with the lines before it from its daemon's log, if it was reported in another."""
    own_logs = [
        reader for reader in readers if (reader.node, reader.daemon) == (failure.node, failure.daemon)
    ]
    own_logs = [
        reader for reader in own_logs if not any(event.file == failure.file for event in reader.events)
    ]
    if not own_logs or not failure.daemon:
        return failure
    context = max((reader.context() for reader in own_logs), key=len)
    if failure.time:
        for index, raw in enumerate(context):
            time = lines.parse(raw, own_logs[0].table).time
            if time and time > failure.time:
                context = context[:index]
                break
    return replace(failure, before=tuple(context)) if context else failure


def explanations(readers: Sequence[Reader], failures: Iterable[Failure]) -> dict[str, str]:
    """Return why the alarming lines that show no failure are harmless, each reason with one such line."""
    notes = {why: line for reader in readers for why, line in reader.harmless.items()}
    fatal = {(failure.file, failure.line) for failure in failures if not failure.orderly}
    for reader in readers:
        for event in reader.events:
            if (event.file, event.line) not in fatal and (why := _why_harmless(event)):
                notes.setdefault(why, event.text)
    return notes


def _why_harmless(event: LogEvent) -> str | None:
    if event.needs_daemon_name and not event.daemon:
        return harmless.OTHER_PROGRAM if event.type is not LogEventType.FATAL and event.status != 0 else None
    if event.type is LogEventType.ENDED and event.status in ORDERLY_EXITS:
        return harmless.ORDERLY_EXIT
    return {
        LogEventType.STARTED: harmless.STARTED if "STARTING UP" in event.text else None,
        LogEventType.ASKED: harmless.ON_PURPOSE,
        LogEventType.STOPPING: harmless.STOPPING,
        LogEventType.JOB_ERROR: harmless.PASSED_ON,
        LogEventType.EXCEPTION: harmless.LIVED_ON,
        LogEventType.CRASHED: harmless.MERE_DUMP,
    }.get(event.type)
