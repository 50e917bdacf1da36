"""What a round shows: which operations took effect, and which deaths are only a refusal to start."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from lab.detect.deaths import Death
from lab.hunt.vocabulary import Round, Vocabulary
from lab.trial.timeline import Event, What
from lab.trial.verdict import Trial

Tally = dict[str, Counter[str]]
"""By kind, how many operations were `tried`, `accepted`, and for jobs `ran`."""


def operations(drawn: Round, trial: Trial, vocabulary: Vocabulary) -> Tally:
    logs = trial.folder.nodes.glob(f"*/{vocabulary.started.log}")
    lines = (line for log in logs for line in log.read_text(errors="replace").splitlines())
    started = {found[1] for line in lines if (found := vocabulary.started.matches.search(line))}
    tally: Tally = defaultdict(Counter)
    for kind, events in zip(drawn.kinds, _by_step(trial), strict=False):
        if kind is None:
            continue
        ends = [event for event in events if event.what is What.DONE]
        accepted = all(event.text == "exit status 0" for event in ends) and events[-1].what is not What.END
        job = vocabulary.job_id.search("".join(event.output or "" for event in ends))
        ran = job[1] in started if job else accepted
        tally[kind].update(tried=1, accepted=int(accepted), ran=int(ran))
    return tally


def _by_step(trial: Trial) -> Iterator[tuple[Event, ...]]:
    """A step that the end of the round cut short has the END event as its last."""
    events = trial.events
    starts = [index for index, event in enumerate(events) if event.what in (What.STEP, What.SETTLED)]
    return (events[start:end] for start, end in pairwise([*starts, len(events)]))


def is_refusal(death: Death, drawn: Round, trial: Trial) -> bool:
    """It gave up with a clear message, at its first start, over a setting that it names, or for want of a privilege."""
    if death.kind not in ("exception", "exit") or not death.message or re.search("(?i)assert", death.message):
        return False
    if death.message.endswith("Operation not permitted"):
        return True
    later = "\n".join(step.get("reconfigure", "") for step in drawn.content["steps"])
    names = set(re.findall(r"(?m)^(\w+) ?=", "\n".join([*drawn.content["pool"]["config"].values(), later])))
    # Of a record such as a partition, it may name the record or one of its fields.
    names |= {*re.findall(r"(?m)^\w+Name=(\w+)", later), *re.findall(r" (\w+)=", later)}
    said = " ".join([death.message, *(line for line in death.before[-3:] if "error" in line)])
    never_ready = not any(event.what is What.READY for event in trial.events)
    return never_ready or any(re.search(rf"(?i)\b{name}\b", said) for name in names)
