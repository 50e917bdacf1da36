"""Runs cases on releases, side by side."""

import logging
import statistics
import threading
from collections.abc import Collection, Iterable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lab import interrupt, schedulers
from lab.campaign import matrix_folder
from lab.campaign.cell import SITE, Cell, CellKey, digest
from lab.campaign.matrix_folder import Plan
from lab.campaign.results import MatrixResult
from lab.case.pool_spec import Pace
from lab.case.schema import Case
from lab.case.steps import Sleep, unrolled
from lab.case.verdict import Expected, Verdict
from lab.errors import Exit, InputError, LabError
from lab.judge.results import SeriesResult
from lab.judge.stored import open_series
from lab.release import image, spec
from lab.schedulers.protocol import nodes_of
from lab.schedulers.release import Release
from lab.text import wording
from lab.trial.run import quiet_trials
from lab.trial.runner import Runner
from lab.trial.series import run_series

log = logging.getLogger(__name__)

_MOST_POOLS = 500


@dataclass(frozen=True)
class MatrixOptions:
    """What the user asked of a matrix or a nightly run."""

    cases: Sequence[Case]
    specs: Sequence[str]
    out: Path
    base: str | None = None
    cases_were_named: bool = False
    runs: int | None = None
    parallel_pools: int | None = None
    shard: tuple[int, int] = (1, 1)
    resume: bool = True
    memcheck: bool | Sequence[str] = False
    """What --memcheck asked for, which the cases have been given already."""
    run_id: str | None = None

    def plan(self, keys: list[CellKey], notes: Sequence[str] = ()) -> Plan:
        """Return the plan to run these cells. Only shards need an id, and without one a run can be resumed by any."""
        run_id = self.run_id if self.shard[1] > 1 else None
        return Plan(places=keys, shard=self.shard, runs=self.runs, notes=list(notes), run_id=run_id)


def run_matrix(runner: Runner, options: MatrixOptions) -> MatrixResult:
    """Run a matrix in a folder of its own, or go on with the same one if it was interrupted."""
    spec.check_base(options.base, options.specs)
    keys = plan_cells(runner, options.cases, options.specs, every_case=options.cases_were_named)
    plan = options.plan(keys)
    with matrix_folder.claimed(options.out, "matrix", plan, options.resume) as folder:
        cells = run(runner, plan, options.cases, folder, options.parallel_pools, base=options.base)
        return MatrixResult.of(cells, folder)


def plan_cells(
    runner: Runner,
    cases: Sequence[Case],
    specs: Sequence[str],
    *,
    every_case: bool = False,
    others: Mapping[str, Sequence[str]] | None = None,
) -> list[CellKey]:
    """Pair each case with each release that holds its scheduler, or with no releases with its scheduler's default.

    A release that fits no case is tried all the same, so that its cells say what is wrong with it. With
    `every_case`, so is a case that fits no release. `others` names each scheduler's cells that run no case.
    """
    others = others or {}
    names = list(dict.fromkeys([*(case.definition.scheduler for case in cases), *others]))
    releases = {name: [] if specs else list(schedulers.named(name).default_releases) for name in names}
    for text in dict.fromkeys(specs):
        for name in [name for name in names if runner.may_contain(text, name)] or names:
            releases[name].append(text)
    return [
        CellKey(case=case.name, scheduler=case.definition.scheduler, spec=text)
        for case in cases
        for text in releases[case.definition.scheduler] or (specs[:1] if every_case else ())
    ] + [
        CellKey(case=case, scheduler=name, spec=text)
        for name, own in others.items()
        for case in own
        for text in releases[name] or (specs[:1] if case.startswith(SITE) else ())
    ]


