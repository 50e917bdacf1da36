"""What the lab did and saw during a trial, written as it happens."""

import re
import signal
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from itertools import zip_longest
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from lab.failure.failure import Failure
from lab.node.clock import Clock
from lab.text.masking import NO_SECRETS, Secrets

# The most seconds that Linux waits before it sends a packet again.
_LONGEST_BACKOFF = 120


class EventType(StrEnum):
    """What an event records."""

    START = "start"
    """The pool is about to be started."""
    READY = "ready"
    """The pool can run jobs."""
    JOINED = "joined"
    """The trial runs on a pool that was up already, and this node's ledger had `count` lines by then."""
    STEP = "step"
    """A step began."""
    DONE = "done"
    """A step's command ended, or a step that may fail has failed."""
    EXCUSE = "excuse"
    """A step is about to end these processes: with `signal`, or in good order if there is none."""
    RESUMED = "resumed"
    """These processes are no longer excused for hanging."""
    NETWORK = "network"
    """From now on, exactly these `cuts` are in force."""
    JUMP = "jump"
    """The pool's clock has jumped, and is now this `clock`."""
    LOST = "lost"
    """A step is about to cut this node's power."""
    WITNESS = "witness"
    """A witness was seen. This, `settled` and `healthy` are the three things that `clean` needs."""
    CHECK = "check"
    """A check was asked, and this was its last answer."""
    SETTLED = "settled"
    """The settle time has passed."""
    UNANSWERED = "unanswered"
    """A daemon stayed silent or stopped at the end, which is a hang."""
    HEALTHY = "healthy"
    """Every daemon passed the health check."""
    CENSUS = "census"
    """A node's ledger had this size and checksum, and then the node had these processes."""
    FAILURE = "failure"
    """A failure was first noticed. The verdict reads it from the evidence again."""
    RESTART = "restart"
    """A daemon that had failed was seen to start again."""
    PROBLEM = "problem"
    """The trial could not go on, and `text` says why."""
    END = "end"
    """The trial is over."""


class Event(BaseModel, frozen=True):
    """One line of a timeline. Programs go by its fields; `text` is for people."""

    what: EventType
    """What happened. The kinds are listed below."""
    time: datetime
    """When it happened, in real time."""
    seconds: float = Field(ge=0, allow_inf_nan=False)
    """The real seconds since the trial's start."""
    pool_seconds: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    """The same on the pool's clock, unless that is the real one."""
    number: int = 0
    """Its place in the timeline, from 1, by which a missing line is noticed."""
    text: str = ""
    """What happened, for people. The text of `start` is the pool's name."""
    step: int | None = None
    """The number of the step, from 1 and with repeats written out, that had last begun."""
    node: str | None = None
    """The node that it is about."""
    daemon: str | None = None
    """The daemon that it is about."""
    pids: tuple[int, ...] = ()
    """The processes that it is about."""
    status: int | None = None
    """The exit status of a command or a daemon."""
    signal: int | None = None
    """The signal. For a command, that is what a status over 128 stands for."""
    timed_out: bool = False
    """Whether the command outlasted its timeout."""
    output: str | None = None
    """A command's last 64 KiB. A check's ends with `batchlab-watch` and the programs that failed or complained."""
    check: str | None = None
    """The name of the check."""
    count: int | None = None
    """For a check, the lines of its log that matched, if there is that log; or the tools that crashed as it ran."""
    exempt: tuple[str, ...] = ()
    """The nodes and daemons that did not have to answer, since the case had taken them down."""
    answered: tuple[str, ...] = ()
    """The daemons that answered the health check."""
    not_stopped: tuple[str, ...] = ()
    """The daemons that were not asked, and were only seen to be there and not stopped."""
    cuts: tuple[tuple[str, str], ...] = ()
    """The pairs of nodes that cannot reach each other."""
    ledger_bytes: int = Field(default=0, ge=0)
    """The size of the node's own copy of its ledger."""
    ledger_crc: int = 0
    """The CRC-32 of that copy."""
    clock: Clock | None = None
    """The pool's clock, at the start and after a jump."""

    @property
    def elapsed(self) -> float:
        """Return the pool's seconds since the trial began, which is what reports show."""
        return self.seconds if self.pool_seconds is None else self.pool_seconds

    @model_validator(mode="after")
    def _names_its_process(self) -> Self:
        about_a_process = (EventType.EXCUSE, EventType.RESUMED, EventType.UNANSWERED)
        if self.what in about_a_process and not (self.node and self.pids):
            raise ValueError(f"a {self.what} event needs a node and pids")
        return self


