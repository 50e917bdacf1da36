"""What a rehearsal saw, as it is stored in rehearsal.json. Nothing here is a judgement."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel

from lab.case.verdict import Expected, Verdict
from lab.redact import redacted
from lab.release.release import Release
from lab.schedulers.roles import Role
from lab.schedulers.upgrading import JobKind
from lab.site.site import Coverage, SkippedSetting
from lab.storage import Format

FILE = "rehearsal.json"
# Programs go by the stages' names in the JSON, so these keep the words that were released.
BASELINE = "before the move"

# How long a job may take to start or to finish, when nothing is in its way.
JOB_SECONDS = 60

JobState = Literal["trial", "running", "idle", "held", "new"]
Method = Literal["packages", "overlay", "none"]
Restart = Literal["by the lab", "by the package", "by itself", "by hand"]
Behaviour = dict[str, dict[str, str | None]]
"""For each topic, such as a job's environment, the value of each name. It is None where that differs between jobs."""
Fate = Literal["refused", "gone", "held", "failed", "queued", "done"]
Text = Annotated[str, AfterValidator(redacted)]
"""What a daemon or a command said. It may quote the site's secrets, which are removed."""


class _Observation(BaseModel, validate_assignment=True):
    pass


class Job(_Observation):
    """One of the lab's own jobs."""

    name: str
    kind: JobKind
    state: JobState
    """The state that it was submitted to be in."""
    refusal: Text | None = None


class Snapshot(_Observation):
    """The queue and the history at one moment."""

    records: dict[str, dict[str, int]] = {}
    """For each job's name, how many records are `queued`, `held`, `done` and `failed`."""
    starts: dict[str, int] = {}
    """For each job's name, how many of its processes have started on any worker."""
    error: Text | None = None
    """Why the queue could not be listed. Then `records` says nothing."""

    def of(self, name: str) -> dict[str, int]:
        """Return how many records of a job are in each state."""
        return self.records.get(name, {})


class Membership(_Observation):
    """Which nodes are in the pool, and with which version."""

    installed: dict[str, str]
    reported: dict[str, str]
    not_ready: Text | None = None
    """Why the pool cannot take jobs."""


class SiteJob(_Observation):
    """What became of one of the site's own job files."""

    fate: Fate
    refusal: Text = ""


class ScriptRun(_Observation):
    """How one of the site's scripts or cron jobs ended."""

    status: int
    timed_out: bool
    tail: Text
    """Its last errors, even if it succeeded."""
    has_printed: bool = False

    def __str__(self) -> str:
        ending = "does not end in time" if self.timed_out else f"exits with status {self.status}"
        return f"{ending}: {self.tail}" if self.tail else ending


class Complaint(_Observation):
    """What a daemon logged about one of the site's settings."""

    where: str
    text: Text
    is_dropped: bool
    """Whether it says that the setting has no effect, and not only that it is on its way out."""
    is_gone: bool = False
    """Whether the release lacks the feature, and does not only have it switched off."""

    def is_worse_than(self, earlier: "Complaint | None") -> bool:
        """Return whether it says more than an earlier complaint about its setting, if there was one."""
        return not earlier or (self.is_dropped, self.is_gone) > (earlier.is_dropped, earlier.is_gone)


class Parsed(_Observation):
    """What each release's own parser said to one of the site's files, or to a plugin that it names."""

    where: str
    old: Text | None
    new: Text | None
    """Why that release refuses it, or None if it does not."""
    is_same_place: bool
    """Whether the old release's complaint is about the same line."""
    is_fatal: bool = True
    """False if the new release goes on after its complaint."""


class Records(_Observation):
    """The accounting records of one kind, as a count and a checksum of each column."""

    count: int
    checksums: dict[str, str] = {}


class StartLimit(_Observation):
    """How long the site's systemd unit lets the database's daemon take to start."""

    seconds: float
    where: str


class Provenance(_Observation):
    """What a change request must say about where its evidence came from."""

    date: datetime
    command: Text
    batchlab: str
    config_checksum: str | None


