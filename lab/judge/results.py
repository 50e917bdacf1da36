"""Failures, trials and series as they are stored and printed."""

import re
from collections.abc import Hashable, Iterable
from datetime import datetime
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field

from lab.case.verdict import Expected, Verdict
from lab.catalog.advice import Advice, advise
from lab.catalog.known_bugs import Catalog, is_open
from lab.errors import Exit
from lab.failure import describe, frames
from lab.failure.failure import Failure, FailureGroup, Kind
from lab.failure.signature import Match
from lab.judge.trial import Trial
from lab.logparse import stamps
from lab.schedulers.release import Release
from lab.text.json_format import Format

_LISTED_OCCURRENCES = 1000
# Job ids, pids, addresses and the random parts of names differ from run to run.
_VARYING = re.compile(r"\b(?:0x)?[0-9a-f]*\d[0-9a-f]*\b|\d+")
_TELLING_FRAMES = 3
_FROM_THE_EXAMPLE = (
    *("daemon", "program", "kind", "signal", "status", "message", "frames"),
    *("file", "line", "check", "expected", "seen"),
)


def _spelled(time: datetime | None) -> str | None:
    return stamps.spelled(time) if time else None


class Occurrence(BaseModel):
    """Where and when a failure struck once."""

    node: str
    """The node on which it struck."""
    pid: int | None
    """The id of the process."""
    time: str | None
    """When it struck."""
    restarted: str | None
    """When the daemon was started again, if it was."""
    file: str
    """The file that shows it."""
    line: int
    """The line in that file."""

    @classmethod
    def of(cls, failure: Failure) -> Self:
        """Describe one failure."""
        times = {"time": _spelled(failure.time), "restarted": _spelled(failure.restarted)}
        return cls.model_validate(vars(failure) | times)


class FailureResult(BaseModel):
    """One bug, however often it struck."""

    daemon: str | None = None
    """The daemon that failed. It is null for a check or a tool, or if the logs do not say."""
    kind: Kind | None = None
    """How it failed."""
    signal: int | None = None
    """The number of the signal that ended the process."""
    message: str | None = None
    """The text of its exception or fatal error."""
    headline: str
    """The failure in one sentence."""
    count: int
    """How often it struck."""
    frames: list[str] = []
    """The names of the stack's functions, innermost first, without arguments or the signal handler."""
    known: list[str] = []
    """The cases that have this signature."""
    possible: list[str] = []
    """The cases that match it more weakly."""
    status: int | None = None
    """The status with which the process exited."""
    confirmed: bool = True
    """Whether the process is seen to end."""
    version: str | None = None
    first: str | None = None
    """When it first struck, as far as the log gives the time."""
    last: str | None = None
    """When it last struck."""
    loop: bool = False
    """Whether the daemon is in a restart loop."""
    before: list[str] = []
    """The lines that the daemon logged just before."""
    advice: list[Advice] = []
    """What to do about each known case."""
    stack: list[str]
    """The same as `frames`, with the frames that have no name too."""
    file: str | None = None
    """The file that has the best evidence of it."""
    line: int | None = None
    """The line of that evidence."""
    deaths: list[Occurrence]
    """Each time that it struck, up to the first 1,000."""
    check: str | None = None
    """The name of the check or invariant that failed."""
    expected: str | None = None
    """What that check wanted."""
    seen: str | None = None
    """What that check got."""
    program: str | None = None
    """The tool that crashed."""
    freed_stack: list[str] = []
    """For a memory error, where the block had been freed."""
    own: bool = Field(default=False, exclude_if=lambda own: not own)
    """Whether it is the failure that the series' case looks for."""
    open_bug: bool | None = Field(default=None, exclude_if=lambda is_open: is_open is None)
    """Whether one of the `known` cases calls the release affected or unknown. Logs from anywhere have no release."""

    @property
    def identity(self) -> tuple[object, ...]:
        """Return what tells this bug from others, with nothing that varies between runs."""
        who = (str(self.kind), self.daemon, self.program, self.check)
        if self.kind in ("check", "hang", "oom"):
            return who
        if self.kind in ("signal", "tool", "memory"):
            # In a stripped binary only the offsets tell two places apart. A bare address varies.
            offsets = [frame for frame in self.stack if "@" not in frame and "libc." not in frame]
            place = frames.recursion(self.frames) or frames.significant(self.frames) or offsets
            return (*who, self.signal, *place[:_TELLING_FRAMES])
        words = self.message if self.kind else self.headline
        if not words:
            return (*who, self.status)
        return (*who, words if words.startswith("Assertion") else _VARYING.sub("", words))

    def is_open_bug(self, version: str) -> bool:
        """Return `open_bug`. A result that was stored without it names only shipped cases, so those are asked."""
        if self.open_bug is not None or not self.known:
            return bool(self.open_bug)
        return any(
            is_open(case, self.version or version) for case in Catalog().bugs if case.name in self.known
        )

    def lines(self) -> list[str]:
        """Return the headline and the stacks, for a report that is plain text."""
        freed = ["The block had been freed at:"] if self.freed_stack else []
        return [
            self.headline,
            *(f"  {frame}" for frame in self.stack),
            *freed,
            *(f"  {frame}" for frame in self.freed_stack),
        ]

    @classmethod
    def of(cls, group: FailureGroup, catalog: Catalog, release: Release | None = None) -> Self:
        """Describe a group of failures, with what the catalog knows of it."""
        example = group.example
        result = cls(
            **{key: getattr(example, key) for key in _FROM_THE_EXAMPLE},
            headline=describe.headline(example),
            count=group.count,
            confirmed=any(failure.confirmed for failure in group.occurrences),
            version=group.version,
            first=_spelled(min(group.times, default=None)),
            last=_spelled(max(group.times, default=None)),
            loop=group.is_loop,
            before=group.lines_before,
            stack=[str(frame) for frame in example.stack],
            deaths=[Occurrence.of(failure) for failure in group.counted[:_LISTED_OCCURRENCES]],
            freed_stack=[str(frame) for frame in example.freed_stack],
        )
        return result.model_copy(
            update=catalog.recorded.get(result.identity) or _look_up(group, catalog, release)
        )


