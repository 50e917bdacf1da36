"""What a nightly run reports, and the status that follows from it."""

import re
from collections.abc import Iterable
from enum import StrEnum

from pydantic import BaseModel, Field

from lab.case.verdict import gravest
from lab.errors import Exit


class ChangeKind(StrEnum):
    """What a nightly run can report, in the order in which a summary gives them."""

    REGRESSION = "regression"
    NEW_FAILURE = "new failure"
    BREAKS_THE_SITE = "break at the site"
    DIFFERENCE = "difference"
    UNTESTED = "not tested"
    FIXED = "newly fixed"
    NEW_VERSION = "new version"


_STATUSES = {
    ChangeKind.REGRESSION: Exit.UNEXPECTED,
    ChangeKind.NEW_FAILURE: Exit.UNEXPECTED,
    ChangeKind.BREAKS_THE_SITE: Exit.UNEXPECTED,
    ChangeKind.DIFFERENCE: Exit.UNEXPECTED,
    ChangeKind.UNTESTED: Exit.INCONCLUSIVE,
}


class Change(BaseModel, frozen=True):
    """One piece of news about a cell, or with no case about a whole release."""

    kind: ChangeKind
    """What kind of news it is."""
    case: str | None
    scheduler: str
    spec: str
    detail: str
    """What happened, in words."""
    id: str | None = None
    """What an `--accepted` file calls it. None if it cannot be accepted."""
    accepted: str | None = None
    """The reason that the file gives."""

    @property
    def status(self) -> Exit:
        """Return the status of a run in which this is the only change."""
        return Exit.EXPECTED if self.accepted else _STATUSES.get(self.kind, Exit.EXPECTED)


class Finding(BaseModel, frozen=True):
    """A regression, a new failure or a difference of one cell, with the build on which it was last seen."""

    id: str
    """What an `--accepted` file calls it."""
    kind: ChangeKind
    """What kind of finding it is."""
    detail: str = "the evidence is in the folder of the run that found it"
    """What happened, in words."""
    version: str
    image_id: str | None = None
    """The image on which it was last seen."""
    case_sha256: str = ""
    """The checksum that the case had then."""
    undone_by: tuple[str, ...] = Field(default=(), exclude_if=lambda moves: not moves)
    """The digests of the changes by which a later build would take a difference back."""


def may_be_a_crash(id: str | None, detail: str) -> bool:
    """Return whether a difference is a crash, or a tool's failure that reads like one. Its trigger is kept private."""
    return bool(
        re.search(r"(?i)^crash|assert|abort|segm|core dump|signal|status (4|1[3-9]\d)\b", f"{id} {detail}")
    )


def in_order(changes: Iterable[Change]) -> list[Change]:
    """Return the distinct changes, the gravest first and the accepted ones last."""
    kinds = list(ChangeKind)
    return sorted(
        dict.fromkeys(changes), key=lambda change: (bool(change.accepted), kinds.index(change.kind))
    )


def status_of(changes: Iterable[Change]) -> Exit:
    """Return the exit status of a nightly run with these changes."""
    return gravest(change.status for change in changes)
