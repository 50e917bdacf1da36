"""Waits for the conditions of steps and witnesses, and asks a case's checks. A checker judges the answers later."""

import logging
import time
from pathlib import Path

from lab.case.checks import AnyCheck, CommandCheck, GrowthCheck, LogCheck
from lab.case.conditions import Condition, Logged, Succeeds
from lab.checkers.rules import check_results, watched_programs
from lab.errors import LabError
from lab.pool.logs import JOB_LOG_LIMIT
from lab.runfolder import samples
from lab.runfolder.log_files import Tail
from lab.runfolder.timeline import Event, EventType, signal_in
from lab.runtime.node import Node, until_success
from lab.text import patterns
from lab.trial.recording import Recording

log = logging.getLogger(__name__)

# However large a log is, a search of it stops this often, so that timeouts and Ctrl-C hold.
_SEARCH_SECONDS = 0.5
# The lines may be going to a log that the config has moved. That is asked after this long, and ever more rarely.
_FIRST_LOCATING, _LOCATING_FACTOR = 3, 4
_PAUSE = 0.3
# However short a check's time is, one run of its command may take this long.
_SHORTEST_RUN = 10


class NotSeen(LabError):
    """A condition did not come to hold in time."""

    def __init__(self, condition: Condition, seconds: float, seen_instead: str) -> None:
        super().__init__(f"not within {seconds:g} s: {seen_instead}")
        self.condition, self.seconds = condition, seconds


def wait_for(recording: Recording, condition: Condition, timeout: float | None = None) -> None:
    """Block until the condition holds. If it does not in time, raise an error that says what was seen instead."""
    timeout = recording.pool.scaled(timeout or condition.timeout)
    if isinstance(condition, Logged):
        _wait_for_lines(recording, condition, timeout)
    else:
        _wait_for_success(recording, condition, timeout)


def _wait_for_success(recording: Recording, condition: Succeeds, timeout: float) -> None:
    recording.observer.before_command(condition.run)
    for node in recording.pool.targets_of(condition):
        result = node.run(
            until_success(condition.run), user=condition.user, timeout=timeout, tick=recording.waiter.tick
        )
        if not result.ok:
            how = f" with: {result.tail}" if result.tail else ", silently"
            raise NotSeen(condition, timeout, f"on {node.name} it kept failing{how}")


class _LogSearch:
    """Counts the lines that match a condition, in logs that are still growing."""

    def __init__(self, recording: Recording, condition: Logged) -> None:
        self._recording, self._condition = recording, condition
        self._nodes = {spec.name for spec in recording.pool.specs(condition.node)}
        self._homes = self._nodes
        if recording.pool.has_shared_home:  # every node has the same lines, which count once
            self._homes = {node.name for node in recording.pool.front_nodes[:1]}
        self.tails: dict[Path, Tail] = {}
        self._unsearched: list[str] = []
        self.found = 0
        self.example = ""
        """A line that has matched."""
        self.is_exhausted = False

    def holds(self) -> bool:
        """Search on for a moment, and return whether enough lines have matched."""
        for path in self._recording.monitor.files - self.tails.keys():
            inside = path.relative_to(self._recording.folder.nodes)
            node, part = inside.parts[:2]
            if node in (self._homes if part == "home" else self._nodes) and inside.match(self._condition.log):
                self.tails[path] = Tail(path)
        deadline = time.monotonic() + _SEARCH_SECONDS
        while self.found < self._condition.count and time.monotonic() < deadline:
            if not self._unsearched:
                self._unsearched = [line for tail in self.tails.values() for line in tail.lines()]
            self.is_exhausted = not self._unsearched
            if self.is_exhausted:
                break
            self._look_at(self._unsearched.pop())
        return self.found >= self._condition.count

    def look_at_unfinished_lines(self) -> None:
        """Search each log's last line, if it has no line end. That ends the search, since the line may yet grow."""
        for tail in self.tails.values() if self.is_exhausted else ():
            if line := tail.unfinished_line():
                self._look_at(line)

    def _look_at(self, line: str) -> None:
        if patterns.search(self._condition.matches, line):
            self.found, self.example = self.found + 1, line

    def locate_logs(self) -> None:
        """Ask where the logs are now."""
        nodes = self._recording.pool.nodes.values()
        self._recording.monitor.locate_logs([node for node in nodes if node.name in self._nodes])
        self._recording.monitor.poll()

    def wait(self, timeout: float) -> bool:
        """Search until enough lines have matched, and return whether they did in time."""
        deadline = time.monotonic() + timeout
        stretch: float = _FIRST_LOCATING
        while not self._recording.waiter.until(self.holds, min(stretch, deadline - time.monotonic())):
            self.locate_logs()
            stretch *= _LOCATING_FACTOR
            if time.monotonic() >= deadline:
                return self.holds()
        return True


def _wait_for_lines(recording: Recording, condition: Logged, timeout: float) -> None:
    if (search := _LogSearch(recording, condition)).wait(timeout):
        return
    if not search.tails:
        names = sorted({path.name for path in recording.monitor.files})
        raise NotSeen(condition, timeout, f"no node has such a log; there are {', '.join(names[:20])}")
    raise NotSeen(condition, timeout, f"{search.found} matching lines" if search.found else "no line matches")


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
    search = _LogSearch(recording, lines)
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
