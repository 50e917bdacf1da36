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
    """How many were tried."""
    accepted: int = 0
    """How many the scheduler accepted."""
    ran: int = 0
    """How many took effect."""


class RefusalResult(BaseModel):
    """A daemon that gave up with a clear message, which is no crash."""

    failure: FailureResult
    """The daemon's exit, with its message."""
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
    """What failed."""
    case_file: Path | None
    """A case that gives it, or null if it did not come again in a fresh pool."""
    new: bool
    """Whether it is no open bug."""
    rounds: int
    """How many rounds showed it."""
    hits: int
    """How many trials of the case file gave it."""
    trials: int | None
    """How many trials of the case file were run."""
    size: int | None = None
    """The steps and settings of the case file."""
    run_dir: Path
    against: Comparison | None = None
    """What the case gave on the release of `--against`."""


class HuntResult(BaseModel):
    """What `hunt` prints."""

    findings: list[FindingResult]
    """One finding for each distinct failure."""
    refusals: list[RefusalResult]
    """The daemons that gave up with a clear message."""
    operations: dict[str, OperationCounts]
    """By kind of operation, how many were tried, were accepted, and ran."""
    scheduler: str | None = None
    version: str
    seed: int
    """The seed that fixes the rounds."""
    components: list[str] = []
    """The components that every round had."""
    rounds: int
    """How many rounds were run."""
    cut_short: dict[str, int]
    """Why rounds ended before their last step, other than by a crash loop."""
    doubt: str | None
    """Why the hunt would only look quiet, if it would."""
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
    """The shrunk case."""
    failure: FailureResult
    """The failure that it still gives."""
    finished: bool
    """False if the time ran out."""
    before: int
    """How many steps, settings and files the case had."""
    after: int
    """How many are left."""
    hits: int
    """How many trials of the shrunk case gave the failure."""
    trials: int
    """How many were run."""
    run_dir: Path


HUNT = Format("hunt", HuntResult)
