"""Fits a pool to a site: which components it gets, and which of the site's settings it runs with."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain

from lab.case.pool_spec import PoolSpec
from lab.errors import InputError, NotApplicable
from lab.paths import SEARCH_PATH
from lab.pool import topology
from lab.release.release import Release
from lab.runtime.protocol import Runtime
from lab.schedulers.upgrading import Rehearsal
from lab.site.config import SiteFiles, adapt
from lab.site.site import Site
from lab.upgrade import database, site_jobs, workload
from lab.upgrade.parsers import Answers
from lab.upgrade.record import Parsed
from lab.upgrade.request import Inputs

_WRAPPERS = "/opt/job-options/bin"
_WRAPPER = f"""#!/bin/bash
mapfile -t options < {workload.JOB_OPTIONS}
tool=$(PATH={SEARCH_PATH} type -P "${{0##*/}}")
"""


@dataclass(frozen=True)
class Hosted:
    """A site, and the pool that a rehearsal of it has."""

    site: Site
    rehearsal: Rehearsal
    """It has the kinds of job and the stages of this site."""
    inputs: Inputs

    def own_pool(self) -> PoolSpec:
        """Return the rehearsal's pool, without the site's config."""
        files = {"all": workload.programs(self.rehearsal) | self._job_options()}
        if daemon := self.rehearsal.stages.get("database"):
            files["database"] = database.node_files(daemon, self.inputs.dump)
        workers = self.rehearsal.workers
        if any(option.startswith("--exclusive") for option in self.inputs.job_options):
            workers = sum(kind.processes for kind in self.rehearsal.kinds)
        content = {
            "workers": workers,
            "with": ["accounting"] if "database" in self.rehearsal.stages else [],
            "config": self.rehearsal.config,
            "files": files,
        }
        return PoolSpec.model_validate(content)

    def for_a_case(self, pool: PoolSpec, site: Site) -> PoolSpec:
        """Return a case's pool with the site's config, and with submit tools that add the lab's job options."""
        if self.inputs.job_options:
            tools = {
                f"{_WRAPPERS}/{name}": _WRAPPER + body for name, body in self.rehearsal.submit_tools.items()
            }
            files = {**pool.files, "all": tools | self._job_options() | pool.files.get("all", {})}
            environment = {"PATH": f"{_WRAPPERS}:{SEARCH_PATH}", **pool.environment}
            pool = pool.model_copy(update={"files": files, "environment": environment})
        return site.under(pool.model_copy(update={"single_node": False}))  # each role has its own config

    def _job_options(self) -> dict[str, str]:
        of_the_site = chain.from_iterable(site_jobs.policy_options(self.inputs.job_folder, self.rehearsal))
        return {
            workload.JOB_OPTIONS: "".join(f"{option}\n" for option in self.inputs.job_options),
            # The accounting is given every account that these name.
            "/etc/batchlab/site-job-options": "".join(f"{option}\n" for option in of_the_site),
        }


def host(
    given: SiteFiles, answers: Answers, rehearsal: Rehearsal, inputs: Inputs, without: Collection[str]
) -> Hosted:
    """Return the site in a pool that has all it asks for, but for the components that are named."""
    site = adapt(given, rehearsal.config_format, answers.values, without)
    if (
        inputs.dump
        and "accounting" not in site.components
        and (where := site.place_of("AccountingStorageType"))
    ):
        raise InputError(f"{where}: the pool gets no slurmdbd with this setting, so it cannot use --database")
    return Hosted(
        site, rehearsal.for_site({*site.features, *(["accounting"] if inputs.dump else [])}), inputs
    )


def lacking_components(runtime: Runtime, site: Site, releases: Sequence[Release]) -> dict[str, Parsed]:
    """Return each of the site's components that one of the two releases lacks, with what each has to say."""

    def why_not(release: Release, components: Collection[str]) -> str | None:
        try:
            topology.resolve(runtime, release, PoolSpec.model_validate({"with": list(components)}))
        except NotApplicable as error:
            return str(error)
        return None

    if not any(why_not(release, site.components) for release in releases):
        return {}
    found = {}
    for component, setting in site.components.items():
        old, new = (why_not(release, [component]) for release in releases)
        if old or new:
            where = site.place_of(setting) or setting
            found[component] = Parsed(where=where, old=old, new=new, is_same_place=bool(old))
    return found
