"""Reads the OpenPGP keys that repositories and checksums are signed with, and checks a signed file."""

import base64
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from lab.errors import InputError, LabError

_LARGEST = 2**22
_ARMORED = re.compile(r"(?s)-----BEGIN PGP PUBLIC KEY BLOCK-----.*?-----END PGP PUBLIC KEY BLOCK-----")
# A binary key begins with a public key packet, in the old or the new framing.
_FIRST_BYTES = (b"\x98", b"\x99", b"\x9a", b"\xc6")


@dataclass(frozen=True)
class Key:
    """A key holds one or more public keys, in the form that apt, dnf and gpg read."""

    content: bytes
    is_armored: bool

    @property
    def binary(self) -> bytes:
        """Return the keys without armor. An apt older than 1.4 reads no others."""
        if not self.is_armored:
            return self.content
        # Headers have a colon, and the checksum begins with "=".
        bodies = (re.findall(r"(?m)^[\w+/]+=*$", block) for block in _ARMORED.findall(self.content.decode()))
        try:
            return b"".join(base64.b64decode("".join(lines)) for lines in bodies)
        except ValueError as error:
            raise InputError(f"the key is damaged or cut off: {error}") from error


def parse(content: bytes, origin: str) -> Key:
    """Return the keys in a file, without the text and the line ends that saving it may have added."""
    if blocks := _ARMORED.findall(content.decode(errors="replace")):
        lines = (line.strip() for block in blocks for line in block.splitlines())
        return Key("".join(f"{line}\n" for line in lines).encode(), is_armored=True)
    if content.startswith(_FIRST_BYTES):
        return Key(content, is_armored=False)
    raise InputError(f"{origin} is no OpenPGP public key; `gpg --export --armor` writes one")


def read(path: Path) -> Key:
    """Return the keys in a file of the user's."""
    try:
        with path.open("rb") as file:
            return parse(file.read(_LARGEST), str(path))
    except OSError as error:
        raise InputError(f"cannot read the key {path}: {error.strerror}") from error


def signed_text(signed: bytes, key: Key, origin: str) -> str:
    """Return the text inside a file that `gpg --sign` wrote, or raise LabError unless this key signed it."""
    if not shutil.which("gpg"):
        raise LabError(f"checking the signature of {origin} needs gpg. Install it, and try again.")
    with tempfile.TemporaryDirectory(prefix="batchlab-") as home:
        gpg = ["gpg", "--homedir", home, "--batch", "--no-autostart"]
        subprocess.run([*gpg, "--import"], input=key.content, capture_output=True, check=False)
        checked = subprocess.run(
            [*gpg, "--status-file", f"{home}/status", "--decrypt"],
            input=signed,
            capture_output=True,
            check=False,
        )
        # gpg also unpacks a file that nobody has signed, and ends with status 0.
        if checked.returncode or b"[GNUPG:] GOODSIG" not in Path(home, "status").read_bytes():
            raise LabError(f"{origin} is not signed with the key that BATCHLAB_DOWNLOAD_KEY names")
    return checked.stdout.decode(errors="replace")
