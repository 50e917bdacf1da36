"""Waiting for a step's or a witness's condition."""

from pathlib import Path

from lab.case.steps import Condition, Logged, Succeeds
from lab.errors import LabError
from lab.trial.evidence import Tail
from lab.trial.watch import Watch


def wait_for(watch: Watch, condition: Condition, timeout: float | None = None) -> None:
    patience = timeout or condition.timeout
    if isinstance(condition, Logged):
        missing = _wait_for_lines(watch, condition, patience)
    else:
        missing = _wait_for_success(watch, condition, patience)
    if missing:
        raise LabError(f"not within {patience:g} s: {missing}")


def _wait_for_success(watch: Watch, condition: Succeeds, timeout: float) -> str | None:
    for node in watch.pool.targets(condition.node):
        result = node.retry(condition.run, user=condition.user, timeout=timeout, tick=watch.tick)
        if not result.ok:
            return f"on {node.name} it kept failing" + (
                f" with: {result.tail}" if result.tail else ", silently"
            )
    return None


def _wait_for_lines(watch: Watch, condition: Logged, timeout: float) -> str | None:
    nodes = {seat.name for seat in watch.pool.seats(condition.node)}
    tails: dict[Path, Tail] = {}
    found = 0

    def holds() -> bool:
        nonlocal found
        for path in watch.files - tails.keys():
            inside = path.relative_to(watch.nodes)
            if inside.parts[0] in nodes and inside.match(condition.log):
                tails[path] = Tail(path)
        found += sum(bool(condition.matches.search(line)) for tail in tails.values() for line in tail.lines())
        return found >= condition.count

    if watch.until(holds, timeout):
        return None
    if not tails:
        return (
            f"no node has such a log; there are {', '.join(sorted({path.name for path in watch.files})[:20])}"
        )
    return f"{found} matching lines" if found else "no line matches"
