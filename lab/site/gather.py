"""A site, from whatever the admin gave."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from lab import schedulers
from lab.errors import InputError
from lab.release.release import Release
from lab.runtime.protocol import Runtime
from lab.schedulers.protocol import Scheduler
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile
from lab.site import playbook
from lab.site.config import Site, adapt
from lab.site.folder import files_in, for_roles


def from_folder(folder: Path, scheduler: Scheduler) -> Site:
    return _checked(
        adapt(_by_role(folder, scheduler), scheduler.rehearsal().config_format), folder, scheduler
    )


def from_playbook(
    runtime: Runtime, path: Path, folder: Path | None, release: Release, groups: Mapping[str, Role]
) -> Site:
    """With a folder too, the playbook's files are added to the folder's."""
    scheduler = schedulers.named(release.scheduler)
    written, untried = playbook.run_and_collect(runtime, path, release, groups)
    given = _by_role(folder, scheduler) if folder else {}
    files = {role: given.get(role, []) + written[role] for role in written}
    return _checked(adapt(files, scheduler.rehearsal().config_format, untried), path, scheduler)


def _by_role(folder: Path, scheduler: Scheduler) -> dict[Role, list[SiteFile]]:
    files = files_in(folder)
    if folder.resolve().name == "config.d":
        files = [replace(file, path="config.d" / file.path) for file in files]
    return {node.roles[0]: for_roles(files, node.roles) for node in scheduler.nodes(1)}


def _checked(site: Site, source: Path, scheduler: Scheduler) -> Site:
    if not any(site.written.values()):
        hints = "".join(
            f" {each.subject}: {each.why}." for each in site.not_rehearsed if "--group" in each.why
        )
        raise InputError(
            f"{source} gives no {scheduler.name} settings.{hints} Is --scheduler right? See docs/upgrade.md."
        )
    return site
