"""What a comparison comes to, as it is stored and printed."""

from pathlib import Path

from pydantic import BaseModel, Field

from lab.compare.changes import Kind
from lab.compare.speed import Figure
from lab.errors import Exit
from lab.schedulers.release import Release
from lab.text.json_format import Format
from lab.upstream.notes import Entry


class Example(BaseModel):
    """One place that shows a difference."""

    scenario: str
    """The scenario's name."""
    observation: str
    """The observation's name."""
    before: str | None
    """The value on the old side."""
    after: str | None
    """The value on the new side."""


class Difference(BaseModel):
    """One change, however many scenarios show it."""

    id: str
    """What an `--accepted` file calls it. It stays the same from run to run."""
    kind: Kind
    """What kind of change it is."""
    summary: str
    """The change in one sentence."""
    scenarios: list[str]
    """The scenarios that show it. The keys that follow are of the first, in which it was confirmed."""
    observation: str
    """The name of the observation that shows it."""
    field: str = ""
    """The attribute, column or key that changed, if it is one."""
    before: str | None
    """The value on the old side."""
    after: str | None
    """The value on the new side."""
    command: str
    """What the scenario ran."""
    output_before: str
    """The masked output on the old side, or of a long one the lines that differ."""
    output_after: str
    """The same on the new side."""
    examples: list[Example] = []
    """Places that show it."""
    accepted: str | None = None
    """The user's reason for accepting it."""
    upstream: Entry | None = None
    """What upstream's notes say of it."""
    is_unannounced: bool = False
    """Whether upstream's notes were read, and no entry was found for it."""
    is_of_the_base: bool = False
    """Whether it is in what one of the base system's programs says, and the two sides have different bases."""
    is_confirmed: bool = True
    """False if it was not run again, so that it may be chance. Only `upgrade` lists such."""
    again: str
    """The command that shows it again."""
    case: str
    """A case file that looks for it, within the run folder. A change of speed has none."""

    @property
    def place(self) -> str:
        """Return the scenario and the observation in which it was confirmed."""
        return f"{self.scenarios[0]}, {self.observation}"

    @property
    def is_general(self) -> bool:
        """Return whether so many scenarios show it that it follows from none of their features."""
        return len(self.scenarios) >= 3

    @property
    def is_a_fix(self) -> bool:
        """Return whether it is a crash that only the first side has."""
        return self.kind is Kind.CRASH and not self.after

    @property
    def blocks(self) -> bool:
        """Return whether it fails the comparison."""
        return self.kind.blocks and not self.accepted


class Remark(BaseModel):
    """A scenario, or one observation of it, that gave no answer."""

    scenario: str
    """The scenario's name."""
    observation: str = ""
    """The observation's name, unless the whole scenario is meant."""
    reason: str
    """Why it gave no answer."""


class Covered(BaseModel):
    """How many of the features of one kind that a release lists are exercised by a scenario."""

    kind: str
    """The kind of feature, such as submit commands."""
    listed: int
    """How many the release lists, without those that cannot work in the lab's pools."""
    covered: int
    """How many of them are in some scenario's `covers`."""
    untested: list[str]
    """Those that are in none."""
    new_and_untested: list[str]
    """Those of the untested that the old release does not list."""
    out_of_reach: list[str]
    """Those that cannot work in the lab's pools."""


class ComparisonResult(BaseModel, populate_by_name=True):
    """What `compare` prints."""

    status: Exit
    headline: str
    """The result in one line."""
    old: Release = Field(validation_alias="from", serialization_alias="from")
    """The build that was compared with."""
    new: Release = Field(validation_alias="to", serialization_alias="to")
    """The build whose changes were wanted."""
    site: str | None = None
    """The site on the old side, if any."""
    new_site: str | None = None
    """The site on the new side, if it is another."""
    scenarios: list[str]
    """The scenarios that were compared."""
    compared: int
    """How many observations were compared."""
    differences: list[Difference]
    """What differs every time."""
    unstable: list[Remark]
    """The observations that differ only at times."""
    not_compared: list[Remark]
    """The scenarios and observations that gave no answer."""
    doubts: list[str] = []
    """Why the lack of a difference would not be good news."""
    notes: list[str] = []
    coverage: list[Covered] = []
    """How many of the new release's features the scenarios exercise."""
    loads: list[Figure] = []
    """What each daemon used under each load."""
    seconds: float = 0
    run_dir: Path

    @property
    def left_out(self) -> int:
        """Return how many scenarios were not compared at all."""
        return sum(not remark.observation for remark in self.not_compared)


RESULT = Format("comparison result", ComparisonResult)
