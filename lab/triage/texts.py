"""Opens the texts behind the user's paths: files, folders, archives, rotated and compressed logs, standard input."""

import codecs
import io
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import webencodings
from xopen import xopen

from lab.errors import InputError
from lab.triage import journal, mail

STDIN = "-"
CHUNK = 2 * 1024 * 1024
# Logs shrink 10 to 100 times. Past both of these limits a file is taken for a decompression bomb.
BOMB_BYTES, BOMB_RATIO = 128 * 1024 * 1024, 300
_DEEPEST_MAIL = 2

_ARCHIVE = re.compile(r"(?i).*\.(?:zip|tar(?:\.\w+)?|t[gx]z|tbz2?|tzst)")
_ARCHIVE_START = re.compile(rb"(?s)PK\x03\x04|.{257}ustar[\x00 ]")
# Without a byte order mark, UTF-16 shows by the zero beside each ASCII character.
_UTF_16 = {"utf-16le": re.compile(rb"(?:[^\x00]\x00){12}"), "utf-16be": re.compile(rb"(?:\x00[^\x00]){12}")}
_ROTATION = re.compile(
    r"(?s)(?P<log>.*?)(?:\.old|\.(?P<number>\d{1,3})|[.-](?P<date>\d{8}(?:T\d{6})?))?(?:\.(?:gz|bz2|xz|zst))?"
)


class NotText(InputError):
    """Says that a file is no text, and so no log. A core file holds every message that its daemon could log."""


class _Counted(io.RawIOBase):
    """Counts the bytes that are read from a file."""

    def __init__(self, file: io.BufferedIOBase) -> None:
        self._file, self.count = file, 0

    def readable(self) -> bool:
        """Return True, as `io.BufferedReader` requires."""
        return True

    def readinto(self, buffer: Any) -> int:
        """Fill the buffer from the file, and return how many bytes that took."""
        self.count += (size := self._file.readinto(buffer))
        return size


@dataclass(frozen=True)
class Text:
    """Stands for one file to read, or for standard input."""

    path: Path
    name: str
    """What messages call it."""
    named: bool
    """The user named this very file, and not a folder that holds it."""
    depth: int = 0
    """How many mails it lies within."""

    @cached_property
    def is_archive(self) -> bool:
        """Return whether it holds other files, by its name, or by its content if the user named it."""
        if _ARCHIVE.fullmatch(self.name):
            return True
        if self.named and str(self.path) != STDIN and self.path.is_file():  # a pipe can be read only once
            with suppress(InputError):  # reading it will report that
                return bool(_ARCHIVE_START.match(next(self._unpacked())))
        return False

    def chunks(self, on_attachment: mail.OnAttachment = lambda name, content: None) -> Iterator[bytes]:
        """Yield the content in pieces, as UTF-8. Raise an InputError where it cannot be read.

        A mail's content is its subject and its text, and that of the journal as JSON is a log line for each entry.
        """
        pieces = filter(None, self._unpacked())
        first = next(pieces, b"")
        if _ARCHIVE_START.match(first):
            raise NotText(f"{self.name} is an archive: save it as a file of its own, and name that")
        unmarked = next((name for name, start in _UTF_16.items() if start.match(first)), "utf-8")
        head, encoding = webencodings.decode(first[:65536], unmarked)
        if not _is_text(head):
            raise NotText(f"{self.name} is a binary file")
        content: Iterable[bytes] = chain([first], pieces)
        if encoding is not webencodings.UTF8:  # decoding all of a large log would add a tenth to the time
            content = map(str.encode, codecs.iterdecode(content, encoding.name, "replace"))
        if mail.is_one(head):
            content = mail.as_text(content, self.name, on_attachment)
        elif journal.is_in(head):
            content = journal.as_log(content, self.name)
        yield from content

    def _unpacked(self) -> Iterator[bytes]:
        total, given, pieces = 0, 0, []
        try:
            with open(sys.stdin.fileno() if str(self.path) == STDIN else self.path, "rb") as file:
                stream = io.BufferedReader(counted := _Counted(file))
                source: Any = xopen(stream, "rb", threads=0)
                # Small reads from a compressed file, so that little is lost if it is cut off.
                while piece := source.read1(CHUNK if source is stream else 4096):
                    pieces.append(piece)
                    if (total := total + len(piece)) > max(BOMB_BYTES, BOMB_RATIO * counted.count):
                        raise OSError(
                            None, f"it unpacks to over {BOMB_RATIO} times its size; unpack it first"
                        )
                    if total - given >= CHUNK:
                        yield b"".join(pieces)
                        given, pieces = total, []
        except Exception as error:  # each kind of compression has errors of its own
            yield b"".join(pieces)
            reason = getattr(error, "strerror", None) or f"it is damaged or cut off ({error})"
            raise InputError(f"cannot read {self.name}: {reason}") from error
        yield b"".join(pieces)


