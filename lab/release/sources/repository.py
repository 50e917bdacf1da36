"""Takes a release from a repository: a distribution's own, or a signed one that a vendor or a site keeps."""

import hashlib
import os
import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lab.errors import InputError
from lab.release import keys, platforms
from lab.release.download import DownloadServer
from lab.release.keys import Key
from lab.release.sources.protocol import Method
from lab.schedulers.protocol import Scheduler

USUAL_APT_BASE, USUAL_DNF_BASE = "debian:bookworm", "almalinux:9"
VERSION = re.compile(r"\d[\w.+~-]{0,60}", re.ASCII)

_ADDRESS = re.compile(r"https?://[\w.:\[\]-]+(/[\w.~+%$:/=-]*)?", re.ASCII)
_WORD = re.compile(r"[\w./+-]+", re.ASCII)
_OPTIONS = {"apt": ("key", "version", "suite", "component"), "dnf": ("key", "version")}


@dataclass(frozen=True)
class Repository:
    """A repository is one that the base lacks. playbooks/shell/build.sh adds it for each build that uses the image."""

    definition: str
    """Shell code that sets APT, SUITE, COMPONENT and DNF. It may use the variables of /etc/os-release.

    It may also set DEPENDENCIES and DEPENDENCIES_KEY, the addresses of a further dnf repository and of its key.
    """
    key_identity: str
    key: Callable[[], Key]

    def delivery(self, scratch: Path) -> list[Path]:
        """Write the repository's files into `scratch`, and return them."""
        key = self.key()
        files = {"repository.env": self.definition.encode(), "key.gpg": key.binary, "key.asc": key.content}
        for name, content in files.items():
            (scratch / name).write_bytes(content)
        return [scratch / name for name in files]


@dataclass(frozen=True)
class RepositoryPackages:
    """This source is the scheduler's packages in a repository. With none named, that is the base's own, or EPEL."""

    name: str
    usual_base: str
    version: str = ""
    """The version that is wanted, or its beginning. Without one the newest is taken."""
    repository: Repository | None = None
    release_package: Callable[[Path], Path] | None = None
    """Fetches, into a folder, the rpm that adds the vendor's repositories."""
    scheduler: str | None = None
    """The only scheduler that the repository has, if that is known."""
    enterprise_linux: str = ""
    """The major version of Enterprise Linux that the base must be, if the repository is for only one."""
    method: Method = "repository"

    def identity(self) -> str:
        parts = [self.repository.definition, self.repository.key_identity] if self.repository else []
        return " ".join([self.name, *filter(None, [self.version, *parts])])

    def base(self) -> str:
        return self.usual_base

    def delivery(self, scratch: Path) -> list[Path]:
        if self.release_package:
            return [self.release_package(scratch)]
        return self.repository.delivery(scratch) if self.repository else []

    def may_contain(self, scheduler: Scheduler) -> bool:
        return self.scheduler in (None, scheduler.name)


def of_distribution(name: str) -> RepositoryPackages:
    """Return the source for a spec such as debian:trixie or almalinux:9."""
    # Rocky's own images are kept up to date, and the registry's `rockylinux` are not.
    return RepositoryPackages(name, re.sub("^rockylinux", "rockylinux/rockylinux", name))


def of_address(spec: str) -> RepositoryPackages:
    """Return the source for a spec such as apt:https://example.org/slurm,key=site.asc,version=24.11.5."""
    kind, _, rest = spec.partition(":")
    kind = kind.lower()
    address, *pairs = (part.strip() for part in rest.split(","))
    options = {
        name.strip().lower(): value.strip() for name, _, value in (pair.partition("=") for pair in pairs)
    }
    check_has_no_password(spec)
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
    repository = Repository(definition, *_key_at(options["key"], must_be_armored=kind == "dnf"))
    base = _base_for(address, options.get("suite", "")) if kind == "apt" else _dnf_base_for(address)
    return RepositoryPackages(kind, base, options.get("version", ""), repository)


def check_has_no_password(spec: str) -> None:
    """Raise InputError if an address in a spec has a user or a password."""
    if re.search(r"://[^/]*@", spec):
        raise InputError(
            "an address in a spec may hold no user or password, since specs are stored with every run"
        )


def fetch_key(site: DownloadServer, path: str) -> Key:
    """Return the key that a site publishes under this path."""
    if (content := site.content(path)) is None:
        raise InputError(f"there is no key at {site.name}/{path}")
    return keys.parse(content, f"{site.name}/{path}")


def _key_at(place: str, must_be_armored: bool) -> tuple[str, Callable[[], Key]]:
    """Return text that changes when the key does, as far as that is seen without a download, and a way to get it."""
    is_remote = bool(re.match("https?://", place))
    if is_remote and not re.match("https?://[^/]+/.*[^/]$", place):
        raise InputError(f"key={place} is not the address of a file")

    def key() -> Key:
        folder, _, name = place.rpartition("/")
        found = (
            fetch_key(DownloadServer(folder, None), name)
            if is_remote
            else keys.read(Path(os.path.expanduser(place)))
        )
        if must_be_armored and not found.is_armored:
            raise InputError(
                f"dnf cannot read the binary key {place}; `gpg --export --armor` writes one that it can"
            )
        return found

    return place if is_remote else hashlib.sha256(key().content).hexdigest(), key


def _base_for(address: str, suite: str) -> str:
    for name in re.findall("[a-z]+", f"{suite} {address}"):
        if base := platforms.base_of_suite(name):
            return base
    return USUAL_APT_BASE


def _dnf_base_for(address: str) -> str:
    major = re.search(
        r"(?i)(?:\b|_)(?:(?:rh)?el|epel|centos|rocky|alma)(?:linux)?[-_/]?(8|9|10)(?!\d)", address
    )
    return f"almalinux:{major[1]}" if major else USUAL_DNF_BASE
