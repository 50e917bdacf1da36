"""Reads a site from the folder or the playbook that its admin gave."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from lab import schedulers
from lab.errors import InputError
from lab.release.release import Release
from lab.runtime.protocol import Runtime
from lab.schedulers.layout import Layout
from lab.schedulers.protocol import Scheduler
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile
from lab.site import playbook
from lab.site.config import SiteFiles, read
from lab.site.folder import files_in, for_roles
from lab.site.site import SkippedSetting


def from_folder(folder: Path, scheduler: Scheduler) -> SiteFiles:
    """Return the site whose config files are in this folder."""
    return _checked(read(_by_role(folder, scheduler), scheduler.rehearsal().config_format), folder, scheduler)


def from_playbook(
    runtime: Runtime,
    path: Path,
    folder: Path | None,
    release: Release,
    groups: Mapping[str, Collection[Role]],
) -> SiteFiles:
    """Return the site that a playbook sets up. If a folder is given too, the playbook's files are added to its own."""
    scheduler = schedulers.named(release.scheduler)
    result = playbook.run_and_collect(runtime, path, release, groups)
    given = _by_role(folder, scheduler) if folder else {}
    files = {
        role: given.get(role, []) + result.files.get("manager" if role == "database" else role, [])
        for role in _kinds_of_node(scheduler)
    }
    site = read(files, scheduler.rehearsal().config_format, result.skipped)
    return _checked(site, path, scheduler, result.unmatched_plays)


def _kinds_of_node(scheduler: Scheduler) -> dict[Role, tuple[Role, ...]]:
    """Return the roles whose files each kind of node gets. A site's database often shares the controller's machine."""
    kinds = {node.roles[0]: node.roles for node in scheduler.nodes(Layout(workers=1))}
    if "database" in scheduler.rehearsal().stages:
        kinds["database"] = ("manager", "database")
    return kinds


def _by_role(folder: Path, scheduler: Scheduler) -> dict[Role, list[SiteFile]]:
    files = files_in(folder)
    if folder.resolve().name == "config.d":
        files = [replace(file, path="config.d" / file.path) for file in files]
    return {role: for_roles(files, roles) for role, roles in _kinds_of_node(scheduler).items()}


def _checked(
    site: SiteFiles, source: Path, scheduler: Scheduler, unmatched_plays: Sequence[SkippedSetting] = ()
) -> SiteFiles:
    """Return the site, or raise InputError if it has no settings. Plays that matched no node may be the reason."""
    if not any(site.written.values()):
        hints = "".join(f" {play.subject}: {play.why}." for play in dict.fromkeys(unmatched_plays))
        raise InputError(
            f"{source} gives no {scheduler.name} settings.{hints} Is --scheduler right? See docs/upgrade.md."
        )
    return site
