"""Defines what makes a failure a particular bug, on any build."""

import re
from contextlib import suppress
from enum import IntEnum

from pydantic import BaseModel, ConfigDict, Field, model_validator

from lab.failure.failure import Failure, Kind, same_bug
from lab.failure.frames import begins_like, in_order, recursion, significant
from lab.text import patterns


class Match(IntEnum):
    """Grades how well a failure fits a signature."""

    NO = 0
    POSSIBLE = 1
    """Nothing contradicts the signature, but the text does not show all of it."""
    KNOWN = 2


class Signature(BaseModel):
    """Describes the failure that a case looks for. A key that is left out matches anything."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    daemon: str | None = None
    kind: Kind | None = None
    signal: int | None = Field(default=None, ge=1, le=64)
    message: patterns.Pattern | None = None
    frames: tuple[str, ...] = ()
    after: patterns.Pattern | None = None
    """Must be among the lines that the daemon logged just before."""
    check: str | None = None
    """The name of a check or an invariant."""
    program: str | None = None
    """The tool that crashes. A binding's is `python`."""

    @model_validator(mode="after")
    def _says_something(self) -> "Signature":
        if not any(self.__dict__.values()):
            raise ValueError("an empty failure would match anything; give at least one key")
        return self

    @property
    def implied_kind(self) -> Kind | None:
        """Return the kind that the signature gives, or that follows from a key which only one kind has."""
        if self.kind or not (self.check or self.program):
            return self.kind
        return "check" if self.check else "tool"

    @property
    def is_specific(self) -> bool:
        """Return whether it says more than which program ends in which way."""
        return bool(self.frames or self.message or self.after or self.check)

    def match(self, failure: Failure) -> Match:
        """Return how well a failure fits this signature."""
        kind = self.implied_kind
        if kind is None and failure.kind in ("check", "tool", "memory"):
            return Match.NO  # a signature with no kind means a daemon's death or hang
        # A hung daemon is killed with a signal too, but a case that names a signal means a crash.
        if kind is None and self.signal and (failure.kind != "exception" or not failure.signal):
            kind = "signal"
        pairs = [
            (kind, failure.kind),
            (self.daemon, failure.daemon),
            (self.signal, failure.signal),
            (self.check, failure.check),
            (self.program, failure.program),
        ]
        if any(wanted and actual and wanted != actual for wanted, actual in pairs):
            return Match.NO
        if self.message and not _search(self.message, failure.message or ""):
            return Match.NO
        whole_stack = in_order(self.frames, failure.frames)
        if not whole_stack and not begins_like(self.frames, failure.frames):
            return Match.NO
        preceded = not self.after or patterns.search_any(self.after, failure.before)
        if whole_stack and preceded and all(actual for wanted, actual in pairs if wanted):
            return Match.KNOWN
        return Match.POSSIBLE if self.frames or self.message or (self.after and preceded) else Match.NO


def _search(pattern: re.Pattern[str], message: str) -> bool:
    """Return whether a message matches, if need be without the spaces that wrapping adds and removes."""
    if patterns.search(pattern, message):
        return True
    with suppress(re.error):
        return patterns.search(
            re.compile(pattern.pattern.replace("#", "[#]"), re.X), message.replace(" ", "")
        )
    return False


def signature_of(failure: Failure) -> dict[str, object]:
    """Return the `failure` key of a case that looks for this failure."""
    keys: dict[str, object] = {"daemon": failure.daemon, "kind": failure.kind, "program": failure.program}
    if failure.kind == "check":
        keys["check"] = failure.check
    elif failure.kind == "tool" and (cycle := recursion(failure.frames)):
        keys |= {"signal": failure.signal, "frames": cycle[:1]}
    elif failure.kind in ("signal", "tool", "memory"):
        keys |= {"signal": failure.signal, "frames": significant(failure.frames)[:3]}
    elif failure.kind != "hang" and failure.message:
        # Job ids, pids and addresses differ each time.
        parts = re.split(r"0x[0-9a-f]+|\d+", failure.message[:100])
        keys["message"] = r"\w+".join(re.sub(r"([\\^$.|?*+()\[\]{}])", r"\\\1", part) for part in parts)
    return {key: value for key, value in keys.items() if value}


def same_signature(one: Failure, other: Failure) -> bool:
    """Return whether two failures are one bug, or at least no case could tell them apart.

    A smashed stack, for one, lands somewhere else each time.
    """
    if one.check != other.check:
        return False
    return same_bug(one, other) or signature_of(one) == signature_of(other)
