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
    """What should hold."""
    passed: bool
    """Whether it held."""
    detail: Text
    """What was seen."""
    stage: str
    """When it was checked."""
    id: str | None = None
    """A failed check has an id, by which it can be accepted."""
    accepted: str | None = None
    """The user's reason for accepting it."""


class Doubt(BaseModel):
    """One reason why the rehearsal cannot claim that all is well."""

    reason: Text
    """What was not seen."""
    id: str | None = None
    """What an `--accepted` file calls it. It has none if it cannot be accepted."""
    accepted: str | None = None
    """The user's reason for accepting it."""


class Share(BaseModel):
    """How many things were tried on the old release, and how many of them worked there."""

    tried: int = 0
    """How many were tried on the old release."""
    worked: int = 0
    """How many of them worked there."""


class SiteWork(BaseModel):
    """The site's own work that the decision rests on. Hooks are what its config has the daemons run."""

    jobs: Share = Share()
    """The job files of `--jobs-from`."""
    scripts: Share = Share()
    """The files of `--scripts`."""
    hooks: Share = Share()
    """What the site's config has the daemons run."""


BugChange = Literal["fixes", "brings in", "leaves", "unknown"]


class Bug(BaseModel):
    """A known bug that one release has, or both."""

    case: str
    title: str
    move: BugChange
    """What the upgrade does about it."""
    exposed: bool
    """Whether the site's config meets its preconditions."""
    preconditions: list[str]
    """What a config must say for it to strike."""
    only_when: str = ""
    """The rare command or event that it needs."""
    accepted: bool = False
    """Whether the user has accepted it."""
    fix: str | None
    """A release that fixes it."""
    workaround: str | None
    """How to avoid it without that release."""
    evidence: str
    """What the answer rests on, such as a trial or the case's ranges."""
    blocking: bool
    """Whether it makes the answer `no-go`."""


class BehaviourChange(BaseModel):
    """One way in which a job, or a command's output, differs on the new release."""

    topic: str
    """The job, ad or command in which it shows."""
    name: str
    """The attribute, variable, column or key."""
    change: Literal["gone", "changed", "new"]
    """What became of it."""
    before: str | None
    """Its value on the old release."""
    after: str | None
    """Its value on the new release."""
    named_at: str | None
    """Where the site's config or scripts name it, if they do."""


class ConfigEdit(BaseModel):
    """A line of the site's that has to change, or should."""

    where: str
    """The file and the line."""
    why: Text
    """What is wrong with it."""
    required: bool
    """Whether the new release needs the edit."""


class Step(BaseModel):
    """One step of the upgrade or its rollback, as the lab took it."""

    role: str
    """The role of the nodes."""
    action: str
    """What was done to them."""
    rollback: bool
    """Whether it is a step of the rollback."""
    down_seconds: float | None
    """From when its daemons began to stop until the pool was whole again, or None if it never was."""
    install_seconds: float | None
    """How long the installation took."""
    conversion_seconds: float | None
    """How long slurmdbd took to convert its schema."""


JobChange = Literal[
    "refused", "never starts", "held", "removed", "fails", "ended early", "routed", "changed", "now starts"
]


class ChangedJobs(BaseModel):
    """The recorded jobs that change in one way."""

    id: str
    """What an `--accepted` file calls it."""
    change: JobChange
    """What happens to them on the new side."""
    jobs: int
    """How many recorded jobs change in this way."""
    example: Text
    """One of them."""
    before: Text
    """What became of it on the old side."""
    after: Text
    """What becomes of it on the new side."""
    blocks: bool
    """Whether it counts against the upgrade."""
    is_certain: bool
    """False if it holds only where the user gave what the site would have filled in anyway."""
    owners: list[str] = []
    """The users whose recorded jobs these are."""


class SharesOf(BaseModel):
    """What one group or QOS gets of a full pool on each side."""

    group: str
    """The group, or the combination of account, QOS and partition."""
    before: Standing
    """What it gets on the old side."""
    after: Standing
    """What it gets on the new side."""
    has_changed: bool
    """Whether the two differ."""


class ReplayResult(BaseModel):
    """What becomes of the site's recorded jobs on its own machines."""

    jobs: int
    """How many jobs are recorded."""
    replayed: int
    """How many of them start on the old side, and so show something."""
    kinds: int
    """How many different requests they made."""
    not_recovered: int
    """For how many the record does not tell what the user gave, and what the site filled in."""
    machines: int
    """How many machines the site has."""
    changed: list[ChangedJobs]
    """The jobs that fare otherwise on the new side."""
    shares: list[SharesOf]
    """What the largest groups get of a full pool."""


class UpgradeResult(BaseModel, populate_by_name=True):
    """What `upgrade` prints."""

    decision: Decision
    """The answer."""
    reasons: list[Text]
    """Why that is the answer. A reason that can be accepted ends with its id."""
    warnings: list[Text]
    """What is worth knowing, and does not decide."""
    checks: list[Check]
    """Every check, at every stage."""
    not_rehearsed: list[SkippedSetting]
    """The settings, files and tasks that no pool ran."""
    overridden: list[SkippedSetting]
    """The settings for which the lab used its own value."""
    bugs: list[Bug]
    """The known bugs that one release has, or both."""
    config_changes: list[Difference]
    """The settings whose effective value the upgrade changes."""
    old: Release = Field(validation_alias="from", serialization_alias="from")
    """The build that the site has."""
    new: Release = Field(validation_alias="to", serialization_alias="to")
    """The build that it is to get."""
    seconds: float
    status: Exit
    run_dir: Path
    # A stored result of an earlier release has none of the following.
    coverage: Coverage | None = None
    """How many of the site's settings were tested. From here on, an earlier release's result has no values."""
    provenance: Provenance | None = None
    """When, how and on which config the rehearsal was run."""
    method: Method | None = None
    """How the new release was put on the nodes."""
    not_tried: list[SkippedSetting] = []
    """The parts of an upgrade that this rehearsal left out, beside the site's settings."""
    config_edits: list[ConfigEdit] = []
    """The edits that the site's config needs."""
    steps: list[Step] = []
    """The steps of the upgrade and the rollback, with their downtime."""
    behaviour_changes: list[BehaviourChange] = []
    """How jobs, and the output of the usual commands, differ on the new release."""
    doubts: list[Doubt] = []
    """Why the rehearsal cannot claim that all is well."""
    site_work: SiteWork | None = None
    """How many of the site's own jobs, scripts and hooks the decision rests on."""
    catalog_weighed: bool = True
    """False if `--case` took the place of the catalog."""
    set_by_the_lab: list[str] = []
    """The settings that the site leaves unset and that the pool cannot do without."""
    is_finished: bool = True
    """Whether every stage was gone through."""
    suite: compared.ComparisonResult | None = None
    """The comparison of the two releases with the site's config, if it was run."""
    replay: ReplayResult | None = None
    """What became of the site's recorded jobs, if it has any."""
    changed_settings: list[str] | None = None
    """The settings and files in which the new site differs, if there is one."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def differences(self) -> list[compared.Difference]:
        """Return what the suite does differently with the site's config."""
        return self.suite.differences if self.suite else []


UPGRADE = Format("upgrade", UpgradeResult)
