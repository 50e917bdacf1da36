"""Steps: how each is written in a case file, and what it does.

A new step is one subclass of `BaseStep` here. Its name in lower case is its verb, and it needs a field of that name.
"""

import inspect
import operator
import signal
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Protocol, TypeAlias

from pydantic import BeforeValidator, Field, Tag, field_validator

from lab.case.conditions import Condition, InShell, brief, by_key
from lab.case.model import Command, Model, Name, OneOrMore, Seconds, Timeout, WithUnits, span_schema
from lab.case.observations import Table, rows
from lab.node.clock import MAX_JUMPED
from lab.node.kind import Control

Sides = tuple[Annotated[tuple[Name, ...], Field(min_length=1), OneOrMore], ...]
"""Some groups of nodes. Each is a name, a role or `all`, or a list of those."""


class Actions(Protocol):
    """What a step can do to a pool. Each action is recorded in the timeline, and raises if it fails."""

    def run(self, command: str, how: InShell, may_fail: bool) -> None:
        """Run a shell command on each of some nodes."""

    def submit(self, step: "Submit") -> None:
        """Write a job file into the user's home, and submit it."""

    def wait_for(self, condition: Condition, timeout: float | None) -> None:
        """Block until a condition holds."""

    def sleep(self, seconds: float) -> None:
        """Let this much of the pool's time pass."""

    def jump(self, seconds: float) -> None:
        """Put the pool's clock forward."""

    def reconfigure(self, step: "Reconfigure") -> None:
        """Add settings to some nodes' config, and have their daemons read it."""

    def lose(self, target: str) -> None:
        """Cut the power of the nodes that have this name or role."""

    def boot(self, target: str) -> None:
        """Boot or wake the virtual machines that have this name or role."""

    def partition(self, sides: Sides) -> None:
        """Keep the nodes of each side from reaching those of the others."""

    def heal(self, sides: Sides) -> None:
        """Let the nodes of each side reach those of the others again."""

    def control_daemon(self, step: "Fault", action: Control, fast: bool) -> None:
        """Stop, start or restart the step's daemon by the scheduler's own means."""

    def signal_daemon(self, step: "Fault", number: int) -> None:
        """Send a signal to the step's daemon, and excuse what that signal does to it."""


class BaseStep(Model):
    """One thing that a case does."""

    may_administer: ClassVar[bool] = True
    """Whether it may use admin commands, and so has to wait until those can find every node."""

    @classmethod
    def verb(cls) -> str:
        """Return the key that makes a mapping this kind of step."""
        return cls.__name__.lower()

    @abstractmethod
    def perform(self, actions: Actions) -> None:
        """Carry the step out."""

    @abstractmethod
    def __str__(self) -> str:
        """Describe the step for the progress and the timeline."""


class Run(InShell, BaseStep):
    """Runs a shell command."""

    run: Command
    each: Table = ()
    may_fail: bool = False

    def perform(self, actions: Actions) -> None:
        for command in rows(self.run, self.each):
            actions.run(command, self, self.may_fail)

    def __str__(self) -> str:
        return f"run {brief(self.run)}"


class Submit(InShell, BaseStep):
    """Submits a job file."""

    may_administer = False
    submit: str = Field(min_length=1)
    text: str | None = None
    vars: dict[str, Any] = Field(default_factory=dict)
    may_fail: bool = False

    def perform(self, actions: Actions) -> None:
        actions.submit(self)

    def __str__(self) -> str:
        return f"submit {self.submit}"


class Wait(BaseStep):
    """Waits until a condition holds."""

    may_administer = False
    wait: Condition
    timeout: Timeout | None = None

    def perform(self, actions: Actions) -> None:
        actions.wait_for(self.wait, self.timeout)

    def __str__(self) -> str:
        return f"wait until {self.wait}"


class Sleep(BaseStep):
    """Lets time pass."""

    may_administer = False
    sleep: Seconds

    def perform(self, actions: Actions) -> None:
        actions.sleep(self.sleep)

    def __str__(self) -> str:
        return f"sleep {self.sleep:g} s"


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("give seconds, or a span such as 90m, 12h or 2d")
    return value


class Jump(BaseStep):
    """Puts the pool's clock forward at once."""

    may_administer = False
    jump: Annotated[
        float,
        Field(gt=0, le=MAX_JUMPED),
        BeforeValidator(_not_a_flag),
        WithUnits,
        span_schema(exclusiveMinimum=0, maximum=MAX_JUMPED),
    ]

    def perform(self, actions: Actions) -> None:
        actions.jump(self.jump)

    def __str__(self) -> str:
        return f"jump {self.jump:.10g} s ahead"


class Repeat(BaseStep):
    """Runs other steps several times."""

    repeat: int = Field(ge=1, le=10_000)
    steps: "tuple[Step, ...]" = Field(min_length=1)

    def perform(self, actions: Actions) -> None:
        raise AssertionError("a repeat is written out by `unrolled`, so that each of its steps gets a number")

    def __str__(self) -> str:
        return f"{self.repeat} times: {', then '.join(map(str, self.steps))}"


class Reconfigure(BaseStep):
    """Adds settings to the config of running daemons."""

    reconfigure: str
    node: Name = "all"
    may_fail: bool = False
    timeout: Timeout = 60

    def perform(self, actions: Actions) -> None:
        actions.reconfigure(self)

    def __str__(self) -> str:
        return f"reconfigure {self.node}: {brief(self.reconfigure)}"


