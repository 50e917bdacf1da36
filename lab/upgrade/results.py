"""The answer of a rehearsal, as it is stored and printed."""

from enum import StrEnum
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, computed_field

from lab.compare import results as compared
from lab.errors import Exit
from lab.schedulers.release import Release
from lab.schedulers.replaying import Standing
from lab.site.site import Coverage, SkippedSetting
from lab.text.json_format import Format
from lab.upgrade.record import Difference, Method, Provenance, Text


class Decision(StrEnum):
    """Whether to upgrade."""

    GO = "go"
    NO_GO = "no-go"
    INCONCLUSIVE = "inconclusive"

    @property
    def status(self) -> Exit:
        """Return the command's exit status."""
        return {Decision.GO: Exit.EXPECTED, Decision.NO_GO: Exit.UNEXPECTED}.get(self, Exit.INCONCLUSIVE)


class Check(BaseModel):
    """One thing that should hold at one stage."""

    name: str
    passed: bool
    detail: Text
    stage: str
    id: str | None = None
    """A failed check has an id, by which it can be accepted."""
    accepted: str | None = None
    """The user's reason for accepting it."""


class Doubt(BaseModel):
    """One reason why the rehearsal cannot claim that all is well."""

    reason: Text
    id: str | None = None
    """It has none if it cannot be accepted."""
    accepted: str | None = None


class Share(BaseModel):
    """How many things were tried on the old release, and how many of them worked there."""

    tried: int = 0
    worked: int = 0


class SiteWork(BaseModel):
    """The site's own work that the decision rests on. Hooks are what its config has the daemons run."""

    jobs: Share = Share()
    scripts: Share = Share()
    hooks: Share = Share()


BugChange = Literal["fixes", "brings in", "leaves", "unknown"]


class Bug(BaseModel):
    """A known bug that one release has, or both."""

    case: str
    title: str
    move: BugChange
    exposed: bool
    preconditions: list[str]
    only_when: str = ""
    accepted: bool = False
    fix: str | None
    workaround: str | None
    evidence: str
    blocking: bool


class BehaviourChange(BaseModel):
    """One way in which a job, or a command's output, differs on the new release."""

    topic: str
    name: str
    change: Literal["gone", "changed", "new"]
    before: str | None
    after: str | None
    named_at: str | None
    """Where the site's config or scripts name it, if they do."""


class ConfigEdit(BaseModel):
    """A line of the site's that has to change, or should."""

    where: str
    why: Text
    required: bool


class Step(BaseModel):
    """One step of the upgrade or its rollback, as the lab took it."""

    role: str
    action: str
    rollback: bool
    down_seconds: float | None
    """From when its daemons began to stop until the pool was whole again, or None if it never was."""
    install_seconds: float | None
    conversion_seconds: float | None


JobChange = Literal[
    "refused", "never starts", "held", "removed", "fails", "ended early", "routed", "changed", "now starts"
]


class ChangedJobs(BaseModel):
    """The recorded jobs that change in one way."""

    id: str
    change: JobChange
    jobs: int
    example: Text
    before: Text
    after: Text
    blocks: bool
    is_certain: bool
    """False if it holds only where the user gave what the site would have filled in anyway."""


class SharesOf(BaseModel):
    """What one group or QOS gets of a full pool on each side."""

    group: str
    before: Standing
    after: Standing
    has_changed: bool


class ReplayResult(BaseModel):
    """What becomes of the site's recorded jobs on its own machines."""

    jobs: int
    replayed: int
    """How many of them start on the old side, and so show something."""
    kinds: int
    not_recovered: int
    """For how many the record does not tell what the user gave, and what the site filled in."""
    machines: int
    changed: list[ChangedJobs]
    shares: list[SharesOf]


class UpgradeResult(BaseModel, populate_by_name=True):
    """What `upgrade` prints."""

    decision: Decision
    reasons: list[Text]
    warnings: list[Text]
    checks: list[Check]
    not_rehearsed: list[SkippedSetting]
    overridden: list[SkippedSetting]
    bugs: list[Bug]
    config_changes: list[Difference]
    old: Release = Field(validation_alias="from", serialization_alias="from")
    new: Release = Field(validation_alias="to", serialization_alias="to")
    seconds: float
    status: Exit
    run_dir: Path
    # A stored result of an earlier release has none of the following.
    coverage: Coverage | None = None
    provenance: Provenance | None = None
    method: Method | None = None
    not_tried: list[SkippedSetting] = []
    config_edits: list[ConfigEdit] = []
    steps: list[Step] = []
    behaviour_changes: list[BehaviourChange] = []
    doubts: list[Doubt] = []
    site_work: SiteWork | None = None
    catalog_weighed: bool = True
    set_by_the_lab: list[str] = []
    is_finished: bool = True
    """Whether every stage was gone through."""
    suite: compared.ComparisonResult | None = None
    replay: ReplayResult | None = None
    changed_settings: list[str] | None = None
    """The settings and files in which the new site differs, if there is one."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def differences(self) -> list[compared.Difference]:
        """Return what the suite does differently with the site's config."""
        return self.suite.differences if self.suite else []


UPGRADE = Format("upgrade", UpgradeResult)
