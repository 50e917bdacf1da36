"""Lists the cached, the missing and the available images, and frees the cache's space."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from pydantic import BaseModel

from lab import settings
from lab.errors import InputError, LabError
from lab.release import image, kept
from lab.runtime.labels import LABEL, LAYER
from lab.runtime.protocol import Image, Images
from lab.schedulers import SCHEDULERS
from lab.schedulers.protocol import Scheduler
from lab.schedulers.release import Release


@dataclass(frozen=True)
class Available:
    """An available release is one that the lab could build an image of."""

    scheduler: str
    spec: str
    version: str | None
    """This is None for a distribution's package, whose version is known only once it is installed."""


@dataclass(frozen=True, kw_only=True)
class CachedRelease(Release):
    """A cached release has its image on the engine."""

    bytes: int


class ReleaseList(BaseModel):
    """This is what `releases` prints."""

    cached: list[CachedRelease]
    on_offer: list[Available]
    notes: list[str]


class DryRun:
    """Stands in for a runtime, and passes each of the lab's images off as cached, so that nothing is built.

    The code that would build them can then be asked which it needs.
    """

    UNKNOWN_VERSION = "9999"
    """A release's version is known only once it is installed. One as late as this has every component."""

    def __init__(self, runtime: Images) -> None:
        self._runtime = runtime
        self._answers: dict[str, Image] = {}
        self.missing: list[str] = []
        """The tags that were asked for and that the engine lacks."""

    def find_image(self, name: str) -> Image | None:
        """Return the engine's image, or a stand-in for one of the lab's that it lacks."""
        if name not in self._answers:
            found = self._runtime.find_image(name)
            scheduler = name.partition(":")[0].removeprefix("batchlab/")
            if found or not name.startswith("batchlab/") or scheduler not in SCHEDULERS:
                return found and self._answers.setdefault(name, found)
            self.missing.append(name)
            labels = {f"{LABEL}.scheduler": scheduler, f"{LABEL}.version": self.UNKNOWN_VERSION}
            self._answers[name] = Image(name, (name,), labels, 0)
        return self._answers[name]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._runtime, name)


def _tagged(runtime: Images) -> list[tuple[str, Image]]:
    """Return the lab's images with their tags. Each comes before the one that it is built on."""
    tags = [
        (tag, cached)
        for cached in runtime.list_images(LABEL)
        for tag in cached.tags
        if tag.startswith(("batchlab/", f"{kept.NAME}:"))
    ]
    return sorted(
        tags,
        key=lambda entry: (entry[0].startswith("batchlab/base:"), LAYER not in entry[1].labels, entry[0]),
    )


def list_releases(runtime: Images, schedulers: Sequence[Scheduler]) -> ReleaseList:
    """List these schedulers' cached images, and the releases that could be built."""
    names = {scheduler.name for scheduler in schedulers}
    result = ReleaseList(cached=[], on_offer=[], notes=[])
    for tag, found in _tagged(runtime):
        release = image.describe(found, tag)
        is_its_own = LAYER not in found.labels and not tag.startswith(kept.NAME)
        if release.scheduler in names and release.version and is_its_own:
            result.cached.append(CachedRelease(**asdict(release), bytes=found.size))
    for scheduler in schedulers:
        available, notes = available_releases(scheduler)
        result.on_offer += available
        result.notes += notes
    return result


def available_releases(scheduler: Scheduler) -> tuple[list[Available], list[str]]:
    """Return the releases that could be built, and notes on any that could not be listed."""
    found = [Available(scheduler.name, spec, None) for spec in scheduler.distributions]
    for spec in ("lts", "latest", "latest/beta") if scheduler.has_official_binaries else ():
        try:
            version = scheduler.builds().tarballs(spec)[0].version
            found.append(Available(scheduler.name, spec, version))
        except InputError:
            continue
        except LabError as error:
            return found, [f"Official tarballs are not listed: {error}"]
    return found, []


def remove(runtime: Images, spec: str | None) -> tuple[list[str], list[str]]:
    """Remove the images of one spec, or else the whole cache. Return the tags removed, and those in use."""
    removed, in_use = [], []
    for tag, cached in _tagged(runtime):
        if spec is None or image.describe(cached, tag).spec == spec:
            if runtime.remove_image(tag):
                removed.append(tag)
            else:
                in_use.append(tag)
    if spec is None:
        for name in ("downloads", "observations"):
            shutil.rmtree(settings.cache_dir(name))
    return removed, in_use
