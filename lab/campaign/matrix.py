"""Cases by releases, side by side."""

import logging
import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from lab import interrupt, schedulers
from lab.campaign import crowd, store
from lab.campaign.cell import Cell, Place, digest
from lab.campaign.store import Plan
from lab.case.schema import Case
from lab.case.steps import Sleep, unrolled
from lab.errors import LabError
from lab.release import image, spec
from lab.release.release import Release
from lab.report import words
from lab.trial.series import run_series
from lab.trial.verdict import Verdict

log = logging.getLogger(__name__)


def places(cases: Sequence[Case], specs: Sequence[str], *, every_case: bool = False) -> list[Place]:
    """Each case on each release that holds its scheduler, or with no releases on its scheduler's default.

    A release that fits no case is tried all the same, so that its cells say what is wrong with it. With
    `every_case`, so is a case that fits no release.
    """
    names = list(dict.fromkeys(case.definition.scheduler for case in cases))
    releases = {name: [] if specs else list(schedulers.named(name).default_releases) for name in names}
    for text in dict.fromkeys(specs):
        for name in [name for name in names if spec.may_hold(text, schedulers.named(name))] or names:
            releases[name].append(text)
    return [
        Place(case=case.name, scheduler=case.definition.scheduler, spec=text)
        for case in cases
        for text in releases[case.definition.scheduler] or (specs[:1] if every_case else ())
    ]


def _patience(case: Case) -> float:
    """A rough measure of how long a case takes. The long ones start first."""
    known = case.definition
    sleeps = sum(step.sleep for step in unrolled(known.steps) if isinstance(step, Sleep))
    return known.trials * (known.settle + sleeps + max((each.timeout for each in known.witness), default=0))


def run(
    plan: Plan, cases: Sequence[Case], folder: Path, jobs: int | None, todays: bool = False
) -> list[Cell]:
    by_name = {case.name: case for case in cases}
    earlier = store.cells_in(folder)
    jobs = jobs or crowd.bearable()
    log.info("%s, %d at a time, in %s", words.counted(len(plan.own), "cell"), jobs, folder)
    progress = _Progress(len(plan.own))

    def fill(place: Place, release: Future[Release]) -> Cell:
        interrupt.check()
        case = by_name[place.case]
        try:
            if _still_holds(earlier.get(place), case, release.result()):
                return progress.done(earlier[place], " (from before the interruption)")
            progress.begun(place)
            cell = Cell.of(
                place, run_series(case, release.result(), folder / "cells", runs=plan.runs, retry=True)
            )
        except LabError as error:
            cell = Cell.untested(place, str(error))
        store.save(folder, cell)
        return progress.done(cell, " (retried)" * bool(cell.retried))

    with crowd.hushed(), ThreadPoolExecutor(2) as builders, ThreadPoolExecutor(jobs) as threads:
        releases = {
            (name, text): builders.submit(image.obtain, image.Order(text, name, todays=todays))
            for name, text in dict.fromkeys((place.scheduler, place.spec) for place in plan.own)
        }
        cells = {
            place: threads.submit(fill, place, releases[place.scheduler, place.spec])
            for place in sorted(plan.own, key=lambda place: -_patience(by_name[place.case]))
        }
    if interrupt.requested():
        log.warning("The same command goes on from here. The evidence so far is in %s", folder)
    return [cells[place].result() for place in plan.own]


def _still_holds(cell: Cell | None, case: Case, release: Release) -> bool:
    if cell is None or cell.release is None or cell.verdict == Verdict.INCONCLUSIVE:
        return False
    return (cell.case_sha256, cell.release["image_id"]) == (digest(case), release.image_id)


class _Progress:
    def __init__(self, total: int) -> None:
        self._total, self._done = total, 0
        self._running: list[Place] = []
        self._lock = threading.Lock()

    def begun(self, place: Place) -> None:
        with self._lock:
            self._running.append(place)
            self._show()

    def done(self, cell: Cell, remark: str) -> Cell:
        with self._lock:
            self._done += 1
            self._running = [place for place in self._running if place != cell.place]
            log.info("%d/%d %s: %s%s", self._done, self._total, cell.place, cell.verdict, remark)
            self._show()
        return cell

    def _show(self) -> None:
        log.debug("%d running: %s", len(self._running), ", ".join(place.case for place in self._running))
