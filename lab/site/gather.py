"""Collects a site's files from the folder or the playbook that its admin gave.

A folder that is named after a host gets its roles from DAEMON_LIST and `use ROLE`, or from Slurm's names of hosts.
Hosts whose files differ only in comments are one.
"""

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
from lab.site import hosts, playbook, sources
from lab.site.config import SiteFiles, read
from lab.site.folder import for_roles, with_roles
from lab.site.site import SkippedSetting
from lab.site.user_names import UserNames


def from_folder(folder: Path, scheduler: Scheduler, names: UserNames | None = None) -> SiteFiles:
    """Return the site whose config is in this folder, file or archive. No include is followed yet.

    Its users get the made-up `names` of another site's capture.
    """
    with sources.opened(folder, scheduler) as source:
        captures = [each for each in source.outputs if each.kind.subject == "capture"]
        own_names = UserNames.read(captures[0].lines()) if captures else UserNames()
        files, skipped = _with_config_shown(source, scheduler)
    if names is not None and own_names.salt not in ("", names.salt):
        raise InputError(
            f"{folder} is a capture of its own, whose users have other made-up names than those of --site; "
            "copy that one, and change the copy"
        )
    files = [names.in_file(file) for file in files] if names else files
    usual, *others = (
        replace(_site(_with_their_roles(own, folder, scheduler), {}, scheduler, skipped), worker_kind=kind)
        for kind, own in hosts.by_kind_of_worker(files, scheduler.config_format()).items()
    )
    if skipped and not usual.read_as_config:
        raise InputError(f"{skipped[0].where}: {skipped[0].why}")
    return _checked(replace(usual, other_workers=others, user_names=names or own_names), folder, scheduler)


def _with_config_shown(
    source: sources.Source, scheduler: Scheduler
) -> tuple[list[SiteFile], list[SkippedSetting]]:
    """Return the files, with one for the config that a tool has shown in each folder, and what cannot be used."""
    files, main_file = list(source.files), scheduler.config_format().main_file
    skipped = [
        SkippedSetting(each.path.name, each.shown, each.complaint)
        for each in source.outputs
        if each.complaint
    ]
    usable = [each for each in source.outputs if not each.complaint]
    shown = [each for each in usable if each.kind.subject == "config"]
    for output in shown:
        place = output.inside.parent
        if sum(each.inside.parent == place for each in shown) > 1:  # each is named after its host or its role
            place /= output.inside.stem
        beside = (str(file.path) for file in source.files if file.path.is_relative_to(place))
        if any(re.search(rf"(^|/)({main_file})$", path) for path in beside):
            skipped.append(
                SkippedSetting(output.path.name, output.shown, "the config files themselves are there")
            )
            continue
        name, text = scheduler.output_format().as_config(
            {each.kind.subject: each.lines() for each in (*usable, output)}
        )
        files.append(SiteFile(place / name, text.encode(), f"{output.shown} (as config)"))
    if not files and not skipped and usable:
        raise InputError(
            f"{usable[0].shown} is the output of {usable[0].kind.command}, and the site's config is not beside it"
        )
    return files, skipped


def scheduler_of(folder: Path) -> Scheduler:
    """Return the scheduler whose config is in a folder or an archive. By default it is HTCondor."""
    complaint = None
    for scheduler in schedulers.SCHEDULERS.values():
        try:
            with sources.opened(folder, scheduler) as source:
                main_file = rf"(^|/)({scheduler.config_format().main_file})$"
                if any(each.kind.subject == "config" for each in source.outputs) or any(
                    re.search(main_file, str(file.path)) for file in source.files
                ):
                    return scheduler
        except InputError as error:  # another scheduler's large records look like too much config
            complaint = complaint or error
    if complaint:
        raise complaint
    return schedulers.named("htcondor")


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
    files = _files_beside_a_playbook(folder, scheduler) if folder else []
    site = _site(files, result.files, scheduler, result.skipped)
    trees = {role: replace(tree, folders=result.folders.get(role, {})) for role, tree in site.trees.items()}
    return _checked(replace(site, trees=trees), path, scheduler, result.unmatched_plays)


def _files_beside_a_playbook(folder: Path, scheduler: Scheduler) -> list[SiteFile]:
    with sources.opened(folder, scheduler) as source:
        return _with_their_roles(source.files, folder, scheduler)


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


def _with_their_roles(files: Sequence[SiteFile], folder: Path, scheduler: Scheduler) -> list[SiteFile]:
    """Return a folder's files with their roles. A config that lies deeper is found if it is the only one."""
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
