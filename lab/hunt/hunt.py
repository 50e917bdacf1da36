"""A hunt: rounds side by side until the time is up, then each distinct failure replayed and shrunk."""

import logging
import shutil
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from lab import interrupt
from lab.campaign import crowd
from lab.case import catalog, document, load
from lab.detect.failure import Failure
from lab.detect.signature import Match
from lab.errors import Exit
from lab.hunt import case_file, likeness, tally, vocabulary
from lab.hunt.shrink import Shrinker, Shrunk
from lab.hunt.vocabulary import Content, Round
from lab.release.release import Release
from lab.report import words
from lab.trial.run import run_trial
from lab.trial.timeline import What
from lab.trial.verdict import Trial

log = logging.getLogger(__name__)

_ROUND_SECONDS = 150
# With fewer of its operations accepted than this, a quiet hunt shows nothing.
_LEAST_ACCEPTED = 0.2


@dataclass
class Finding:
    failure: Failure
    evidence: Path
    rounds: list[Content]
    """The rounds that gave it, each up to the failure."""
    shrunk: Shrunk | None = None
    case_file: Path | None = None

    @property
    def known(self) -> list[str]:
        return [case.name for case in catalog.matching(self.failure, Match.KNOWN)]


@dataclass
class Hunt:
    release: Release
    seed: int
    folder: Path
    rounds: int = 0
    operations: tally.Tally = field(default_factory=lambda: defaultdict(Counter))
    findings: list[Finding] = field(default_factory=list)
    refusals: list[Finding] = field(default_factory=list)
    cut_short: Counter[str] = field(default_factory=Counter)
    """Why rounds ended before their last step, other than by a crash loop."""

    @property
    def total(self) -> Counter[str]:
        return sum(self.operations.values(), Counter[str]())

    @property
    def doubt(self) -> str | None:
        jobs = vocabulary.of(self.release.scheduler).jobs
        if not any(self.operations[kind]["ran"] for kind in jobs if kind in self.operations):
            ends = "".join(f"; rounds ended with: {why}" for why, _ in self.cut_short.most_common(1))
            return f"no job ran in {words.counted(self.rounds, 'round')}{ends}"
        total = self.total
        return (
            "nearly every operation was rejected"
            if total["accepted"] < _LEAST_ACCEPTED * total["tried"]
            else None
        )

    @property
    def status(self) -> Exit:
        if any(not finding.known for finding in self.findings):
            return Exit.UNEXPECTED
        return Exit.INCONCLUSIVE if self.doubt else Exit.EXPECTED

    def take(self, drawn: Round, trial: Trial) -> None:
        self.rounds += 1
        for kind, counts in tally.operations(drawn, trial, vocabulary.of(self.release.scheduler)).items():
            self.operations[kind].update(counts)
        self.cut_short.update([event.text for event in trial.events if event.what is What.PROBLEM][:1])
        news = False
        for failure in trial.failures:
            death = failure.example
            found = self.refusals if tally.is_refusal(death, drawn, trial) else self.findings
            finding = next((each for each in found if likeness.alike(each.failure.example, death)), None)
            if finding:
                finding.failure = Failure(finding.failure.deaths + failure.deaths)
            else:
                found.append(finding := Finding(failure, trial.folder.path, []))
                log.info("%s: %s", "Refused" if found is self.refusals else "Found", words.headline(death))
                news = True
            finding.rounds.append(_up_to(failure, drawn, trial))
        if not news and self.rounds > 1:
            shutil.rmtree(trial.folder.path)
        log.debug(
            "%d rounds, %d operations, %d findings", self.rounds, self.total["tried"], len(self.findings)
        )


def run(hunt: Hunt, minutes: float, shrink_minutes: float, jobs: int | None) -> None:
    jobs = jobs or crowd.bearable()
    pools = words.counted(jobs, "pool")
    log.info("Hunting on %s for %g min with seed %d, in %s", hunt.release.version, minutes, hunt.seed, pools)
    end, numbers, lock = time.monotonic() + 60 * minutes, count(1), threading.Lock()

    def explore(_: int) -> None:
        while (left := end - time.monotonic()) > 0:
            interrupt.check()
            drawn = vocabulary.draw(hunt.release.scheduler, hunt.seed, number := next(numbers))
            # A failure that none matches, so that the round goes on after each.
            case = load.made(
                hunt.folder / f"round-{number}", drawn.content | {"failure": {"message": "(?!)"}}
            )
            trial = run_trial(case, hunt.release, case.path, limit=min(left, _ROUND_SECONDS))
            with lock:
                hunt.take(drawn, trial)

    with crowd.hushed(), ThreadPoolExecutor(jobs) as threads:
        list(threads.map(explore, range(jobs)))
        log.info("Replaying and shrinking %s", words.counted(len(hunt.findings), "finding"))
        turns = -(-len(hunt.findings) // jobs)
        width = max(1, jobs // max(1, len(hunt.findings)))
        list(
            threads.map(lambda each: _work_up(hunt, each, width, 60 * shrink_minutes / turns), hunt.findings)
        )


def _up_to(failure: Failure, drawn: Round, trial: Trial) -> Content:
    pids = {(death.node, death.pid) for death in failure.deaths}
    noticed = (
        event for event in trial.events if event.what is What.FAILURE and (event.node, event.pids[0]) in pids
    )
    seconds = next((event.seconds for event in noticed), trial.seconds)
    begun = sum(event.what is What.STEP and event.seconds <= seconds for event in trial.events)
    return drawn.content | {
        "steps": drawn.content["steps"][:begun],
        "failure": likeness.signature(failure.example),
    }


def _work_up(hunt: Hunt, finding: Finding, width: int, seconds: float) -> None:
    name = f"{finding.failure.example.daemon}-{hunt.findings.index(finding) + 1}"
    shrinker = Shrinker(hunt.release, hunt.folder / name, width, seconds, finding.failure.example)
    for content in sorted(finding.rounds, key=lambda content: len(content["steps"]))[:2]:
        if shrunk := shrinker.shrink(content):
            finding.shrunk, finding.case_file = shrunk, hunt.folder / f"{name}.yaml"
            finding.case_file.write_bytes(document.dump(case_file.of_finding(shrunk, hunt.release)))
            log.info("Wrote %s", finding.case_file)
            return
    log.info("%s did not come again in a fresh pool", name)