class FailedStart(_Observation):
    """A daemon that would not start after its node was upgraded."""

    text: Text
    node: str
    pid: int | None
    where: str | None = None
    """The place of the setting that it refused."""


class Stage(_Observation):
    """Holds what was observed in one stage of the rehearsal. An observation that was not made is None."""

    name: str
    first_event: int
    """The number of the first event of the timeline that belongs to it."""
    role: Role | None = None
    """The role whose nodes it upgrades or rolls back."""
    running: list[Job] = []
    idle: list[Job] = []
    when_loaded: Snapshot | None = None
    failed_starts: list[FailedStart] = []
    membership: Membership | None = None
    when_finished: Snapshot | None = None
    new: list[Job] = []
    after_new: Snapshot | None = None
    site_jobs: dict[str, SiteJob] | None = None
    scripts: dict[str, ScriptRun] | None = None
    complaints: dict[str, Complaint] | None = None
    """All since the pool started, by the setting's name."""
    behaviour: Behaviour | None = None
    restart: Restart | None = None
    """How its daemons came to run the release that was installed."""
    down_seconds: float | None = None
    """From when they began to stop until the pool was whole again."""
    install_seconds: float | None = None
    conversion_seconds: float | None = None
    """How long the database's daemon took until it answered."""
    records: dict[str, Records] | None = None
    unaccounted: int | None = None
    """How many completed jobs never reached the accounting."""
    why_idle: Text = ""
    """What the scheduler says of jobs that did not start."""
    advice: list[Text] = []
    """What upstream's own upgrade check said."""
    ended: bool = False


class Difference(BaseModel):
    """A setting whose effective value changed."""

    setting: str
    roles: tuple[str, ...]
    before: str | None
    after: str | None
    site: bool
    """Whether the site's own config sets it."""
    touches: str | None = None
    """How it bears on this site, if it does."""


class OnRelease(_Observation):
    """What is known of one catalog case on one of the two releases."""

    expected: Expected
    applies: bool
    verdict: Verdict | None = None
    """None if the case was not run there."""
    reason: Text = ""
    failures: list[Text] = []
    """Each failure in words that are the same on any release: who failed, and how."""


class KnownBug(_Observation):
    """A catalog case, as it bears on this site."""

    case: str
    title: str
    by_chance: bool
    exposed: bool
    preconditions: list[str]
    only_when: str = ""
    was_named: bool = False
    accepted: bool = False
    fix: str | None
    workaround: str | None
    old: OnRelease
    new: OnRelease


class RehearsalRecord(_Observation):
    """Everything, beside the timeline and the logs, that the decision is made from."""

    old: Release
    new: Release
    overridden: list[SkippedSetting]
    not_rehearsed: list[SkippedSetting]
    provenance: Provenance | None = None
    coverage: Coverage = Coverage()
    method: Method | None = None
    rollback: bool = False
    """Whether one was asked for."""
    from_dump: bool = False
    start_limit: StartLimit | None = None
    database_lacks: str | None = None
    """What the new release needs of a database server that the site's own lacks."""
    named_by_site: dict[str, str] = {}
    """For each attribute and variable of a job that the site's config or scripts name, where they do."""
    notes: list[str] = []
    """Warnings that follow from what was asked for, and from no observation."""
    old_does_not_start: Text | None = None
    parsed: list[Parsed] = []
    held: list[Job] = []
    site_jobs: dict[str, SiteJob] = {}
    """Each of the site's job files, on the old release."""
    held_site_jobs: dict[str, str] = {}
    """For each of the site's job files, the name of its held copy."""
    stages: list[Stage] = []
    stopped_at: Role | None = None
    """The role after whose upgrade the rehearsal could not go on."""
    finished: bool = False
    """Whether every stage that was asked for has been gone through."""
    seconds: float = 0
    """From the start of the pool to the last check before any rollback."""
    differences: list[Difference] = []
    known_bugs: list[KnownBug] | None = None

    @property
    def works_before(self) -> bool:
        """Return whether the pool and its workload worked on the old release."""
        return len(self.stages) > 1


RECORD = Format("rehearsal", RehearsalRecord)
