"""Finds HTCondor's official tarballs by version, series or channel.

The site has no index to query. Each folder tarball/SERIES/VERSION/CHANNEL has a sha256sum.txt, and
tarball/SERIES/current has that of the series' newest release.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

from packaging.version import Version

from lab.case import specs
from lab.errors import InputError
from lab.release import platforms
from lab.release.download import DownloadServer
from lab.release.sources.protocol import Method
from lab.runtime.protocol import Runtime
from lab.schedulers.protocol import Scheduler

_TARBALL = re.compile(
    r"^(?P<sha256>[0-9a-f]{64}) [ *]"
    r"(?P<name>condor-(?P<version>\d+\.\d+\.\d+)(?:-\d+)?-(?P<cpu>\w+)_(?P<os>[A-Za-z]+\d+)-stripped\.tar\.gz)\s*$",
    re.M,
)
_OLDEST_MAJOR = 23


class NotPublished(InputError):
    """Says that the site has no such release today."""


@dataclass(frozen=True)
class PublishedTarball:
    """A published tarball is one line of a folder's sha256sum.txt."""

    folder: str
    name: str
    sha256: str
    version: str
    cpu: str
    os: str


def series_of(version: str) -> str:
    """Return the site's folder for a version's series, such as 24.0 or 24.x."""
    major, minor, _ = version.split(".")
    if minor == "0" or int(major) < 9:
        return f"{major}.{minor}"
    return "9.1" if major == "9" else f"{major}.x"


def tarballs(site: DownloadServer, spec: str) -> list[PublishedTarball]:
    """Return the tarballs, one for each platform, of the version that `spec` means today."""
    if problem := specs.why_not_public(spec):
        raise InputError(problem)
    name, _, channel = spec.partition("/")
    for folder in _folders(site, name, channel or "release"):
        # A release never changes, so what the site once said of it still holds when the site is out of reach.
        listing = site.text(f"{folder}/sha256sum.txt", lasting=folder.endswith("/release")) or ""
        # The tarballs in `current` are links without a version, so they are fetched from where they really are.
        if found := [
            PublishedTarball(folder.replace("current", f"{line['version']}/release"), **line.groupdict())
            for line in _TARBALL.finditer(listing)
        ]:
            return found
    raise NotPublished(f"there is no HTCondor {spec} at {site.name}")


def _folders(site: DownloadServer, name: str, channel: str) -> Iterator[str]:
    if name.count(".") == 2:
        yield f"tarball/{series_of(name)}/{name}/{channel}"
        return
    # A major version is numbered after its year.
    majors = range(date.today().year - 1999, _OLDEST_MAJOR - 1, -1)
    suffix = {"lts": "0", "latest": "x"}.get(name)
    for series in [f"{major}.{suffix}" for major in majors] if suffix else [name.replace("9.x", "9.1")]:
        if channel == "release":
            yield f"tarball/{series}/current"
        else:
            yield from (f"tarball/{series}/{version}/{channel}" for version in _upcoming(site, series))
            if _newest(site, series):
                return  # an older series' beta is older than this one's release


def _listed(site: DownloadServer, series: str) -> set[str]:
    """Return the versions that have a folder in the series, if the site lets those be listed."""
    return set(re.findall(r'href="(?:[^"]*/)?(\d+\.\d+\.\d+)/?"', site.text(f"tarball/{series}/") or ""))


def _newest(site: DownloadServer, series: str) -> tuple[int, ...] | None:
    found = _TARBALL.search(site.text(f"tarball/{series}/current/sha256sum.txt") or "")
    return Version(found["version"]).release if found else None


def _upcoming(site: DownloadServer, series: str) -> list[str]:
    """Return the versions after the series' newest release, newest first: those listed, or else the next few numbers.

    Upstream deletes a version's beta when it releases that version, but leaves one that another number has overtaken.
    """
    versions, newest = _listed(site, series), _newest(site, series)
    if not versions and newest:
        major, minor, patch = newest
        versions = {f"{major}.{minor}.{patch + step}" for step in range(1, 5)}
        versions |= {f"{major}.{minor + step}.{n}" for step in (1, 2, 3) for n in (0, 1, 2) if minor}
    later = (version for version in versions if Version(version).release > (newest or ()))
    return sorted(later, key=Version, reverse=True)[:16]


def between(site: DownloadServer, low: Version, high: Version) -> list[str]:
    """Return every released version from `low` to `high`, on all release lines."""
    versions: set[str] = set()
    majors = range(low.major, high.major + 1)
    for series in {series_of(f"{major}.{minor}.0") for major in majors for minor in range(10)}:
        listed = _listed(site, series)
        if not listed and (newest := _newest(site, series)):
            # Numbers have gaps, and only a series' last minor version gets more than a few patches.
            major, last_minor, last_patch = newest
            listed = {f"{major}.{last_minor}.{patch}" for patch in range(last_patch + 1)}
            listed |= {f"{major}.{minor}.{patch}" for minor in range(1, last_minor) for patch in range(7)}
        versions |= {version for version in listed if low <= Version(version) <= high}
    return [
        version
        for version in sorted(versions, key=Version)
        if site.text(f"tarball/{series_of(version)}/{version}/release/sha256sum.txt", lasting=True)
    ]


@dataclass(frozen=True)
class OfficialTarball:
    """This source is the tarball on the download site that fits the engine's CPU and the wanted base."""

    runtime: Runtime
    spec: str
    site: DownloadServer
    wanted_base: str | None
    method: Method = "tree"

    @cached_property
    def _tarball(self) -> PublishedTarball:
        published, cpu = tarballs(self.site, self.spec), self.runtime.info().architecture
        usable = [
            tarball
            for os in platforms.BASES
            for tarball in published
            if (tarball.os, tarball.cpu) == (os, cpu)
        ]
        if not usable:
            built = ", ".join(f"{tarball.cpu}_{tarball.os}" for tarball in published)
            raise InputError(
                f"HTCondor {published[0].version} has no tarball for this CPU ({cpu}) and a known base: only {built}"
            )
        wanted = platforms.known_as(self.wanted_base or "")
        return next((tarball for tarball in usable if platforms.BASES[tarball.os] == wanted), usable[0])

    def identity(self) -> str:
        return self._tarball.sha256  # a pre-release is replaced under the same name

    def base(self) -> str:
        return platforms.BASES[self._tarball.os]

    def delivery(self, scratch: Path) -> list[Path]:
        return [self.site.download(f"{self._tarball.folder}/{self._tarball.name}", self._tarball.sha256)]

    def may_contain(self, scheduler: Scheduler) -> bool:
        return True
