"""Holds a site's files, as one kind of node would have them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from lab.errors import InputError


@dataclass(frozen=True)
class SiteFile:
    """A site file is one of the admin's files. Messages name it by `shown`."""

    path: PurePosixPath
    """The path is relative to the site, or absolute where its place on a real node is known."""
    content: bytes
    shown: str

    @property
    def text(self) -> str:
        """Return the content as text, without a byte order mark and with Unix line ends."""
        return self.content.decode("utf-8-sig", "replace").replace("\r\n", "\n")

    def lines(self) -> Iterator[tuple[str, str]]:
        """Return each line with its file:line, or raise InputError if the file is binary."""
        if b"\0" in self.content:
            raise InputError(f"{self.shown}:1: this is not text in UTF-8")
        return (
            (f"{self.shown}:{number}", line) for number, line in enumerate(self.text.split("\n"), start=1)
        )


@dataclass
class Tree:
    """A tree holds the files of one kind of node, and remembers which were read as config."""

    files: list[SiteFile]
    used: set[PurePosixPath] = field(default_factory=set)
    """These files have been read as config."""
    entries: list[SiteFile] = field(default_factory=list)
    """The config files that no other includes, in the order in which they are read."""
    named: dict[str, SiteFile] = field(default_factory=dict)
    """The files that were included, by the path that included each."""

    def find(self, path: str) -> SiteFile | None:
        """Return the file that a production path means: the one whose own path ends most like it."""
        wanted = re.sub(r"\$\([^)]*\)", "", path).split("/")[::-1]

        def shared_parts(file: SiteFile) -> int:
            pairs = zip(wanted, file.path.parts[::-1], strict=False)
            return next((index for index, (one, other) in enumerate(pairs) if one != other), len(wanted))

        best = max(self.files, key=shared_parts, default=None)
        return best if best and shared_parts(best) else None

    def included(self, path: str, where: str, within: tuple[SiteFile, ...]) -> SiteFile:
        """Return the file that an include names, and mark it as read.

        Raise InputError if it is missing, or is among the files `within` which the include stands.
        """
        file = self.find(path)
        if file is None:
            raise InputError(
                f"{where}: it includes {path}, which is not among the site's files; copy it there"
            )
        if file in within:
            raise InputError(f"{where}: {file.path.name} includes itself")
        self.used.add(file.path)
        self.named[path] = file
        return file
