"""What is cached, what is on offer, and freeing the space."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from pydantic import BaseModel

from lab import settings
from lab.errors import InputError, LabError
from lab.release import image
from lab.release.download import DownloadServer
from lab.release.release import Release
from lab.release.sources import official
from lab.runtime.labels import LABEL
from lab.runtime.protocol import Image, Runtime
from lab.schedulers.protocol import Scheduler


@dataclass(frozen=True)
class Available:
    scheduler: str
    spec: str
    version: str | None
    """None for a distribution's package, whose version is known once it is installed."""


@dataclass(frozen=True, kw_only=True)
class CachedRelease(Release):
    """A release whose image is on the engine."""

    bytes: int


class ReleaseList(BaseModel):
    """What `releases` prints."""

    cached: list[CachedRelease]
    on_offer: list[Available]
    notes: list[str]


def _tagged(runtime: Runtime) -> list[tuple[str, Image]]:
    """Bases last, since the others are built on them."""
    tags = [
        (tag, each) for each in runtime.list_images(LABEL) for tag in each.tags if tag.startswith("batchlab/")
    ]
    return sorted(tags, key=lambda entry: (entry[0].startswith("batchlab/base:"), entry[0]))


def list_releases(runtime: Runtime, schedulers: Sequence[Scheduler]) -> ReleaseList:
    """List these schedulers' cached images, and the releases that could be built."""
    names = {scheduler.name for scheduler in schedulers}
    result = ReleaseList(cached=[], on_offer=[], notes=[])
    for tag, found in _tagged(runtime):
        if (release := image.describe(found, tag)).scheduler in names and release.version:
            result.cached.append(CachedRelease(**asdict(release), bytes=found.size))
    for scheduler in schedulers:
        available, notes = on_offer(scheduler)
        result.on_offer += available
        result.notes += notes
    return result


def on_offer(scheduler: Scheduler) -> tuple[list[Available], list[str]]:
    """With notes on what could not be asked."""
    found = [Available(scheduler.name, spec, None) for spec in scheduler.distributions]
    for spec in ("lts", "latest", "latest/beta") if scheduler.download_site else ():
        try:
            version = official.offers(DownloadServer(scheduler.download_site or ""), spec)[0].version
            found.append(Available(scheduler.name, spec, version))
        except InputError:
            continue
        except LabError as error:
            return found, [f"Official tarballs are not listed: {error}"]
    return found, []


def remove(runtime: Runtime, spec: str | None) -> tuple[list[str], list[str]]:
    """The images of one spec, or else all images and downloads. Returns the tags removed, and those in use."""
    removed, in_use = [], []
    for tag, each in _tagged(runtime):
        if spec is None or image.describe(each, tag).spec == spec:
            if runtime.remove_image(tag):
                removed.append(tag)
            else:
                in_use.append(tag)
    if spec is None:
        shutil.rmtree(settings.cache_dir("downloads"))
    return removed, in_use
