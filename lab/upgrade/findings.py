"""What a rehearsal has found, and the decision that follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from lab.bundle.secrets import scrubbed
from lab.errors import Exit
from lab.release.release import Release
from lab.site.site import Site

Decision = Literal["go", "no-go", "inconclusive"]


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool
    detail: str
    stage: str


@dataclass(frozen=True)
class Bug:
    case: str
    title: str
    move: Literal["fixes", "brings in", "leaves"]
    exposed: bool
    preconditions: Sequence[str]
    fix: str | None
    workaround: str | None
    evidence: str
    blocking: bool


@dataclass(frozen=True)
class Difference:
    setting: str
    roles: tuple[str, ...]
    before: str | None
    after: str | None
    site: bool


@dataclass
class Findings:
    old: Release
    new: Release
    site: Site
    checks: list[Check] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """What kept the rehearsal from giving an answer."""
    warnings: list[str] = field(default_factory=list)
    bugs: list[Bug] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    seconds: float = 0
    """From the start of the pool to the last check of the move."""

    def check(self, stage: str, name: str, faults: Sequence[str], otherwise: str) -> bool:
        self.checks.append(Check(name, not faults, scrubbed("; ".join(faults) or otherwise), stage))
        return not faults

    def warn(self, text: str) -> None:
        if (text := scrubbed(text)) not in self.warnings:
            self.warnings.append(text)

    @property
    def _failed(self) -> list[Check]:
        """What fails on the old release is not the move's fault, and is among the doubts."""
        return [check for check in self.checks if not check.passed and check.stage != BASELINE]

    @property
    def decision(self) -> Decision:
        return "no-go" if self._failed else "inconclusive" if self.doubts else "go"

    @property
    def status(self) -> Exit:
        return {"go": Exit.EXPECTED, "no-go": Exit.UNEXPECTED}.get(self.decision, Exit.INCONCLUSIVE)

    @property
    def reasons(self) -> list[str]:
        against = [f"{check.stage}: {check.detail}" for check in self._failed] + list(
            map(scrubbed, self.doubts)
        )
        return against or [f"all {len(self.checks)} checks passed"]


BASELINE = "before the move"
