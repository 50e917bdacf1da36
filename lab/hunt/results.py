"""Hunts and shrinks as they are stored and printed."""

from pathlib import Path

from pydantic import BaseModel

from lab.errors import Exit
from lab.judge.results import FailureResult
from lab.text import wording
from lab.text.json_format import Format


class OperationCounts(BaseModel):
    """How many operations of one kind were tried, were accepted, and took effect."""

    tried: int = 0
    accepted: int = 0
    ran: int = 0


class RefusalResult(BaseModel):
    """A daemon that gave up with a clear message, which is no crash."""

    failure: FailureResult
    run_dir: Path


class Comparison(BaseModel):
    """What a finding's case gave on the release of --against."""

    version: str
    regression: bool | None
    """True if that release ran the case through and did not fail, False if it failed alike, and otherwise None."""
    run_dir: Path


class FindingResult(BaseModel):
    """One distinct failure that a hunt found."""

    failure: FailureResult
    case_file: Path | None
    """None if the failure did not come again in a fresh pool."""
    new: bool
    rounds: int
    hits: int
    trials: int | None
    size: int | None = None
    """The steps and settings of the case file."""
    run_dir: Path
    against: Comparison | None = None


class HuntResult(BaseModel):
    """What `hunt` prints."""

    findings: list[FindingResult]
    refusals: list[RefusalResult]
    operations: dict[str, OperationCounts]
    scheduler: str | None = None
    version: str
    seed: int
    components: list[str] = []
    rounds: int
    cut_short: dict[str, int]
    """Why rounds ended before their last step, other than by a crash loop."""
    doubt: str | None
    status: Exit
    run_dir: Path

    @property
    def headline(self) -> str:
        """Return the hunt's figures in one line."""
        new = sum(1 for finding in self.findings if finding.new)
        tried = sum(counts.tried for counts in self.operations.values())
        accepted = sum(counts.accepted for counts in self.operations.values())
        return (
            f"{wording.counted(len(self.findings), 'distinct failure')}, {new} of them new, in "
            f"{wording.counted(self.rounds, 'round')}; {accepted} of {tried} operations accepted"
        )


class ShrinkResult(BaseModel):
    """What `shrink` prints."""

    case_file: Path
    failure: FailureResult
    finished: bool
    """False if the time ran out."""
    before: int
    after: int
    hits: int
    trials: int
    run_dir: Path


HUNT = Format("hunt", HuntResult)