class Timeline:
    """Appends events to a file, and keeps them in memory too."""

    def __init__(self, path: Path, secrets: Secrets = NO_SECRETS) -> None:
        self._path, self._secrets = path, secrets
        self._started = time.monotonic()
        self.step = 0
        """The number of the step that has last begun."""
        self.events: list[Event] = []
        self._clock = Clock()
        self._jumped = 0.0

    @property
    def seconds(self) -> float:
        """Return the time since the timeline began."""
        return round(time.monotonic() - self._started, 3)

    def begin(self, pool: str, clock: Clock) -> None:
        """Record that the trial begins, in a pool with this name and clock."""
        self._clock = clock
        self.add(EventType.START, pool, clock=None if clock.is_real else clock)

    def jumped(self, clock: Clock) -> None:
        """Record the last jump of the pool's clock."""
        self._jumped += clock.jumps[-1].seconds
        self.add(EventType.JUMP, f"{clock.jumps[-1].seconds:.10g} s", clock=clock)

    def begin_step(self, text: str) -> int:
        """Record that the next step begins, and return its number. Later events carry that number."""
        self.step += 1
        self.add(EventType.STEP, text)
        return self.step

    def add(self, what: EventType, text: str = "", **fields: object) -> None:
        """Record an event."""
        place = {"time": datetime.now(UTC), "seconds": self.seconds, "number": len(self.events) + 1}
        if not self._clock.is_real:
            place["pool_seconds"] = round(self.seconds * self._clock.rate + self._jumped, 3)
        said = self._secrets.mask_values({"text": text, "output": fields.get("output")})
        event = Event.model_validate({"what": what, "step": self.step or None, **place, **fields, **said})
        self.events.append(event)
        with self._path.open("a", encoding="utf-8") as file:
            file.write(event.model_dump_json(exclude_defaults=True) + "\n")


def clock_of(events: Sequence[Event]) -> Clock:
    """Return the pool's clock, with every jump that it has made."""
    return next((event.clock for event in reversed(events) if event.clock), Clock())


def signal_in(status: int) -> int | None:
    """Return the signal that a shell's exit status stands for, which it gives as 128 plus the signal's number."""
    return status - 128 if 0 < status - 128 <= 64 else None


def paused(events: Sequence[Event]) -> dict[tuple[str, int], str | None]:
    """Return the node and pid of each process that a step has paused and not resumed, with its daemon's name."""
    found: dict[tuple[str, int], str | None] = {}
    for event in events:
        for pid in event.pids:
            if event.what is EventType.EXCUSE and event.signal == signal.SIGSTOP:
                found[event.node or "", pid] = event.daemon
            elif event.what is EventType.RESUMED:
                found.pop((event.node or "", pid), None)
    return found


def partitions(events: Sequence[Event]) -> Iterator[tuple[set[str], datetime, datetime | None]]:
    """Yield the nodes that had a link cut, and from when until when. One that was never healed has no end."""
    changes = [event for event in events if event.what is EventType.NETWORK]
    for change, following in zip_longest(changes, changes[1:]):
        if change.cuts:
            yield (
                {node for link in change.cuts for node in link},
                change.time,
                following.time if following else None,
            )


def recovery_seconds(events: Sequence[Event]) -> float:
    """Return how long a connection may stay silent after a heal. TCP waits about as long again as it was cut."""
    lengths = ((end or events[-1].time) - start for _, start, end in partitions(events))
    return min(_LONGEST_BACKOFF, sum(length.total_seconds() for length in lengths))


def was_cut_off(events: Sequence[Event], node: str, moment: datetime) -> bool:
    """Return whether a node had a link cut at this moment, or so shortly before that it may not have recovered."""
    recovery = timedelta(seconds=recovery_seconds(events))
    return any(
        node in nodes and start <= moment and (end is None or moment <= end + recovery)
        for nodes, start, end in partitions(events)
    )


def earlier_lines(events: Sequence[Event]) -> dict[str | None, int]:
    """Return how many lines of each node's ledger are from before the trial, if it joined a pool that was up."""
    return {event.node: event.count or 0 for event in events if event.what is EventType.JOINED}


def hang_of(event: Event) -> Failure:
    """Return the failure that an `unanswered` event records."""
    return Failure(
        kind="hang",
        daemon=event.daemon,
        node=event.node or "",
        pid=event.pids[0],
        time=event.time.replace(tzinfo=None, microsecond=0),
        file="timeline.jsonl",
        line=0,
        message=event.text,
    )


@dataclass(frozen=True)
class StoredTimeline:
    """A timeline as it was read back."""

    events: tuple[Event, ...]
    damage: str | None
    """What is wrong with the file. The missing event may have been any, so no verdict can rest on the others."""


def read(path: Path) -> StoredTimeline:
    """Read a timeline of any format. A trial that never began has none, which gives no events."""
    events: list[Event] = []
    damage = []
    lines = path.read_bytes().splitlines() if path.is_file() else []
    for number, line in enumerate(filter(bytes.strip, lines), start=1):
        try:
            events.append(Event.model_validate_json(line))
        except ValidationError:
            damage.append(
                f"event {number} of {path.name} is damaged, or is of a kind that this batchlab lacks"
            )
            continue
        if events[-1].number not in (0, number):
            damage.append(f"event {number} of {path.name} is missing or out of place")
    if not any(event.number for event in events):
        events = _from_format_1(events)
    return StoredTimeline(tuple(events), next(iter(damage), None))


def _from_format_1(events: Sequence[Event]) -> list[Event]:
    """Fill in the fields that format 1 had only as prose, or not at all."""
    migrated, step = [], 0
    for number, event in enumerate(events, start=1):
        if event.what is EventType.STEP:
            step += 1
        fields: dict[str, object] = {"number": number, "step": step or None}
        if event.what is EventType.DONE and (found := re.fullmatch(r"exit status (\d{1,3})", event.text)):
            fields |= {"status": int(found[1]), "signal": signal_in(int(found[1]))}
        if event.what is EventType.HEALTHY and event.text:
            fields["exempt"] = tuple(event.text.split(", "))
        migrated.append(event.model_copy(update=fields))
    return migrated