def _look_up(group: FailureGroup, catalog: Catalog, release: Release | None) -> dict[str, object]:
    """Return the keys of a failure that depend on the catalog."""
    scheduler = release.scheduler if release else None
    known = catalog.matching(group, Match.KNOWN, scheduler)
    possible = [] if known else catalog.matching(group, Match.POSSIBLE, scheduler)
    return {
        "known": [case.name for case in known],
        "possible": [case.name for case in possible],
        "advice": [advise(case, group.version) for case in known],
        "open_bug": release and any(is_open(case, group.version or release.version) for case in known),
    }


def catalog_as_recorded(failures: Iterable[FailureResult]) -> Catalog:
    """Return a catalog that says of these stored failures what was said of them then. The first of a kind counts."""
    recorded: dict[Hashable, dict[str, object]] = {}
    for failure in failures:
        keys = {key: getattr(failure, key) for key in ("known", "possible", "advice", "open_bug")}
        recorded.setdefault(failure.identity, keys)
    return Catalog(recorded=recorded)


class TrialResult(BaseModel):
    """The verdict on one trial."""

    verdict: Verdict
    """The verdict on this trial alone."""
    seconds: float
    reason: str
    """Why that is the verdict."""
    run_dir: Path
    failures: list[FailureResult]
    """The failures in this trial."""
    notes: list[str] = []
    clock: float = 1
    """How many times as fast as real time the pool's clock ran."""

    @classmethod
    def of(cls, trial: Trial, catalog: Catalog) -> Self:
        """Describe a judged trial."""
        return cls(
            verdict=trial.verdict,
            seconds=trial.seconds,
            reason=trial.reason,
            run_dir=trial.folder.path,
            failures=[FailureResult.of(group, catalog, trial.folder.release) for group in trial.failures],
            notes=list(trial.notes),
            clock=trial.rate,
        )


class Outcome(BaseModel):
    """What came of one case on one release. A series and a matrix's cell both have these keys."""

    case: str
    workaround: bool = False
    """Whether the case's workaround was run in place of the case."""
    version: str | None = None
    """The release's version, or null if the release was not available."""
    verdict: Verdict = Verdict.INCONCLUSIVE
    """The verdict over all the trials."""
    expected: Expected | None = None
    """The verdict that the case's ranges, or `--expect`, predict."""
    reason: str
    """Why that is the verdict, in one sentence."""
    status: Exit = Exit.INCONCLUSIVE
    hits: int = 0
    """How many trials were `reproduced`."""
    notes: list[str] = []
    failures: list[FailureResult] = []
    """Each distinct failure. The case's own comes first."""
    run_dir: Path | None = None
    trials: list[TrialResult] = []
    """The trials that count."""
    retried: list[TrialResult] = []
    """Trials that were run again: inconclusive ones, and those that a fast clock left in doubt."""
    unconfirmed: list[FailureResult] = []
    """Failures that may be the lab's doing, and did not come again. They blame nobody, and rule out good news."""

    @property
    def unexplained(self) -> list[FailureResult]:
        """Return the failures that are neither the case's own nor an open bug of the catalog."""
        # A hit comes first. In results that do not say which failures are the case's own, only that shows it.
        others = self.failures[1:] if self.verdict is Verdict.REPRODUCED else self.failures
        return [
            failure for failure in others if not failure.own and not failure.is_open_bug(self.version or "")
        ]

    @property
    def why_unconfirmed(self) -> str | None:
        """Return the doubt that an unconfirmed failure leaves, if there is one."""
        doubts = (
            f"one trial had a failure that no other confirmed: {each.headline}" for each in self.unconfirmed
        )
        return next(doubts, None)

    def status_against(self, expected: Expected) -> Exit:
        """Return the status where this verdict is expected. An expected hit excuses no other failure."""
        if not expected.accepts(self.verdict):
            return Exit.INCONCLUSIVE if self.verdict is Verdict.INCONCLUSIVE else Exit.UNEXPECTED
        if self.verdict is not Verdict.REPRODUCED:
            return Exit.EXPECTED
        if self.unexplained:
            return Exit.UNEXPECTED
        return Exit.INCONCLUSIVE if self.unconfirmed else Exit.EXPECTED


class SeriesResult(Outcome):
    """The verdict over all the trials of one case on one release, which is what `repro` prints."""

    version: str
    release: Release
    """The build that was tested."""
    expected: Expected

    def in_doubt(self, reason: str) -> Self:
        """Return the result as inconclusive for this reason, unless it is bad news as it is."""
        if self.status is not Exit.EXPECTED:
            return self
        doubt = {"verdict": Verdict.INCONCLUSIVE, "reason": reason, "status": Exit.INCONCLUSIVE}
        return self.model_copy(update=doubt)


TRIAL_RESULT = Format("trial result", TrialResult)
SERIES = Format("series", SeriesResult)


def store(trial: Trial, catalog: Catalog) -> Trial:
    """Write a trial's result into its folder, and return the trial."""
    TRIAL_RESULT.write(trial.folder.path / "result.json", TrialResult.of(trial, catalog))
    return trial
