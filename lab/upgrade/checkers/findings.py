"""Makes the checks and the doubts that a decision is made of. Each has an id by which a user can accept it."""

import re
from collections.abc import Sequence

from lab.compare.accepted import finding_id
from lab.upgrade.results import Check, Doubt

Finding = Check | Doubt


def passed(stage: str, name: str, detail: str = "") -> Check:
    """Return a check that has compared something, and found no fault."""
    return Check(stage=stage, name=name, passed=True, detail=detail)


def failed(stage: str, name: str, detail: str, kind: str, *identity: object) -> Check:
    """Return a check that has found one fault. `identity` is what that fault has in common with no other."""
    return Check(stage=stage, name=name, passed=False, detail=detail, id=_id(kind, identity))


def check(stage: str, name: str, problems: Sequence[str], detail_if_passed: str = "") -> Check:
    """Return a check of the lab's own workload, which has passed if there are no problems."""
    if not problems:
        return passed(stage, name, detail_if_passed)
    detail = "; ".join(problems)
    return failed(stage, name, detail, "check", name, without_numbers(f"{stage} {detail}"))


def doubt(reason: str, *identity: object) -> Doubt:
    """Return a reason why `go` cannot be claimed. Without an identity it cannot be accepted."""
    return Doubt(reason=reason, id=_id("doubt", identity) if identity else None)


def without_numbers(text: str) -> str:
    """Return a message without what differs each time: numbers, temporary names, and the marks of secrets."""
    return re.sub(r"\[removed[\w-]*\]|\btmp\.?\w{6,}|\b0x\w+|\d+", "N", text)


def file_name(where: str) -> str:
    """Return the name of the file in a file:line, which is the same wherever the site's folder is."""
    return re.sub(r":\d+$", "", where.rpartition("/")[2])


def _id(kind: str, identity: Sequence[object]) -> str:
    return finding_id(kind, *(re.sub(r"\[removed-\w+\]", "", str(part)) for part in identity))
