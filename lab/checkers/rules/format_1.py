"""The daemon failures in a run folder of format 1, which has no ledger and is judged from its logs alone."""

import signal
from collections.abc import Sequence
from pathlib import Path

from lab import schedulers
from lab.failure.failure import Failure
from lab.logparse import survey
from lab.runfolder import timeline
from lab.runfolder.log_files import LogFiles
from lab.runfolder.timeline import Event, EventType

# A step that stops a daemon in good order records no signal, or sends one of these.
_ORDERLY_STOPS = (None, signal.SIGTERM, signal.SIGQUIT, signal.SIGINT)


def failures(logs: LogFiles, events: Sequence[Event]) -> list[Failure]:
    """Return the deaths and hangs that no step accounts for."""
    logged = survey.find_failures(logs.readers)
    hangs = [timeline.hang_of(event) for event in events if event.what is EventType.UNANSWERED]
    return [failure for failure in logged if not _is_excused(failure, events)] + hangs


def is_daemon_log(path: Path) -> bool:
    """Return whether a path below nodes/ is a daemon's log."""
    if path.parts[1] != "log":
        return schedulers.DAEMONS.is_log_in_a_home(path.name)
    return path.suffix not in (".out", ".gdb")  # these say again what a log says


def _is_excused(failure: Failure, events: Sequence[Event]) -> bool:
    """Return whether a step asked for this very ending. A daemon that crashes on its way down has still crashed."""
    if failure.kind == "hang":
        return (failure.node, failure.pid) in timeline.paused(events)
    sent = [
        event.signal
        for event in events
        if event.what is EventType.EXCUSE and event.node == failure.node and failure.pid in event.pids
    ]
    if failure.orderly:
        return any(number in _ORDERLY_STOPS for number in sent)
    return failure.kind == "signal" and failure.signal is not None and failure.signal in sent
