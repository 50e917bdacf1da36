"""The user's site in a nightly run, which rehearses its upgrade to each new build."""

import hashlib
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from lab import schedulers
from lab.runtime.protocol import Runtime
from lab.schedulers.release import Release
from lab.site import gather
from lab.site.folder import files_in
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
        paths = [str(file.path) for file in files_in(folder)]
        fitting = (
            each
            for each in schedulers.SCHEDULERS.values()
            if any(re.search(rf"(^|/)({each.config_format().main_file})$", path) for path in paths)
        )
        scheduler = next(fitting, schedulers.named("htcondor"))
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
        inputs, given = read_inputs(options), gather.from_folder(folder, scheduler)
        files = [
            (file.shown, file.content) for file in (*given.everything, *inputs.job_folder, *inputs.scripts)
        ]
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
