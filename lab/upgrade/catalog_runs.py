"""Runs the catalog with the site's config, to learn which known bugs each release has."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from lab.campaign import matrix, matrix_folder
from lab.campaign.cell import Cell, CellKey
from lab.case.schema import Case
from lab.case.verdict import Expected, Verdict
from lab.catalog.advice import advise
from lab.catalog.known_bugs import Catalog
from lab.failure.failure import Failure, group_failures
from lab.judge.fast_clock import is_beyond_doubt
from lab.judge.results import TrialResult
from lab.judge.trial import examine, is_hit
from lab.runfolder.folder import RunFolder
from lab.runtime.protocol import Runtime
from lab.schedulers.release import Release
from lab.site.cases import at_site
from lab.site.site import Site
from lab.trial.runner import LocalRunner
from lab.upgrade.record import KnownBug, OnRelease
from lab.upgrade.request import UpgradeOptions

log = logging.getLogger(__name__)


def observe(
    runtime: Runtime,
    options: UpgradeOptions,
    site: Site,
    *,
    old: Release,
    new: Release,
    accepted: Site,
    folder: Path,
) -> list[KnownBug]:
    """Return what is known of each case on both releases. `accepted` is the config that the new release takes.

    Every case to which the site is exposed runs on the new build, since no range says what a new build does.
    """
    cases = [
        case
        for case in options.cases
        if case.definition.scheduler == new.scheduler and case.definition.is_a_bug_of_its_own
    ]
    cpu = runtime.info().architecture
    known = {case.name: _by_its_ranges(case, options, old, new, site, cpu) for case in cases}
    # Such a bug may strike in any case's pool, and by chance in one trial of two.
    had_already = [
        bug
        for bug in Catalog(options.cases).bugs
        if bug.definition.scheduler == old.scheduler
        and bug.definition.expected(old.version) is Expected.REPRODUCED
    ]

    def run(
        side: str, release: Release, config: Site | None, wanted: Callable[[KnownBug], bool]
    ) -> dict[str, OnRelease]:
        if not (chosen := [case for case in cases if wanted(known[case.name])]):
            return {}
        how = "with" if config else "without"
        log.info("Running the catalog on %s, %s the site's config", release.version, how)
        keys = [CellKey(case=case.name, scheduler=release.scheduler, spec=release.spec) for case in chosen]
        matrix_folder.create(path := folder / f"catalog-{side}", plan := matrix_folder.Plan(places=keys))
        to_run = [at_site(case, config) for case in chosen] if config else chosen
        runner = LocalRunner(runtime, Catalog(options.cases))
        cells = matrix.run(runner, plan, to_run, path, options.parallel_pools, base=options.base)
        in_both = [
            bug for bug in had_already if bug.definition.expected(release.version) is not Expected.CLEAN
        ]
        return {
            case.name: _with_ranges(case, release, cpu).model_copy(update=_outcome(cell, case, in_both))
            for case, cell in zip(chosen, cells, strict=True)
        }

    def can_strike(bug: KnownBug) -> bool:
        return options.cases_were_named or (bug.exposed and bug.new.applies)

    if old.image_id != new.image_id:
        for name, outcome in run("new", new, accepted, can_strike).items():
            known[name].new = outcome
        for name, outcome in run("old", old, site, _needs_the_old_release).items():
            known[name].old = outcome
        for name, outcome in run("plain", new, None, _may_be_hindered).items() if site.kept else ():
            known[name].without_the_site = outcome
    return list(known.values())


def _outcome(cell: Cell, case: Case, in_both: Sequence[Case]) -> dict[str, object]:
    """Return a cell's verdict, and each failure that is neither the case's own nor a bug of both releases."""

    def is_known(failure: Failure) -> bool:
        others = in_both if failure.kind != "check" else ()
        return any(is_hit(each.definition, failure) for each in (case, *others))

    def failures_in(trials: Sequence[TrialResult]) -> list[Failure]:
        return [failure for trial in trials for failure in examine(RunFolder.open(trial.run_dir)).failures]

    failures = [*failures_in(cell.trials), *filter(is_beyond_doubt, failures_in(cell.retried))]
    groups = group_failures(failure for failure in failures if not is_known(failure))
    others = [replace(group.example, before=(), lines=()) for group in groups]
    verdict = Verdict.INCONCLUSIVE if cell.unconfirmed and cell.verdict is Verdict.CLEAN else cell.verdict
    return {"verdict": verdict, "reason": cell.reason, "other_failures": others}


def _needs_the_old_release(known: KnownBug) -> bool:
    """Return whether only a trial on the old release can tell whether what the new one does is new."""
    is_affected = known.new.verdict is Verdict.REPRODUCED or known.new.expected is Expected.REPRODUCED
    is_known = known.old.expected is known.new.expected is Expected.REPRODUCED
    is_odd = known.new.verdict is Verdict.INCONCLUSIVE or known.new.other_failures
    return bool(known.new.verdict and known.old.applies and (is_odd or (is_affected and not is_known)))


def _may_be_hindered(known: KnownBug) -> bool:
    """Return whether the site's config may be why a case gave no result, or why its check fails on both releases."""
    fails_on_both = known.new.verdict is known.old.verdict is Verdict.REPRODUCED
    is_unexpected = fails_on_both and known.is_a_check and known.new.expected is not Expected.REPRODUCED
    return known.new.verdict is Verdict.INCONCLUSIVE or is_unexpected


def _with_ranges(case: Case, release: Release, cpu: str) -> OnRelease:
    definition = case.definition
    applies = definition.applies_to(release.version) and definition.runs_on(cpu)
    return OnRelease(expected=definition.expected(release.version), applies=applies)


def _by_its_ranges(
    case: Case, options: UpgradeOptions, old: Release, new: Release, site: Site, cpu: str
) -> KnownBug:
    definition, advice = case.definition, advise(case, new.version)
    is_fixed = definition.expected(new.version) is Expected.CLEAN
    fixes = advise(case, old.version).fixed_in if is_fixed else advice.fixed_in
    return KnownBug(
        case=case.name,
        title=definition.title,
        by_chance=definition.trials > 1,
        is_a_check=any(signature.implied_kind == "check" for signature in definition.failure),
        exposed=all(map(site.meets, definition.preconditions)),
        preconditions=list(dict.fromkeys(precondition.says for precondition in definition.preconditions)),
        only_when=definition.only_when,
        fix=advice.fix or next(iter(fixes), None),
        workaround=advice.workaround,
        old=_with_ranges(case, old, cpu),
        new=_with_ranges(case, new, cpu),
    )
