"""What a round shows: which operations took effect, and which failures are only a refusal to start."""

import re
from collections.abc import Iterator

from lab.failure.failure import Failure, FailureGroup
from lab.hunt.grammar import Grammar, Round
from lab.judge.trial import Trial
from lab.runfolder.timeline import EventType


def operations(drawn: Round, trial: Trial, grammar: Grammar) -> Iterator[tuple[str, bool, bool]]:
    """Yield the kind of each operation that was begun, whether it was accepted, and whether it took effect."""
    logs = trial.folder.nodes.glob(f"*/{grammar.started.log}")
    lines = (line for log in logs for line in log.read_text(errors="replace").splitlines())
    started = {found[1] for line in lines if (found := grammar.started.matches.search(line))}
    begun = max((event.step or 0 for event in trial.events), default=0)
    settled = any(event.what is EventType.SETTLED for event in trial.events)
    for number, kind in enumerate(drawn.kinds[:begun], start=1):
        if kind is None:
            continue
        endings = [event for event in trial.events if event.what is EventType.DONE and event.step == number]
        cut_short = number == begun and not settled
        accepted = not cut_short and all(event.status == 0 for event in endings)
        job = grammar.job_id.search("".join(event.output or "" for event in endings))
        yield kind, accepted, job[1] in started if job else accepted


def causes(trial: Trial) -> list[FailureGroup]:
    """Return a round's failures. After a daemon has died or hung, a broken invariant is only its aftermath."""
    has_death = any(group.example.kind not in ("check", "tool", "memory") for group in trial.failures)
    return [group for group in trial.failures if not (has_death and group.example.kind == "check")]


def is_refusal(failure: Failure, drawn: Round, trial: Trial) -> bool:
    """Return whether a daemon gave up with a clear message, which is no crash.

    It must have done so at its first start, over a setting that it names, or for want of a privilege.
    """
    if (
        failure.kind not in ("exception", "exit")
        or not failure.message
        or re.search("(?i)assert", failure.message)
    ):
        return False
    if failure.message.endswith("Operation not permitted"):
        return True
    if not any(event.what is EventType.READY for event in trial.events):
        return True
    later = "\n".join(step.get("reconfigure", "") for step in drawn.content["steps"])
    names = set(re.findall(r"(?m)^(\w+) ?=", "\n".join([*drawn.content["pool"]["config"].values(), later])))
    # Of a record such as a partition, it may name the record or one of its fields.
    names |= {*re.findall(r"(?m)^\w+Name=(\w+)", later), *re.findall(r" (\w+)=", later)}
    errors = " ".join([failure.message, *(line for line in failure.before[-3:] if "error" in line)])
    return any(re.search(rf"(?i)\b{name}\b", errors) for name in names)
