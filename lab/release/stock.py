"""What is cached, what is on offer, and freeing the space."""

import re
import shutil
from dataclasses import dataclass

from docker.errors import APIError
from docker.models.images import Image

from lab import settings
from lab.errors import InputError, LabError
from lab.pool import engine
from lab.release import image
from lab.release.release import Release
from lab.release.site import Site
from lab.release.sources import official
from lab.schedulers.protocol import Scheduler

_OURS = r"(?:docker\.io/|localhost/)?(batchlab/.*)"


@dataclass(frozen=True)
class OnOffer:
    scheduler: str
    spec: str
    version: str | None
    """None for a distribution's package, whose version is known once it is installed."""


def _tagged() -> list[tuple[str, Image]]:
    """Bases last, since the others are built on them."""
    with engine.explained("list the images"):
        images = engine.client().images.list(filters={"label": engine.LABEL})
    # Podman puts a registry's name before every tag.
    tags = [(found[1], each) for each in images for tag in each.tags if (found := re.fullmatch(_OURS, tag))]
    return sorted(tags, key=lambda entry: (entry[0].startswith("batchlab/base:"), entry[0]))


def cached() -> list[tuple[Release, int]]:
    """With each image's size in bytes."""
    releases = [(image.describe(each, tag), int(each.attrs["Size"])) for tag, each in _tagged()]
    return [entry for entry in releases if entry[0].version]


def on_offer(scheduler: Scheduler) -> tuple[list[OnOffer], list[str]]:
    """With notes on what could not be asked."""
    found = [OnOffer(scheduler.name, spec, None) for spec in scheduler.distributions]
    for spec in ("lts", "latest", "latest/beta") if scheduler.download_site else ():
        try:
            version = official.offers(Site(scheduler.download_site or ""), spec)[0].version
            found.append(OnOffer(scheduler.name, spec, version))
        except InputError:
            continue
        except LabError as error:
            return found, [f"Official tarballs are not listed: {error}"]
    return found, []


def remove(spec: str | None) -> tuple[list[str], list[str]]:
    """The images of one spec, or else all images and downloads. Returns the tags removed, and those in use."""
    removed, in_use = [], []
    for tag, each in _tagged():
        if spec is None or image.describe(each, tag).spec == spec:
            with engine.explained(f"remove the image {tag}"):
                try:
                    engine.client().images.remove(tag)
                    removed.append(tag)
                except APIError as error:
                    if error.status_code != 409:
                        raise
                    in_use.append(tag)
    if spec is None:
        shutil.rmtree(settings.cache_dir("downloads"))
    return removed, in_use
