"""A scheduler's jobs and nodes in words that fit every scheduler, and how to ask for them."""

from enum import StrEnum
from typing import Literal, Protocol

from pydantic import BaseModel


class JobState(StrEnum):
    """Where a job stands."""

    IDLE = "idle"
    HELD = "held"
    RUNNING = "running"
    STOPPING = "stopping"
    """Its processes are being ended, and it may be queued again."""
    REMOVED = "removed"
    FINISHED = "finished"


Outcome = Literal["done", "failed", "expired"]
"""How a job ended: with status 0, in any other way, or because the pool's policy removed it."""


class Job(BaseModel, frozen=True):
    """One job in the queue."""

    id: str
    state: JobState
    name: str = ""
    """The name that the lab gave it, if it did."""
    released: bool = False
    """Whether the scheduler says that somebody, or some policy, has released it since its last hold."""
    requeues: int = 0
    """How often it was queued again on purpose, which may follow its end."""
    submitted: str | None = None
    """When it was submitted, in the scheduler's own notation. That tells it from another job with its id."""


class NodeLoad(BaseModel, frozen=True):
    """One worker, as the scheduler sees it."""

    name: str
    cores: float
    allocated: float
    """The cores that jobs have for themselves. Those that the config lets jobs share are left out."""
    in_service: bool = True


class Listing(BaseModel):
    """The queue and the nodes at one moment."""

    jobs: list[Job] = []
    nodes: list[NodeLoad] = []
    promised: list[str] = []
    """The beginnings of ids whose jobs are made only as they are needed, and so may never exist."""


class JobEvent(BaseModel, frozen=True):
    """One thing that the scheduler's own records say about a job."""

    job: str
    what: Literal["finished", "released", "requeued"]
    source: str
    """The record that says so, and the run of the job that it is about. Each has a job's end once."""
    in_a_home: bool = False
    """Whether that record is a file in the user's home, to which another queue may write too."""
    submitted: str | None = None
    """As for a job, if the record has it."""
    name: str = ""
    outcome: Outcome | None = None


class Records(BaseModel):
    """What the scheduler remembers of jobs."""

    events: list[JobEvent] = []
    are_complete: bool
    """False if the config keeps no record of finished jobs, or has let some be thrown away."""
    promised: list[str] = []


class JobProcess(BaseModel, frozen=True):
    """A process that a job has started."""

    node: str
    pid: int
    program: str
    job: str | None
    """None if nothing is left that could tell."""
    supervised: bool
    """Whether a daemon still watches it that may rightly keep it after its job has gone, as for a lease."""


def rows(text: str, tag: str) -> list[list[str]]:
    """Return the other words of each line whose first word is this tag."""
    return [words[1:] for words in map(str.split, text.splitlines()) if words[:1] == [tag]]


class Queue(Protocol):
    """Describes how to observe a scheduler's jobs. Each command is run as root on the submit node, unless said."""

    jobs: str
    """A command that prints only the jobs, for `read_listing`, and their ends, for `read_records`."""
    listing: str
    """A command that prints the jobs and the nodes."""
    records: str
    """A command that prints the records of past jobs."""
    runnable: str
    """A command that prints what `read_runnable` needs."""
    processes: str
    """A command that prints PID JOB SUPERVISED PROGRAM for each of a user's job processes on a worker."""
    stop_allowance: str
    """A command that prints for how many seconds a job may ignore being told to stop."""
    canary: str
    """A command that runs a plain job to its end."""
    submit_tool: str
    """The name of the command that submits jobs."""

    def accepted(self, command: str, output: str) -> list[str]:
        """Return the ids of the jobs that a command with the submit tool was told had been accepted."""

    def may_revive(self, command: str) -> bool:
        """Return whether a command can make a held or an ended job run, and leave no mark on it."""

    def read_listing(self, text: str) -> Listing:
        """Parse what `listing` printed. Raise ValueError if it is not as expected."""

    def read_records(self, text: str) -> Records:
        """Parse what `records` printed."""

    def read_runnable(self, text: str) -> dict[str, str]:
        """Return the idle jobs that have no reason to wait, each with the wholly idle nodes that could run it.

        A job is named in words, such as "parallel job 1.0". It is left out whenever there is a doubt.
        """
