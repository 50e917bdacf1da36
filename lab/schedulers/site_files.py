"""Holds a site's files, as one kind of node would have them."""

import codecs
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import PurePosixPath

from lab.errors import InputError
from lab.node.files import File
from lab.schedulers.roles import Role


@dataclass(frozen=True)
class SiteFile:
    """A site file is one of the admin's files. Messages name it by `shown`."""

    path: PurePosixPath
    """The path is relative to the site, or absolute where its place on a real node is known."""
    content: bytes = field(repr=False)
    shown: str
    role: Role | None = None
    """The role in whose folder it lies, if it does."""

    @property
    def is_text(self) -> bool:
        """Return whether it is text, and not a program or other data."""
        return b"\0" not in self.content

    @property
    def is_script(self) -> bool:
        """Return whether it begins with `#!`."""
        return self.data.startswith(b"#!")

    @property
    def is_code(self) -> bool:
        """Return whether it is a script, or a plugin in Lua or Python."""
        return self.is_script or self.path.suffix in (".lua", ".py")

    @property
    def data(self) -> bytes:
        """Return the content as a node gets it. Text loses a byte order mark, and gets Unix line ends."""
        if not self.is_text:
            return self.content
        return self.content.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")

    @property
    def text(self) -> str:
        """Return the content as text."""
        return self.data.decode(errors="replace")

    def for_a_node(self) -> File:
        """Return the file that a node gets. It may be run if it is a script or a program."""
        return File(self.data, 0o755 if self.is_script or not self.is_text else 0o644)

    def lines(self) -> Iterator[tuple[str, str]]:
        """Return each line with its file:line, or raise InputError if the file is binary."""
        if not self.is_text:
            raise InputError(f"{self.shown}:1: this is not text in UTF-8")
        return (
            (f"{self.shown}:{number}", line) for number, line in enumerate(self.text.split("\n"), start=1)
        )


@dataclass(frozen=True)
class Folder:
    """A folder's user and group, and its mode, as chown and chmod take them."""

    owner: str
    mode: str


@dataclass(frozen=True)
class Tree:
    """A tree holds the files of one kind of node, and says which of them the scheduler reads as config."""

    files: Sequence[SiteFile]
    placed: Mapping[str, SiteFile]
    """The files that may be config, by the path at which the scheduler would find each."""
    entries: Sequence[SiteFile]
    """The config files that no other includes, in the order in which they are read."""
    includes: Mapping[str, SiteFile] = field(default_factory=dict)
    """The file that each include leads to, by the include's file:line."""
    passed_over: Sequence[SiteFile] = ()
    """The files in a folder of config that the scheduler skips for their names."""
    missing: Sequence[str] = ()
    """The paths of the further config files that a setting names, and that the site did not give."""
    folders: Mapping[str, Folder] = field(default_factory=dict)
    """The folders that are known to be on such a node, by their paths."""

    @property
    def config_files(self) -> list[SiteFile]:
        """Return the files that are read as config."""
        return list(dict.fromkeys([*self.entries, *self.includes.values()]))

    def included(self, where: str, within: Sequence[SiteFile]) -> SiteFile | None:
        """Return the file that an include leads to, if it is followed. `within` is the chain of includes so far."""
        file = self.includes.get(where)
        if file and file in within:
            raise InputError(f"{where}: {file.path.name} includes itself")
        return file


def closest(path: str, candidates: Iterable[PurePosixPath]) -> list[PurePosixPath]:
    """Return the paths among the site's that end most like a path of production's. Any other must end alike too."""
    wanted = PurePosixPath(path).parts[::-1]

    def likeness(own: PurePosixPath) -> tuple[int, bool]:
        pairs = zip(wanted, own.parts[::-1], strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        return shared, shared == len(own.parts)

    scores = {own: likeness(own) for own in candidates if own.parts[-1:] == wanted[:1]}
    return [own for own, score in scores.items() if score == max(scores.values())]


def meant_by(path: str, files: Iterable[SiteFile], where: str) -> SiteFile | None:
    """Return the file that a path of production's means. Raise InputError if that could be one of several."""
    by_path = {file.path: file for file in files}
    found = [by_path[own] for own in closest(path, by_path)]
    if len({file.data for file in found}) > 1:
        raise InputError(
            f"{where}: {path} could be {found[0].shown} or {found[1].shown}; keep one, or give each the folders of "
            "its real path"
        )
    return found[0] if found else None
