"""The history that invariants are checked on: submissions, snapshots of the queue, and the records of past jobs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, Field, TypeAdapter

from lab.schedulers.queue import JobEvent, JobProcess, JobState, Listing, Records


class _Entry(BaseModel):
    number: int = 0
    """Its line in the file, by which a missing one is noticed."""
    seconds: float = Field(default=0, ge=0, allow_inf_nan=False)
    step: int = 0


class Submitted(_Entry):
    """The scheduler has said that it accepted these jobs."""

    what: Literal["submitted"] = "submitted"
    jobs: list[str]


class Revival(_Entry):
    """A command is about to run that may rightly make held or ended jobs run."""

    what: Literal["revival"] = "revival"


class Snapshot(_Entry, Listing):
    """The queue and the nodes at one moment."""

    what: Literal["snapshot"] = "snapshot"
    ends: list[JobEvent] = []
    """How the jobs that have a name have ended. This and `starts` are recorded in an upgrade."""
    starts: dict[str, int] = {}
    """For each name, how many of its jobs' processes have started on any worker."""

    def of(self, name: str) -> Counter[str]:
        """Return how many jobs of this name are `queued` or `held`, and how many have ended in each way."""
        ends = [end for end in self.ends if end.name == name]
        ended = {end.job for end in ends}
        waiting = (job for job in self.jobs if job.name == name and job.id not in ended)
        states = Counter("held" if job.state is JobState.HELD else "queued" for job in waiting)
        return states + Counter(str(end.outcome) for end in ends)


class Inspection(_Entry, Listing):
    """A snapshot after the last step, with what it takes to see whether the pool comes to rest."""

    what: Literal["inspection"] = "inspection"
    runnable: dict[str, str] = {}
    processes: list[JobProcess] = []


class Canary(_Entry):
    """The lab has submitted a plain job, to learn whether the pool can run any."""

    what: Literal["canary"] = "canary"
    ran: bool


class Closing(_Entry, Records):
    """The last entry."""

    what: Literal["closing"] = "closing"
    healed: bool
    """Whether every daemon was well, and no step had left anything stopped, paused or lost."""
    patience: float
    """The seconds for which something must have stayed wrong to count."""
    stop_allowance: float
    """The seconds for which the config lets a job ignore being told to stop."""
    cut_off: list[str] = []
    """The nodes that have had a link cut."""


Entry = Submitted | Revival | Snapshot | Inspection | Canary | Closing
_ENTRY: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="what")])
E = TypeVar("E", bound=Entry)


@dataclass(frozen=True)
class History:
    """The entries so far, in order."""

    entries: Sequence[Entry]

    def all(self, kind: type[E]) -> list[E]:
        """Return the entries of one kind."""
        return [entry for entry in self.entries if isinstance(entry, kind)]

    @property
    def listings(self) -> list[Snapshot | Inspection]:
        """Return every look at the queue."""
        return [entry for entry in self.entries if isinstance(entry, Snapshot | Inspection)]

    @property
    def closing(self) -> Closing | None:
        """Return the latest closing, unless more was recorded afterwards."""
        return self.entries[-1] if self.entries and isinstance(self.entries[-1], Closing) else None

    @property
    def last_inspections(self) -> list[Inspection]:
        """Return the inspections since the last step, and since the closing before the last."""
        found: list[Inspection] = []
        for entry in reversed(self.entries[:-1] if self.closing else self.entries):
            if not isinstance(entry, Inspection | Canary):
                break
            if isinstance(entry, Inspection):
                found.insert(0, entry)
        return found


def append(path: Path, entry: Entry) -> None:
    """Add an entry to the file."""
    with path.open("a", encoding="utf-8") as file:
        file.write(entry.model_dump_json() + "\n")


def read(path: Path) -> History:
    """Read a history. Raise ValueError if an entry is damaged or missing."""
    lines = filter(bytes.strip, path.read_bytes().splitlines() if path.is_file() else [])
    entries = [_ENTRY.validate_json(line) for line in lines]
    if [entry.number for entry in entries] != list(range(1, len(entries) + 1)):
        raise ValueError("an entry is missing or out of place")
    return History(entries)
