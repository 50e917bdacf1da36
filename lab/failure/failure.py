"""Defines a failure, and groups the failures that are the same bug."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal, Self

from lab.failure import frames
from lab.failure.daemons import ORDERLY_EXITS
from lab.failure.frames import Frame
from lab.text import wording

Kind = Literal["signal", "exception", "hang", "oom", "exit", "check", "tool", "memory"]

# Enough callers to tell two ways into one function apart, and few enough to survive a cut stack.
_DEPTH = 3
_NO_STACK = ("signal", ())
_LOOP_FAILURES, _LOOP_GAP = 3, timedelta(hours=1, minutes=5)  # the master's back-off ends at an hour


@dataclass(frozen=True)
class Failure:
    """Describes what a checker found: a process that died or hung unasked, a failed check, or a memory error."""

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
    restarted: datetime | None = None
    secondary_report: bool = False
    """It is a debugger's or a job log's account of a crash that the daemons' logs may show too."""
    check: str | None = None
    """The name of the check that failed."""
    is_invariant: bool = False
    """Whether the check is one that the lab brings along."""
    expected: str | None = None
    seen: str | None = None
    """What a check wanted, and what it got."""
    program: str | None = None
    """The tool that crashed."""
    freed_stack: tuple[Frame, ...] = ()
    """Where the block of a memory error had been freed."""
    source: str | None = None
    """The file and line of the scheduler's source that its message names."""
    continued: tuple[str, ...] = ()
    """The further lines of its message."""
    in_own_words: bool = False
    """Whether its best evidence is a line that the daemon itself wrote."""
    is_vague: bool = False
    """Whether all that shows it is a supervisor's word that it failed."""
    lines: tuple[tuple[str, int], ...] = ()
    """The file and number of every line that tells of it."""

    @classmethod
    def of_check(cls, name: str, message: str, *, file: str) -> Self:
        """Return the failure of a named check. `file` is where the run folder has its evidence."""
        return cls(
            "check", daemon=None, node="", pid=None, time=None, file=file, line=0, message=message, check=name
        )

    @classmethod
    def of_expectation(cls, name: str, *, expected: str, seen: str, node: str, file: str, line: int) -> Self:
        """Return the failure of a check or an invariant that wanted one thing, and saw another."""
        failure = cls.of_check(name, f"expected {expected}; saw {wording.one_line(seen)}", file=file)
        return replace(failure, expected=expected, seen=seen, node=node, line=line)

    @property
    def identity(self) -> Hashable:
        """Return what stays the same about this failure while more and more of its evidence is read."""
        return (self.node, self.pid) if self.pid else (self.node, self.file, self.line, self.check)

    @property
    def frames(self) -> list[str]:
        """Return the names of the stack's functions, innermost first, without those that have none."""
        return [frame.name for frame in self.stack if frame.name]

    @property
    def orderly(self) -> bool:
        """Return whether it shut down properly. In the lab nobody asked it to; on a real pool an admin may have."""
        return self.kind == "exit" and self.status in ORDERLY_EXITS


@dataclass(frozen=True)
class Unknown:
    """Describes something that a checker could not see. A trial with one is never `clean`."""

    reason: str


@dataclass(frozen=True)
class FailureGroup:
    """Holds every occurrence of one bug."""

    occurrences: tuple[Failure, ...]

    @cached_property
    def example(self) -> Failure:
        """Return the first occurrence about which most is known, with what only the others tell."""
        best = max(
            self.occurrences,
            key=lambda failure: (bool(failure.frames), not failure.secondary_report, bool(failure.stack)),
        )
        daemon = best.daemon or next((failure.daemon for failure in self.occurrences if failure.daemon), None)
        signal = best.signal or next((failure.signal for failure in self.occurrences if failure.signal), None)
        return replace(best, daemon=daemon, signal=signal)

    @cached_property
    def counted(self) -> list[Failure]:
        """Return the occurrences without those that only report another one again."""
        direct = [failure for failure in self.occurrences if not failure.secondary_report]
        dated_reports = [failure for failure in self.occurrences if failure.secondary_report and failure.time]
        return max(direct, dated_reports, [self.example], key=len)

    @property
    def count(self) -> int:
        """Return how often the bug struck."""
        return len(self.counted)

    @property
    def times(self) -> list[datetime]:
        """Return the known times at which the bug struck, in order."""
        return sorted(failure.time for failure in self.counted if failure.time)

    @property
    def is_loop(self) -> bool:
        """Return whether the daemon failed again and again as it was restarted."""
        times = self.times
        return any(
            last - first <= _LOOP_GAP * (_LOOP_FAILURES - 1)
            for first, last in zip(times, times[_LOOP_FAILURES - 1 :], strict=False)
        )

    @property
    def version(self) -> str | None:
        """Return the version of the latest occurrence that shows one."""
        return next((failure.version for failure in reversed(self.occurrences) if failure.version), None)

    @property
    def lines_before(self) -> list[str]:
        """Return the last lines before the failure, from a daemon's own log if there is one."""
        source = max(
            (self.example, *self.occurrences),
            key=lambda failure: bool(failure.before) and not failure.secondary_report,
        )
        return [line for line in source.before if line.strip()][-5:]


