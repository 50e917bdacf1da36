"""Says what led to a failure and what to do, from the daemon's own lines and its scheduler's remedies.yaml."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from importlib import resources

import yaml
from pydantic import BaseModel

from lab import schedulers
from lab.failure.failure import Failure, FailureGroup
from lab.logparse import alarms, formats, lines
from lab.logparse.lines import Line
from lab.logparse.reader import SHORT_CONTEXT
from lab.logparse.stamps import in_year_near

# An error led to a failure only if it is at most this much older.
_RECENT = timedelta(seconds=90)
_AT_ONCE = timedelta(seconds=2)
_SHOWN_ERRORS = 5
_COMPLAINT = re.compile(
    r"(?i)\b(?:error|failed|cannot|can't|could not|couldn't|unable|denied|refused|invalid)\b"
)
_INSTRUCTION = re.compile(
    r"(?:^|(?<=[.,;:!] ))(?:Remove|Delete|Set|Run|Use|Add|Check|Fix|Verify|Consider|[Pp]lease|[Tt]ry"
    r"|(?:[Rr]e)?start with|Make sure|If \w+ is up|You (?:must|need|should|can|may)) .*"
)


@dataclass(frozen=True)
class Remedy:
    """Holds one row of a remedies.yaml."""

    matches: str
    example: str
    """A message that the row must match, in upstream's wording."""
    cause: str
    remedy: str
    source: str
    """The file of upstream's against which the row was checked."""
    has_many_causes: bool = False
    """Whether the errors above such a message usually tell more than it does."""


class Diagnosis(BaseModel):
    """Holds what is known of why a daemon gave up."""

    errors: list[str]
    cause: str | None = None
    remedy: str | None = None


@cache
def remedies(scheduler: str) -> list[Remedy]:
    """Return a scheduler's table. The first row that matches wins."""
    table = resources.files(f"lab.schedulers.{scheduler}") / "remedies.yaml"
    return [Remedy(**row) for row in yaml.load(table.read_bytes(), yaml.CSafeLoader)]


def diagnose(group: FailureGroup) -> Diagnosis:
    """Return the errors that led to a failure. One that the daemon chose, unlike a crash, may have a remedy."""
    failure = group.example
    complaints = _errors_before(failure)
    errors = list(dict.fromkeys(line.text[:300] for line in complaints))[-_SHOWN_ERRORS:]
    if failure.kind not in ("exception", "exit", "hang"):
        return Diagnosis(errors=errors)
    message = [failure.message or "", *failure.continued]
    rows = [row for scheduler in schedulers.with_daemon(failure.daemon) for row in remedies(scheduler.name)]
    row = _first_match(rows, [" ".join(message)])
    if (not row or row.has_many_causes) and "Assertion" not in message[0]:
        # A message that the table lacks may have nothing to do with an error of some seconds before.
        is_unknown = failure.kind == "exception" and not row
        linked = [
            line.text for line in complaints if not is_unknown or not _is_older(line, failure.time, _AT_ONCE)
        ]
        row = _first_match(rows, [" ".join(message), *linked])
    instructions = (found[0] for text in (*message, *errors) if (found := _INSTRUCTION.search(text)))
    own = next((f'The daemon says: "{instruction}"' for instruction in instructions), None)
    if not row:
        return Diagnosis(errors=errors, remedy=own)
    return Diagnosis(errors=errors, cause=row.cause, remedy=f"{row.remedy} {own}" if own else row.remedy)


def _first_match(rows: list[Remedy], texts: list[str]) -> Remedy | None:
    return next((row for row in rows if any(re.search(row.matches, text) for text in texts)), None)


def _errors_before(failure: Failure) -> list[Line]:
    """Return the complaints that the failed process, or a helper of its, logged last."""
    table = schedulers.LOGS
    above = [lines.parse(raw, table) for raw in failure.before[-SHORT_CONTEXT:]]
    errors: list[Line] = []
    for line in above:
        if not _may_be_its_own(line, failure) or _is_older(line, failure.time or above[-1].time, _RECENT):
            continue
        known = formats.find_pattern([line.text], table)
        if known and known.pattern.self_reported:
            errors.clear()  # those above led to an earlier death, or did not keep it from starting
        elif not known and (alarms.gravity(line.text) is not None or _COMPLAINT.search(line.text)):
            errors.append(line)
    return errors


def _is_older(line: Line, than: datetime | None, by: timedelta) -> bool:
    if not line.time or not than:
        return False
    return than - in_year_near(line.time, than) > by


def _may_be_its_own(line: Line, failure: Failure) -> bool:
    table = schedulers.LOGS
    writers = {line.daemon, table.from_unit(line.origin or "")} - {None, failure.daemon}
    return not line.by_other and (not failure.daemon or all(map(table.is_third_party, writers)))
