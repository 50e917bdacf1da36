"""Finds HTCondor's official tarballs by version, series or channel.

The site has no index to query. Each folder tarball/SERIES/VERSION/CHANNEL has a sha256sum.txt, and
tarball/SERIES/current has that of the series' newest release.

So a channel such as 25.x/beta is looked for among the series' listed folders, or else among the next few version
numbers.
"""

import re
from collections.abc import Iterator
from datetime import date
from functools import partial

from packaging.version import Version

from lab import settings
from lab.download import keys
from lab.download.server import DownloadServer
from lab.schedulers.builds import NotPublished, PublishedTarball

SITE = DownloadServer("https://htcss-downloads.chtc.wisc.edu")
_TARBALL = re.compile(
    r"^(?P<sha256>[0-9a-f]{64}) [ *]"
    r"(?P<name>condor-(?P<version>\d+\.\d+\.\d+)(?:-\d+)?-(?P<cpu>\w+)_(?P<os>[A-Za-z]+\d+)-stripped\.tar\.gz)\s*$",
    re.M,
)
_OLDEST_MAJOR = 23


def series_of(version: str) -> str:
    """Return the site's folder for a version's series, such as 24.0 or 24.x."""
    major, minor, *_ = version.split(".")
    if minor == "0" or int(major) < 9:
        return f"{major}.{minor}"
    return "9.1" if major == "9" else f"{major}.x"


def tarballs(spec: str) -> list[PublishedTarball]:
    """Return the tarballs, one for each platform, of the version that `spec` means today."""
    name, _, channel = spec.partition("/")
    for folder in _folders(name, channel or "release"):
        if found := [_published(folder, line) for line in _TARBALL.finditer(_checksums(folder))]:
            return found
    raise NotPublished(f"there is no HTCondor {spec} at {SITE.name}")


def _published(folder: str, line: re.Match[str]) -> PublishedTarball:
    # The tarballs in `current` are links without a version, so they are fetched from where they really are.
    path = f"{folder.replace('current', line['version'] + '/release')}/{line['name']}"
    download = partial(SITE.download, path, line["sha256"])
    return PublishedTarball(line["version"], line["cpu"], line["os"], line["sha256"], download)


def _checksums(folder: str) -> str:
    """Return a folder's list of checksums, or "" if it has none. With BATCHLAB_DOWNLOAD_KEY it must be signed."""
    path = f"{folder}/sha256sum.txt"
    # A release never changes, so what the site once said of it still holds when the site is out of reach.
    plain = SITE.text(path, lasting=folder.endswith("/release"))
    if not plain or not (key := settings.download_key()):
        return plain or ""
    return keys.signed_text(SITE.content(f"{path}.gpg") or b"", keys.read(key), f"{SITE.name}/{path}.gpg")


def _folders(name: str, channel: str) -> Iterator[str]:
    if name.count(".") == 2:
        yield f"tarball/{series_of(name)}/{name}/{channel}"
        return
    if re.fullmatch(r"\d+\.[1-9]\d*", name):
        series = series_of(name)
        versions = _releases(series) if channel == "release" else _upcoming(series)
        of_minor = sorted((version for version in versions if version.startswith(f"{name}.")), key=Version)
        yield from (f"tarball/{series}/{version}/{channel}" for version in reversed(of_minor))
        return
    # A major version is numbered after its year.
    majors = range(date.today().year - 1999, _OLDEST_MAJOR - 1, -1)
    suffix = {"lts": "0", "latest": "x"}.get(name)
    for series in [f"{major}.{suffix}" for major in majors] if suffix else ["9.1" if name == "9.x" else name]:
        if channel == "release":
            yield f"tarball/{series}/current"
        else:
            yield from (f"tarball/{series}/{version}/{channel}" for version in _upcoming(series))
            if _newest(series):
                return  # an older series' beta is older than this one's release


def _listed(series: str) -> set[str]:
    """Return the versions that have a folder in the series, if the site lets those be listed."""
    return set(re.findall(r'href="(?:[^"]*/)?(\d+\.\d+\.\d+)/?"', SITE.text(f"tarball/{series}/") or ""))


def _newest(series: str) -> tuple[int, ...] | None:
    found = _TARBALL.search(SITE.text(f"tarball/{series}/current/sha256sum.txt") or "")
    return Version(found["version"]).release if found else None


def _upcoming(series: str) -> list[str]:
    """Return the versions after the series' newest release, newest first: those listed, or else the next few numbers.

    Upstream deletes a version's beta when it releases that version, but leaves one that another number has overtaken.
    """
    versions, newest = _listed(series), _newest(series)
    if not versions and newest:
        major, minor, patch = newest
        versions = {f"{major}.{minor}.{patch + step}" for step in range(1, 5)}
        if minor:
            # Once a year the series' patch number jumps, to keep step with the LTS series from then on.
            in_step = (_newest(f"{major}.0") or (0, 0, 0))[2] + 1
            versions |= {f"{major}.{minor + step}.{n}" for step in (1, 2, 3) for n in (0, 1, 2)}
            versions |= {f"{major}.{minor + step}.{in_step + n}" for step in (0, 1) for n in (0, 1)}
    later = (version for version in versions if Version(version).release > (newest or ()))
    return sorted(later, key=Version, reverse=True)[:20]


def _releases(series: str) -> set[str]:
    """Return the versions that a series lists, or for a site that lists no folders those that it may have."""
    if (listed := _listed(series)) or not (newest := _newest(series)):
        return listed
    # Numbers have gaps, and only a series' last minor version gets more than a few patches.
    major, last_minor, last_patch = newest
    versions = {f"{major}.{last_minor}.{patch}" for patch in range(last_patch + 1)}
    return versions | {f"{major}.{minor}.{patch}" for minor in range(1, last_minor) for patch in range(7)}


def between(low: Version, high: Version) -> list[str]:
    """Return every released version from `low` to `high`, on all release lines."""
    versions: set[str] = set()
    majors = range(low.major, high.major + 1)
    for series in {series_of(f"{major}.{minor}.0") for major in majors for minor in range(10)}:
        versions |= {version for version in _releases(series) if low <= Version(version) <= high}
    return [
        version
        for version in sorted(versions, key=Version)
        if SITE.text(f"tarball/{series_of(version)}/{version}/release/sha256sum.txt", lasting=True)
    ]
