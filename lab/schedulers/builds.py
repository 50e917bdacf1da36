"""Defines where a scheduler's builds come from, and how one on the user's disk is known."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from packaging.version import Version

from lab.download.keys import Keys, exported
from lab.errors import InputError

USUAL_APT_BASE, USUAL_DNF_BASE = "debian:bookworm", "almalinux:9"


class NotPublished(InputError):
    """Says that the site has no such release today."""


@dataclass(frozen=True)
class PublishedTarball:
    """A published tarball is the official build of one version for one platform."""

    version: str
    cpu: str
    os: str
    sha256: str
    download: Callable[[], Path]


@dataclass(frozen=True)
class Repository:
    """A repository is one that the base lacks. playbooks/shell/build.sh adds it for each build that uses the image."""

    definition: str
    """Shell code that sets APT, SUITE, COMPONENT and DNF. It may use the variables of /etc/os-release.

    It may also set DEPENDENCIES and DEPENDENCIES_KEY, the addresses of a further dnf repository and of its key.
    """
    key_identity: str
    key: Callable[[], Keys]

    def delivery(self, scratch: Path) -> list[Path]:
        """Write the repository's files into `scratch`, and return them."""
        files = {"repository.env": self.definition.encode(), **exported(self.key())}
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
    method: Literal["repository"] = "repository"

    def identity(self) -> str:
        parts = [self.repository.definition, self.repository.key_identity] if self.repository else []
        return " ".join([self.name, *filter(None, [self.version, *parts])])

    def base(self) -> str:
        return self.usual_base

    def delivery(self, scratch: Path) -> list[Path]:
        if self.release_package:
            return [self.release_package(scratch)]
        return self.repository.delivery(scratch) if self.repository else []

    def may_contain(self, scheduler: str) -> bool:
        return self.scheduler in (None, scheduler)


@dataclass(frozen=True)
class Builds:
    """Holds what the lab knows about the builds of one scheduler."""

    recipe: Path
    """The file of Ansible tasks that turn a base into an image of one."""
    main_program: str
    """Every build has this daemon."""
    package_word: str
    """The name of its main package has this in it."""
    vendor: str
    """A spec that begins with this word and a colon names its makers' repository."""
    repository: Callable[[str, str, str], RepositoryPackages]
    """This is given the rest of such a spec, the version that it asks for, and the engine's CPU."""
    tarballs: Callable[[str], list[PublishedTarball]] = lambda spec: []
    """This returns the official tarballs of the version that a spec means today, or raises NotPublished."""
    how_to_get: Callable[[str], str] = str
    """If there are no such tarballs, this returns the advice for a user who has named a version alone."""
    between: Callable[[Version, Version], list[str]] = lambda low, high: []
    """This returns every official version from one to the other."""
    platform_library: str = "(?!)"
    """This pattern matches the name of a library that says which platform it was built for."""
    unneeded_packages: str = "(?!)"
    """This pattern matches the names of the packages in a user's folder that are left out."""
    repository_for: Callable[[dict[str, bytes]], Repository | None] = lambda packages: None
    """Given each package's name and header, this returns a repository that has what no distribution does."""
