"""Asks a case's checks, and records their answers. A checker judges those later."""

import logging
import time

from lab.case.checks import AnyCheck, CommandCheck, GrowthCheck, LogCheck
from lab.case.conditions import Logged
from lab.checkers.rules import check_results, watched_programs
from lab.errors import LabError
from lab.pool.logs import JOB_LOG_LIMIT
from lab.runfolder import samples
from lab.runfolder.timeline import Event, EventType, signal_in
from lab.runtime.node import Node
from lab.trial.conditions import LogSearch
from lab.trial.recording import Recording

log = logging.getLogger(__name__)

_PAUSE = 0.3
# However short a check's time is, one run of its command may take this long.
_SHORTEST_RUN = 10


def waits_for_the_end(check: AnyCheck) -> bool:
    """Return whether a check is asked after the settle time, so that it covers as much of a log as it can."""
    return isinstance(check, LogCheck) and check.absent is not None


def ask(recording: Recording, check: AnyCheck) -> None:
    """Ask a check until it holds or its time is up, and record the last answer."""
    log.info("Check: %s", check.name)
    # A check's time is the pool's, or a fast clock would let a release be late.
    timeout = recording.pool.in_real_seconds(recording.pool.scaled(check.timeout))
    if isinstance(check, CommandCheck):
        recording.observer.before_command(check.run)
        for node in recording.pool.targets_of(check):
            _ask_command(recording, check, node, timeout)
    elif isinstance(check, LogCheck):
        _search_log(recording, check, timeout)
    else:
        _watch_growth(recording, check, timeout)


def _ask_command(recording: Recording, check: CommandCheck, node: Node, timeout: float) -> None:
    pool, deadline = recording.pool, time.monotonic() + timeout
    was_silent, longest_run = False, max(timeout, pool.in_real_seconds(_SHORTEST_RUN))
    while True:
        crashes = recording.monitor.tool_crashes(node)
        asked_at = time.monotonic()
        command = watched_programs.watched(check.run)
        result = node.run(
            command, user=check.user, timeout=max(timeout, _SHORTEST_RUN), tick=recording.waiter.tick
        )
        if not result.timed_out and watched_programs.split(result.output)[1] is None:
            raise LabError(f"on {node.name} its command could not be watched to its end: {result.tail}")
        fields = {
            "check": check.name,
            "node": node.name,
            "status": result.status,
            "signal": signal_in(result.status),
            "timed_out": result.timed_out,
            "output": result.output,
            "count": recording.monitor.tool_crashes(node) - crashes or None,
        }
        event = Event.model_validate({"what": EventType.CHECK, "time": 0, "seconds": 0, **fields})
        holds = check_results.of_command(check, event, pool.scheduler.unreachable) is None
        # An answer that took this long would have been cut off in real time.
        is_late = holds and pool.clock.rate > 1 and time.monotonic() - asked_at > longest_run
        fields["timed_out"] = is_silent = result.timed_out or is_late
        # A schedd can stall for 20 s when it first meets its negotiator, so one silence is not the last word.
        is_first_silence, was_silent = is_silent and not was_silent, was_silent or is_silent
        is_over = time.monotonic() >= deadline and not is_first_silence
        if (holds and not is_late) or check.is_asked_once or is_over:
            recording.timeline.add(EventType.CHECK, check.name, **fields)
            return
        recording.waiter.sleep(min(_PAUSE, max(0, deadline - time.monotonic())))


def _search_log(recording: Recording, check: LogCheck, timeout: float) -> None:
    lines = Logged(log=check.log, matches=check.pattern, node=check.node, count=check.count)
    search = LogSearch(recording, lines)
    if not check.absent:
        search.wait(timeout)
    search.locate_logs()
    recording.monitor.recheck_logs()
    is_done = recording.waiter.until(
        lambda: search.holds() or search.is_exhausted, recording.pool.scaled(check.timeout)
    )
    search.look_at_unfinished_lines()
    of_jobs = [path for path in search.tails if path.relative_to(recording.folder.nodes).parts[1] == "home"]
    is_cut = any(path.stat().st_size >= JOB_LOG_LIMIT for path in of_jobs)
    recording.timeline.add(
        EventType.CHECK,
        check.name,
        check=check.name,
        count=search.found if search.tails else None,
        output=search.example or None,
        timed_out=is_cut or not is_done,
    )


def _watch_growth(recording: Recording, check: GrowthCheck, timeout: float) -> None:
    nodes = [spec.name for spec in recording.pool.specs(check.node)]

    def is_within_bounds() -> bool:
        recording.monitor.sample()
        found = check_results.of_growth(check, samples.read(recording.folder.samples), nodes)
        return not any(isinstance(answer, check_results.No) for answer in found)

    deadline = time.monotonic() + timeout
    while not is_within_bounds() and time.monotonic() < deadline:
        recording.waiter.sleep(1)
    recording.timeline.add(EventType.CHECK, check.name, check=check.name)
