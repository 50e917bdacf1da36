"""The image cache: a release is built once, and found again by a hash of everything that went into it."""

import logging
import re
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from lab import schedulers, settings
from lab.errors import InputError, LabError
from lab.node.files import File
from lab.node.paths import USER, USER_ID
from lab.release import ansible, base, builder, host_mirrors, kept, spec
from lab.release.build_container import build_container, build_lock
from lab.release.sources.existing import ExistingImage
from lab.release.sources.protocol import Source
from lab.runtime.labels import LABEL
from lab.runtime.protocol import Image, Runtime
from lab.schedulers.builds import RepositoryPackages
from lab.schedulers.component import Layer
from lab.schedulers.release import Release

log = logging.getLogger(__name__)

# The `refuse` of playbooks/shell/build.sh prints this.
_REFUSAL = re.compile(r"^unusable release: (.*)", re.M)
_VERSIONS = """. /etc/batchlab/build.sh && refresh_packages && offered=$(wanted_version "$PACKAGE") &&
    echo "versions: $(installed_version "$PACKAGE") $offered"
"""


@dataclass(frozen=True)
class ImageRequest:
    """Names a release as the user asks for it."""

    spec: str
    scheduler: str
    base: str | None = None
    debug: bool = False
    refresh: bool = False
    """Ask a distribution or a registry whether the release has moved on since the image was built."""


def ensure_image(runtime: Runtime, request: ImageRequest) -> Release:
    """Return the release, building its image first unless that is cached."""
    source = spec.parse(runtime, request.spec, schedulers.named(request.scheduler), request.base)
    if request.refresh and isinstance(source, ExistingImage):
        source.pull_again()
    layer = _as_a_layer(request, source)
    # Several specs can mean one build, so only a repository's name is safe to show in the tag.
    name = source.name.replace(":", "-") if isinstance(source, RepositoryPackages) else source.method
    tag = (
        f"batchlab/{request.scheduler}:{name[:60]}-{builder.digest(layer, (source.identity(), request.base))}"
    )
    build = partial(_build, runtime, request, source, layer, tag)
    if request.refresh and source.method == "repository":
        log.debug("waiting until nothing else builds or refreshes %s", tag)
        with build_lock(tag):
            if (stale := runtime.find_image(tag)) and _has_moved_on(runtime, request, tag):
                build()
                if not any(each.startswith(kept.NAME) for each in stale.tags):
                    kept.remove_layers_on(runtime, stale.id)
                    with suppress(LabError):  # another command may have removed it
                        runtime.remove_image(stale.id)
    return describe(builder.cached(runtime, tag, build), tag, request.spec)


def describe(image: Image, tag: str, named: str | None = None) -> Release:
    """Return the release that an image holds, by its labels. `named` is the spec that the user gave."""

    def label(key: str) -> str:
        return str(image.labels.get(f"{LABEL}.{key}", ""))

    symbols = label("symbols") if label("debug") else None
    return Release(
        label("scheduler"),
        named or label("spec"),
        label("version"),
        label("platform"),
        tag,
        str(image.id),
        symbols,
        label("package") or None,
    )


def _has_moved_on(runtime: Runtime, request: ImageRequest, tag: str) -> bool:
    log.debug("asking %s for today's version of %s", request.spec, request.scheduler)
    with build_container(runtime, tag, {}) as node:
        node.put(host_mirrors.build_files())
        said = node.run(_VERSIONS, timeout=600).check(f"asking {request.spec} for today's version")
    installed, offered = re.findall(r"(?m)^versions: (\S+) (\S*)", said)[0]
    if not offered or offered == installed:
        return False  # a version that was asked for by number, and has been withdrawn, stays in the cache
    log.info("%s has moved from %s to %s", request.spec, installed, offered)
    return True


def _as_a_layer(request: ImageRequest, source: Source) -> Layer:
    scheduler = schedulers.named(request.scheduler)
    repository = source if isinstance(source, RepositoryPackages) else RepositoryPackages("", "")
    variables = {
        "daemons": [daemon.program for daemon in scheduler.daemons.values()],
        "method": source.method,
        "repository": repository.name,
        "wanted_version": repository.version,
        "enterprise_linux": repository.enterprise_linux,
        "debug": request.debug,
        "user": USER,
        "user_id": USER_ID,
    }
    preload = {f"/etc/batchlab/{file.name}": File(file.read_bytes()) for file in settings.PRELOAD.iterdir()}
    return Layer(scheduler.builds().recipe, f"{scheduler.name} from {request.spec}", variables, preload)


def _build(runtime: Runtime, request: ImageRequest, source: Source, layer: Layer, tag: str) -> None:
    fitting = source.base()  # even with --base, since looking at the build finds what is wrong with it
    labels = {"scheduler": request.scheduler, "spec": request.spec, "debug": "1" if request.debug else ""}
    with tempfile.TemporaryDirectory(prefix="batchlab-") as scratch:
        delivery = source.delivery(Path(scratch))
        log.debug("waiting for the base image %s", request.base or fitting)
        below = base.ensure_base(runtime, request.base or fitting)
        log.info("Installing %s on %s", layer.what, request.base or fitting)
        try:
            builder.build(runtime, layer, below, tag, labels, delivery)
        except ansible.FailedAssertion as refusal:
            raise InputError(f"cannot use {request.spec}: {refusal.output}") from refusal
        except ansible.PlaybookError as error:
            if reason := _REFUSAL.search(error.output):
                raise InputError(f"cannot use {request.spec}: {reason[1].strip()}") from error
            raise LabError(f"could not build an image of {request.spec}: {error}") from error
