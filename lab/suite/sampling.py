"""Gets runs of scenarios on both sides: from the cache, from shared pools, or from pools of their own."""

import itertools
import logging
import math
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from lab import interrupt, schedulers
from lab.case.observations import Sharing
from lab.case.schema import Case
from lab.compare.folder import ComparisonFolder, SideName
from lab.compare.folders import observed_in
from lab.errors import LabError
from lab.failure.failure import Failure
from lab.runfolder.observations import BATCH, FILE, Given, Observed
from lab.suite import cache
from lab.text import wording
from lab.trial.runner import Runner
from lab.trial.shared_pool import MOST_SCENARIOS

log = logging.getLogger(__name__)

# A busy pool runs this many scenarios at once, and takes as much of a machine as so many others.
_AT_ONCE, _WEIGHT_OF_A_BUSY_POOL = 8, 3
# An emulated guest is slow enough that, with more at once, the scenarios' waits run out.
_AT_ONCE_WITH_A_GUEST = 4
# An idle pool is worth starting for this many runs.
_LEAST_IN_AN_IDLE_POOL = 6


@dataclass(frozen=True)
class _Run:
    side: SideName
    name: str
    sharing: Sharing


def _without_consequences(failures: Sequence[Failure]) -> Iterator[Failure]:
    """Yield a pool's failures, but for a job's own daemon that gives up after one which it depends on has died."""
    has_lost_a_daemon = False
    for each in failures:
        is_of_a_job = schedulers.DAEMONS.is_per_job(each.daemon)
        if not (has_lost_a_daemon and is_of_a_job and each.kind == "exception"):
            yield each
        has_lost_a_daemon |= each.kind in ("signal", "exception", "exit", "oom") and not is_of_a_job


