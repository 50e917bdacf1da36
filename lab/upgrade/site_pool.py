"""Defines the pool that a site's upgrade is rehearsed in."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from lab.case import load
from lab.case.pool_spec import PoolSpec
from lab.case.schema import Case
from lab.errors import InputError
from lab.schedulers.site_setup import SiteSetup
from lab.schedulers.upgrading import UpgradeProfile
from lab.site.site import Site
from lab.upgrade.observe import workload
from lab.upgrade.request import Inputs


@dataclass(frozen=True)
class SitePool:
    """A site, with the kinds of job and the stages that its rehearsal has."""

    site: Site
    profile: UpgradeProfile
    inputs: Inputs

    @classmethod
    def of(cls, site: Site, profile: UpgradeProfile, inputs: Inputs) -> Self:
        """Return the pool that has all that the site asks for."""
        features = {*site.names, *site.components, *(["gpus"] if site.gpus else [])}
        if inputs.dump and "accounting" not in site.components:
            if where := site.place_of("AccountingStorageType"):
                raise InputError(
                    f"{where}: the pool gets no slurmdbd with this setting, so it cannot use --database"
                )
            features.add("accounting")
        return cls(site, profile.for_site(features), inputs)

    def own_case(self, title: str, scheduler: str) -> Case:
        """Return the case that has the rehearsal's pool. A site keeps its own timers, on a fast clock."""
        files, components = {"all": workload.programs(self.profile)}, []
        if "database" in self.profile.stages:
            files["database"], components = (
                self.profile.database_files(bool(self.inputs.dump)),
                ["accounting"],
            )
        workers = self.profile.workers
        if any(option.startswith("--exclusive") for option in self.inputs.job_options):
            workers = sum(kind.processes for kind in self.profile.kinds)
        content = {
            "workers": workers,
            "with": components,
            "config": dict(self.profile.config),
            "files": files,
        }
        if self.site.kept:
            content |= {"timers": "stock", "clock": self.profile.clock}
        pool = self.site.equipped(PoolSpec.model_validate(content)).model_dump()
        case = load.from_dict(Path("the rehearsal"), {"title": title, "scheduler": scheduler, "pool": pool})
        return replace(case, site=self.setup(self.site))

    def setup(self, site: Site) -> SiteSetup:
        """Return what the nodes get of a state of the site."""
        setup = site.setup()
        return replace(
            setup, config={role: text + self.profile.on_a_fast_clock for role, text in setup.config.items()}
        )
