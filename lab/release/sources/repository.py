"""Takes a release from a repository: a distribution's own, or a signed one that a vendor or a site keeps."""

import hashlib
import os
import re
import shlex
from collections.abc import Callable
from functools import partial
from pathlib import Path

from lab.download import keys
from lab.download.server import DownloadServer
from lab.errors import InputError
from lab.release import platforms
from lab.runtime.protocol import Runtime
from lab.schedulers import SCHEDULERS
from lab.schedulers.builds import USUAL_APT_BASE, USUAL_DNF_BASE, Repository, RepositoryPackages

VERSION = re.compile(r"\d[\w.+~-]{0,60}", re.ASCII)

_ADDRESS = re.compile(r"https?://[\w.:\[\]-]+(/[\w.~+%$:/=-]*)?", re.ASCII)
_WORD = re.compile(r"[\w./+-]+", re.ASCII)
_OPTIONS = {"apt": ("key", "version", "suite", "component"), "dnf": ("key", "version")}


def of_distribution(name: str) -> RepositoryPackages:
    """Return the source for a spec such as debian:trixie or almalinux:9."""
    # Rocky's own images are kept up to date, and the registry's `rockylinux` are not.
    return RepositoryPackages(name, re.sub("^rockylinux", "rockylinux/rockylinux", name))


def of_vendor(runtime: Runtime, spec: str) -> RepositoryPackages:
    """Return the source for a short form, such as htcondor:24.0.7, epel:9 or openhpc:3,version=24.11.5."""
    name, _, version = spec.partition(",version=")
    vendor, _, target = name.partition(":")
    for builds in (scheduler.builds() for scheduler in SCHEDULERS.values()):
        if builds.vendor == vendor:
            return builds.repository(target, version, runtime.info().architecture)
    # The build enables EPEL in every Enterprise Linux base.
    return RepositoryPackages(name, f"almalinux:{target}", version, enterprise_linux=target)


def of_address(spec: str) -> RepositoryPackages:
    """Return the source for a spec such as apt:https://example.org/slurm,key=site.asc,version=24.11.5."""
    kind, _, rest = spec.partition(":")
    kind = kind.lower()
    address, *pairs = (part.strip() for part in rest.split(","))
    options = {
        name.strip().lower(): value.strip() for name, _, value in (pair.partition("=") for pair in pairs)
    }
    if not _ADDRESS.fullmatch(address):
        raise InputError(f"'{address}' is not the http or https address of a repository")
    for name, value in options.items():
        if name not in _OPTIONS[kind]:
            raise InputError(f"{kind}: has no option '{name}'; it has {', '.join(_OPTIONS[kind])}")
        if name != "key" and not (VERSION if name == "version" else _WORD).fullmatch(value):
            raise InputError(f"'{value}' is no {name}")
    if not options.get("key"):
        raise InputError(f"a repository must be signed: add ,key=FILE or ,key=ADDRESS to {kind}:{address}")
    values = {"APT": "", "DNF": "", kind.upper(): address.rstrip("/")}
    values |= {name.upper(): options.get(name, "") for name in ("suite", "component")}
    definition = "".join(f"{name}={shlex.quote(value)}\n" for name, value in values.items())
    repository = Repository(definition, *_key_at(options["key"]))
    base = _base_for(address, options.get("suite", "")) if kind == "apt" else _dnf_base_for(address)
    return RepositoryPackages(kind, base, options.get("version", ""), repository)


def _key_at(place: str) -> tuple[str, Callable[[], keys.Keys]]:
    """Return text that changes when the key does, as far as that is seen without a download, and a way to get it."""
    if not re.match("https?://", place):
        found = keys.read(Path(os.path.expanduser(place)))
        return hashlib.sha256(b"".join(map(bytes, found))).hexdigest(), lambda: found
    if not re.match("https?://[^/]+/.*[^/]$", place):
        raise InputError(f"key={place} is not the address of a file")
    folder, _, name = place.rpartition("/")
    return place, partial(keys.fetch, DownloadServer(folder, None), name)


def _base_for(address: str, suite: str) -> str:
    """Return the base for the first code name in these, such as ubuntu:24.04 for noble."""
    words = re.findall("[a-z]+", f"{suite} {address}")
    named = (platforms.known_as(f"{distro}:{word}") for word in words for distro in ("debian", "ubuntu"))
    return next((base for base in named if base in platforms.BASES.values()), USUAL_APT_BASE)


def _dnf_base_for(address: str) -> str:
    major = re.search(
        r"(?i)(?:\b|_)(?:(?:rh)?el|epel|centos|rocky|alma)(?:linux)?[-_/]?(8|9|10)(?!\d)", address
    )
    return f"almalinux:{major[1]}" if major else USUAL_DNF_BASE
