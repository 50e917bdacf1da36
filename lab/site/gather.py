"""Collects a site's files from the folder or the playbook that its admin gave."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from lab import schedulers
from lab.errors import InputError
from lab.runtime.protocol import Runtime
from lab.schedulers.layout import Layout
from lab.schedulers.protocol import Scheduler
from lab.schedulers.release import Release
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile, Tree
from lab.site import playbook
from lab.site.config import SiteFiles, read
from lab.site.folder import files_in, for_roles, with_roles
from lab.site.site import SkippedSetting


def from_folder(folder: Path, scheduler: Scheduler) -> SiteFiles:
    """Return the site whose config files are in this folder. No include is followed yet."""
    files = _files_of(folder, scheduler)
    return _checked(_site(files, {}, scheduler), folder, scheduler)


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
    site = _site(_files_of(folder, scheduler) if folder else [], result.files, scheduler, result.skipped)
    trees = {role: replace(tree, folders=result.folders.get(role, {})) for role, tree in site.trees.items()}
    return _checked(replace(site, trees=trees), path, scheduler, result.unmatched_plays)


def _kinds_of_node(scheduler: Scheduler) -> dict[Role, tuple[Role, ...]]:
    """Return the roles whose files each kind of node gets. A site's database often shares the controller's machine."""
    kinds = {node.roles[0]: node.roles for node in scheduler.nodes(Layout(workers=1))}
    if "accounting" in scheduler.components:
        kinds["database"] = ("database", "manager")
    return kinds


def _site(
    files: Sequence[SiteFile],
    written: Mapping[Role, list[SiteFile]],
    scheduler: Scheduler,
    skipped: Sequence[SkippedSetting] = (),
) -> SiteFiles:
    """Return the site with these files of a folder, and those that a playbook has written on each kind of node."""
    config_format, trees = scheduler.config_format(), {}
    for role, roles in _kinds_of_node(scheduler).items():
        own = for_roles(files, roles) + written.get("manager" if role == "database" else role, [])
        placed = config_format.lay_out(own, role)
        trees[role] = Tree(own, placed, list(placed.values()))
    everything = [*files, *(file for own in written.values() for file in own)]
    return read(everything, trees, config_format, skipped)


def _files_of(folder: Path, scheduler: Scheduler) -> list[SiteFile]:
    """Return a folder's files with their roles. A config that lies deeper is found if it is the only one."""
    files = files_in(folder)
    if folder.resolve().name == "config.d":
        files = [replace(file, path="config.d" / file.path) for file in files]
    if _site(with_roles(files), {}, scheduler).read_as_config:
        return with_roles(files)
    main_file = scheduler.config_format().main_file
    tops = sorted(
        {found[1] for file in files if (found := re.fullmatch(rf"(.+?)/(?:{main_file})", str(file.path)))}
    )
    if len(tops) > 1:
        raise InputError(
            f"{folder}: {tops[0]} and {tops[1]} each hold a config, and the lab cannot tell which nodes each is for. "
            "Keep one folder for each role, and name it manager, submit, worker or database."
        )
    inside = f"{tops[0]}/" if tops else ""
    return with_roles(
        replace(file, path=PurePosixPath(str(file.path).removeprefix(inside))) for file in files
    )


def _checked(
    site: SiteFiles, source: Path, scheduler: Scheduler, unmatched_plays: Sequence[SkippedSetting] = ()
) -> SiteFiles:
    """Return the site, or raise InputError if it has no config. Plays that matched no node may be the reason."""
    if not site.read_as_config:
        hints = "".join(f" {play.subject}: {play.why}." for play in dict.fromkeys(unmatched_plays))
        raise InputError(
            f"{source} gives no {scheduler.name} settings.{hints} Is --scheduler right, and is each role's folder "
            "named manager, submit or worker? See docs/upgrade-sites.md."
        )
    return site
