"""Defines the pool that a site's upgrade is rehearsed in."""

from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Self

from lab import schedulers
from lab.case import load
from lab.case.pool_spec import PoolSpec
from lab.case.schema import Case
from lab.errors import InputError
from lab.runtime.protocol import Runtime
from lab.schedulers.layout import Layout
from lab.schedulers.release import Release
from lab.schedulers.roles import Role
from lab.schedulers.site_setup import SiteSetup
from lab.schedulers.upgrading import UpgradeProfile
from lab.site.config import SiteFiles
from lab.site.load import from_files
from lab.site.site import Site
from lab.text.masking import Secrets
from lab.upgrade.observe import workload
from lab.upgrade.observe.site_jobs import policy_options
from lab.upgrade.request import Inputs


@dataclass(frozen=True)
class SitePool:
    """A site, with the kinds of job and the stages that its rehearsal has."""

    site: Site
    new_site: Site
    """The site on the new side, which is the same unless --new-site is given."""
    profile: UpgradeProfile
    inputs: Inputs

    @classmethod
    def loaded(cls, runtime: Runtime, inputs: Inputs, old: Release, new: Release) -> Self:
        """Return the pool for these inputs, once the releases' parsers have read each site."""
        profile = schedulers.named(old.scheduler).upgrade_profile()
        of_its_jobs = list(chain.from_iterable(policy_options(inputs.jobs, profile)))

        def read(given: SiteFiles, first: Release, second: Release) -> Site:
            work = [*inputs.job_folder, *inputs.scripts]
            return replace(
                from_files(runtime, given, first, second, work, inputs.job_options),
                options_of_its_jobs=of_its_jobs,
            )

        if inputs.new_site is None:
            site = read(inputs.site, old, new)
            return cls.of(site, site, profile, inputs)
        try:
            new_site = read(inputs.new_site, old, new)
        except InputError:  # it need not suit the old release
            if old.image_id == new.image_id:
                raise
            new_site = read(inputs.new_site, new, new)
        return cls.of(read(inputs.site, old, old), new_site, profile, inputs)

    @classmethod
    def of(cls, site: Site, new_site: Site, profile: UpgradeProfile, inputs: Inputs) -> Self:
        """Return the pool that has all that the site asks for."""
        features = {*site.names, *site.components, *(["gpus"] if site.gpus else [])}
        if inputs.dump and "accounting" not in site.components:
            if where := site.place_of("AccountingStorageType"):
                raise InputError(
                    f"{where}: the pool gets no slurmdbd with this setting, so it cannot use --database"
                )
            features.add("accounting")
        for component in site.components.keys() ^ new_site.components.keys():
            name = {**site.components, **new_site.components}[component]
            raise InputError(
                f"{new_site.place_of(name) or site.place_of(name)}: with this {name}, only one of the two sites has "
                f"the component {component}, and the lab cannot add or remove one in a running pool"
            )
        secrets, checksums = (
            site.secrets.joined([new_site.secrets]),
            {**site.checksums, **new_site.checksums, **inputs.new_facts.checksums},
        )
        site, new_site = (replace(each, secrets=secrets, checksums=checksums) for each in (site, new_site))
        return cls(site, new_site, profile.for_site(features), inputs)

    @property
    def secrets(self) -> Secrets:
        """Return the secrets of both sites."""
        return self.site.secrets

    def changed_on(self, role: Role) -> set[str]:
        """Return the lower-case names of the settings, and the paths of the files, in which a role's nodes change."""

        def given(site: Site) -> dict[str, object]:
            texts: dict[str, list[str]] = {}
            for setting in site.kept.get(role, ()):
                texts.setdefault(setting.key, []).append(setting.text)
            return {
                **texts,
                **site.setup().files[role],
                "the lab's own": site.adaptations[role].config if role in site.adaptations else "",
            }

        before, after = given(self.site), given(self.new_site)
        return {name for name in before | after if before.get(name) != after.get(name)}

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
        config = dict(self.profile.config)
        adaptations = (each.adaptations.get("worker") for each in (self.site, self.new_site))
        if plain := next((each.without_gpus for each in adaptations if each and each.without_gpus), None):
            workers += 1
            config[schedulers.named(scheduler).nodes(Layout(workers=workers))[-1].name] = plain
        content = {
            "workers": workers,
            "with": components,
            "config": config,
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
