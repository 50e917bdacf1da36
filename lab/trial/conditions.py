"""Waits for the conditions of steps and witnesses."""

import time
from pathlib import Path

from lab.case.conditions import Condition, Logged, Succeeds
from lab.errors import LabError
from lab.runfolder.log_files import Tail
from lab.runtime.node import Node, Result, until_success
from lab.text import patterns
from lab.trial.recording import Recording

# However large a log is, a search of it stops this often, so that timeouts and Ctrl-C hold.
_SEARCH_SECONDS = 0.5
# The lines may be going to a log that the config has moved. That is asked after this long, and ever more rarely.
_FIRST_LOCATING, _LOCATING_FACTOR = 3, 4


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
        if not (result := _repeat(recording, node, condition, timeout)).ok:
            how = f" with: {result.tail}" if result.tail else ", silently"
            raise NotSeen(condition, timeout, f"on {node.name} it kept failing{how}")


def _repeat(recording: Recording, node: Node, condition: Succeeds, timeout: float) -> Result:
    """Run a command until it succeeds. A guest that is down meanwhile is asked again once it is back."""
    deadline, waiter = time.monotonic() + timeout, recording.waiter
    while True:
        result = node.run(
            until_success(condition.run), user=condition.user, timeout=timeout, tick=waiter.tick
        )
        if result.ok or not node.container.power or (timeout := deadline - time.monotonic() - 1) <= 0:
            return result
        waiter.sleep(1)


class LogSearch:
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
    if (search := LogSearch(recording, condition)).wait(timeout):
        return
    if not search.tails:
        names = sorted({path.name for path in recording.monitor.files})
        raise NotSeen(condition, timeout, f"no node has such a log; there are {', '.join(names[:20])}")
    raise NotSeen(condition, timeout, f"{search.found} matching lines" if search.found else "no line matches")
