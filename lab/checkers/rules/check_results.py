"""What a recorded answer means for a check: it holds, it has failed, or the check could not be asked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import ByteSize

from lab.case.checks import CommandCheck, GrowthCheck, LogCheck
from lab.checkers.rules import watched_programs
from lab.checkers.rules.watched_programs import End
from lab.failure.failure import Unknown
from lab.node.paths import OUTPUT_LIMIT
from lab.runfolder.samples import Sample
from lab.runfolder.timeline import Event
from lab.text import patterns, wording

# These are how bash ends, and what it says, when it could not run a command. Its own troubles, such as with a
# redirection, are no program's, and in a pipe show in no status.
_NOT_RUN = (126, 127)
_COMPLAINTS = (
    r"^\S+: (-c: )?(line )?\d+: .*(not found|No such file|Permission denied|[Ss]yntax error|unexpected EOF)",
    r"^(bash|timeout|xargs|env): .*(not found|No such file or directory)",
    r"^(ModuleNotFound|Import|Syntax)Error: ",
    # An older release may lack an option, which must pass neither for the bug nor for its fix.
    r"(?i:(unrecognized|unknown|invalid) (option|argument)(:| --| ['`\"]?-))",
)
# A tool may log an error and still exit with status 0, as squeue does for a user whom it does not know.
_LOGGED_ERROR = re.compile(r"(?i)(?:\S+: )?(error|fatal)\b")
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
    output, ends = watched_programs.split(event.output or "")
    status, ends = event.status, ends or []
    if event.timed_out or status is None:
        return Unknown(f"on {event.node} its command did not end in time")
    errors = [line for end in ends for line in end.errors]
    if obstacle := _obstacle(check, status, "\n".join([output, *errors]), unreachable):
        return Unknown(f"on {event.node}: {obstacle}")
    if check.absent and _has(check.absent, output):
        lines = [line for line in output.splitlines() if _has(check.absent, line)]
        return No(("\n".join(lines) or output)[:_SHOWN], event.node or "")
    is_matched = check.matches is None or _has(check.matches, output)
    if (check.absent or not is_matched) and len((event.output or "").encode()) >= _WHOLE_OUTPUT:
        return Unknown(
            f"on {event.node} its command printed more than the {OUTPUT_LIMIT >> 10} KiB that are kept"
        )
    is_by_status = check.status is not None or not (check.matches or check.absent)
    if not is_matched or (is_by_status and status != (check.status or 0)):
        seen = output.strip()[-_SHOWN:] or "no output"
        return No(f"exit status {status} with {seen}" if is_by_status or status else seen, event.node or "")
    if event.count or (event.signal and status != check.status):
        return Unknown(f"on {event.node} its command, or a tool in it, was killed by a signal")
    if refusal := _refusal(check, status, output, ends):
        return Unknown(f"on {event.node} {refusal}")
    return None


def _refusal(check: CommandCheck, status: int, output: str, ends: Sequence[End]) -> str | None:
    """Return what shows that a check which would hold has had no answer."""
    if check.status is None and status != 0 and not (status == 1 and any(end.said_no for end in ends)):
        return f"its command exited with status {status}; if that is right, give `status`"
    for end in ends:
        if end.status == check.status != 0 and not end.was_read:
            continue  # this is the refusal that the check asks for
        if end.has_failed:
            said = f": {wording.one_line(end.errors[-1])}" if end.errors else ""
            return f"{end.program} gave no answer, and exited with status {end.status}{said}"
        if complaint := _complaint(check, output, end):
            return f"{end.program} complained: {wording.one_line(complaint)}"
    return None


def _complaint(check: CommandCheck, output: str, end: End) -> str | None:
    """Return what a tool that did not fail wrote to standard error, unless the check has an answer beside that."""
    wanted = check.matches
    for error in filter(None, map(_LOGGED_ERROR.match, end.errors)):
        if not (wanted and _is_about(wanted, error.string, *error.span(1))):
            return error.string
    if not end.errors or end.runs_the_users_code:
        return None
    if wanted and any(_is_about(wanted, line, 0, len(line)) for line in end.errors):
        return None
    rest = "\n".join(line for line in output.splitlines() if not line.strip().startswith(tuple(end.errors)))
    has_an_answer = _has(wanted, rest) if wanted else bool(rest.strip()) or not check.absent
    return None if has_an_answer and not end.was_read else end.errors[0]


def _is_about(pattern: re.Pattern[str], line: str, start: int, end: int) -> bool:
    """Return whether a pattern asks for these very words of a line, and would not do with any others."""
    others = re.sub("[A-Z]", "Q", re.sub("[a-z]", "q", line[start:end]))
    return _has(pattern, line) and not _has(pattern, line[:start] + others + line[end:])


def _has(pattern: re.Pattern[str], output: str) -> bool:
    """Return whether the output matches. In the expression, ^ and $ mean the ends of any line."""
    return patterns.search(re.compile(pattern.pattern, re.MULTILINE), output.removesuffix("\n"))


def _obstacle(check: CommandCheck, status: int, output: str, unreachable: str) -> str | None:
    """Return what shows that the command could not put its question, unless that is what the check is about."""
    complaint = re.compile("|".join([*_COMPLAINTS, unreachable, *([_MISSING_FILE] if check.absent else [])]))
    complaints = [found for line in output.splitlines() if (found := complaint.search(line))]
    is_wanted = any(
        (check.absent and _has(check.absent, found.string))
        or (check.matches and _is_about(check.matches, found.string, *found.span()))
        for found in complaints
    )
    if complaints and not is_wanted:
        return wording.one_line(complaints[0].string)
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
