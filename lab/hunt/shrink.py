"""Shrinks a case on real pools, for as long as the same failure appears."""

import logging
import math
import shutil
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from lab.case import document, load, templates
from lab.case.schema import Case
from lab.case.steps import Submit
from lab.errors import InputError, LabError
from lab.failure.failure import Failure, FailureGroup
from lab.failure.signature import same_signature, signature_of
from lab.hunt import reduction
from lab.hunt.grammar import Content
from lab.hunt.reduction import Element
from lab.hunt.results import ShrinkResult
from lab.judge import fast_clock
from lab.judge.results import FailureResult
from lab.judge.trial import Trial, examine, is_own
from lab.runfolder.folder import new_folder
from lab.runfolder.timeline import EventType
from lab.schedulers.release import Release
from lab.trial.run import quiet_trials
from lab.trial.runner import Runner
from lab.trial.series import run_in_real_time

log = logging.getLogger(__name__)

# A case is run this often to measure its hit rate, before shrinking and after.
_MEASURED = 3


@dataclass(frozen=True)
class Shrunk:
    """The smallest case that still gives a failure, and how reliably it does."""

    content: Content
    failure: FailureGroup
    hits: int
    trials: int
    finished: bool
    """False if the time ran out."""

    @property
    def trials_needed(self) -> int:
        """Return how many trials give a hit 99 times in 100, by Laplace's estimate of the hit rate."""
        return math.ceil(math.log(0.01) / math.log(1 - (self.hits + 1) / (self.trials + 2)))


@dataclass(frozen=True)
class _Target:
    """The failure to keep, and how hard to look for it."""

    like: Failure | None
    """With None, the case's own failure will do, or any if it names none."""
    attempts: int = 1
    time_limit: float = math.inf

    def found_in(self, trial: Trial) -> FailureGroup | None:
        case = trial.folder.case.definition
        for group in trial.failures:
            is_the_cases = not case.failure or is_own(case, group)
            if is_the_cases and (self.like is None or same_signature(self.like, group.example)):
                return group
        return None


class Shrinker:
    """Runs ever smaller variants of a case on one release, several at a time."""

    def __init__(self, runner: Runner, release: Release, folder: Path, pools: int, seconds: float) -> None:
        """`seconds` is for leaving elements out. The measuring before and after comes on top."""
        self._runner, self._release, self._folder = runner, release, folder
        self._pools, self._seconds = pools, seconds
        self._numbers = count(1)

    def shrink(self, content: Content, like: Failure | None = None) -> Shrunk | None:
        """Return the smallest variant with the failure, or None if the case does not give it in the first place.

        With no `like`, the failure to keep is the case's own, or else the first that it gives.
        """
        target = _Target(like)
        if not (first := self._measure(content, target)):
            return None
        if like is None and not content.get("failure"):
            target = _Target(first[0][1].example)
            first = [(trial, group) for trial, _ in first if (group := target.found_in(trial))]
        searching = replace(
            target,
            # A failure that sometimes misses gets more trials before an element is taken to be needed.
            attempts=1 + _MEASURED - len(first),
            # A miss would otherwise sit out every wait whose cause is gone.
            time_limit=1.5 * max(_seconds_to_failure(trial) for trial, _ in first) + 8,
        )
        deadline = time.monotonic() + self._seconds
        variants = [content]
        for elements_of in (reduction.coarse_elements, reduction.fine_elements):
            variants += self._reduce(variants[-1], elements_of, searching, deadline)
        finished = time.monotonic() < deadline
        for variant in _worth_measuring(variants[1:]):
            if len(hits := self._measure(variant, target)) >= min(2, len(first)):
                return Shrunk(variant, hits[0][1], len(hits), _MEASURED, finished)
        return Shrunk(content, first[0][1], len(first), _MEASURED, finished)

    def _reduce(
        self,
        content: Content,
        elements_of: Callable[[Content], list[Element]],
        target: _Target,
        deadline: float,
    ) -> list[Content]:
        def still_fails(gone: list[Element]) -> bool:
            return any(self._try(reduction.without(content, gone), target) for _ in range(target.attempts))

        smaller = []
        for gone in reduction.ddmin(
            elements_of(content), still_fails, self._pools, lambda: time.monotonic() < deadline
        ):
            smaller.append(reduction.without(content, gone))
            log.debug("%s: steps and settings left: %d", self._folder.name, reduction.size(smaller[-1]))
        return smaller

    def _measure(self, content: Content, target: _Target) -> list[tuple[Trial, FailureGroup]]:
        with ThreadPoolExecutor(self._pools) as threads:
            return [hit for hit in threads.map(lambda _: self._try(content, target), range(_MEASURED)) if hit]

    def replay(self, content: Content, like: Failure) -> bool | None:
        """Return whether a case gives this failure, or None if something else kept a trial from showing that."""
        target, case = _Target(like), load.from_dict(self._folder / "case.yaml", content)
        with ThreadPoolExecutor(self._pools) as threads:
            trials = list(threads.map(self._run, [case] * max(_MEASURED, case.definition.trials)))
        if any(map(target.found_in, trials)):
            return True
        is_fair = all(not trial.failures and not examine(trial.folder).doubts for trial in trials)
        return False if is_fair else None

    def _run(self, case: Case, time_limit: float = math.inf) -> Trial:
        path = self._folder / f"trial-{next(self._numbers)}"
        return self._runner.run_trial(case, self._release, path, time_limit=time_limit)

    def _try(self, content: Content, target: _Target) -> tuple[Trial, FailureGroup] | None:
        """Run a variant once, and return the trial and its failure if it hits. A miss leaves no folder."""
        try:
            case = load.from_dict(self._folder / "case.yaml", content)
        except InputError:
            return None  # such as a step on a node that has been left out
        trial = self._run(case, target.time_limit)
        if (group := target.found_in(trial)) and fast_clock.needs_real_time(trial, group):
            fast, trial = trial, run_in_real_time(self._runner, trial, self._release, target.time_limit)
            group = target.found_in(trial)
            shutil.rmtree(fast.folder.path)
        if group:
            return trial, group
        shutil.rmtree(trial.folder.path)
        return None


