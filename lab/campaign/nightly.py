"""The nightly run: a matrix on today's releases, compared with a baseline, and then perhaps a hunt."""

import logging
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

from packaging.version import Version

from lab import schedulers, settings
from lab.campaign import baseline, matrix, store
from lab.campaign.baseline import Change, ChangeKind
from lab.campaign.cell import Cell
from lab.campaign.matrix import MatrixOptions
from lab.campaign.results import MatrixResult
from lab.case import catalog
from lab.case.schema import Case
from lab.errors import LabError
from lab.hunt.hunt import HuntOptions, run_hunt
from lab.release import spec
from lab.release.download import DownloadServer
from lab.release.release import Release
from lab.release.sources import official
from lab.trial.folder import new_folder
from lab.trial.runner import Runner

log = logging.getLogger(__name__)

_BETA = "latest/beta"
_OFFICIAL = ("lts", "latest", _BETA)
_DEBIAN = ("debian:trixie", "debian:sid")
_HUNT_UNFINISHED = "The hunt that was to follow has not finished."

Publish = Callable[[MatrixResult], None]
"""Writes a result's reports. The baseline is updated only afterwards, so that no change is forgotten untold."""


def default_specs(cases: Sequence[Case]) -> tuple[list[str], list[str]]:
    """Return the releases of a nightly run, and what the user should know about them."""
    sites = (schedulers.named(case.definition.scheduler).download_site for case in cases)
    if not (site := next(filter(None, sites), None)):
        return [*_DEBIAN], []
    if settings.offline() and not settings.download_site():
        return [*_DEBIAN], [f"Offline, so Debian's releases were tested, and not {', '.join(_OFFICIAL)}."]
    try:
        official.tarballs(DownloadServer(site), _BETA)
    except official.NotPublished:
        specs = [each for each in (*_OFFICIAL, *_DEBIAN) if each != _BETA]
        return specs, ["No beta is newer than `latest` today, so none was tested."]
    except LabError:
        pass  # each of its cells will say what is wrong with the site
    return [*_OFFICIAL, *_DEBIAN], []


def run_nightly(
    runner: Runner, options: MatrixOptions, baseline_path: Path, hunt_minutes: float, publish: Publish
) -> MatrixResult:
    """Run the matrix, and store its reports and the baseline before any hunt begins."""
    before = baseline.read(baseline_path)
    specs, notes = (options.specs, []) if options.specs else default_specs(options.cases)
    spec.check_base(options.base, specs)
    keys = matrix.plan_cells(runner, options.cases, specs, every_case=options.cases_were_named)
    plan = store.Plan(places=keys, shard=options.shard, notes=notes)
    if not before:
        notes = [*notes, baseline.NO_BASELINE]
    with store.claimed(options.out, "nightly", plan, options.resume) as folder:
        pools = options.pools_at_once(runner)
        cells = matrix.run(runner, plan, options.cases, folder, pools, refresh=True, base=options.base)
        changes = baseline.compare(cells, before)
        result = MatrixResult.of(
            cells, folder, [*notes, _HUNT_UNFINISHED] if hunt_minutes else notes, changes
        )
        publish(result)
        if options.shard == (1, 1):  # a shard leaves it to `report`
            baseline.update(baseline_path, cells)
    if not hunt_minutes:
        return result
    log.info("Before the hunt: %s. The reports are in %s", result.headline, folder)
    releases = _newest_releases(cells)
    for release in releases:
        minutes = hunt_minutes / len(releases)
        found, note = _hunt(runner, release, folder, minutes, options)
        changes, notes = baseline.in_order([*changes, *found]), [*notes, note]
    result = MatrixResult.of(cells, folder, notes, changes)
    publish(result)
    return result


def merge_shards(
    folders: Sequence[Path], out: Path, baseline_path: Path | None, publish: Publish
) -> MatrixResult:
    """Merge stored matrices into one result. With a baseline, judge them as a nightly run does, and update it."""
    cells, notes = store.merged(folders)
    if baseline_path is None:
        publish(result := MatrixResult.of(cells, new_folder(out, "report"), notes))
        return result
    if not (before := baseline.read(baseline_path)):
        notes.append(baseline.NO_BASELINE)
    publish(
        result := MatrixResult.of(cells, new_folder(out, "report"), notes, baseline.compare(cells, before))
    )
    baseline.update(baseline_path, cells)
    return result


def _newest_releases(cells: Sequence[Cell]) -> list[Release]:
    releases = sorted(
        (cell.release for cell in cells if cell.release), key=lambda release: Version(release.version)
    )
    return list({release.scheduler: release for release in releases}.values())


def _hunt(
    runner: Runner, release: Release, folder: Path, minutes: float, night: MatrixOptions
) -> tuple[list[Change], str]:
    """Hunt with the date as the seed, and return the changes and a note for the summary."""

    def change(kind: ChangeKind, detail: str) -> Change:
        return Change(kind=kind, case="a hunt", scheduler=release.scheduler, spec=release.spec, detail=detail)

    subject = f"The hunt on {release.scheduler} {release.version}"
    memcheck = catalog.memcheck_for(release.scheduler, night.memcheck)
    options = HuntOptions(int(f"{date.today():%Y%m%d}"), minutes, minutes, night.parallel_pools, memcheck)
    try:
        result = run_hunt(runner, release, folder / f"hunt-{release.scheduler}", options)
    except LabError as error:
        return [change(ChangeKind.UNTESTED, str(error))], f"{subject} could not go on."
    changes = []
    for finding in result.findings:
        if finding.new:
            where = (finding.case_file or finding.run_dir).relative_to(folder)
            changes.append(change(ChangeKind.NEW_FAILURE, f"{finding.failure.headline} ({where})"))
    if result.doubt:
        changes.append(change(ChangeKind.UNTESTED, result.doubt))
    return changes, f"{subject}: {result.headline}."
