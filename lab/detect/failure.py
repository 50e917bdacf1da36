"""Deaths that are the same bug, counted together."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal, Self

from lab.detect import daemons, frames
from lab.detect.frames import Frame

Kind = Literal["signal", "exception", "hang", "oom", "exit", "check"]

# Enough callers to tell two ways into one function apart, and few enough to survive a cut stack.
_DEPTH = 3
_LOOP_DEATHS, _LOOP_GAP = 3, timedelta(hours=1, minutes=5)  # the master's back-off ends at an hour


@dataclass(frozen=True)
class Failure:
    """What a checker found: a process that died or hung although nothing told it to, or a failed check."""

    kind: Kind
    daemon: str | None
    node: str
    pid: int | None
    time: datetime | None
    file: str
    line: int
    signal: int | None = None
    status: int | None = None
    message: str | None = None
    stack: tuple[Frame, ...] = ()
    version: str | None = None
    platform: str | None = None
    before: tuple[str, ...] = ()
    confirmed: bool = True
    """False for an exception or a backtrace that nothing shows was fatal. Some builds log one and live on."""
    reaped: bool = False
    """Its parent has reported it, so no more is going to be logged about it."""
    restarted: datetime | None = None
    view: bool = False
    """A debugger's or a job log's account of a death that the daemons' logs may show too."""
    check: str | None = None
    """The name of the check that failed."""
    stage: str | None = None
    """The stage of an upgrade at which it failed."""

    @classmethod
    def of_check(cls, name: str, message: str, *, file: str, stage: str | None = None) -> Self:
        """Return the failure of a named check. `file` is where the run folder has its evidence."""
        return cls(
            kind="check",
            daemon=None,
            node="",
            pid=None,
            time=None,
            file=file,
            line=0,
            message=message,
            reaped=True,
            check=name,
            stage=stage,
        )

    @property
    def identity(self) -> Hashable:
        """Return what stays the same about this failure while more and more of its evidence is read."""
        return (self.node, self.pid) if self.pid else (self.node, self.file, self.line, self.check)

    @property
    def frames(self) -> list[str]:
        return [frame.name for frame in self.stack if frame.name]

    @property
    def orderly(self) -> bool:
        """It shut down properly. In the lab nobody asked it to; on a real pool an admin may have."""
        return self.kind == "exit" and self.status in daemons.ORDERLY


@dataclass(frozen=True)
class FailureGroup:
    occurrences: tuple[Failure, ...]

    @cached_property
    def example(self) -> Failure:
        """The first of the deaths about which most is known, with what only the others tell."""
        best = max(
            self.occurrences, key=lambda death: (bool(death.frames), not death.view, bool(death.stack))
        )
        daemon = best.daemon or next((death.daemon for death in self.occurrences if death.daemon), None)
        signal = best.signal or next((death.signal for death in self.occurrences if death.signal), None)
        return replace(best, daemon=daemon, signal=signal)

    @cached_property
    def counted(self) -> list[Failure]:
        """Without those that are only another view of a death."""
        direct = [death for death in self.occurrences if not death.view]
        dated_views = [death for death in self.occurrences if death.view and death.time]
        return max(direct, dated_views, [self.example], key=len)

    @property
    def count(self) -> int:
        return len(self.counted)

    @property
    def times(self) -> list[datetime]:
        return sorted(death.time for death in self.counted if death.time)

    @property
    def is_loop(self) -> bool:
        times = self.times
        return any(
            last - first <= _LOOP_GAP * (_LOOP_DEATHS - 1)
            for first, last in zip(times, times[_LOOP_DEATHS - 1 :], strict=False)
        )

    @property
    def version(self) -> str | None:
        return next((death.version for death in reversed(self.occurrences) if death.version), None)

    @property
    def lines_before(self) -> list[str]:
        told = max((self.example, *self.occurrences), key=lambda death: bool(death.before) and not death.view)
        return [line for line in told.before if line.strip()][-5:]


def group_failures(deaths: Iterable[Failure]) -> list[FailureGroup]:
    groups: list[list[Failure]] = []
    # Views come last, so that the deaths that they show are there to be joined.
    for death in sorted(deaths, key=lambda death: death.view):
        fitting = next((group for group in groups if same_bug(group[0], death)), None)
        if fitting is None and death.view:
            fitting = _only_one_without_a_stack(groups, death)
        if fitting is None:
            groups.append(fitting := [])
        fitting.append(death)
    return [FailureGroup(tuple(group)) for group in groups]


def _only_one_without_a_stack(groups: list[list[Failure]], view: Failure) -> list[Failure] | None:
    """A kernel line says that slurmctld crashed, and a backtrace beside it says where."""
    candidates = [
        group
        for group in groups
        if _alike(group[0], view) and all(_same_place(death, view) for death in group if death.stack)
    ]
    return candidates[0] if len(candidates) == 1 and view.kind == "signal" else None


def _alike(one: Failure, other: Failure) -> bool:
    """What the text leaves unsaid contradicts nothing, provided that there are frames or words to go by."""
    lenient = (
        one.view or other.view or bool(one.frames and other.frames) or bool(one.message and other.message)
    )
    pairs = [(one.daemon, other.daemon), *([(one.signal, other.signal)] if one.kind == "signal" else [])]
    return one.kind == other.kind and all(a == b or (lenient and None in (a, b)) for a, b in pairs)


def same_bug(one: Failure, other: Failure) -> bool:
    if not _alike(one, other):
        return False
    if one.kind in ("hang", "oom"):
        return True  # where it stood at the end is chance
    if one.kind == "check":
        return one.check == other.check
    if one.kind == "exit":
        return one.status == other.status
    if one.kind == "exception":
        return _gist(one.message) == _gist(other.message)
    return _same_place(one, other)


def _gist(message: str | None) -> str:
    """A message without the job ids, pids and addresses that differ each time."""
    if message and message.startswith("Assertion"):
        return "".join(message.split())
    return re.sub(r"0x[0-9a-f]+|\d+|\s", "", message or "")


def _same_place(one: Failure, other: Failure) -> bool:
    shorter, longer = sorted((frames.significant(one.frames), frames.significant(other.frames)), key=len)
    if not shorter or not longer:
        return shorter == longer and _offsets(one) == _offsets(other)
    # Inlining only ever takes frames away, so the optimised build's stack lies within the other.
    return shorter[0] == longer[0] and frames.in_order(shorter[:_DEPTH], longer)


def _offsets(death: Failure) -> list[frames.Frame]:
    """With no names to go by, these tell two places in one build apart. A bare address differs from run to run."""
    return [frame for frame in death.stack if not frame.place.startswith("@")][:_DEPTH]
