"""A hunt fuzzes a release: rounds run side by side until the time is up, then each failure is replayed and shrunk.

An invariant that breaks in a round in which a daemon died is taken for the aftermath. All violations of one
invariant are one finding. hunt.json is written at each finding and at an interrupt, with the failures of the rounds
that were cut short.
"""

import logging
import math
import shutil
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from lab import interrupt
from lab.case import document, load
from lab.case.pool_spec import PoolSpec
from lab.case.schema import Definition, is_public
from lab.catalog.known_bugs import Catalog
from lab.errors import Exit, NotApplicable
from lab.failure import describe
from lab.failure.failure import Failure, FailureGroup
from lab.failure.signature import same_signature, signature_of
from lab.hunt import grammar, reduction, stats
from lab.hunt.grammar import Content, Grammar, Round
from lab.hunt.results import HUNT, Comparison, FindingResult, HuntResult, OperationCounts, RefusalResult
from lab.hunt.shrink import Shrinker, Shrunk
from lab.judge import fast_clock
from lab.judge.results import FailureResult
from lab.judge.trial import Trial, judge
from lab.runfolder.folder import RunFolder
from lab.runfolder.timeline import EventType
from lab.schedulers.release import Release
from lab.text import wording
from lab.trial.run import quiet_trials
from lab.trial.runner import Runner

log = logging.getLogger(__name__)

_ROUND_SECONDS = 150
# With fewer of its operations accepted than this, a quiet hunt shows nothing.
_LEAST_ACCEPTED = 0.2


@dataclass(frozen=True)
class HuntOptions:
    """What the user asked of a hunt."""

    seed: int
    minutes: float
    shrink_minutes: float
    parallel_pools: int | None = None
    memcheck: bool | Sequence[str] = False
    components: tuple[str, ...] = ()
    clock: float = 1
    stock_timers: bool = False

    def pool(self, scheduler: str) -> PoolSpec:
        """Return what every round's pool has. Raise if the scheduler lacks a component or a daemon that is named."""
        case = load.from_options(scheduler, {"with": list(self.components)})
        return load.with_memcheck(case, self.memcheck).definition.pool

    def draw(self, scheduler: str, number: int) -> Round:
        """Generate a round, with what these options change in its pool."""
        drawn = grammar.draw(scheduler, self.seed, number, self.components)
        keys = {
            "memcheck": self.memcheck,
            "timers": self.stock_timers and "stock",
            "clock": self.clock > 1 and self.clock,
        }
        pool = drawn.content.get("pool", {}) | {key: value for key, value in keys.items() if value}
        return replace(drawn, content=drawn.content | {"pool": pool})


@dataclass
class Finding:
    """One distinct failure, and the rounds that gave it."""

    failure: FailureGroup
    evidence: Path
    rounds: list[Content] = field(default_factory=list)
    """Each is cut off after the step at which the failure was noticed."""
    shrunk: Shrunk | None = None
    case_file: Path | None = None
    against: Comparison | None = None

    def result(self, catalog: Catalog, release: Release) -> FindingResult:
        """Describe the finding. A catalogued bug is new on a version that should be free of it."""
        failure = FailureResult.of(self.failure, catalog, release)
        return FindingResult(
            failure=failure,
            case_file=self.case_file,
            new=not failure.open_bug,
            rounds=len(self.rounds),
            hits=self.shrunk.hits if self.shrunk else 0,
            trials=self.shrunk.trials if self.shrunk else None,
            size=reduction.size(self.shrunk.content) if self.shrunk else None,
            run_dir=self.evidence,
            against=self.against,
        )


