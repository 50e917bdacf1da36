"""What a replay saw, as it is stored in replay.json. Nothing here is a judgement."""

from pathlib import Path

from pydantic import BaseModel

from lab.schedulers.replaying import Fate, Standing
from lab.text.json_format import Format
from lab.text.masking import Secrets
from lab.upgrade.record import SiteJob, Text

FILE = "replay.json"
SIDES = ("replay-before", "replay-after")
"""The run folders of the two pools."""


class Outcome(BaseModel):
    """What became of one request on one side."""

    fate: Fate
    why: Text = ""
    terms: dict[str, Text] = {}
    stopped: dict[str, int] = {}
    """For each rule, at most how many of the recorded runs it would have ended early."""
    unrecorded_limits: dict[str, int] = {}
    """The limits at which the job is ended, by their units, where its records do not tell how much it used."""
    refused_jobs: int = 0
    """How many of a full queue's jobs were not taken."""


class Reading(BaseModel):
    """One way in which a user may have asked for a recorded job."""

    request: Text
    left_to_the_site: list[Text] = []
    """What the record has and this request has not, since the old side fills in just that."""
    before: Outcome | None = None
    after: Outcome | None = None


class Kind(BaseModel):
    """The recorded jobs that made one request."""

    example: str
    jobs: int
    ended_well: int = 0
    is_extra: bool = False
    """Whether it tries an array, a full queue or a kind of worker, and so adds no job to those recorded."""
    readings: list[Reading]
    """The request as it was recorded, and then the least that gives the same job, if that is less."""


class Side(BaseModel):
    """What was seen in one of the two pools, beside the kinds of job."""

    machines: int = 0
    job_files: dict[str, SiteJob] = {}
    standings: dict[str, Standing] = {}
    is_finished: bool = False
    notes: list[Text] = []


class ReplayRecord(BaseModel):
    """Everything, beside the two pools' timelines and logs, that a replay's findings are made from."""

    recorded: int = 0
    kinds: list[Kind] = []
    kinds_left_out: int = 0
    before: Side = Side()
    after: Side = Side()
    not_in_force: dict[str, str] = {}
    """The place of each setting and file that the new site changes, and with which change no pool ran."""
    beyond_the_records: list[str] = []
    """The rules that are new or changed, and that go by something which no replayed job has."""
    untested: dict[str, str] = {}
    """For each other change of the new site's that nothing has judged, a clause that names it and says why."""
    only_loaded: list[str] = []
    """The changed settings on which nothing observed depended, and which cannot keep a job from running."""
    exercised: list[str] = []
    """The places of the settings on which something observed depended."""


REPLAY = Format("replay", ReplayRecord)


def store(record: ReplayRecord, folder: Path, secrets: Secrets) -> None:
    """Write the record into a rehearsal's folder, without the site's secrets."""
    content = secrets.mask_values(record.model_dump(mode="json"))
    for kind in content["kinds"]:
        for outcome in (
            each[side] for each in kind["readings"] for side in ("before", "after") if each[side]
        ):
            outcome["terms"] = {secrets.mask(name): value for name, value in outcome["terms"].items()}
    REPLAY.write(folder / FILE, ReplayRecord.model_validate(content))
