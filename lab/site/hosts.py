"""Finds the role of each folder that is named after a host, and the kinds of worker that a site has."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from lab.errors import InputError
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile
from lab.schedulers.site_format import ConfigFormat
from lab.site.folder import SHARED, role_named

_NO_HOSTS = ("etc", "usr", "opt", "config.d", *SHARED)


def by_kind_of_worker(files: Sequence[SiteFile], config_format: ConfigFormat) -> dict[str, list[SiteFile]]:
    """Return the site's files once for each kind of worker, with roles' folders in place of hosts'.

    Each is keyed by the folder's name, and the first is the usual kind. Raise InputError if two hosts of any other
    role differ. Folders whose role their config does not tell are left as they are.
    """
    folders: dict[str, list[SiteFile]] = {}
    for file in files:
        if len(file.path.parts) > 1 and file.path.parts[0] not in _NO_HOSTS:
            inside = replace(file, path=PurePosixPath(*file.path.parts[1:]))
            folders.setdefault(file.path.parts[0], []).append(inside)
    roles = {name: _roles(name, own, config_format) for name, own in folders.items()}
    hosts = [name for name in roles if roles[name] and not role_named(name)]
    with_config = [name for name, own in folders.items() if roles[name] or _has_config(own, config_format)]
    if not hosts or len(with_config) < 2:
        return {"": list(files)}
    if unknown := [name for name in with_config if not roles[name]]:
        raise InputError(
            f"the config in {unknown[0]} does not say what that host is for; name its folder manager, submit, "
            "worker-NAME or database"
        )
    kinds: dict[Role, dict[str, list[SiteFile]]] = {}
    for name in sorted(with_config, key=lambda name: (not role_named(name), name)):
        for role in roles[name]:
            known = kinds.setdefault(role, {})
            own = [replace(file, path=role / file.path) for file in folders[name]]
            if all(contents(own) != contents(other) for other in known.values()):
                known[name] = own
    workers = kinds.pop("worker", {"": []})
    for role, known in kinds.items():
        if len(known) > 1:
            first, second, *_ = known
            raise InputError(
                f"{first} and {second} are both {role} nodes, and their files differ; rehearse with one at a time"
            )
    rest = [file for file in files if file.path.parts[0] not in with_config]
    rest += [file for known in kinds.values() for own in known.values() for file in own]
    return {name: [*rest, *own] for name, own in workers.items()}


def _has_config(files: Sequence[SiteFile], config_format: ConfigFormat) -> bool:
    return any(re.search(rf"(^|/)({config_format.main_file})$", str(file.path)) for file in files)


def _roles(name: str, files: Sequence[SiteFile], config_format: ConfigFormat) -> Sequence[Role]:
    if role := role_named(name):
        return [role]
    if name.startswith(("worker-", "submit-", "manager-")) and (role := role_named(name.partition("-")[0])):
        return [role]
    has_config = _has_config(files, config_format) or any(map(config_format.looks_like_config, files))
    return (
        config_format.roles_of_host(
            name, [file.text for file in files if file.is_text and not file.is_script]
        )
        if has_config
        else []
    )


def contents(files: Iterable[SiteFile]) -> dict[str, bytes]:
    """Return what two hosts of one kind have in common: their files, but for the comments that may name each."""
    return {str(file.path): re.sub(rb"(?m)^\s*#(?!!).*\n", b"", file.data) for file in files}
