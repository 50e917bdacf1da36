"""Reads the OpenPGP keys that repositories and checksums are signed with, and checks a signed file."""

import codecs
from collections.abc import Sequence
from pathlib import Path

import pysequoia

from lab.download.server import DownloadServer
from lab.errors import InputError, LabError

_LARGEST = 2**22

Keys = Sequence[pysequoia.Cert]


def parse(content: bytes, origin: str) -> Keys:
    """Return the public keys in a file, which may be armored."""
    problem = f"{origin} is no OpenPGP public key, or is cut off; `gpg --export --armor` writes one"
    try:
        keys = pysequoia.Cert.split_bytes(content.removeprefix(codecs.BOM_UTF8))
    except RuntimeError as error:
        raise InputError(problem) from error
    if not keys:
        raise InputError(problem)
    return keys


def read(path: Path) -> Keys:
    """Return the keys in a file of the user's."""
    try:
        with path.open("rb") as file:
            return parse(file.read(_LARGEST), str(path))
    except OSError as error:
        raise InputError(f"cannot read the key {path}: {error.strerror}") from error


def fetch(site: DownloadServer, path: str) -> Keys:
    """Return the keys that a site publishes under this path."""
    if (content := site.content(path)) is None:
        raise InputError(f"there is no key at {site.name}/{path}")
    return parse(content, f"{site.name}/{path}")


def exported(keys: Keys) -> dict[str, bytes]:
    """Return the keys as files: a binary one, since an apt before 1.4 reads no other, and an armored one for dnf."""
    armored = "".join(pysequoia.armor(bytes(key), pysequoia.ArmorKind.PublicKey) for key in keys)
    return {"key.gpg": b"".join(map(bytes, keys)), "key.asc": armored.encode()}


def signed_text(signed: bytes, keys: Keys, origin: str) -> str:
    """Return the text inside a file that `gpg --sign` wrote, or raise LabError unless one of these keys signed it."""
    try:
        return (pysequoia.verify(signed, store=lambda _: list(keys)).bytes or b"").decode(errors="replace")
    except RuntimeError as error:
        raise LabError(f"{origin} is not signed with the key that BATCHLAB_DOWNLOAD_KEY names") from error