class Sampler:
    """Adds runs to a comparison's folder until each scenario has as many as are wanted."""

    def __init__(
        self,
        runner: Runner,
        folder: ComparisonFolder,
        cases: Mapping[SideName, Mapping[str, Case]],
        sharing: Mapping[str, Sharing],
        pools_at_once: int,
        *,
        use_cache: bool,
    ) -> None:
        self._runner, self._folder, self._cases, self._sharing = runner, folder, cases, dict(sharing)
        self._pools_at_once, self._use_cache = pools_at_once, use_cache
        self._busy_pools = threading.Semaphore(math.ceil(pools_at_once / _WEIGHT_OF_A_BUSY_POOL))
        self._numbers = itertools.count(len(list(folder.path.glob("pools/*"))) + 1)
        self._counts = Counter(
            {(side, name): len(folder.runs(side, name)) for side in cases for name in cases[side]}
        )
        self._put_off = Counter[tuple[SideName, str]]()
        self._lock, self._running = threading.Lock(), set[Path]()
        for side, name in [key for key, count in self._counts.items() if use_cache and not count]:
            for observed in cache.runs(folder.plan.sides[side], cases[side][name]):
                folder.add(side, name, observed)
                self._counts[side, name] += 1

    def fill(self, wanted: Mapping[str, int], purpose: str) -> None:
        """Run what is missing. Only a scenario's first run has others beside it."""
        while runs := self._missing(wanted):
            batches, before = self._batches(runs), self._counts.total()
            log.info(
                "%s: %s in %s",
                purpose,
                wording.counted(len(runs), "run"),
                wording.counted(len(batches), "pool"),
            )
            threads = ThreadPoolExecutor(self._pools_at_once)
            try:
                for begun in [threads.submit(self._run, batch) for batch in batches]:
                    while not wait([begun], timeout=2).done:
                        log.debug("%d of %d runs are done", self._done() - before, len(runs))
                    begun.result()
            finally:
                threads.shutdown(cancel_futures=True)

    def _done(self) -> int:
        """Return how many runs there are, with those of the pools that are still going."""
        with self._lock:
            ended = (file for path in self._running for file in path.glob(f"scenarios/*/{FILE}"))
            return self._counts.total() + len(list(ended))

    def _missing(self, wanted: Mapping[str, int]) -> list[_Run]:
        return [
            _Run(side, name, "idle" if self._sharing[name] == "busy" and number else self._sharing[name])
            for name, count in wanted.items()
            for side in self._cases
            if name in self._cases[side]
            for number in range(self._counts[side, name], count)
        ]

    def _batches(self, runs: Sequence[_Run]) -> list[list[_Run]]:
        """Share runs out among pools, the longest batches first. The two sides' batches have the same scenarios."""
        groups: dict[object, list[_Run]] = defaultdict(list)
        for index, run in enumerate(runs):
            pool = self._cases[run.side][run.name].definition.pool_to_start.model_dump_json()
            groups[index if run.sharing == "none" else (run.side, run.sharing, pool)].append(run)
        in_idle_pools = sum(run.sharing == "idle" for run in runs)
        share = min(
            MOST_SCENARIOS, max(_LEAST_IN_AN_IDLE_POOL, math.ceil(in_idle_pools / self._pools_at_once / 1.5))
        )
        batches = []
        for group in groups.values():
            count = math.ceil(len(group) / (MOST_SCENARIOS if group[0].sharing == "busy" else share))
            batches += [group[start::count] for start in range(count)]
        return sorted(batches, key=lambda batch: -len(batch) / (3 if batch[0].sharing == "busy" else 1))

    def _run(self, batch: Sequence[_Run]) -> None:
        interrupt.check()
        side, sharing = batch[0].side, batch[0].sharing
        path = self._folder.path / "pools" / f"{next(self._numbers)}-{side}"
        try:
            if sharing == "none":
                self._in_its_own_pool(batch[0], path)
            else:
                with self._busy_pools if sharing == "busy" and len(batch) > _AT_ONCE else nullcontext():
                    self._in_a_shared_pool(batch, path)
        except LabError as error:
            for run in batch:
                self._add(run, self._without_output(run, [], str(error)), path)

    def _in_its_own_pool(self, run: _Run, path: Path) -> None:
        case, release = self._cases[run.side][run.name], self._folder.plan.sides[run.side].release
        self._add(run, observed_in(self._runner.run_trial(case, release, path).folder), path)

    def _in_a_shared_pool(self, batch: Sequence[_Run], path: Path) -> None:
        side = self._folder.plan.sides[batch[0].side]
        cases = [self._cases[run.side][run.name] for run in batch]
        at_once = _AT_ONCE_WITH_A_GUEST if cases[0].definition.pool.vm else _AT_ONCE
        with self._lock:
            self._running.add(path)
        try:
            self._runner.run_batch(cases, side.release, path, at_once if batch[0].sharing == "busy" else 1)
        finally:
            with self._lock:
                self._running.remove(path)
        outcome = BATCH.read(path / "batch.json")
        if outcome.has_started and outcome.failures:
            with self._lock:
                side.failures += _without_consequences(outcome.failures)
                self._folder.save()
        for index, run in enumerate(batch):
            if not outcome.has_started:
                self._add(run, self._without_output(run, outcome.failures, outcome.doubt), path)
            elif index in outcome.observed:
                self._add(run, outcome.observed[index], path)
            else:
                self._put_off[run.side, run.name] += 1
                # Most suspects are cleared by running one after another. Only a pool of its own can convict one.
                if self._put_off[run.side, run.name] > 2:
                    self._sharing[run.name] = "none"
                elif index in outcome.suspects and self._sharing[run.name] != "none":
                    self._sharing[run.name] = "idle" if run.sharing == "busy" else "none"

    def _without_output(self, run: _Run, failures: Sequence[Failure], doubt: str | None) -> Observed:
        release = self._folder.plan.sides[run.side].release
        given = Given(scheduler=release.scheduler, version=release.version)
        return Observed(given=given, stopped="its pool did not start", failures=list(failures), doubt=doubt)

    def _add(self, run: _Run, observed: Observed, path: Path) -> None:
        observed.evidence = str(path)
        with self._lock:
            self._folder.add(run.side, run.name, observed)
            self._counts[run.side, run.name] += 1
        if self._use_cache:
            cache.add(self._folder.plan.sides[run.side], self._cases[run.side][run.name], observed)
