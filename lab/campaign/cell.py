"""One case on one release, as a matrix stores it: what `repro --json` prints, and a little more."""

import hashlib
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from pydantic import AwareDatetime, BaseModel, Field, model_validator

from lab.campaign.changes import Finding
from lab.case import templates
from lab.case.schema import Case
from lab.case.steps import Submit
from lab.case.verdict import gravest
from lab.compare.results import ComparisonResult
from lab.errors import Exit
from lab.judge.results import Outcome, SeriesResult
from lab.schedulers.release import Release

HUNT = "a hunt"
"""The hunt of a nightly run is stored and compared as a cell, with this as its case."""
SUITE, SITE = "the suite", "the site"
"""So is the comparison of a build with the last, whose case begins with one of these."""


class CellKey(BaseModel, frozen=True):
    """Which case on which release spec."""

    case: str
    scheduler: str
    spec: str

    @property
    def id(self) -> str:
        """Return a short name that is fit for a file or a link."""
        return hashlib.sha256(f"{self.case}\0{self.scheduler}\0{self.spec}".encode()).hexdigest()[:12]

    @property
    def is_a_comparison(self) -> bool:
        """Return whether it holds two builds against each other, and runs no case."""
        return self.case.startswith((SUITE, SITE))

    def __str__(self) -> str:
        return f"{self.case} on {self.spec}"


class Compared(BaseModel):
    """How a build stands beside the last one of its spec."""

    headline: str
    """The result in one line."""
    since: Release | None = None
    """The build that it was compared with, if any."""
    next_with: Release
    """The build that the next run compares with. It stays the old one until there is an answer."""
    for_information: bool = False
    """Whether two specs were compared on a first run, which fails nothing."""
    findings: list[Finding] = []
    """What the new build has lost, changed or broken."""
    undone: list[str] = []
    """The ids of the earlier findings that it shows to be fixed."""
    doubt: str | None = None
    """Why the comparison gave no answer, if it gave none."""
    tried: str | None = None
    """The build and the site of the last rehearsal that gave an answer."""
    result: ComparisonResult | None = None
    """The whole comparison."""
    run_dir: Path | None = None


class Cell(Outcome, extra="allow"):
    """The result of one case on one release. Keys that a later batchlab has added are passed on."""

    scheduler: str
    spec: str
    release: Release | None = None
    """The build that was tested, if it was available."""
    title: str = ""
    control: bool = False
    """Whether the case tests the lab itself."""
    by_chance: bool = False
    """Whether the case hits only in some of its trials."""
    shipped: bool = True
    """False for a site's own case."""
    case_sha256: str = ""
    """The checksum of the case."""
    date: AwareDatetime | None = None
    """When the cell was run."""
    findings: list[Finding] = Field(default=[], exclude_if=lambda findings: not findings)
    """What a nightly run held against it beside its baseline. Only the cell's own file has these."""
    compared: Compared | None = Field(default=None, exclude_if=lambda compared: not compared)
    """For a comparison's cell, how the build stands beside the last one."""

    @model_validator(mode="after")
    def _is_no_better_than_its_failures(self) -> Self:
        statuses = [self.status, Exit.UNEXPECTED if self.findings else Exit.EXPECTED]
        if self.expected and self.version:
            statuses.append(self.status_against(self.expected))
        self.status = gravest(statuses)
        return self

    @classmethod
    def of(cls, key: CellKey, case: Case, result: SeriesResult) -> Self:
        """Return the cell for a series of trials."""
        return cls(
            **dict(result) | dict(key),
            title=case.definition.title,
            control=case.definition.control,
            by_chance=case.definition.trials > 1,
            shipped=case.is_shipped,
            case_sha256=digest(case),
            date=datetime.now(UTC),
        )

    @classmethod
    def untested(cls, key: CellKey, reason: str) -> Self:
        """Return a cell that had no trial."""
        return cls(**dict(key), reason=reason)

    @property
    def key(self) -> CellKey:
        """Return which case on which release this is."""
        return CellKey(case=self.case, scheduler=self.scheduler, spec=self.spec)

    @property
    def is_a_comparison(self) -> bool:
        """Return whether it holds two builds against each other, and runs no case."""
        return self.key.is_a_comparison

    @property
    def image_id(self) -> str | None:
        """Return the id of the image on which it ran."""
        return self.release.image_id if self.release else None

    @property
    def seconds(self) -> float:
        """Return how long its trials took together."""
        return round(sum(trial.seconds for trial in self.trials + self.retried), 1)

    def relocate(self, parent: Path) -> None:
        """Point its paths into the folder where its evidence is now, which may have been moved since."""
        if self.run_dir:
            self.run_dir = parent.absolute() / self.run_dir.name
            for trial in self.trials + self.retried:
                trial.run_dir = self.run_dir / trial.run_dir.name


def digest(case: Case) -> str:
    """Return a hash that changes whenever the case does, or a job file that it submits."""
    hashed = hashlib.sha256(case.definition.model_dump_json().encode())
    for _, part in case.definition.parts():
        if isinstance(part, Submit):
            hashed.update(repr(templates.job_file(case, part)).encode())
    return hashed.hexdigest()
