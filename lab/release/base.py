"""Finds a base image on the engine, or else pulls or bootstraps it."""

import logging
import re

from lab import interrupt, settings
from lab.release.bootstrap import bootstrap
from lab.release.build_container import build_lock
from lab.runtime.protocol import Image, Refused, Runtime

log = logging.getLogger(__name__)


def pull(runtime: Runtime, name: str) -> Image | None:
    """Pull an image, and return it. Return None if the lab is offline, or the registry does not give it."""
    if settings.offline():
        return None
    log.info("Pulling %s", name)
    try:
        interrupt.blocking(lambda: runtime.pull_image(name, log.debug))
    except Refused as error:
        log.warning("%s", error)
    return runtime.find_image(name)


def ensure_base(runtime: Runtime, name: str) -> str:
    """Return the tag of an image that holds the distribution `name`, such as debian:trixie."""
    distro, _, suite = name.partition(":")
    bootstrapped = f"batchlab/base:{re.sub(r'[^a-z0-9.]+', '-', name)[:100]}"
    with build_lock(bootstrapped):
        if runtime.find_image(name):
            return name
        if runtime.find_image(bootstrapped):
            return bootstrapped
        if pull(runtime, name):
            return name
        bootstrap(runtime, distro, suite, bootstrapped)
    return bootstrapped