def _worth_measuring(variants: Sequence[Content]) -> list[Content]:
    """Return the two smallest variants, and then the largest.

    One lucky hit can let an element go that the failure nearly always needs. Then a larger case is the better one.
    """
    smallest_first = list(reversed(variants))
    return smallest_first if len(variants) <= 2 else [*smallest_first[:2], variants[0]]


def _seconds_to_failure(trial: Trial) -> float:
    ready = next((event.seconds for event in trial.events if event.what is EventType.READY), 0)
    return max(0, trial.seconds - ready)


def self_contained(case: Case) -> Content:
    """Return the case with the job files from beside it written into it, where their lines can be left out."""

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

    content = load.to_dict(case)
    steps = content.get("steps") or []
    return content | {"steps": list(map(inlined, steps if isinstance(steps, list) else [steps]))}


def run_shrink(
    runner: Runner,
    case: Case,
    release: Release,
    parent: Path,
    *,
    minutes: float,
    parallel_pools: int | None = None,
    output: Path | None = None,
) -> ShrinkResult:
    """Shrink a case in a new folder under `parent`, and write the result there and to `output`."""
    if case.definition.checks and not case.definition.witness:
        raise InputError(
            f"{case.name} needs a `witness`, or its checks would fail just as well with no trigger at all"
        )
    pools = parallel_pools or runner.max_parallel_pools(case.definition.pool.pace)
    folder, original = new_folder(parent, f"shrink-{case.name}"), self_contained(case)
    shrinker = Shrinker(runner, release, folder, pools, 60 * minutes)
    with quiet_trials():
        shrunk = shrinker.shrink(original)
    if shrunk is None:
        raise LabError(
            f"{case.name} does not give its failure on {release.version}; `batchlab repro` shows why"
        )
    content = dict(shrunk.content)
    if not case.definition.failure:
        content["failure"] = signature_of(shrunk.failure.example)
    if shrunk.hits < shrunk.trials:
        content["trials"] = shrunk.trials_needed
    for path in filter(None, (folder / f"{case.name}.yaml", output)):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(document.dump(content))
    return ShrinkResult(
        case_file=path,
        failure=FailureResult.of(shrunk.failure, runner.catalog, release),
        finished=shrunk.finished,
        before=reduction.size(original),
        after=reduction.size(shrunk.content),
        hits=shrunk.hits,
        trials=shrunk.trials,
        run_dir=folder,
    )