def _is_text(head: str) -> bool:
    """Return whether few characters are controls. Truncating a log that is still open leaves a run of zeros in it."""
    sample = re.sub(r"\x00{16,}", "", head)[:4096]
    return len(re.findall(r"[\x00-\x08\x0e-\x1a]", sample)) <= 2 + len(sample) // 50


def unpack(archive: Text, folder: Path) -> None:
    """Put an archive's files into a folder. Raise an InputError if that leaves any out."""
    import archivey  # it takes longer to import than a small log takes to read

    limits = archivey.ExtractionLimits(None, BOMB_RATIO, BOMB_BYTES)
    try:
        with archivey.open_archive(archive.path) as reader:
            reader.extract_all(
                folder,
                members=lambda member: member.is_file,
                filter=archivey.sanitize_names,
                overwrite="rename",
                abort_on=["blocked_member"],
                limits=limits,
            )
    except (archivey.ArchiveyError, OSError) as error:
        raise InputError(f"cannot read all of {archive.name}: {error}") from error


def saved_from(mail: Text, name: str, content: bytes, scratch: Path) -> Text:
    """Write a mail's attachment into the scratch folder, and return it. Its name is the sender's, and no path."""
    if mail.depth >= _DEEPEST_MAIL:
        raise InputError(f"{mail.name} has attachments, and is itself attached too deeply: save it")
    name = re.sub(r"[^A-Za-z0-9_.@+-]", "_", name.rpartition("/")[2])[-200:].strip(".") or "attachment"
    path = Path(tempfile.mkdtemp(dir=scratch), name)
    path.write_bytes(content)
    return Text(path, f"{mail.name}/{name}", named=False, depth=mail.depth + 1)


def files_at(path: Path, shown_as: str | None = None) -> list[Text]:
    """Return the file at this path, or those in and under this folder."""
    if str(path) == STDIN:
        return [Text(path, "standard input", named=True)]
    if not path.exists():
        raise InputError(f"there is no file or folder {path}")
    files = sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]
    return [Text(file, str(Path(shown_as or path, file.relative_to(path))), file == path) for file in files]


def _generation(text: Text) -> tuple[str, str, tuple[int, str]]:
    """Return a key that sorts the files of one log together, the oldest first."""
    name = _ROTATION.fullmatch(text.path.name)
    assert name  # every part of the pattern is optional
    is_old = name["date"] or ".old" in text.path.name
    age = -int(name["number"]) if name["number"] else 0 if is_old else 1
    return str(text.path.parent), name["log"], (age, name["date"] or "")


def logs(files: Iterable[Text]) -> list[list[Text]]:
    """Return each log as the list of its files. A file that is named twice is read once."""
    found: dict[Path, Text] = {}
    for text in files:
        found.setdefault(text.path.resolve(), text)
    ordered = sorted(found.values(), key=_generation)
    return [list(files) for _, files in groupby(ordered, key=lambda text: _generation(text)[:2])]
