"""Fits a pool to a site: which components it gets, and which of the site's settings it runs with."""

import hashlib
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import get_args

from lab.case import load
from lab.case.pool_spec import PoolSpec
from lab.case.schema import Case
from lab.errors import InputError, NotApplicable
from lab.node.files import File
from lab.node.paths import SEARCH_PATH
from lab.pool import topology
from lab.runtime.protocol import Runtime
from lab.schedulers.release import Release
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile
from lab.schedulers.site_setup import SiteSetup
from lab.schedulers.upgrading import UpgradeProfile
from lab.site.config import SiteFiles, adapt
from lab.site.secrets import is_key, secrets_of
from lab.site.site import Site
from lab.text.masking import Secrets
from lab.upgrade.observe import database, site_jobs, workload
from lab.upgrade.observe.parsers import Answers
from lab.upgrade.record import Parsed
from lab.upgrade.request import Inputs

_WRAPPERS = "/opt/job-options/bin"
_WRAPPER = f"""#!/bin/bash
mapfile -t options < {workload.JOB_OPTIONS}
tool=$(PATH={SEARCH_PATH} type -P "${{0##*/}}")
"""


@dataclass(frozen=True)
class SitePool:
    """A site, and the pool that a rehearsal of it has."""

    site: Site
    rehearsal: UpgradeProfile
    """It has the kinds of job and the stages of this site."""
    inputs: Inputs
    secrets: Secrets
    checksums: Mapping[str, str]

    def own_case(self, title: str, scheduler: str) -> Case:
        """Return the case that has the rehearsal's pool. A site keeps its own timers, on a fast clock."""
        files = {"all": workload.programs(self.rehearsal)}
        if daemon := self.rehearsal.stages.get("database"):
            files["database"] = database.node_files(daemon, self.inputs.dump)
        workers = self.rehearsal.workers
        if any(option.startswith("--exclusive") for option in self.inputs.job_options):
            workers = sum(kind.processes for kind in self.rehearsal.kinds)
        content = {
            "workers": workers,
            "with": ["accounting"] if "database" in self.rehearsal.stages else [],
            "config": dict(self.rehearsal.config),
            "files": files,
        }
        if self.site.kept:
            content |= {"timers": "stock", "clock": self.rehearsal.clock}
        pool = self.site.equipped(PoolSpec.model_validate(content)).model_dump()
        case = load.from_dict(Path("the rehearsal"), {"title": title, "scheduler": scheduler, "pool": pool})
        return replace(case, site=self.setup(self.site))

    def for_a_case(self, case: Case, site: Site) -> Case:
        """Return a case with the site's config, and with submit tools that add the lab's job options."""
        pool = case.definition.pool
        if self.inputs.job_options:
            tools = {
                f"{_WRAPPERS}/{name}": _WRAPPER + body for name, body in self.rehearsal.submit_tools.items()
            }
            files = {**pool.files, "all": tools | pool.files.get("all", {})}
            environment = {"PATH": f"{_WRAPPERS}:{SEARCH_PATH}", **pool.environment}
            pool = pool.model_copy(update={"files": files, "environment": environment})
        if site.kept:  # each role has its own config
            pool = site.equipped(pool.model_copy(update={"single_node": False}))
        content = load.to_dict(case) | {"pool": pool.model_dump(mode="json")}
        return replace(load.from_dict(case.path, content), site=self.setup(site, pool))

    def setup(self, site: Site, case_pool: PoolSpec | None = None) -> SiteSetup:
        """Return what a pool's nodes get of a state of the site, with what its jobs ask of every job."""
        setup = site.setup(case_pool)
        options = {path: File(text) for path, text in self._job_options().items()}
        files = {role: {**setup.files.get(role, {}), **options} for role in get_args(Role)}
        config = dict(setup.config)
        if case_pool is None:
            config = {role: text + self.rehearsal.on_a_fast_clock for role, text in config.items()}
        return SiteSetup(config, files, self.checksums, self.secrets)

    def _job_options(self) -> dict[str, str]:
        of_the_site = chain.from_iterable(site_jobs.policy_options(self.inputs.job_folder, self.rehearsal))
        return {
            workload.JOB_OPTIONS: "".join(f"{option}\n" for option in self.inputs.job_options),
            # The accounting is given every account that these name.
            "/etc/batchlab/site-job-options": "".join(f"{option}\n" for option in of_the_site),
        }


def for_site(
    given: SiteFiles, answers: Answers, rehearsal: UpgradeProfile, inputs: Inputs, without: Collection[str]
) -> SitePool:
    """Return the site in a pool that has all it asks for, but for the components that are named."""
    site = adapt(given, rehearsal.config_format, answers.values, without)
    if (
        inputs.dump
        and "accounting" not in site.components
        and (where := site.place_of("AccountingStorageType"))
    ):
        raise InputError(f"{where}: the pool gets no slurmdbd with this setting, so it cannot use --database")
    work = [*inputs.job_folder.files, *inputs.scripts]
    options = SiteFile(PurePosixPath("--job-option"), "\n".join(inputs.job_options).encode(), "--job-option")
    config = [
        file
        for file in given.everything
        if file.shown in given.read_as_config or _is_a_side_file(file, rehearsal)
    ]
    others = [file for file in (*given.everything, *work) if file not in config]
    return SitePool(
        site,
        rehearsal.for_site({*site.features, *(["accounting"] if inputs.dump else [])}),
        inputs,
        secrets_of([*config, options], others, site.names),
        {
            file.shown: hashlib.sha256(file.content).hexdigest()
            for file in (*given.everything, *work)
            if not is_key(file)
        },
    )


def _is_a_side_file(file: SiteFile, rehearsal: UpgradeProfile) -> bool:
    return bool(re.fullmatch(rehearsal.config_format.side_files, file.path.name))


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
