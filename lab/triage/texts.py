"""Opens the texts behind the user's paths: files, folders, rotated and compressed logs, standard input."""

import bz2
import gzip
import io
import lzma
import re
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import IO, Any

import zstandard

from lab.errors import InputError

STDIN = "-"
CHUNK = 2 * 1024 * 1024
# Logs shrink 10 to 100 times. Past both of these limits a file is taken for a decompression bomb.
BOMB_BYTES, BOMB_RATIO = 128 * 1024 * 1024, 300

_COMPRESSED: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": lambda file: zstandard.ZstdDecompressor().stream_reader(
        file, read_across_frames=True
    ),
}
# These may well hold a log, so they are never passed over in silence.
_UNREADABLE = {
    rb"(?s)\A(?:PK\x03\x04|.{257}ustar)": "an archive: unpack it, and name the folder",
    rb"\A(?:\xff\xfe|\xfe\xff|\x00?(?:[ -~]\x00){8})": "text in UTF-16: save it as UTF-8",
    rb"(?im)^Content-Transfer-Encoding: *(?:quoted-printable|base64)": "an encoded mail: copy its text from a mailer",
    rb'\A\{.*"__REALTIME_TIMESTAMP"': "the journal as JSON: run journalctl without -o",
}
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zstandard.ZstdError)
_ROTATION = re.compile(
    r"(?P<log>.*?)(?:\.old|\.(?P<number>\d{1,3})|[.-](?P<date>\d{8}(?:T\d{6})?))?(?:\.(?:gz|bz2|xz|zst))?"
)


class NotText(InputError):
    """Says that a file is binary, and so is no log."""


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
    named: bool
    """The user named this very file, and not a folder that holds it."""

    @property
    def name(self) -> str:
        """Return what messages call this text."""
        return "standard input" if str(self.path) == STDIN else str(self.path)

    def chunks(self) -> Iterator[bytes]:
        """Yield the content in pieces, unpacked. Raise an InputError where it cannot be read."""
        try:
            with open(sys.stdin.fileno() if str(self.path) == STDIN else self.path, "rb") as file:
                yield from self._unpacked(_Counted(file))
        except _DAMAGE as error:
            reason = getattr(error, "strerror", None) or f"it is damaged or cut off ({error})"
            raise InputError(f"cannot read {self.name}: {reason}") from error

    def _unpacked(self, counted: _Counted) -> Iterator[bytes]:
        stream = io.BufferedReader(counted)
        magic = stream.peek(8)
        opener = next((opener for start, opener in _COMPRESSED.items() if magic.startswith(start)), None)
        total = 0
        # Small reads from a compressed file, so that little is lost if it is cut off.
        source = opener(stream) if opener else stream
        for chunk in _gathered(source) if opener else iter(lambda: source.read(CHUNK), b""):
            if not total:
                self._check_text(chunk)
            total += len(chunk)
            if total > BOMB_BYTES and total > BOMB_RATIO * counted.count:
                raise InputError(
                    f"{self.name} unpacks to over {BOMB_RATIO} times its size, and was not read to its end. "
                    "If it really is a log, unpack it first."
                )
            yield chunk

    def _check_text(self, head: bytes) -> None:
        for start, remedy in _UNREADABLE.items():
            if re.search(start, head[:8192]):
                raise InputError(f"{self.name} is {remedy}")
        # Truncating a log that is still open, or losing power, leaves a run of zeros in it.
        sample = re.sub(rb"\x00{16,}", b"", head[:65536])[:4096]
        if len(re.findall(rb"[\x00-\x08\x0e-\x1a]", sample)) > 2 + len(sample) // 50:
            raise NotText(f"{self.name} is a binary file")


def _gathered(source: Any) -> Iterator[bytes]:
    """Yield small reads joined into chunks, including what came before any damage."""
    pieces: list[bytes] = []
    try:
        while piece := source.read1(CHUNK // 16):
            pieces.append(piece)
            if sum(map(len, pieces)) >= CHUNK:
                yield b"".join(pieces)
                pieces = []
    except _DAMAGE:
        yield from filter(None, [b"".join(pieces)])
        raise
    yield from filter(None, [b"".join(pieces)])


def _generation(text: Text) -> tuple[str, str, tuple[int, str]]:
    """Return a key that sorts the files of one log together, the oldest first."""
    name = _ROTATION.fullmatch(text.path.name)
    assert name  # every part of the pattern is optional
    is_old = name["date"] or ".old" in text.path.name
    age = -int(name["number"]) if name["number"] else 0 if is_old else 1
    return str(text.path.parent), name["log"], (age, name["date"] or "")


def logs(paths: Sequence[Path]) -> list[list[Text]]:
    """Return each log as the list of its files. A file that is named twice is read once."""
    found: dict[Path, Text] = {}
    for path in paths:
        if str(path) != STDIN and not path.exists():
            raise InputError(f"there is no file or folder {path}")
        files = sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]
        for file in files:
            found.setdefault(file.resolve(), Text(file, named=file == path))
    ordered = sorted(found.values(), key=_generation)
    return [list(files) for _, files in groupby(ordered, key=lambda text: _generation(text)[:2])]