@dataclass
class Hunt:
    """What a hunt has seen so far."""

    release: Release
    catalog: Catalog
    options: HuntOptions
    grammar: Grammar
    folder: Path
    on_save: Callable[[HuntResult], None]
    rounds: int = 0
    operations: dict[str, OperationCounts] = field(default_factory=lambda: defaultdict(OperationCounts))
    findings: list[Finding] = field(default_factory=list)
    refusals: list[Finding] = field(default_factory=list)
    cut_short: Counter[str] = field(default_factory=Counter)
    doubtful: list[Finding] = field(default_factory=list)
    """The failures of rounds with a fast clock that count only if they come in real time too."""
    finished: bool = False

    def save(self) -> HuntResult:
        """Write hunt.json as the hunt stands, and pass it on."""
        HUNT.write(self.folder / "hunt.json", result := self.result())
        self.on_save(result)
        return result

    def add_round(self, drawn: Round, trial: Trial) -> bool:
        """Take in a round, and return whether it must be run again in real time, which then counts in its place.

        Its folder is removed unless it is the first, or shows a failure first.
        """
        causes = stats.causes(trial)
        doubtful = [group for group in causes if fast_clock.needs_real_time(trial, group)]
        unseen = [
            Finding(group, trial.folder.path)
            for group in doubtful
            if not _among(group, self.doubtful) and not stats.is_refusal(group.example, drawn, trial)
        ]
        self.doubtful += unseen
        if not doubtful:
            self._count(drawn, trial)
        first_seen = [
            group for group in causes if group not in doubtful and self._add_failure(group, drawn, trial)
        ]
        if first_seen:
            self.save()
        elif not unseen and (doubtful or self.rounds > 1):
            shutil.rmtree(trial.folder.path)
        return bool(doubtful)

    def _count(self, drawn: Round, trial: Trial) -> None:
        self.rounds += 1
        for kind, accepted, ran in stats.operations(drawn, trial, self.grammar):
            counts = self.operations[kind]
            counts.tried += 1
            counts.accepted += accepted
            counts.ran += ran
        self.cut_short.update([event.text for event in trial.events if event.what is EventType.PROBLEM][:1])
        tried = sum(counts.tried for counts in self.operations.values())
        log.debug("%d rounds, %d operations, %d findings", self.rounds, tried, len(self.findings))

    def _add_failure(self, group: FailureGroup, drawn: Round, trial: Trial) -> bool:
        """Return whether no earlier round had this failure."""
        refused = stats.is_refusal(group.example, drawn, trial)
        findings = self.refusals if refused else self.findings
        if earlier := _among(group, findings):
            earlier.failure = FailureGroup(earlier.failure.occurrences + group.occurrences)
            earlier.rounds.append(_up_to(group, drawn, trial))
            return False
        findings.append(Finding(group, trial.folder.path, [_up_to(group, drawn, trial)]))
        log.info("%s: %s", "Refused" if refused else "Found", describe.headline(group.example))
        return True

    def result(self) -> HuntResult:
        """Describe the hunt as it stands."""
        findings = [finding.result(self.catalog, self.release) for finding in self.findings]
        doubt = self._doubt()
        status = Exit.INCONCLUSIVE if doubt else Exit.EXPECTED
        return HuntResult(
            findings=findings,
            refusals=[
                RefusalResult(
                    failure=FailureResult.of(refusal.failure, self.catalog, self.release),
                    run_dir=refusal.evidence,
                )
                for refusal in self.refusals
            ],
            operations=dict(sorted(self.operations.items())),
            scheduler=self.release.scheduler,
            version=self.release.version,
            seed=self.options.seed,
            components=list(self.options.components),
            rounds=self.rounds,
            cut_short=dict(self.cut_short),
            doubt=doubt,
            status=Exit.UNEXPECTED if any(finding.new for finding in findings) else status,
            run_dir=self.folder,
        )

    def _doubt(self) -> str | None:
        """Return why the hunt would only look quiet."""
        if not self.finished:
            return "the hunt has not finished"
        if not any(counts.ran for kind, counts in self.operations.items() if kind in self.grammar.jobs):
            ends = "".join(f"; rounds ended with: {why}" for why, _ in self.cut_short.most_common(1))
            return f"no job ran in {wording.counted(self.rounds, 'round')}{ends}"
        tried = sum(counts.tried for counts in self.operations.values())
        if sum(counts.accepted for counts in self.operations.values()) < _LEAST_ACCEPTED * tried:
            return "nearly every operation was rejected"
        for each in self.doubtful:
            if not _among(each.failure, self.findings) and each.result(self.catalog, self.release).new:
                headline = describe.headline(each.failure.example)
                return f"a failure with the fast clock did not come in real time: {headline} ({each.evidence.name})"
        return None


def _among(group: FailureGroup, findings: Sequence[Finding]) -> Finding | None:
    return next((found for found in findings if same_signature(found.failure.example, group.example)), None)


def run_hunt(
    runner: Runner,
    release: Release,
    folder: Path,
    options: HuntOptions,
    older: Release | None = None,
    on_save: Callable[[HuntResult], None] = lambda _: None,
) -> HuntResult:
    """Hunt in this folder, and replay the findings on any `older` release.

    hunt.json is written, and `on_save` is called, at each new finding and however the hunt ends.
    """
    wanted = Definition(title="", scheduler=release.scheduler, pool=options.pool(release.scheduler))
    for each in filter(None, (release, older)):  # so that neither turns out to lack a component halfway
        if why_not := runner.why_not_applicable(wanted, each):
            raise NotApplicable(why_not)
    folder.mkdir(exist_ok=True)
    rules = grammar.of(release.scheduler, options.components)
    hunt = Hunt(release, runner.catalog, options, rules, folder, on_save)
    try:
        pools = options.parallel_pools or runner.max_parallel_pools(wanted.pool.pace)
        with quiet_trials():
            _explore(runner, hunt, options, pools)
            _shrink_findings(runner, hunt, options.shrink_minutes, pools)
            if older:
                _compare_findings(runner, hunt, older, pools)
        hunt.finished = True
    finally:
        result = hunt.save()
    return result


