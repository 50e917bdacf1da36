"""One piece of evidence about one process."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto

from lab.detect.frames import Frame


class Fact(Enum):
    STARTED = auto()
    ASKED = auto()
    """It was told to stop through the scheduler's own channels."""
    SIGNALLED = auto()
    """A signal to stop reached it through the kernel, from whoever."""
    STOPPING = auto()
    """It says that it is shutting down."""
    CRASHED = auto()
    EXCEPTION = auto()
    FATAL = auto()
    """An exception that no process outlives."""
    HUNG = auto()
    OUT_OF_MEMORY = auto()
    EXITING = auto()
    """Its own last word, which a crash can still follow."""
    ENDED = auto()
    """Its wait status, from its parent."""
    JOB_ENDED = auto()
    """The wait status of a scheduler-universe job, which matters only if that job is known to be DAGMan."""
    JOB_ERROR = auto()
    """An exception that only passes on what went wrong with a job, or with the other end of its connection."""
    HEADING = auto()
    """It says whose lines follow."""
    HARMLESS = auto()


@dataclass(slots=True)
class Sighting:
    fact: Fact
    node: str
    file: str
    line: int
    time: datetime | None = None
    host: str | None = None
    text: str = ""
    row: int = 0
    """Tells which kind of line it was."""
    epoch: int | None = None
    daemon: str | None = None
    pid: int | None = None
    signal: int | None = None
    status: int | None = None
    message: str | None = None
    version: str | None = None
    platform: str | None = None
    stack: list[Frame] = field(default_factory=list)
    before: tuple[str, ...] = ()
    """The lines that led up to it."""
    view: bool = False
    any_program: bool = False
    parked: bool = False
    """The stack is that of a thread that was only waiting."""
    lived_on: bool = False
    """The process was still logging well after this."""
    in_shutdown: bool = False
    """Whoever logged this was shutting down, which a parent does by killing its children."""
