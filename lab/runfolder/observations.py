"""What one run of a scenario gave, as raw text. A trial's folder has it in observations.json."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from lab.case.observations import Reading, Sharing
from lab.failure.failure import Failure
from lab.node.paths import USER, USER_ID
from lab.runfolder.timeline import Event, EventType
from lab.text.json_format import Format

FILE = "observations.json"


class Output(BaseModel):
    """How the command of a step or of an observation ended, or that a wait did not."""

    name: str
    part: str
    """The step or the observation that it comes from. The rows of a table share it."""
    command: str
    status: int
    stdout: str = ""
    """After the timeout that stopped a scenario, it says how the user's jobs stood."""
    stderr: str = ""
    """A step's standard output is in here too."""
    seconds: float = 0
    timed_out: bool = False
    was_busy: bool = False
    """Whether the machine had too little CPU to spare when it timed out."""
    is_cut: bool = False
    """Whether it printed more than is kept."""
    reading: Reading = Reading()


class Given(BaseModel):
    """What a run was given by chance, and what is masked for that reason."""

    scheduler: str
    version: str
    pool: str = "no-pool"
    user: str = USER
    uid: int = USER_ID
    workers: list[str] = []
    jobs: list[int] = []
    started: float = 0
    """In seconds since 1970."""


class Observed(BaseModel):
    """One run of one scenario on one side."""

    given: Given
    sharing: Sharing = "none"
    outputs: list[Output] = []
    seconds: float = 0
    """How long its steps and witnesses took."""
    stopped: str | None = None
    """Why it did not come to its observations. The last output then shows that, if a command was the cause."""
    failures: list[Failure] = []
    """This and `doubt` are what the checkers found. A trial's own file leaves them to the judge."""
    doubt: str | None = None
    evidence: str = ""
    """The run folder that has its pool's logs."""

    @property
    def is_evidence(self) -> bool:
        """Return whether it shows what the release does, and not only that the lab or the machine was in trouble."""
        return bool(self.failures) or not (self.doubt or any(output.was_busy for output in self.outputs))


class Batch(BaseModel):
    """What came of the scenarios that shared one pool, each by its place in the batch. Those not named never began."""

    has_started: bool
    observed: dict[int, Observed] = {}
    suspects: list[int] = []
    """These were running when something in the pool failed."""
    failures: list[Failure] = []
    doubt: str | None = None


def of_steps(events: Sequence[Event]) -> Iterator[Output]:
    """Yield how each command of a step ended."""
    row, step = 0, None
    for event in events:
        if event.what is EventType.STEP:
            row, step = 0, event
        elif event.what is EventType.DONE and step and event.status is not None:
            row += 1
            yield Output(
                name=f"step {event.step}" + (f", command {row}" if row > 1 else ""),
                part=f"step {event.step}",
                command=step.text,
                status=event.status,
                stderr=event.output or "",
                seconds=event.seconds - step.seconds,
                timed_out=event.timed_out,
            )


OBSERVED = Format("observations", Observed)
BATCH = Format("batch", Batch)
