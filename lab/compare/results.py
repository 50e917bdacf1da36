"""What a comparison comes to, as it is stored and printed. docs/interfaces.md describes each key."""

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
    observation: str
    before: str | None
    after: str | None


class Difference(BaseModel):
    """One change, however many scenarios show it."""

    id: str
    kind: Kind
    summary: str
    scenarios: list[str]
    """The one in which it was confirmed comes first. `observation` and what follows are of that one."""
    observation: str
    field: str = ""
    before: str | None
    after: str | None
    command: str
    """What the scenario ran."""
    output_before: str
    output_after: str
    """The masked output, or of a long one the lines that differ."""
    examples: list[Example] = []
    accepted: str | None = None
    """The user's reason for accepting it."""
    upstream: Entry | None = None
    """What upstream's notes say of it."""
    is_unannounced: bool = False
    """Whether those were read, and no entry was found for it."""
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
    observation: str = ""
    reason: str


class Covered(BaseModel):
    """How many of the features of one kind that a release lists are exercised by a scenario."""

    kind: str
    listed: int
    """Those that cannot work in the lab's pools are not among them."""
    covered: int
    untested: list[str]
    new_and_untested: list[str]
    out_of_reach: list[str]


class ComparisonResult(BaseModel, populate_by_name=True):
    """What `compare` prints."""

    status: Exit
    headline: str
    old: Release = Field(validation_alias="from", serialization_alias="from")
    new: Release = Field(validation_alias="to", serialization_alias="to")
    site: str | None = None
    new_site: str | None = None
    scenarios: list[str]
    """Those that were compared."""
    compared: int
    """How many observations were."""
    differences: list[Difference]
    unstable: list[Remark]
    not_compared: list[Remark]
    doubts: list[str] = []
    """Why the lack of a difference would not be good news."""
    notes: list[str] = []
    coverage: list[Covered] = []
    loads: list[Figure] = []
    seconds: float = 0
    run_dir: Path

    @property
    def left_out(self) -> int:
        """Return how many scenarios were not compared at all."""
        return sum(not remark.observation for remark in self.not_compared)


RESULT = Format("comparison result", ComparisonResult)