def run(
    runner: Runner,
    plan: Plan,
    cases: Sequence[Case],
    folder: Path,
    parallel_pools: int | None,
    *,
    refresh: bool = False,
    base: str | None = None,
) -> list[Cell]:
    """Run the plan's cells that the folder does not have yet. `refresh` resolves each spec to today's version."""
    by_name = {case.name: case for case in cases}
    earlier = matrix_folder.cells_in(folder)
    unrecorded = _unrecorded_failures(folder, earlier.values())
    pace: Pace = statistics.mode([case.definition.pool.pace for case in cases] or ["real-time"])
    limit = parallel_pools or (_MOST_POOLS if runner.may_grow else runner.max_parallel_pools(pace))
    at_once = min(limit, runner.max_parallel_pools(pace)) if runner.may_grow else limit
    log.info("%s, %d at a time, in %s", wording.counted(len(plan.own), "cell"), at_once, folder)
    progress = _Progress(len(plan.own))

    def fill(key: CellKey, release: Future[Release]) -> Cell:
        interrupt.check()
        case = by_name[key.case]
        try:
            if key in earlier and _still_holds(earlier[key], case, release.result()):
                return progress.done(earlier[key], " (from before the interruption)")
            progress.begun(key)
            result = unrecorded.get((key, case.source, release.result().version)) or run_series(
                runner, case, release.result(), folder / "cells", runs=plan.runs, retry=True
            )
            cell = Cell.of(key, case, result)
        except LabError as error:
            cell = Cell.untested(key, str(error))
        matrix_folder.save(folder, cell)
        return progress.done(cell, " (retried)" if cell.retried else "")

    with quiet_trials(), ThreadPoolExecutor(2) as builders, ThreadPoolExecutor(limit) as threads:
        releases = {
            (name, text): builders.submit(
                runner.ensure_image,
                image.ImageRequest(text, name, spec.base_for(text, base), refresh=refresh),
            )
            for name, text in dict.fromkeys((key.scheduler, key.spec) for key in plan.own)
        }
        longest_first = sorted(plan.own, key=lambda key: -_rough_seconds(by_name[key.case]))
        cells: dict[CellKey, Future[Cell]] = {}
        for key in longest_first:
            if runner.may_grow:
                _wait_for_room(runner, pace, cells.values())
            cells[key] = threads.submit(fill, key, releases[key.scheduler, key.spec])
    if interrupt.requested():
        log.warning("The same command goes on from here. The evidence so far is in %s", folder)
    return [cells[key].result() for key in plan.own]


def _wait_for_room(runner: Runner, pace: Pace, begun: Collection[Future[Cell]]) -> None:
    """Wait until a cluster has room for one more cell. If all began at once, the longest could end up last."""
    while len(running := [cell for cell in begun if not cell.done()]) >= runner.max_parallel_pools(pace):
        wait(running, timeout=1, return_when=FIRST_COMPLETED)


def _rough_seconds(case: Case) -> float:
    """Return a guess at how long a cell takes. A witness usually comes within a small part of its timeout."""
    definition, pool = case.definition, case.definition.pool
    steps = list(unrolled(definition.steps))
    sleeps = sum(step.sleep for step in steps if isinstance(step, Sleep))
    longest_witness = max((witness.timeout for witness in definition.witness), default=0)
    nodes = nodes_of(schedulers.named(definition.scheduler), pool.layout)
    waiting = (definition.settle + sleeps + longest_witness / 4) / pool.rate
    return definition.trials * (2 * len(nodes) + len(steps) + waiting)


def _still_holds(cell: Cell, case: Case, release: Release) -> bool:
    if cell.release is None or (
        cell.verdict is Verdict.INCONCLUSIVE and not cell.failures + cell.unconfirmed
    ):
        return False
    return (cell.case_sha256, cell.image_id) == (digest(case), release.image_id)


def _unrecorded_failures(
    folder: Path, cells: Iterable[Cell]
) -> dict[tuple[CellKey, bytes, str], SeriesResult]:
    """Return each series that met an unexpected failure and has no cell, by its key, its case's text and its version.

    It was interrupted, or its cell's file is damaged. If it were run anew, one miss would erase the failure.
    """
    found = {}
    recorded = {cell.run_dir.name for cell in cells if cell.run_dir}
    for case_file in sorted(folder.glob("cells/*/trial-1/case.yaml")):
        if (path := case_file.parent.parent).name in recorded:
            continue
        with suppress(InputError):
            result = open_series(path)
            is_news = result.status is Exit.UNEXPECTED or result.expected is not Expected.REPRODUCED
            if result.unconfirmed or (result.failures and is_news):
                key = CellKey(case=result.case, scheduler=result.release.scheduler, spec=result.release.spec)
                found[key, case_file.read_bytes(), result.version] = result
    return found


class _Progress:
    def __init__(self, total: int) -> None:
        self._total, self._done = total, 0
        self._running: list[CellKey] = []
        self._lock = threading.Lock()

    def begun(self, key: CellKey) -> None:
        with self._lock:
            self._running.append(key)
            self._show()

    def done(self, cell: Cell, remark: str) -> Cell:
        with self._lock:
            self._done += 1
            self._running = [key for key in self._running if key != cell.key]
            log.info(
                "%d/%d %s: %s%s: %s", self._done, self._total, cell.key, cell.verdict, remark, cell.reason
            )
            self._show()
        return cell

    def _show(self) -> None:
        log.debug("%d running: %s", len(self._running), ", ".join(key.case for key in self._running))
