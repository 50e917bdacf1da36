"""Waiting for a step's or a witness's condition."""

from pathlib import Path

from lab.case.steps import Condition, Logged, Succeeds
from lab.errors import LabError
from lab.trial.evidence import Tail
from lab.trial.recording import Recording


def wait_for(recording: Recording, condition: Condition, timeout: float | None = None) -> None:
    """Block until the condition holds. If it does not in time, raise an error that says what was seen instead."""
    timeout = timeout or condition.timeout
    if isinstance(condition, Logged):
        seen_instead = _wait_for_lines(recording, condition, timeout)
    else:
        seen_instead = _wait_for_success(recording, condition, timeout)
    if seen_instead:
        raise LabError(f"not within {timeout:g} s: {seen_instead}")


def _wait_for_success(recording: Recording, condition: Succeeds, timeout: float) -> str | None:
    for node in recording.pool.targets(condition.node):
        result = node.retry(condition.run, user=condition.user, timeout=timeout, tick=recording.waiter.tick)
        if not result.ok:
            how = f" with: {result.tail}" if result.tail else ", silently"
            return f"on {node.name} it kept failing{how}"
    return None


def _wait_for_lines(recording: Recording, condition: Logged, timeout: float) -> str | None:
    nodes = {spec.name for spec in recording.pool.specs(condition.node)}
    tails: dict[Path, Tail] = {}
    found = 0

    def holds() -> bool:
        nonlocal found
        for path in recording.monitor.files - tails.keys():
            inside = path.relative_to(recording.folder.nodes)
            if inside.parts[0] in nodes and inside.match(condition.log):
                tails[path] = Tail(path)
        found += sum(1 for tail in tails.values() for line in tail.lines() if condition.matches.search(line))
        return found >= condition.count

    if recording.waiter.until(holds, timeout):
        return None
    if not tails:
        names = sorted({path.name for path in recording.monitor.files})
        return f"no node has such a log; there are {', '.join(names[:20])}"
    return f"{found} matching lines" if found else "no line matches"
