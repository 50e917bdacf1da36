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

from lab import settings
from lab.case import specs
from lab.errors import InputError
from lab.release import keys, platforms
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
    major, minor, *_ = version.split(".")
    if minor == "0" or int(major) < 9:
        return f"{major}.{minor}"
    return "9.1" if major == "9" else f"{major}.x"


def tarballs(site: DownloadServer, spec: str) -> list[PublishedTarball]:
    """Return the tarballs, one for each platform, of the version that `spec` means today."""
    if problem := specs.mistake_in(spec):
        raise InputError(problem)
    name, _, channel = spec.partition("/")
    for folder in _folders(site, name, channel or "release"):
        listing = _checksums(site, folder)
        # The tarballs in `current` are links without a version, so they are fetched from where they really are.
        if found := [
            PublishedTarball(folder.replace("current", f"{line['version']}/release"), **line.groupdict())
            for line in _TARBALL.finditer(listing)
        ]:
            return found
    raise NotPublished(f"there is no HTCondor {spec} at {site.name}")


def _checksums(site: DownloadServer, folder: str) -> str:
    """Return a folder's list of checksums, or "" if it has none. With BATCHLAB_DOWNLOAD_KEY it must be signed."""
    path = f"{folder}/sha256sum.txt"
    # A release never changes, so what the site once said of it still holds when the site is out of reach.
    plain = site.text(path, lasting=folder.endswith("/release"))
    if not plain or not (key := settings.download_key()):
        return plain or ""
    return keys.signed_text(site.content(f"{path}.gpg") or b"", keys.read(key), f"{site.name}/{path}.gpg")


def _folders(site: DownloadServer, name: str, channel: str) -> Iterator[str]:
    if name.count(".") == 2:
        yield f"tarball/{series_of(name)}/{name}/{channel}"
        return
    if re.fullmatch(r"\d+\.[1-9]\d*", name):
        series = series_of(name)
        if channel == "release":
            versions = _listed(site, series) or _likely_releases(site, series)
        else:
            versions = set(_upcoming(site, series))
        of_minor = sorted((version for version in versions if version.startswith(f"{name}.")), key=Version)
        yield from (f"tarball/{series}/{version}/{channel}" for version in reversed(of_minor))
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
        if minor:
            # Once a year the series' patch number jumps, to keep step with the LTS series from then on.
            in_step = (_newest(site, f"{major}.0") or (0, 0, 0))[2] + 1
            versions |= {f"{major}.{minor + step}.{n}" for step in (1, 2, 3) for n in (0, 1, 2)}
            versions |= {f"{major}.{minor + step}.{in_step + n}" for step in (0, 1) for n in (0, 1)}
    later = (version for version in versions if Version(version).release > (newest or ()))
    return sorted(later, key=Version, reverse=True)[:20]


def _likely_releases(site: DownloadServer, series: str) -> set[str]:
    """Return the numbers that a series' releases may have, for a site that lists no folders."""
    if not (newest := _newest(site, series)):
        return set()
    # Numbers have gaps, and only a series' last minor version gets more than a few patches.
    major, last_minor, last_patch = newest
    versions = {f"{major}.{last_minor}.{patch}" for patch in range(last_patch + 1)}
    return versions | {f"{major}.{minor}.{patch}" for minor in range(1, last_minor) for patch in range(7)}


def between(site: DownloadServer, low: Version, high: Version) -> list[str]:
    """Return every released version from `low` to `high`, on all release lines."""
    versions: set[str] = set()
    majors = range(low.major, high.major + 1)
    for series in {series_of(f"{major}.{minor}.0") for major in majors for minor in range(10)}:
        listed = _listed(site, series) or _likely_releases(site, series)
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
