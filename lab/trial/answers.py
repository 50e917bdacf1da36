"""What a recorded answer means for a check: it holds, it has failed, or the check could not be asked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import ByteSize

from lab import patterns, wording
from lab.case.checks import CommandCheck, GrowthCheck, LogCheck
from lab.detect.failure import Unknown
from lab.runtime.node import OUTPUT_LIMIT
from lab.trial.samples import Sample
from lab.trial.timeline import Event

# These are how bash ends, and what it says, when it could not run a command. A pipe hides the status.
_NOT_RUN = (126, 127)
_COMPLAINTS = (
    r"^\S+: (-c: )?(line )?\d+: .*(not found|No such file|Permission denied|[Ss]yntax error|unexpected EOF)",
    r"^(bash|timeout|xargs|env): .*(not found|No such file or directory)",
    r"^(ModuleNotFound|Import|Syntax)Error: ",
    # An older release may lack an option, which must pass neither for the bug nor for its fix.
    r"(?i:(unrecognized|unknown|invalid) (option|argument)(:| --| ['`\"]?-))",
)
# A missing file may be just what a check is about, but it shows the absence of nothing.
_MISSING_FILE = r"No such file or directory"
# Of a longer output the start may be gone, since the end of the shell's answer takes some of the limit.
_WHOLE_OUTPUT = OUTPUT_LIMIT - 64
_SHOWN = 2000


@dataclass(frozen=True)
class No:
    """The check was asked, and does not hold."""

    seen: str
    node: str = ""


Answer = No | Unknown | None
"""None is yes."""


def of_command(check: CommandCheck, event: Event, unreachable: str) -> Answer:
    """Judge one run of a check's command. `unreachable` matches what a tool prints if it could not ask."""
    output, status = event.output or "", event.status
    if event.timed_out or status is None:
        return Unknown(f"on {event.node} its command did not end in time")
    if obstacle := _obstacle(check, status, output, unreachable):
        return Unknown(f"on {event.node}: {obstacle}")
    if check.absent and _has(check.absent, output):
        lines = [line for line in output.splitlines() if _has(check.absent, line)]
        return No(("\n".join(lines) or output)[:_SHOWN], event.node or "")
    is_matched = check.matches is None or _has(check.matches, output)
    if (check.absent or not is_matched) and len(output.encode()) >= _WHOLE_OUTPUT:
        return Unknown(
            f"on {event.node} its command printed more than the {OUTPUT_LIMIT >> 10} KiB that are kept"
        )
    if check.absent and not check.matches and check.status is None and status != 0:
        return Unknown(
            f"on {event.node} its command exited with status {status}; if that is right, give `status`"
        )
    is_by_status = check.status is not None or not (check.matches or check.absent)
    if is_matched and (not is_by_status or status == (check.status or 0)):
        if event.count or (event.signal and status != check.status):
            return Unknown(f"on {event.node} its command, or a tool in it, was killed by a signal")
        return None
    seen = output.strip()[-_SHOWN:] or "no output"
    return No(f"exit status {status} with {seen}" if is_by_status or status else seen, event.node or "")


def _has(pattern: re.Pattern[str], output: str) -> bool:
    """Return whether the output matches. In the expression, ^ and $ mean the ends of any line."""
    return patterns.search(re.compile(pattern.pattern, re.MULTILINE), output.removesuffix("\n"))


def _obstacle(check: CommandCheck, status: int, output: str, unreachable: str) -> str | None:
    """Return what shows that the command could not put its question, unless that is what the check is about."""
    own = [pattern for pattern in (check.matches, check.absent) if pattern]
    complaint = re.compile("|".join([*_COMPLAINTS, unreachable, *([_MISSING_FILE] if check.absent else [])]))
    lines = [line for line in output.splitlines() if complaint.search(line)]
    if lines and not any(_has(pattern, line) for pattern in own for line in lines):
        return wording.one_line(lines[0])
    if status in _NOT_RUN and status != check.status:
        return f"its command could not be run: {wording.one_line(output) or f'exit status {status}'}"
    return None


def of_log(check: LogCheck, event: Event) -> Answer:
    """Judge the search of a log."""
    if event.count is None:
        return Unknown(f"no node has the log {check.log}")
    if check.absent and event.count:
        return No((event.output or "")[:_SHOWN])
    if not check.absent and event.count >= check.count:
        return None
    if event.timed_out:
        return Unknown(f"{check.log} could not be read to its end")
    return None if check.absent else No(wording.counted(event.count, "matching line"))


def of_growth(check: GrowthCheck, samples: Sequence[Sample], nodes: Sequence[str]) -> Iterator[No | Unknown]:
    """Judge each process of the daemon by the least that it used from the last pass on.

    What it gives back by itself within the check's time was no leak.
    """
    repeated = max((sample.seconds for sample in samples if sample.after == "last pass"), default=0)
    warm = max((sample.seconds for sample in samples if sample.after == "first pass"), default=None)
    own = [sample for sample in samples if sample.daemon == check.growth and sample.node in nodes]
    starts = [sample for sample in own if sample.seconds == warm and sample.after == "first pass"]
    if warm is None or repeated < warm:
        yield Unknown("no `repeat` has run to its end")
    elif not starts:
        yield Unknown(f"no {check.growth} was running all the time when the first pass ended")
    for start in starts if warm is not None and repeated >= warm else ():
        ends = [
            end for end in own if (end.node, end.pid) == (start.node, start.pid) and end.seconds >= repeated
        ]
        if not ends:
            yield Unknown(f"the {check.growth} on {start.node} did not last until the last pass")
            continue
        memory = min(end.memory for end in ends) - start.memory
        descriptors = min(end.descriptors for end in ends) - start.descriptors
        too_much = []
        if check.memory is not None and memory > check.memory:
            too_much.append(ByteSize(memory).human_readable(separator=" "))
        if check.descriptors is not None and descriptors > check.descriptors:
            too_much.append(wording.counted(descriptors, "descriptor"))
        if too_much:
            yield No(f"a growth of {' and '.join(too_much)} on {start.node}", start.node)
