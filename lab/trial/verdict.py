"""The verdict: a pure function of the run folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from lab.case.schema import Definition
from lab.detect.deaths import Death
from lab.detect.failure import Failure, distinct
from lab.detect.signature import Match
from lab.report import words
from lab.trial import timeline
from lab.trial.evidence import Evidence
from lab.trial.folder import RunFolder
from lab.trial.timeline import Event, What


class Verdict(StrEnum):
    """Over several trials, the earliest of these that any trial gave is the verdict."""

    REPRODUCED = "reproduced"
    OTHER_FAILURE = "other-failure"
    INCONCLUSIVE = "inconclusive"
    CLEAN = "clean"


@dataclass(frozen=True)
class Trial:
    folder: RunFolder
    verdict: Verdict
    reason: str
    failures: tuple[Failure, ...]
    events: tuple[Event, ...]

    @property
    def seconds(self) -> float:
        return round(self.events[-1].seconds, 1) if self.events else 0.0


def judge(folder: RunFolder) -> Trial:
    events = timeline.read(folder.timeline)
    evidence = Evidence(folder.nodes)
    evidence.read_all()
    deaths = [death for death in evidence.deaths(events) if death.confirmed]
    verdict, reason = _decide(folder.case.definition, deaths, events)
    return Trial(folder, verdict, reason, tuple(distinct(deaths)), tuple(events))


def is_hit(case: Definition, death: Death) -> bool:
    return death.confirmed and case.match(death) is Match.KNOWN


def _decide(case: Definition, deaths: Sequence[Death], events: Sequence[Event]) -> tuple[Verdict, str]:
    if hit := next((death for death in deaths if is_hit(case, death)), None):
        return Verdict.REPRODUCED, words.headline(hit)
    if deaths:
        return Verdict.OTHER_FAILURE, words.headline(deaths[0])
    if doubt := _doubt(case, events):
        return Verdict.INCONCLUSIVE, doubt
    reason = f"every witness seen, no failure in the {case.settle:g} s after, every daemon answering"
    exempt = next(event.text for event in events if event.what is What.HEALTHY)
    return Verdict.CLEAN, reason + (f" but what the case took down: {exempt}" if exempt else "")


def _doubt(case: Definition, events: Sequence[Event]) -> str | None:
    """Why a trial with no failure is still not clean."""

    def of(what: What) -> list[Event]:
        return [event for event in events if event.what is what]

    if problems := of(What.PROBLEM):
        return problems[0].text
    if not case.witness:
        return "the case has no witness, so nothing shows that its trigger ran"
    seen = of(What.WITNESS)
    if len(seen) < len(case.witness):
        return f"witness not seen: {case.witness[len(seen)]}"
    if not any(event.seconds - seen[-1].seconds >= case.settle - 0.001 for event in of(What.SETTLED)):
        return f"the trial ended before its {case.settle:g} s of settle time had passed"
    if not of(What.HEALTHY) or not of(What.END):
        return "the trial ended before every daemon had answered"
    return None
