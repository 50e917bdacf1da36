"""Runs the suite on both releases with the site's config, and finds which differences touch the site."""

from functools import partial
from pathlib import Path

from lab.catalog.known_bugs import Catalog
from lab.runtime.protocol import Runtime
from lab.site.site import Site, SkippedSetting
from lab.site.uses import Uses
from lab.suite import exposure
from lab.suite.run import Request, Subject, compare
from lab.trial.runner import LocalRunner
from lab.upgrade.checkers.decision import decide
from lab.upgrade.record import RehearsalRecord
from lab.upgrade.request import UpgradeOptions
from lab.upgrade.results import Decision
from lab.upgrade.site_pool import SitePool
from lab.upstream import notes

# Of more scenarios than this, only those are run again whose differences touch the site.
MOST_CONFIRMED_WHOLE = 50


def observe(
    runtime: Runtime,
    options: UpgradeOptions,
    record: RehearsalRecord,
    site_pool: SitePool,
    accepted: Site,
    folder: Path,
) -> None:
    """Add the comparison to the record. `accepted` is the config that both releases take."""
    if record.is_one_build:
        return
    uses = Uses(site_pool.new_site, [*site_pool.inputs.job_folder, *site_pool.inputs.scripts])
    if said := notes.stored(record.new.scheduler):
        record.notes += exposure.to_the_notes(
            said.between(record.old.version, record.new.version), site_pool.new_site, uses
        )
    if not (options.scenarios and record.finished):
        return
    if not options.cases_were_named and decide(folder / "pool").decision is Decision.NO_GO:
        why = "the answer is no-go without it; mend or accept those reasons, and it is run"
        record.not_rehearsed.append(SkippedSetting("the suite", "the command", why))
        return
    touching = partial(exposure.to_differences, run=options.scenarios, uses=uses)
    request = Request(
        scenarios=options.scenarios,
        out=folder,
        accepted=options.accepted,
        parallel_pools=options.parallel_pools,
        # The cache knows a site by its files, and not by what was set aside.
        use_cache=accepted.kept == site_pool.new_site.kept,
        matters=touching if len(options.scenarios) > MOST_CONFIRMED_WHOLE else None,
    )
    site = accepted if accepted.kept or accepted.job_options else None
    given = options.site or options.playbook
    old, new = (Subject(each, site, given, not options.playbook) for each in (record.old, record.new))
    if options.new_site:
        old, new = (
            Subject(record.old, site_pool.site, given, not options.playbook),
            Subject(record.new, site, options.new_site, True),
        )
    record.suite = compare(LocalRunner(runtime, Catalog(options.cases)), request, old, new)
    record.suite_uses = touching(record.suite)