def group_failures(failures: Iterable[Failure]) -> list[FailureGroup]:
    """Return one group for each distinct bug among these failures."""
    groups: list[list[Failure]] = []
    alike: dict[Hashable, list[list[Failure]]] = defaultdict(list)
    # Secondary reports come last, so that the failures that they show are there to be joined.
    for failure in sorted(failures, key=lambda failure: failure.secondary_report):
        similar = alike[_rough_key(failure)]
        fitting = next((group for group in similar if same_bug(group[0], failure)), None)
        if fitting is None and failure.secondary_report:
            fitting = _only_one_without_a_stack(
                [*alike[_NO_STACK], *(similar if failure.stack else ())], failure
            )
        if fitting is None:
            groups.append(fitting := [])
            similar.append(fitting)
        fitting.append(failure)
    return [FailureGroup(tuple(group)) for group in groups]


def _rough_key(failure: Failure) -> Hashable:
    """Return something that any two failures of one bug have in common, so that few need to be compared."""
    if failure.kind in ("signal", "memory"):
        return failure.kind, tuple(frames.significant(failure.frames)[:1] or _offsets(failure))
    return failure.kind, _gist(failure.message) if failure.kind == "exception" else failure.check


def _only_one_without_a_stack(groups: list[list[Failure]], report: Failure) -> list[Failure] | None:
    """Return the one group that a backtrace can belong to, as when only a kernel line shows the crash."""
    candidates = [
        group
        for group in groups
        if _are_compatible(group[0], report)
        and all(_same_place(failure, report) for failure in group if failure.stack)
    ]
    return candidates[0] if len(candidates) == 1 and report.kind == "signal" else None


def _are_compatible(one: Failure, other: Failure) -> bool:
    """Return whether kind, daemon and signal agree. An unknown one does, given frames or words to go by."""
    lenient = (
        one.secondary_report
        or other.secondary_report
        or bool(one.frames and other.frames)
        or bool(one.message and other.message)
    )
    pairs: list[tuple[object, object]] = [(one.daemon, other.daemon), (one.program, other.program)]
    if one.kind in ("signal", "tool"):
        pairs.append((one.signal, other.signal))
    return one.kind == other.kind and all(a == b or (lenient and None in (a, b)) for a, b in pairs)


def same_bug(one: Failure, other: Failure) -> bool:
    """Return whether two failures are one bug, even if they come from different builds."""
    if not _are_compatible(one, other):
        return False
    if one.kind in ("hang", "oom"):
        return True  # where it stood at the end is chance
    if one.kind == "check":
        return one.check == other.check
    if one.kind == "exit":
        if one.message and other.message:
            return _gist(one.message) == _gist(other.message)
        return one.status == other.status
    if one.kind == "exception":
        return _gist(one.message) == _gist(other.message)
    if one.kind == "tool" and (cycle := frames.recursion(one.frames)):
        return cycle == frames.recursion(other.frames)
    return _same_place(one, other)


def _gist(message: str | None) -> str:
    """Return a message without the job ids, pids and addresses that differ each time."""
    if message and message.startswith("Assertion"):
        return "".join(message.split())
    return re.sub(r"0x[0-9a-f]+|\d+|\s", "", message or "")


def _same_place(one: Failure, other: Failure) -> bool:
    shorter, longer = sorted((frames.significant(one.frames), frames.significant(other.frames)), key=len)
    if not shorter or not longer:
        return shorter == longer and _offsets(one) == _offsets(other)
    # Inlining only ever takes frames away, so the optimised build's stack lies within the other.
    return shorter[0] == longer[0] and frames.in_order(shorter[:_DEPTH], longer)


def _offsets(failure: Failure) -> list[frames.Frame]:
    """Return the top frames that tell two places in one stripped build apart. A bare address varies by run."""
    return [frame for frame in failure.stack if not frame.place.startswith("@")][:_DEPTH]
