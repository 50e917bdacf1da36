"""Shrinks a case on real pools, for as long as the same failure appears."""

import logging
import math
import shutil
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from lab.case import load, templates
from lab.case.schema import Case
from lab.case.steps import Submit
from lab.detect.deaths import Death
from lab.detect.failure import Failure
from lab.errors import InputError
from lab.hunt import likeness, pieces
from lab.hunt.reduction import droppable
from lab.hunt.vocabulary import Content
from lab.release.release import Release
from lab.trial.run import run_trial
from lab.trial.timeline import What
from lab.trial.verdict import Trial, is_hit

log = logging.getLogger(__name__)

_MEASURED = 3
# A flaky failure gets up to this many trials before a piece is taken to be needed.
_MOST_ATTEMPTS = 3


@dataclass(frozen=True)
class Shrunk:
    content: Content
    failure: Failure
    hits: int
    trials: int
    before: int
    """Steps and settings."""
    finished: bool
    """False if the time ran out."""

    @property
    def trials_needed(self) -> int:
        """For a hit 99 times in 100, by Laplace's estimate of the hit rate."""
        return math.ceil(math.log(0.01) / math.log(1 - (self.hits + 1) / (self.trials + 2)))


def self_contained(case: Case) -> Content:
    """The case with the job files from beside it written into it, where their lines can be left out."""

    def inlined(step: Content) -> Content:
        if "steps" in step:
            return step | {"steps": list(map(inlined, step["steps"]))}
        if "submit" in step and (case.path.parent / step["submit"]).is_file():
            name, text = templates.job_file(case, Submit.model_validate(step))
            return {key: value for key, value in step.items() if key != "vars"} | {
                "submit": name,
                "text": text,
            }
        return step

    content = load.content(case)
    steps = content.get("steps") or []
    return content | {"steps": list(map(inlined, steps if isinstance(steps, list) else [steps]))}


class Shrinker:
    def __init__(
        self, release: Release, folder: Path, width: int, seconds: float, like: Death | None = None
    ) -> None:
        """`seconds` is for leaving pieces out, and the measuring before and after comes on top.

        With no `like`, the failure to keep is the case's own, or else the first that it gives.
        """
        self._release, self._folder, self._width, self._seconds = release, folder, width, seconds
        self._deadline = math.inf
        self._like = like
        self._numbers = count(1)
        self._limit = math.inf
        self._attempts = 1

    def shrink(self, content: Content) -> Shrunk | None:
        """None if the case does not give the failure in the first place."""
        first = self._measure(content, _MEASURED)
        if not first:
            return None
        self._attempts = 1 if len(first) == _MEASURED else _MOST_ATTEMPTS + 1 - len(first)
        # A miss would otherwise sit out every wait whose cause is gone.
        self._limit = 1.5 * max(map(_seconds_to_failure, first)) + 8
        self._deadline = time.monotonic() + self._seconds
        history = [content]
        for finder in (pieces.coarse, pieces.fine):
            history += self._reduce(history[-1], finder)
        finished, self._limit = self._in_time(), math.inf
        # One lucky hit can let a piece go that the failure nearly always needs. Then a larger case is the better one.
        for smallest in [*history[:0:-1][:2], *history[1:-2][:1]]:
            if len(hits := self._measure(smallest, _MEASURED)) >= min(2, len(first)):
                return Shrunk(
                    smallest, self._failure(hits[0]), len(hits), _MEASURED, pieces.size(content), finished
                )
        return Shrunk(content, self._failure(first[0]), len(first), _MEASURED, pieces.size(content), finished)

    def _reduce(self, content: Content, finder: Callable[[Content], list[pieces.Piece]]) -> list[Content]:
        def survives(gone: list[pieces.Piece]) -> bool:
            return any(self._hit(pieces.without(content, gone)) for _ in range(self._attempts))

        smaller = []
        for gone in droppable(finder(content), survives, self._width, self._in_time):
            smaller.append(pieces.without(content, gone))
            log.debug("%s: down to %d steps and settings", self._folder.name, pieces.size(smaller[-1]))
        return smaller

    def _in_time(self) -> bool:
        return time.monotonic() < self._deadline

    def _measure(self, content: Content, trials: int) -> list[Trial]:
        with ThreadPoolExecutor(self._width) as threads:
            return list(filter(None, threads.map(self._hit, [content] * trials)))

    def _hit(self, content: Content) -> Trial | None:
        try:
            case = load.made(self._folder / "case.yaml", content)
        except InputError:
            return None  # such as a step on a node that has been left out
        trial = run_trial(
            case, self._release, self._folder / f"trial-{next(self._numbers)}", limit=self._limit
        )
        if failures := self._same(trial):
            self._like = self._like or (None if case.definition.failure else failures[0].example)
            return trial
        shutil.rmtree(trial.folder.path)
        return None

    def _failure(self, trial: Trial) -> Failure:
        return (self._same(trial) or trial.failures)[0]

    def _same(self, trial: Trial) -> list[Failure]:
        case = trial.folder.case.definition
        found = [
            each
            for each in trial.failures
            if not case.failure or any(is_hit(case, death) for death in each.deaths)
        ]
        return [each for each in found if not self._like or likeness.alike(self._like, each.example)]


def _seconds_to_failure(trial: Trial) -> float:
    ready = next((event.seconds for event in trial.events if event.what is What.READY), 0)
    return max(0, trial.seconds - ready)
