"""Base images: already there, pulled, or bootstrapped."""

import logging
import re

from docker.errors import APIError, ImageNotFound
from docker.models.images import Image

from lab import interrupt, settings
from lab.pool import engine
from lab.release.bootstrap import bootstrap
from lab.release.workbench import sole_builder

log = logging.getLogger(__name__)


def find(tag: str) -> Image | None:
    with engine.explained(f"look for the image {tag}"):
        try:
            return engine.client().images.get(tag)
        except ImageNotFound:
            return None


def pull(name: str) -> bool:
    if settings.offline():
        return False
    log.info("Pulling %s", name)

    def download() -> None:
        for report in engine.client().api.pull(name, stream=True, decode=True):
            log.debug("%s %s", report.get("status", ""), report.get("progress", ""))

    with engine.explained(f"pull {name}"):
        try:
            interrupt.blocking(download)
        except APIError as error:
            log.warning("Could not pull %s: %s", name, error.explanation)
    return find(name) is not None


def obtain(name: str) -> str:
    """The tag of an image that holds the distribution `name`, such as debian:trixie."""
    distro, _, suite = name.partition(":")
    bootstrapped = f"batchlab/base:{re.sub(r'[^a-z0-9.]+', '-', name)[:100]}"
    with sole_builder(bootstrapped):
        if find(name):
            return name
        if find(bootstrapped):
            return bootstrapped
        if pull(name):
            return name
        bootstrap(distro, suite, bootstrapped)
    return bootstrapped
