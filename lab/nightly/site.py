"""The user's site in a nightly run, which rehearses its upgrade to each new build."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from lab.runtime.protocol import Runtime
from lab.schedulers.release import Release
from lab.site import gather
from lab.suite.run import Request
from lab.upgrade.rehearsal import rehearse_builds
from lab.upgrade.request import UpgradeOptions, read_inputs
from lab.upgrade.results import UpgradeResult


@dataclass(frozen=True)
class NightlySite:
    """A site's config, jobs and scripts, and the engine on which they are rehearsed."""

    runtime: Runtime
    folder: Path
    options: UpgradeOptions
    checksum: str

    @classmethod
    def read(cls, runtime: Runtime, folder: Path, jobs_from: Path | None, scripts: Path | None) -> Self:
        """Read a site, whose files tell its scheduler. Raise InputError now if they cannot be used."""
        scheduler = gather.scheduler_of(folder)
        options = UpgradeOptions(
            scheduler,
            "",
            "",
            site=folder,
            jobs_from=jobs_from,
            scripts=scripts,
            rollback=False,
            cases_were_named=True,
        )
        inputs = read_inputs(options)
        of_the_site = [file for each in (inputs.site, *inputs.site.other_workers) for file in each.everything]
        files: list[object] = [
            (file.shown, file.content) for file in (*of_the_site, *inputs.job_folder, *inputs.scripts)
        ]
        files += inputs.facts.checksums.items()
        return cls(runtime, folder, options, hashlib.sha256(repr(files).encode()).hexdigest()[:16])

    @property
    def scheduler(self) -> str:
        """Return the name of its scheduler."""
        return self.options.scheduler.name

    def stamp(self, release: Release) -> str:
        """Return what stays the same for as long as neither the build nor the site changes."""
        return f"{release.image_id} {self.checksum}"

    def rehearse(self, old: Release, new: Release, suite: Request) -> UpgradeResult:
        """Rehearse an upgrade with no rollback and no catalog, which the rest of the run has."""
        options = replace(
            self.options,
            old=old.spec,
            new=new.spec,
            scenarios=[each for each in suite.scenarios if not each.is_a_load],
            accepted=suite.accepted,
            parallel_pools=suite.parallel_pools,
            command="batchlab nightly",
        )
        return rehearse_builds(self.runtime, options, old, new, suite.out)
