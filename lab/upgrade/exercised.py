"""Counts the site's settings on which something depended that a rehearsal has observed. Being loaded is not enough.

These are the settings that every job passes, each hook that ran, those that confined jobs in a guest, and the
partitions, nodes, transforms, quotas and limits that a replayed job met. They are found by their names, so the count is
a lower estimate.
"""

import re
from collections.abc import Collection
from dataclasses import replace

from lab.schedulers.site_format import Setting
from lab.site.site import Coverage
from lab.upgrade.record import AFTER_UPGRADE, RehearsalRecord
from lab.upgrade.site_pool import SitePool


def counted(record: RehearsalRecord, site_pool: SitePool, in_the_replay: Collection[str]) -> Coverage:
    """Return the record's coverage with that count. `in_the_replay` has the places of those that a replay has met."""
    after = next((stage for stage in record.stages if stage.name == AFTER_UPGRADE), None)
    has_run_a_job = bool(after and after.after_new and after.after_new.ends)
    scripts = (after.scripts if after else None) or {}
    hooks = {re.split("[: ]", name)[0].lower() for name, run in scripts.items() if run.is_a_hook}

    def is_exercised(setting: Setting) -> bool:
        runs_a_hook = setting.key in hooks or setting.key.rpartition("_")[0] in hooks
        confines = record.has_guests and bool(re.fullmatch(site_pool.profile.bears_on_limits, setting.key))
        return (
            runs_a_hook
            or confines
            or (has_run_a_job and bool(re.fullmatch(site_pool.profile.for_every_job, setting.key)))
        )

    treatments = (site_pool.new_site.in_guests() if record.has_guests else site_pool.new_site).treatments
    count = sum(
        each.where in in_the_replay or (how == "in_force" and is_exercised(each))
        for each, how in treatments.items()
    )
    return replace(record.coverage, exercised=count)
