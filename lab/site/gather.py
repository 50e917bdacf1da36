"""A site, from whatever the admin gave."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from lab import schedulers
from lab.errors import InputError
from lab.release.release import Release
from lab.schedulers.protocol import Role, Scheduler
from lab.site import playbook, tree
from lab.site.site import Site, adapt
from lab.site.tree import SiteFile


def from_folder(folder: Path, scheduler: Scheduler) -> Site:
    return _checked(adapt(_by_role(folder, scheduler), scheduler.rehearsal().dialect), folder, scheduler)


def from_playbook(path: Path, folder: Path | None, release: Release, groups: Mapping[str, Role]) -> Site:
    """With a folder too, the playbook's files are added to the folder's."""
    scheduler = schedulers.named(release.scheduler)
    written, untried = playbook.harvest(path, release, groups)
    given = _by_role(folder, scheduler) if folder else {}
    files = {role: given.get(role, []) + written[role] for role in written}
    return _checked(adapt(files, scheduler.rehearsal().dialect, untried), path, scheduler)


def _by_role(folder: Path, scheduler: Scheduler) -> dict[Role, list[SiteFile]]:
    files = tree.files_in(folder)
    if folder.resolve().name == "config.d":
        files = [replace(file, path="config.d" / file.path) for file in files]
    return {seat.roles[0]: tree.for_roles(files, seat.roles) for seat in scheduler.seats(1)}


def _checked(site: Site, source: Path, scheduler: Scheduler) -> Site:
    if not any(site.written.values()):
        hints = "".join(
            f" {each.subject}: {each.why}." for each in site.not_rehearsed if "--group" in each.why
        )
        raise InputError(
            f"{source} gives no {scheduler.name} settings.{hints} Is --scheduler right? See docs/upgrade.md."
        )
    return site