class Fault(BaseStep):
    """Something that is done to a daemon. The value of the verb's key names the daemon."""

    node: Name = "all"
    timeout: Timeout = 60
    may_fail: bool = False

    @property
    def daemon(self) -> str:
        """Return the name of the daemon."""
        return str(getattr(self, self.verb()))

    def __str__(self) -> str:
        return f"{self.verb()} the {self.daemon}" + ("" if self.node == "all" else f" on {self.node}")


class Stop(Fault):
    """Stops a daemon in good order."""

    stop: Name
    fast: bool = False

    def perform(self, actions: Actions) -> None:
        actions.control_daemon(self, "stop", self.fast)


class Start(Fault):
    """Starts a daemon that was stopped."""

    start: Name

    def perform(self, actions: Actions) -> None:
        actions.control_daemon(self, "start", fast=False)


class Restart(Fault):
    """Restarts a daemon in good order."""

    restart: Name
    fast: bool = False

    def perform(self, actions: Actions) -> None:
        actions.control_daemon(self, "restart", self.fast)


def _signal_number(value: Any) -> Any:
    if isinstance(value, str) and not value.isdigit():
        return signal.Signals.__members__.get(f"SIG{value.upper().removeprefix('SIG')}", value)
    return value


class Kill(Fault):
    """Sends a daemon a signal."""

    kill: Name
    signal: Annotated[int, BeforeValidator(_signal_number), Field(ge=1, le=64)] = 9

    def perform(self, actions: Actions) -> None:
        actions.signal_daemon(self, self.signal)


class Pause(Fault):
    """Freezes a daemon with SIGSTOP."""

    pause: Name

    def perform(self, actions: Actions) -> None:
        actions.signal_daemon(self, signal.SIGSTOP)


class Resume(Fault):
    """Lets a paused daemon go on."""

    resume: Name

    def perform(self, actions: Actions) -> None:
        actions.signal_daemon(self, signal.SIGCONT)


class Lose(BaseStep):
    """Cuts a node's power."""

    lose: Name

    def perform(self, actions: Actions) -> None:
        actions.lose(self.lose)

    def __str__(self) -> str:
        return f"lose {self.lose}"


class Boot(BaseStep):
    """Boots a virtual machine that is off or was lost, or wakes one that sleeps."""

    may_administer = False
    boot: Name

    def perform(self, actions: Actions) -> None:
        actions.boot(self.boot)

    def __str__(self) -> str:
        return f"boot {self.boot}"


class NetworkStep(BaseStep):
    """Something that is done to the links between groups of nodes. The value of the verb's key lists the groups."""

    @property
    def sides(self) -> Sides:
        """Return the groups. Where only one is given, all other nodes are the second."""
        given: Sides = getattr(self, self.verb())
        return given if len(given) > 1 else (*given, ("all",))

    def __str__(self) -> str:
        return f"{self.verb()} {' | '.join(', '.join(side) for side in getattr(self, self.verb()))}"


class Partition(NetworkStep):
    """Cuts the links between groups of nodes."""

    partition: Annotated[Sides, Field(max_length=250), OneOrMore]

    @field_validator("partition")
    @classmethod
    def _has_two_sides(cls, sides: Sides) -> Sides:
        if len(sides) < 2:
            raise ValueError("give two sides or more, such as [ap, ep1]; [ep1, all] cuts one node off")
        return sides

    def perform(self, actions: Actions) -> None:
        actions.partition(self.sides)


class Heal(NetworkStep):
    """Restores the links between groups of nodes."""

    heal: Annotated[Sides, Field(min_length=1, max_length=250), OneOrMore]

    def perform(self, actions: Actions) -> None:
        actions.heal(self.sides)


def _kinds_of(base: type[BaseStep]) -> Iterator[type[BaseStep]]:
    for kind in base.__subclasses__():
        if kind.verb() in kind.model_fields:
            assert not inspect.isabstract(kind), f"the step {kind.verb()} needs `perform` and `__str__`"
            yield kind
        yield from _kinds_of(kind)


STEPS = tuple(_kinds_of(BaseStep))  # type: ignore[type-abstract]
VERBS = tuple(kind.verb() for kind in STEPS)

if TYPE_CHECKING:
    Step: TypeAlias = BaseStep
else:
    Step = Annotated[
        reduce(operator.or_, (Annotated[kind, Tag(f"<{kind.verb()}>")] for kind in STEPS)),
        by_key(VERBS, f"a step needs one of the keys {', '.join(VERBS)}"),
    ]

Place = tuple[str | int, ...]


def located(steps: Sequence[Step], place: Place) -> Iterator[tuple[Place, Step]]:
    """Yield each step once, with its place in the file."""
    for index, step in enumerate(steps):
        yield (*place, index), step
        if isinstance(step, Repeat):
            yield from located(step.steps, (*place, index, "steps"))


def unrolled(steps: Sequence[Step]) -> Iterator[Step]:
    """Yield the steps in the order in which they run, with repeats written out."""
    for step in steps:
        if isinstance(step, Repeat):
            for _ in range(step.repeat):
                yield from unrolled(step.steps)
        else:
            yield step


def ends_of_last_repeat(steps: Sequence[Step]) -> tuple[int, int] | None:
    """Return the numbers of the steps that end the first and the last pass of the last `repeat`, if there is one."""
    ends, before = None, 0
    for step in steps:
        if isinstance(step, Repeat) and step.repeat > 1:
            ends = before + count(step.steps), before + count([step])
        before += count([step])
    return ends


def count(steps: Sequence[Step]) -> int:
    """Return how many steps these are, with repeats written out."""
    return sum(step.repeat * count(step.steps) if isinstance(step, Repeat) else 1 for step in steps)
