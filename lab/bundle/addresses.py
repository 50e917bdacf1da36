"""Replaces network addresses, with their ranges and prefixes, by some that are reserved for tests and examples."""

import ipaddress
import re
from collections.abc import Iterator

from lab.bundle.escapes import Edit

_OCTET = r"(?:\d{1,3}|\[[\d,-]+\]|\*)"
_FORMS = [
    r"(?P<mac>(?<![\w:])(?:[0-9a-fA-F]{2}:){5}[0-9a-fA-F]{2}(?![\w:])"
    r"|(?<![\w-])(?=[\d-]{0,16}[a-fA-F])(?:[0-9a-fA-F]{2}-){5}[0-9a-fA-F]{2}(?![\w-]))",
    r"(?<![\w.])(?P<reversed>(?:\d{1,3}\.){3}\d{1,3})(?=\.in-addr\.arpa)",
    # A whole address may be part of a word, as in StarterLog.10.1.2.3 or FS_10.1.2.3_9618.
    r"(?<!\d)(?<!\d\.)(?<!\.so\.)(?P<whole>\d{1,3}(?:\.\d{1,3}){3})(?![\dA-Za-z]|\.\d{1,3}\b)",
    # A range such as 10.1.[2-3].[1-20]; or a prefix such as 10.1.* or 10.1.2.
    rf"(?<![\w.])(?P<ipv4>\d{{1,3}}(?:(?:\.{_OCTET}){{3}}(?!\w|\.\d)|(?:\.\d{{1,3}}){{1,2}}\.(?=\*)"
    r"|(?:\.\d{1,3}){1,2}(?=/(?:12|16|24)\b))|(?<=[=,] )\d{1,3}\.\d{1,3}\.(?![\w\[*])"
    r"|(?:10|172|192)(?:\.\d{1,3}){2}\.(?![\w\[])|192\.168\.(?![\w\[]))",
    r"(?<![\w:])(?P<ipv6>(?:[0-9a-fA-F]{0,4}:){2,7}(?:[0-9a-fA-F]{1,4}|(?<=[0-9a-fA-F]:):|(?=\*)))(?![\w:]|\.\d)",
    # Within an HTCondor address, an IPv6 address has dashes for colons.
    r"(?<=\[)(?P<dashed>[0-9a-fA-F]{0,4}(?:-[0-9a-fA-F]{0,4}){2,7})(?=\])",
]
_ADDRESS = re.compile("|".join(_FORMS))
_NOBODYS = ("0.", "127.", "255.")
# A version is written like the beginning of an address.
_RELEASE_LINE = re.compile(r"2[0-9]\.(?:0\d?|1[012])\.")
_BEFORE_A_VERSION = re.compile(r"(?i)(?:version|release|condor|slurm)\W{0,3}$")
# Some versions have four numbers. A small first one makes that likely after a package's name, as in cudnn/8.9.7.29.
_BEFORE_FOUR_NUMBERS = re.compile(
    r"(?i)(?:(?:version|\bver|release|driver|firmware|kernel|lustre|ofed|\bucx|cuda|cudnn)\W{0,3}|\bv|\w==)$"
)
_PROGRAM = re.compile(r"(?i)(?:slurm|condor|pmix|mpi|munge|hwloc|glibc|mariadb|mysql|python|nccl|rocm)[ /-]$")
_BEFORE_A_PACKAGES_VERSION = re.compile(r"(?<![\w@.-])(?!ip-|host|node)[A-Za-z][\w.+-]*[-/]$")
_AFTER_A_VERSION = re.compile(
    r"(?:-[\w.]*?)?\.(?:el\d|tar\b|tgz|x86_64|noarch)|-(?:generic|microsoft|\d*ubuntu)"
)
_PRIVATE = re.compile(r"10\.|172\.(?:1[6-9]|2\d|3[01])\.|192\.168\.")


class Addresses:
    """Gives each address the same stand-in wherever it occurs.

    An IPv4 address keeps its last number, and those of one /24 stay together, so a host keeps its place in its range.
    """

    def __init__(self) -> None:
        self._networks: dict[str, int] = {}
        self._others: dict[str, int] = {}

    def edits(self, line: str) -> Iterator[Edit]:
        """Yield the stand-in for each address in a line."""
        for found in _ADDRESS.finditer(line):
            if (stand_in := self._stand_in(found)) != found[0]:
                yield Edit(*found.span(), stand_in)

    def _stand_in(self, found: re.Match[str]) -> str:
        if found["reversed"]:
            return _reversed(self._ipv4(_reversed(found[0])))
        if found["whole"]:
            return found[0] if _is_a_version(found) else self._ipv4(found[0])
        if found["ipv4"]:
            is_version = found[0].count(".") < 3 or found[0].endswith(".")
            is_version &= bool(
                _BEFORE_A_VERSION.search(found.string, max(found.start() - 12, 0), found.start())
            )
            return found[0] if is_version or _RELEASE_LINE.fullmatch(found[0]) else self._ipv4(found[0])
        text = found[0].replace("-", ":").lower()
        if found["mac"]:
            number = self._others.setdefault(text, len(self._others) + 1)
            return f"02:00:00:00:{number >> 8 & 255:02x}:{number & 255:02x}"
        is_prefix = text.endswith(":")
        if is_prefix and 0 < text.index(":") < 3:
            return found[0]  # no network begins so, but scontrol's ReqB:S:C:T=0:0:*:* does
        try:
            address = ipaddress.IPv6Address(f"{text.rstrip(':')}::" if is_prefix else text)
        except ValueError:
            return found[0]  # a time of day, or a range of numbers
        if address.is_loopback or not re.search(r"\d", text):  # Face::Add is none
            return found[0]
        number = self._others.setdefault(str(address), len(self._others) + 1)
        return f"2001:db8:{number:x}{text[len(text.rstrip(':')) :]}" if is_prefix else f"2001:db8::{number:x}"

    def _ipv4(self, text: str) -> str:
        octets = text.split(".")
        if text.startswith(_NOBODYS) or any(octet.isdigit() and int(octet) > 255 for octet in octets):
            return text
        if len(octets) < 3 or not octets[2].isdigit():
            return ".".join(["198", "18", *octets[2:]])
        number = self._networks.setdefault(".".join(octets[:3]), len(self._networks) + 1)
        return ".".join(["198", str(18 + (number >> 8) % 238), str(number & 255), *octets[3:]])


def _reversed(address: str) -> str:
    return ".".join(reversed(address.split(".")))


def _is_a_version(found: re.Match[str]) -> bool:
    """Return whether four numbers are a version. With a port, in a private net or in doubt, they are not."""
    line, (start, end) = found.string, found.span()
    if _PRIVATE.match(found[0]) or re.match(r":\d", line[end : end + 2]):
        return False
    before = max(start - 40, 0)
    is_padded = bool(re.search(r"\.0\d\b", found[0]))  # as in 23.02.7.1
    is_a_packages = found[0][1] == "." and _BEFORE_A_PACKAGES_VERSION.search(line, before, start)
    is_said_to_be = _BEFORE_FOUR_NUMBERS.search(line, before, start) or _AFTER_A_VERSION.match(line, end)
    is_a_programs = int(found[0].partition(".")[0]) < 30 and _PROGRAM.search(line, before, start)
    return is_padded or bool(is_a_packages or is_a_programs or is_said_to_be)
