"""Reads a site's folder, and shares its files out among the roles."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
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
SHARED = ("all", "common", "shared")
_OF_TOOLS = (".git", ".hg", ".svn", "__pycache__")
_BACKUP = re.compile(r"^[.#]|(~|\.(rpm\w+|dpkg-\w+|bak|old|orig|swp|example))$")


def role_named(word: str) -> Role | None:
    """Return the role that a folder or an Ansible group of this name stands for, if any."""
    plain = re.sub(r"^(htcondor|condor|slurm)_", "", word.lower().replace("-", "_"))
    return next(
        (role for role, names in ROLE_NAMES.items() if {plain, plain.removesuffix("s")} & set(names)), None
    )


def is_a_backup(file: SiteFile) -> bool:
    """Return whether a file is hidden, or is named as editors and package managers name their copies."""
    return any(_BACKUP.search(part) for part in file.path.parts)


def files_in(folder: Path) -> list[SiteFile]:
    """Return the files under a folder, or the one file given, without the folders of git and its like."""
    if not folder.exists():
        raise InputError(f"there is no folder {folder}")
    root = folder if folder.is_dir() else folder.parent
    return read_files(paths_in(folder, folder), root, root)


def paths_in(folder: Path, shown_as: Path) -> list[Path]:
    """Return the paths of the files under a folder, or that of the one file given."""
    try:
        paths = sorted(islice(_files_under(folder, ()), MAX_FILES + 1))
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}") from error
    if len(paths) > MAX_FILES:
        raise InputError(_too_large(shown_as))
    return paths


def read_files(paths: Sequence[Path], root: Path, shown_as: Path) -> list[SiteFile]:
    """Read files that lie under a root. Messages name that by `shown_as`."""
    try:
        if sum(path.stat().st_size for path in paths) > MAX_BYTES:
            raise InputError(_too_large(shown_as))
        inside = ((path.relative_to(root), path.read_bytes()) for path in paths)
        return [
            SiteFile(PurePosixPath(_printable(own)), data, _printable(shown_as / own)) for own, data in inside
        ]
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}") from error


def _too_large(folder: Path) -> str:
    return f"{folder} holds more than {MAX_FILES} files or 4 MiB; give a folder with only what is needed"


def with_neighbours(main: Path, read_unasked: str) -> list[Path]:
    """Return a config file, with the files beside it that it leads to and those that the scheduler reads unasked."""
    root = main.parent
    found = [
        main,
        *sorted(each for each in root.iterdir() if re.fullmatch(read_unasked, each.name) and each.is_file()),
    ]
    for path in found:  # the list grows meanwhile
        text = read_files([path], root, root)[0].text
        for named in set(re.findall(r"(?im)(?:^\s*include\s+|(?=/))([\w./+*-]+)", re.sub("#.*", "", text))):
            parts = [part for part in PurePosixPath(named).parts if part not in ("/", "..")]
            # A path of production's is taken if its end is here, but a wildcard alone would take everything.
            endings = (
                "/".join(parts[start:]) for start in range(len(parts)) if not parts[start].startswith("*")
            )
            matches = (sorted(root.glob(re.sub(r"\*+", "*", ending))) for ending in endings)
            found += [
                each for each in next(filter(None, matches), ()) if each.is_file() and each not in found
            ]
        if len(found) > MAX_FILES:
            raise InputError(_too_large(root))
    return found


def _printable(path: Path) -> str:
    return os.fsencode(path).decode(errors="backslashreplace")


def _files_under(path: Path, above: tuple[Path, ...]) -> Iterator[Path]:
    """Yield the files at or under a path, through links. `above` has the real folders that led here."""
    if path.is_file():
        yield path
    elif path.is_dir():
        if path.resolve() in above:
            raise InputError(f"{path} is a link to a folder that holds it")
        for entry in path.iterdir():
            if entry.name not in _OF_TOOLS:
                yield from _files_under(entry, (*above, path.resolve()))
    elif path.is_symlink() and not path.exists() and not path.name.startswith(".#"):  # that is Emacs's lock
        raise InputError(
            f"{path} is a link to {path.readlink()}, which is not there; copy that file, or remove the link"
        )


def with_roles(files: Iterable[SiteFile]) -> list[SiteFile]:
    """Return the files, each with the role that its folder is named after in place of that folder.

    Raise InputError if two folders are for one role, since they may be for two kinds of machine.
    """
    folders: dict[Role, str] = {}
    found = []
    for file in files:
        parts = file.path.parts
        depth = 1 if parts[0] == "config.d" else 0
        folder = parts[depth] if len(parts) > depth + 1 else ""
        role = role_named(folder)
        if role and folders.setdefault(role, folder) != folder:
            raise InputError(
                f"{file.shown}: the folders {folders[role]} and {folder} are both for the {role} nodes, and the lab "
                "has one kind of those; rehearse with one at a time, or merge them"
            )
        path = PurePosixPath(*parts[:depth], *parts[depth + 1 :]) if role or folder in SHARED else file.path
        found.append(replace(file, path=path, role=role))
    return found


def for_roles(files: Sequence[SiteFile], roles: Sequence[Role]) -> list[SiteFile]:
    """Return the files that a node with these roles gets. Of those with one path, it gets that of its first role."""
    return list(
        {file.path: file for role in (None, *roles[::-1]) for file in files if file.role == role}.values()
    )
