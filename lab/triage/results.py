"""Defines what `triage` prints. Keys may be added, but never renamed or removed."""

from typing import Self

from pydantic import BaseModel

from lab.errors import Exit
from lab.triage.findings import Findings
from lab.trial.results import FailureResult


class HarmlessLine(BaseModel):
    """Quotes a line that may alarm its reader, and says why it shows no failure."""

    line: str
    why: str


class TriageResult(BaseModel):
    """Lists the failures in some logs, and what could not be read."""

    failures: list[FailureResult]
    harmless: list[HarmlessLine]
    problems: list[str]
    skipped: list[str]

    @classmethod
    def of(cls, findings: Findings) -> Self:
        """Describe what the detector found."""
        return cls(
            failures=[FailureResult.of(group) for group in findings.failures],
            harmless=[HarmlessLine(line=line, why=why) for why, line in findings.harmless.items()],
            problems=findings.problems,
            skipped=findings.skipped,
        )

    @property
    def status(self) -> Exit:
        """Return the command's exit status."""
        if self.failures:
            return Exit.UNEXPECTED
        return Exit.USAGE if self.problems else Exit.EXPECTED
