"""Finds a base image on the engine, or else pulls or bootstraps it."""

import logging
import re

from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from lab import interrupt, settings
from lab.errors import InputError, LabError
from lab.release.bootstrap import bootstrap
from lab.release.build_container import build_lock
from lab.runtime.protocol import Image, Images, Refused, Runtime

log = logging.getLogger(__name__)

_ATTEMPTS = 3
_NO_SUCH_IMAGE = re.compile(
    r"(?i)manifest unknown|manifest for \S+ not found|repository does not exist|name unknown"
    r"|failed to resolve reference .*: not found|access to the resource is denied|unauthorized|no basic auth"
)
# What the engine says of a fault that the user must mend, and how.
_REMEDIES = {
    r"toomanyrequests|rate limit|too many requests": "That is the registry's rate limit: `docker login`, or wait",
    r"no space left": "The engine's disk is full: `batchlab clean --images` frees the lab's share",
    r"no matching manifest|no image found in (manifest list|image index)": "It is not built for the engine's CPU",
    r"credential helper": "Install it, or take credsStore and credHelpers out of Docker's config.json",
}
_PASSING = re.compile(r"(?i)\bEOF\b|reset by peer|\b50[0234]\b|service unavailable|TLS handshake timeout")


class NoRegistry(LabError):
    """Says that no registry gave an answer about an image."""


def pull(runtime: Images, name: str) -> Image:
    """Pull an image, and return it. The error of a failed pull names its cause."""
    if settings.offline():
        raise NoRegistry(f"BATCHLAB_OFFLINE forbids pulling {name}")
    log.info("Pulling %s", name)
    retrying = Retrying(
        retry=retry_if_exception(
            lambda error: isinstance(error, Refused) and bool(_PASSING.search(str(error)))
        ),
        stop=stop_after_attempt(_ATTEMPTS),
        wait=wait_exponential(0.5),
        reraise=True,
    )
    try:
        interrupt.blocking(lambda: retrying(runtime.pull_image, name, log.debug))
    except Refused as error:
        if _NO_SUCH_IMAGE.search(str(error)):
            raise InputError(f"the registry has no image {name}, or wants a login for it: {error}") from error
        for words, remedy in _REMEDIES.items():
            if re.search(words, str(error), re.I):
                raise LabError(f"{str(error).rstrip('.')}. {remedy}.") from error
        raise NoRegistry(str(error)) from error
    if image := runtime.find_image(name):
        return image
    raise LabError(f"the image {name} was removed while it was needed")


def bootstrapped_tag(name: str) -> str:
    """Return the tag that the distribution `name` gets if it is bootstrapped."""
    return f"batchlab/base:{re.sub(r'[^a-z0-9.]+', '-', name)[:100]}"


def ensure_base(runtime: Runtime, name: str) -> str:
    """Return the tag of an image that holds the distribution `name`, such as debian:trixie."""
    distro, _, suite = name.partition(":")
    bootstrapped = bootstrapped_tag(name)
    with build_lock(bootstrapped):
        if runtime.find_image(name):
            return name
        if runtime.find_image(bootstrapped):
            return bootstrapped
        try:
            pull(runtime, name)
        except NoRegistry as error:
            if not settings.offline():
                log.warning("%s", error)
            bootstrap(runtime, distro, suite, bootstrapped)
            return bootstrapped
    return name
