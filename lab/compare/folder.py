"""A comparison's run folder: what was asked, and every run of each scenario. docs/run-folder.md has its format."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel

from lab.compare.pairs import Pair, compare
from lab.failure.failure import Failure
from lab.runfolder.observations import OBSERVED, Observed
from lab.schedulers.release import Release
from lab.text.json_format import Format
from lab.upstream.notes import NOTES, Notes

FILE, NOTES_FILE = "comparison.json", "upstream.json"
SideName = Literal["from", "to"]
SIDES: tuple[SideName, SideName] = ("from", "to")


class Side(BaseModel):
    """A release with a site."""

    release: Release
    site: str | None = None
    """The folder that the site was given as."""
    site_checksum: str | None = None
    features: dict[str, list[str]] = {}
    """What the release lists, by kind."""
    failures: list[Failure] = []
    """What failed in a pool of several scenarios, whichever of them caused it."""


class Planned(BaseModel):
    """One scenario of a comparison."""

    name: str
    argument: str
    """What `--case` takes for it."""
    sha256: str
    title: str = ""
    covers: list[str] = []
    not_on: dict[SideName, str] = {}
    """Why it cannot run on a side."""
    is_required: bool = True
    """False if it says itself that it is not for one of the releases."""


class Plan(BaseModel):
    """What comparison.json holds."""

    sides: dict[SideName, Side]
    scenarios: list[Planned]
    loads: list[str] = []
    """The scenarios that measure what the daemons use."""
    is_whole_suite: bool = False
    out_of_reach: dict[str, str] = {}
    """Why each of these features cannot work in the lab's pools."""
    accepted: dict[str, str] = {}
    options: list[str] = []
    """The options that choose these two sides."""
    changed_settings: dict[str, bool] = {}
    """The settings and files in which the two sites differ, each with whether the pools differ in it too."""
    known_failures: list[Failure] = []
    """Those among the sides' failures that the catalog had as open bugs."""
    left_open: list[str] = []
    """The ids of the changes that are listed without being run again, since no decision rests on them."""
    finished: bool = False
    seconds: float = 0

    @property
    def in_shared_pools(self) -> list[list[Failure]]:
        """Return what failed on each side in a pool of several scenarios."""
        return [self.sides[side].failures for side in SIDES]


PLAN = Format("comparison", Plan)


@dataclass(frozen=True)
class ComparisonFolder:
    """The folder of one comparison."""

    path: Path
    plan: Plan

    @classmethod
    def open(cls, path: Path) -> Self:
        """Open a folder that this or an earlier batchlab wrote."""
        return cls(path, PLAN.read(path / FILE))

    def save(self) -> None:
        """Write the plan as it stands."""
        PLAN.write(self.path / FILE, self.plan)

    @property
    def notes(self) -> Notes | None:
        """Return what upstream says of the releases between the two sides, if that was at hand."""
        return NOTES.read(path) if (path := self.path / NOTES_FILE).exists() else None

    def scenario_file(self, scenario: str) -> Path:
        """Return where the copy of a scenario is."""
        return self.path / "scenarios" / f"{scenario}.yaml"

    def runs(self, side: SideName, scenario: str) -> list[Observed]:
        """Return a scenario's runs on one side, in order."""
        return runs_in(self.path / side / scenario)

    def add(self, side: SideName, scenario: str, observed: Observed) -> None:
        """Store one more run."""
        add_run(self.path / side / scenario, observed)

    def pairs(self, scenario: str) -> list[Pair]:
        """Compare the first runs on the two sides, then the second, and so on."""
        sides = zip(self.runs("from", scenario), self.runs("to", scenario), strict=False)
        return [compare(scenario, before, after) for before, after in sides]


def runs_in(folder: Path) -> list[Observed]:
    """Read the numbered runs in a folder. Raise InputError if one is damaged or missing."""
    count = len(list(folder.glob("[0-9]*.json")))
    return [OBSERVED.read(folder / f"{number}.json") for number in range(1, count + 1)]


def add_run(folder: Path, observed: Observed) -> None:
    """Write a run into a folder, after those that it has."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    OBSERVED.write(folder / f"{len(list(folder.glob('[0-9]*.json'))) + 1}.json", observed)
