"""Steps and conditions, as they are written in a case file. trial/steps.py carries them out."""

import re
import signal
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Discriminator, Field, Tag, field_validator

from lab.case.model import Command, Folded, Model, Name, Seconds, Timeout

User = Annotated[Literal["alice", "root"], Folded]


class _InShell(Model):
    node: Name = "submit"
    user: User = "alice"
    timeout: Timeout = 60


class Succeeds(_InShell):
    run: Command

    def __str__(self) -> str:
        return f"`{_brief(self.run)}` succeeds"


class Logged(Model):
    log: str
    matches: re.Pattern[str]
    node: Name = "all"
    count: int = Field(default=1, ge=1)
    timeout: Timeout = 60

    @field_validator("log")
    @classmethod
    def _relative(cls, log: str) -> str:
        if not PurePosixPath(log).parts or log.startswith("/") or ".." in PurePosixPath(log).parts:
            raise ValueError("give a log's name, such as SchedLog, or a path within alice's home")
        return log

    @field_validator("matches")
    @classmethod
    def _selective(cls, matches: re.Pattern[str]) -> re.Pattern[str]:
        if not matches.pattern:
            raise ValueError("an empty expression matches every line, and so shows nothing")
        return matches

    def __str__(self) -> str:
        return f"{self.log} has /{self.matches.pattern}/" + (f" {self.count} times" if self.count > 1 else "")


def _by_key(tags: Mapping[str, str], message: str) -> Discriminator:
    def tag(value: Any) -> str | None:
        keys = value if isinstance(value, dict) else getattr(value, "__dict__", ())
        return next((tags[key] for key in keys if key in tags), None)

    return Discriminator(tag, custom_error_type="no_verb", custom_error_message=message)


Condition = Annotated[
    Annotated[Succeeds, Tag("<run>")] | Annotated[Logged, Tag("<log>")],
    _by_key({"run": "<run>", "log": "<log>"}, "a condition is {run: COMMAND} or {log: FILE, matches: REGEX}"),
]


class Run(_InShell):
    run: Command
    may_fail: bool = False

    def __str__(self) -> str:
        return f"run {_brief(self.run)}"


class Submit(_InShell):
    submit: str = Field(min_length=1)
    text: str | None = None
    vars: dict[str, Any] = Field(default_factory=dict)
    may_fail: bool = False

    def __str__(self) -> str:
        return f"submit {self.submit}"


class Wait(Model):
    wait: Condition
    timeout: Timeout | None = None

    def __str__(self) -> str:
        return f"wait until {self.wait}"


class Sleep(Model):
    sleep: Seconds

    def __str__(self) -> str:
        return f"sleep {self.sleep:g} s"


class Reconfigure(Model):
    reconfigure: str
    node: Name = "all"
    may_fail: bool = False
    timeout: Timeout = 60

    def __str__(self) -> str:
        return f"reconfigure {self.node}: {_brief(self.reconfigure)}"


class Lose(Model):
    lose: Name

    def __str__(self) -> str:
        return f"lose {self.lose}"


def _signal_number(value: Any) -> Any:
    if isinstance(value, str) and not value.isdigit():
        return signal.Signals.__members__.get(f"SIG{value.upper().removeprefix('SIG')}", value)
    return value


class Fault(Model):
    """Something done to a daemon. Each subclass's first key is its verb, and names the daemon."""

    node: Name = "all"
    timeout: Timeout = 60
    may_fail: bool = False

    @property
    def verb(self) -> str:
        return type(self).__name__.lower()

    @property
    def daemon(self) -> str:
        return str(getattr(self, self.verb))

    def __str__(self) -> str:
        return f"{self.verb} the {self.daemon}" + ("" if self.node == "all" else f" on {self.node}")


class Stop(Fault):
    stop: Name
    fast: bool = False


class Start(Fault):
    start: Name


class Restart(Fault):
    restart: Name
    fast: bool = False


class Kill(Fault):
    kill: Name
    signal: Annotated[int, BeforeValidator(_signal_number), Field(ge=1, le=64)] = 9


class Pause(Fault):
    pause: Name


class Resume(Fault):
    resume: Name


class Repeat(Model):
    repeat: int = Field(ge=1, le=10_000)
    steps: "tuple[Step, ...]" = Field(min_length=1)

    def __str__(self) -> str:
        return f"{self.repeat} times: {', then '.join(map(str, self.steps))}"


STEPS = (Run, Submit, Wait, Sleep, Repeat, Reconfigure, Stop, Start, Restart, Kill, Pause, Resume, Lose)
VERBS = tuple(step.__name__.lower() for step in STEPS)

Step = Annotated[
    Annotated[Run, Tag("<run>")]
    | Annotated[Submit, Tag("<submit>")]
    | Annotated[Wait, Tag("<wait>")]
    | Annotated[Sleep, Tag("<sleep>")]
    | Annotated[Repeat, Tag("<repeat>")]
    | Annotated[Reconfigure, Tag("<reconfigure>")]
    | Annotated[Stop, Tag("<stop>")]
    | Annotated[Start, Tag("<start>")]
    | Annotated[Restart, Tag("<restart>")]
    | Annotated[Kill, Tag("<kill>")]
    | Annotated[Pause, Tag("<pause>")]
    | Annotated[Resume, Tag("<resume>")]
    | Annotated[Lose, Tag("<lose>")],
    _by_key({verb: f"<{verb}>" for verb in VERBS}, f"a step needs one of the keys {', '.join(VERBS)}"),
]

Place = tuple[str | int, ...]


def located(steps: Sequence[Step], place: Place) -> Iterator[tuple[Place, Step]]:
    """Each step once, with its place in the file."""
    for index, step in enumerate(steps):
        yield (*place, index), step
        if isinstance(step, Repeat):
            yield from located(step.steps, (*place, index, "steps"))


def unrolled(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        if isinstance(step, Repeat):
            for _ in range(step.repeat):
                yield from unrolled(step.steps)
        else:
            yield step


def _brief(text: str) -> str:
    flat = "; ".join(filter(None, map(str.strip, text.splitlines())))
    return flat if len(flat) <= 90 else f"{flat[:87]}..."