def _explore(runner: Runner, hunt: Hunt, options: HuntOptions, pools: int) -> None:
    version, minutes, where = hunt.release.version, options.minutes, wording.counted(pools, "pool")
    log.info("Hunting on %s for %g min with seed %d, in %s", version, minutes, options.seed, where)
    end, numbers = time.monotonic() + 60 * minutes, count(1)
    lock, stop = threading.Lock(), threading.Event()

    def run_rounds(_: int) -> None:
        try:
            while (left := end - time.monotonic()) > 0 and not stop.is_set():
                interrupt.check()
                drawn = options.draw(hunt.release.scheduler, number := next(numbers))
                _run_round(runner, hunt, lock, drawn, f"round-{number}", min(left, _ROUND_SECONDS))
        finally:
            stop.set()  # after an error, the others are not to run on until the time is up

    with ThreadPoolExecutor(pools) as threads:
        list(threads.map(run_rounds, range(pools)))


def _run_round(
    runner: Runner, hunt: Hunt, lock: threading.Lock, drawn: Round, name: str, limit: float
) -> None:
    """Run a round and take it in, also if it is interrupted. Only a crash counts as it is under a fast clock."""
    case = load.from_dict(hunt.folder / name, drawn.content)
    try:
        trial = runner.run_trial(case, hunt.release, case.path, time_limit=limit, stop_at_failure=False)
    except KeyboardInterrupt:
        if (case.path / "timeline.jsonl").exists() and (trial := judge(RunFolder.open(case.path))).failures:
            with lock:
                hunt.add_round(drawn, trial)
        raise
    with lock:
        is_in_doubt = hunt.add_round(drawn, trial)
    if is_in_doubt:
        in_real_time = replace(drawn, content=load.to_dict(load.in_real_time(case)))
        _run_round(runner, hunt, lock, in_real_time, f"{name}-real-time", limit * trial.rate)


def _up_to(group: FailureGroup, drawn: Round, trial: Trial) -> Content:
    """Return the round as a case that looks for this failure, without the steps that came after it."""
    processes = {(failure.node, (failure.pid,)) for failure in group.occurrences}
    noticed = (
        event.step or 0
        for event in trial.events
        if event.what is EventType.FAILURE and (event.node, event.pids) in processes
    )
    begun = next(noticed, trial.events[-1].step or 0)
    return drawn.content | {"steps": drawn.content["steps"][:begun], "failure": signature_of(group.example)}


def _shrink_findings(runner: Runner, hunt: Hunt, minutes: float, pools: int) -> None:
    log.info("Replaying and shrinking %s", wording.counted(len(hunt.findings), "finding"))
    if not hunt.findings:
        return
    seconds_each = 60 * minutes / math.ceil(len(hunt.findings) / pools)
    pools_each = max(1, pools // len(hunt.findings))

    def shrink(number: int, finding: Finding) -> None:
        name = _name(finding.failure.example, number)
        shrinker = Shrinker(runner, hunt.release, hunt.folder / name, pools_each, seconds_each)
        for content in sorted(finding.rounds, key=lambda content: len(content["steps"]))[:2]:
            if shrunk := shrinker.shrink(content, like=finding.failure.example):
                finding.shrunk, finding.case_file = shrunk, hunt.folder / f"{name}.yaml"
                finding.case_file.write_bytes(document.dump(_case_file(shrunk, hunt.release)))
                log.info("Wrote %s", finding.case_file)
                return
        log.info("%s did not come again in a fresh pool", name)

    with ThreadPoolExecutor(pools) as threads:
        list(threads.map(shrink, count(1), hunt.findings))


def _name(failure: Failure, number: int) -> str:
    return f"{failure.daemon or failure.program or failure.check}-{number}"


def _compare_findings(runner: Runner, hunt: Hunt, older: Release, pools: int) -> None:
    """Replay each finding on an older release. One that did not come again on the hunted release can only hit."""
    for number, finding in enumerate(hunt.findings, start=1):
        failure, shrunk = finding.failure.example, finding.shrunk
        log.info("Replaying %s on %s", _name(failure, number), older.version)
        content = shrunk.content | {"trials": shrunk.trials_needed} if shrunk else finding.rounds[0]
        folder = hunt.folder / f"{_name(failure, number)}-against"
        hits = Shrinker(runner, older, folder, pools, 0).replay(content, failure)
        regression = False if hits else True if shrunk and hits is False else None
        finding.against = Comparison(version=older.version, regression=regression, run_dir=folder)


def _case_file(shrunk: Shrunk, release: Release) -> Content:
    failure, content = shrunk.failure.example, shrunk.content
    shrinking = "shrunk" if shrunk.finished else "partly shrunk (`batchlab shrink` can go on)"
    description = (
        f"{content['title']} found this. Once {shrinking}, it hit in {shrunk.hits} of {shrunk.trials} trials.\n"
        "Give it a witness, or it can never be clean on a fixed release.\n"
    )
    if not is_public(release.spec):
        description += f"Run it with --release {release.spec}\n"
    return {
        "format": 1,
        "title": describe.what_happened(failure, "A daemon")[:200],
        "description": description,
        "scheduler": release.scheduler,
        "affected": [f"=={release.version}"],
        "unknown": [f"!={release.version}"],
        "tested_on": {release.version: "reproduced"},
        "releases": [release.spec] if is_public(release.spec) else [],
        "trials": shrunk.trials_needed,
    } | {key: value for key, value in content.items() if key != "title"}
