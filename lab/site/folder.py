"""Reads a site's folder, and shares its files out among the roles."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePosixPath

from lab.errors import InputError
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile

MAX_FILES, MAX_BYTES = 2000, 4 * 2**20

ROLE_NAMES: dict[Role, tuple[str, ...]] = {
    "manager": ("manager", "cm", "central_manager", "ctl", "controller", "slurmservers"),
    "submit": ("submit", "ap", "access_point", "login"),
    "worker": ("worker", "ep", "execute", "execution_point", "compute", "slurmexechosts"),
    "database": ("database", "db", "dbd", "slurmdbd", "slurmdbdservers"),
}
_SHARED = ("all", "common", "shared")
_IGNORED_FILES = re.compile(r"^[.#]|(~|\.(rpm\w+|dpkg-\w+|bak|orig|swp))$")


def role_named(word: str) -> Role | None:
    """Return the role that a folder or an Ansible group of this name stands for, if any."""
    plain = re.sub(r"^(htcondor|condor|slurm)_", "", word.lower().replace("-", "_"))
    return next(
        (role for role, names in ROLE_NAMES.items() if {plain, plain.removesuffix("s")} & set(names)), None
    )


def files_in(folder: Path) -> list[SiteFile]:
    """Return the files under a folder, or the one file given, without hidden files and backups."""
    if not folder.exists():
        raise InputError(f"there is no folder {folder}")
    root = folder if folder.is_dir() else folder.parent
    try:
        files = sorted(islice(_files_under(folder, ()), MAX_FILES + 1))
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}") from error
    if len(files) > MAX_FILES or sum(file.stat().st_size for file in files) > MAX_BYTES:
        raise InputError(
            f"{folder} holds more than {MAX_FILES} files or 4 MiB; give a folder with only what is needed"
        )
    try:
        return [
            SiteFile(PurePosixPath(file.relative_to(root)), file.read_bytes(), str(file)) for file in files
        ]
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}") from error


def _files_under(path: Path, above: tuple[Path, ...]) -> Iterator[Path]:
    """Yield the files at or under a path, through links. `above` has the real folders that led here."""
    if path.is_file():
        yield path
    elif path.is_dir():
        if path.resolve() in above:
            raise InputError(f"{path} is a link to a folder that holds it")
        for entry in path.iterdir():
            if not _IGNORED_FILES.search(entry.name):
                yield from _files_under(entry, (*above, path.resolve()))
    elif path.is_symlink() and not path.exists():
        raise InputError(
            f"{path} is a link to {path.readlink()}, which is not there; copy that file, or remove the link"
        )


def for_roles(files: Iterable[SiteFile], roles: Iterable[Role]) -> list[SiteFile]:
    """Return the files that a node with these roles gets.

    A folder named after a role is for that role alone, and its files win over shared ones of the same name.
    """
    shared, own = {}, {}
    for file in files:
        parts = file.path.parts
        depth = 1 if parts[0] == "config.d" else 0
        folder = parts[depth] if len(parts) > depth + 1 else ""
        role = role_named(folder)
        path = PurePosixPath(*parts[:depth], *parts[depth + 1 :]) if role or folder in _SHARED else file.path
        if role is None:
            shared[path] = SiteFile(path, file.content, file.shown)
        elif role in roles:
            own[path] = SiteFile(path, file.content, file.shown)
    return list((shared | own).values())
