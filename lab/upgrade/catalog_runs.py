"""Runs the catalog with the site's config, to learn which known bugs each release has."""

import logging
from collections.abc import Sequence
from pathlib import Path

from lab.campaign import matrix, store
from lab.campaign.cell import CellKey
from lab.case import load
from lab.case.advice import advise
from lab.case.schema import Case
from lab.case.verdict import Expected, Verdict
from lab.release.release import Release
from lab.runtime.protocol import Runtime
from lab.site.site import Site
from lab.trial.runner import LocalRunner
from lab.upgrade.bugs import is_affected
from lab.upgrade.hosting import Hosted
from lab.upgrade.record import KnownBug, OnRelease
from lab.upgrade.request import UpgradeOptions

log = logging.getLogger(__name__)


def observe(
    runtime: Runtime,
    options: UpgradeOptions,
    hosted: Hosted,
    *,
    old: Release,
    new: Release,
    accepted: Site,
    folder: Path,
) -> list[KnownBug]:
    """Return what is known of each case on both releases. `accepted` is the config that the new release takes."""
    site = hosted.site
    cases = [
        case
        for case in options.cases
        if case.definition.scheduler == new.scheduler and not case.definition.control
    ]
    cpu = runtime.info().architecture
    known = {case.name: _by_its_ranges(case, options, old, new, site, cpu) for case in cases}

    def run(chosen: Sequence[Case], release: Release, config: Site, side: str) -> None:
        if not chosen:
            return
        log.info("Running the catalog on %s, with the site's config", release.version)
        plan = store.Plan(
            places=[
                CellKey(case=case.name, scheduler=release.scheduler, spec=release.spec) for case in chosen
            ]
        )
        store.create(path := folder / f"catalog-{side}", plan)
        at_site = [_at_site(case, hosted, config) for case in chosen]
        for cell in matrix.run(
            LocalRunner(runtime), plan, at_site, path, options.parallel_pools, base=options.base
        ):
            on_release = known[cell.case].new if side == "new" else known[cell.case].old
            on_release.verdict, on_release.reason = cell.verdict, cell.reason
            on_release.failures = [
                f"{each.daemon or each.program or each.check} {each.kind} {each.signal}"
                for each in cell.failures
            ]

    if old.image_id != new.image_id:
        cases = [case for case in cases if options.cases_were_named or _is_worth_running(known[case.name])]
        run(cases, new, accepted, "new")
        run([case for case in cases if _needs_the_old_release(known[case.name])], old, site, "old")
    return list(known.values())


def _is_worth_running(known: KnownBug) -> bool:
    """Return whether the site is exposed to a bug that the upgrade may fix or bring in."""
    old, new = (each.expected if each.applies else Expected.CLEAN for each in (known.old, known.new))
    return known.exposed and known.new.applies and (old is not new or new is Expected.EITHER)


def _needs_the_old_release(known: KnownBug) -> bool:
    """Return whether only a trial on the old release can tell whether what the new one does is new."""
    is_unsure = known.old.expected is Expected.EITHER and is_affected(known.new)
    return is_unsure or known.new.verdict is Verdict.OTHER_FAILURE


def _by_its_ranges(
    case: Case, options: UpgradeOptions, old: Release, new: Release, site: Site, cpu: str
) -> KnownBug:
    definition, advice = case.definition, advise(case, new.version)
    is_fixed = definition.expected(new.version) is Expected.CLEAN
    fixes = advise(case, old.version).fixed_in if is_fixed else advice.fixed_in

    def on(release: Release) -> OnRelease:
        applies = definition.applies_to(release.version) and definition.runs_on(cpu)
        return OnRelease(expected=definition.expected(release.version), applies=applies)

    return KnownBug(
        case=case.name,
        title=definition.title,
        by_chance=definition.trials > 1,
        exposed=all(map(site.meets, definition.preconditions)),
        preconditions=list(dict.fromkeys(precondition.says for precondition in definition.preconditions)),
        only_when=definition.only_when,
        was_named=options.cases_were_named,
        accepted=case.name in options.accepted_bugs,
        fix=advice.fix or next(iter(fixes), None),
        workaround=advice.workaround,
        old=on(old),
        new=on(new),
    )


def _at_site(case: Case, hosted: Hosted, site: Site) -> Case:
    spec = hosted.for_a_case(case.definition.pool, site)
    return load.from_dict(case.path, load.to_dict(case) | {"pool": spec.model_dump(mode="json")})
