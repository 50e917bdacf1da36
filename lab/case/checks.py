"""Checks: named conditions that hold on a correct release. An invariant is one that is true of any workload."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Self

from pydantic import BeforeValidator, ByteSize, Field, Tag, model_validator

from lab.case.conditions import InShell, LogName, Selective, brief, by_key
from lab.case.model import Command, Model, Name, OneOrMore, Timeout
from lab.text import patterns
from lab.text.wording import nearest

CheckName = Annotated[str, Field(min_length=1, max_length=200)]


class _OnText(Model):
    """What a text must have, and what it must not."""

    name: CheckName
    matches: Selective | None = None
    absent: Selective | None = None


class CommandCheck(InShell, _OnText):
    """A check on a command's exit status or output."""

    run: Command
    status: int | None = Field(default=None, ge=0, le=255)
    once: bool = False

    @property
    def is_asked_once(self) -> bool:
        """Return whether the first answer counts. Asking again could hide what must not appear."""
        return self.once or self.absent is not None

    @property
    def expectation(self) -> str:
        """Return what is expected, in words."""
        wanted = []
        if self.status is not None or not (self.matches or self.absent):
            wanted.append(f"exit with status {self.status or 0}")
        if self.matches:
            wanted.append(f"print /{self.matches.pattern}/")
        if self.absent:
            wanted.append(f"print no /{self.absent.pattern}/")
        return f"`{brief(self.run)}` to {' and '.join(wanted)}"


class LogCheck(_OnText):
    """A check that a log has some lines, or that it has none."""

    log: LogName
    node: Name = "all"
    count: int = Field(default=1, ge=1)
    timeout: Timeout = 60

    @model_validator(mode="after")
    def _has_one_pattern(self) -> Self:
        if (self.matches is None) == (self.absent is None):
            raise ValueError("a check on a log needs either `matches` or `absent`")
        if self.absent and self.count > 1:
            raise ValueError("`count` goes with `matches`; with `absent` one line is too many")
        return self

    @property
    def pattern(self) -> patterns.Pattern:
        """Return the expression to search for."""
        pattern = self.matches or self.absent
        assert pattern
        return pattern

    @property
    def expectation(self) -> str:
        """Return what is expected, in words."""
        times = f" {self.count} times" if self.count > 1 else ""
        return f"{self.log} to have {'no ' if self.absent else ''}/{self.pattern.pattern}/{times}"


class GrowthCheck(Model):
    """A check that bounds a daemon's growth over the case's last `repeat`, whose first pass is a warm-up."""

    name: CheckName
    growth: Name
    node: Name = "all"
    memory: ByteSize | None = None
    descriptors: int | None = Field(default=None, ge=0)
    timeout: Timeout = 5

    @model_validator(mode="after")
    def _has_a_bound(self) -> Self:
        if self.memory is None and self.descriptors is None:
            raise ValueError("a check on growth needs a bound: `memory`, `descriptors` or both")
        return self

    @property
    def expectation(self) -> str:
        """Return what is expected, in words."""
        bounds = [] if self.memory is None else [self.memory.human_readable(separator=" ")]
        bounds += [] if self.descriptors is None else [f"{self.descriptors} descriptors"]
        return f"the {self.growth} to grow by at most {' and '.join(bounds)}"


AnyCheck = CommandCheck | LogCheck | GrowthCheck
Check = Annotated[
    Annotated[CommandCheck, Tag("<run>")]
    | Annotated[LogCheck, Tag("<log>")]
    | Annotated[GrowthCheck, Tag("<growth>")],
    by_key(["run", "log", "growth"], "a check has a `name`, and one of the keys run, log and growth"),
]


class Invariant(StrEnum):
    """An invariant's name, as a case gives it. docs/checks.md says what each means."""

    NO_LOST_JOB = "no-lost-job"
    NO_DUPLICATE_JOB = "no-duplicate-job"
    JOB_FINISHES_ONCE = "job-finishes-once"
    HELD_JOB_STAYS_HELD = "held-job-stays-held"
    REMOVED_JOB_STOPS = "removed-job-stops"
    NO_STRANDED_JOB = "no-stranded-job"
    NO_LEFTOVER_PROCESS = "no-leftover-process"
    NO_OVERALLOCATION = "no-overallocation"


def _spelled_out(given: Iterable[object]) -> list[str]:
    names = [str(name).strip().lower() for name in given]
    for name in names:
        if name not in ("all", *Invariant):
            hint = nearest(name, list(Invariant)) or "."
            raise ValueError(
                f"unknown invariant '{name[:100]}'{hint} Give all, or some of {', '.join(Invariant)}"
            )
    return list(Invariant) if "all" in names else list(dict.fromkeys(names))


Invariants = Annotated[tuple[Invariant, ...], BeforeValidator(_spelled_out), OneOrMore]
