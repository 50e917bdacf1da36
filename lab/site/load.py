"""Turns the files that an admin gave into a site that a pool can be started with."""

import hashlib
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from lab import schedulers
from lab.case.pool_spec import PoolSpec
from lab.errors import InputError, NotApplicable
from lab.node.kind import GUEST
from lab.pool import topology
from lab.runtime.protocol import Runtime
from lab.schedulers.release import Release
from lab.schedulers.site_files import SiteFile
from lab.site import acceptance, gather, parser
from lab.site.config import SiteFiles, adapt, read
from lab.site.secrets import is_key, secrets_of
from lab.site.site import Parsed, Site, SkippedSetting


def from_folder(runtime: Runtime, folder: Path, release: Release) -> Site:
    """Return the site whose config is in this folder, as this release reads it."""
    return from_files(
        runtime, gather.from_folder(folder, schedulers.named(release.scheduler)), release, release
    )


def from_files(
    runtime: Runtime,
    given: SiteFiles,
    old: Release,
    new: Release,
    work: Sequence[SiteFile] = (),
    job_options: Sequence[str] = (),
) -> Site:
    """Return the site as the old release reads it, with what the new one says to it. They may be the same.

    `work` has the site's job files and scripts. Raise InputError if the old release refuses a file.
    """
    config_format = schedulers.named(old.scheduler).config_format()
    others = [from_files(runtime, each, old, new) for each in given.other_workers]
    worker_kind = given.worker_kind
    given, read_by_one = _as_both_read_it(runtime, given, old, new)
    answers = acceptance.ask_both(runtime, given, old, new)
    if given.trees and not any(given.written.values()):
        raise InputError(
            f"{given.everything[0].shown} gives no {old.scheduler} settings, and nor does any other file"
        )
    site = adapt(given, config_format, answers.values)
    if lacking := _lacking_components(runtime, site, old, new):
        site = adapt(given, config_format, answers.values, lacking)
    # A guest also has power, but a site's programs for that would speak to production's machines.
    capabilities = GUEST.capabilities - {"power"}
    site = replace(site, with_cgroups=adapt(given, config_format, answers.values, lacking, capabilities))
    config = [
        file
        for file in given.everything
        if file.shown in given.read_as_config or re.fullmatch(config_format.side_files, file.path.name)
    ]
    options = SiteFile(PurePosixPath("--job-option"), "\n".join(job_options).encode(), "--job-option")
    files = [*given.everything, *work]
    secrets = secrets_of([*config, options], [file for file in files if file not in config], site.names)
    parsed = [*answers.parsed, *lacking.values(), *(each for other in others for each in other.parsed)]
    why = "only the machines on which jobs are replayed have this kind of worker"
    aside = [
        SkippedSetting(f"the workers of {other.worker_kind}", other.worker_kind, why) for other in others
    ]
    unread = dict.fromkeys([*site.unread, *(each for other in others for each in other.unread)])
    return replace(
        _with_unread(
            replace(site, not_rehearsed=[*site.not_rehearsed, *aside], unread=list(unread)), answers.unread
        ),
        parsed=list(dict.fromkeys(parsed)),
        worker_kind=worker_kind,
        other_workers=others,
        read_by_one_release=read_by_one,
        job_options=job_options,
        checksums={
            file.shown: hashlib.sha256(file.content).hexdigest() for file in files if not is_key(file)
        },
        secrets=secrets.joined(other.secrets for other in others),
    )


def _with_unread(site: Site, files: Sequence[SiteFile]) -> Site:
    """Return the site with these files counted as unread, since a parser was given them and did not look."""
    unread = [SkippedSetting(file.path.name, file.shown, "no parser here would read it") for file in files]
    prefixes = tuple(f"{file.shown}:" for file in files)
    return replace(
        site,
        treatments={
            setting: "unread" if setting.where.startswith(prefixes) else how
            for setting, how in site.treatments.items()
        },
        not_rehearsed=[each for each in site.not_rehearsed if f"{each.where}:" not in prefixes],
        unread=[*site.unread, *unread],
    )


def _as_both_read_it(
    runtime: Runtime, given: SiteFiles, old: Release, new: Release
) -> tuple[SiteFiles, dict[str, bool]]:
    """Return the site as the old release reads it, and the files that only one reads, with whether that is the new.

    An include that only the new release follows is taken too, since it stands in a condition that the pool will see.
    """
    before = parser.as_read_by(runtime, given, old)
    if old.image_id == new.image_id:
        return before, {}
    after, trees = parser.as_read_by(runtime, given, new), {}
    by_one: dict[str, bool] = {}
    for role, tree in before.trees.items():
        other = after.trees[role]
        includes, placed = {**other.includes, **tree.includes}, {**other.placed, **tree.placed}
        trees[role] = replace(tree, includes=includes, placed=placed)
        by_one |= {file.shown: False for file in tree.entries if file in other.passed_over}
        by_one |= {file.shown: True for file in other.entries if file not in tree.entries}
    config_format = schedulers.named(old.scheduler).config_format()
    return read(given.everything, trees, config_format, given.skipped), by_one


def _lacking_components(runtime: Runtime, site: Site, *releases: Release) -> dict[str, Parsed]:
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
