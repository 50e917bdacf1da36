"""What the lab did and saw during a trial, written as it happens."""

import time
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from pydantic import BaseModel, ValidationError


class What(StrEnum):
    START = "start"
    READY = "ready"
    STEP = "step"
    DONE = "done"
    EXCUSE = "excuse"
    """A step is about to end these processes: with `signal`, or in good order if there is none."""
    RESUMED = "resumed"
    """These processes are no longer excused for hanging."""
    WITNESS = "witness"
    SETTLED = "settled"
    UNANSWERED = "unanswered"
    HEALTHY = "healthy"
    FAILURE = "failure"
    RESTART = "restart"
    PROBLEM = "problem"
    END = "end"


class Event(BaseModel, frozen=True):
    what: What
    time: datetime
    seconds: float
    text: str = ""
    node: str | None = None
    daemon: str | None = None
    pids: tuple[int, ...] = ()
    signal: int | None = None
    output: str | None = None


class Timeline:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._started = time.monotonic()
        self.events: list[Event] = []

    def add(self, what: What, text: str = "", **details: object) -> None:
        seconds = round(time.monotonic() - self._started, 3)
        event = Event.model_validate(
            dict(what=what, time=datetime.now(UTC), seconds=seconds, text=text, **details)
        )
        self.events.append(event)
        with self._path.open("a", encoding="utf-8") as file:
            file.write(event.model_dump_json(exclude_defaults=True) + "\n")


def read(path: Path) -> list[Event]:
    events = []
    for line in path.read_bytes().splitlines() if path.exists() else ():
        try:
            events.append(Event.model_validate_json(line))
        except ValidationError:
            continue  # cut short by a full disk or a kill; a missing event can never make a trial clean
    return events
