"""One case on one release, as a matrix stores it: what `repro --json` prints, and a little more."""

import hashlib
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel

from lab.case.schema import Case
from lab.errors import Exit
from lab.report import as_json
from lab.trial.outcome import Outcome
from lab.trial.verdict import Verdict


class _Stored(BaseModel, extra="allow"):
    """Keys that nothing here reads are passed on."""


class Place(BaseModel, frozen=True):
    case: str
    scheduler: str
    spec: str

    @property
    def id(self) -> str:
        return hashlib.sha256(f"{self.case}\0{self.scheduler}\0{self.spec}".encode()).hexdigest()[:12]

    def __str__(self) -> str:
        return f"{self.case} on {self.spec}"


class StoredDeath(_Stored):
    file: str
    line: int


class StoredFailure(_Stored):
    headline: str
    count: int
    stack: list[str]
    known: list[str]
    deaths: list[StoredDeath]


class StoredTrial(_Stored):
    verdict: str
    seconds: float
    reason: str
    run_dir: Path
    failures: list[StoredFailure]


class Cell(_Stored):
    case: str
    scheduler: str
    spec: str
    version: str | None = None
    """None if the release could not be had."""
    verdict: str = Verdict.INCONCLUSIVE.value
    expected: str | None = None
    reason: str
    status: Exit = Exit.INCONCLUSIVE
    hits: int = 0
    failures: list[StoredFailure] = []
    trials: list[StoredTrial] = []
    retried: list[StoredTrial] = []
    run_dir: Path | None = None
    release: dict[str, Any] | None = None
    title: str = ""
    control: bool = False
    by_chance: bool = False
    case_sha256: str = ""

    @classmethod
    def of(cls, place: Place, outcome: Outcome) -> Self:
        case = outcome.case.definition
        about = {"title": case.title, "control": case.control, "by_chance": case.trials > 1}
        return cls.model_validate(
            as_json.outcome(outcome) | place.model_dump() | about | {"case_sha256": digest(outcome.case)}
        )

    @classmethod
    def untested(cls, place: Place, reason: str) -> Self:
        return cls(**place.model_dump(), reason=reason)

    @property
    def place(self) -> Place:
        return Place(case=self.case, scheduler=self.scheduler, spec=self.spec)

    @property
    def seconds(self) -> float:
        return round(sum(trial.seconds for trial in self.trials + self.retried), 1)

    def found_in(self, parent: Path) -> Self:
        """With the paths of its evidence, whose folder may have been moved since."""
        if self.run_dir:
            self.run_dir = parent.absolute() / self.run_dir.name
            for trial in self.trials + self.retried:
                trial.run_dir = self.run_dir / trial.run_dir.name
        return self


def digest(case: Case) -> str:
    return hashlib.sha256(case.definition.model_dump_json().encode()).hexdigest()


def status_of(cells: list[Cell]) -> Exit:
    statuses = {cell.status for cell in cells}
    return next((each for each in (Exit.UNEXPECTED, Exit.INCONCLUSIVE) if each in statuses), Exit.EXPECTED)
