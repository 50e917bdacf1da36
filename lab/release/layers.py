"""Cached layers on top of a release's image: for components, a case's packages, and valgrind."""

import hashlib
import logging
import re
import shlex
from collections.abc import Iterable

from lab import settings
from lab.errors import InputError, LabError, NotApplicable
from lab.release import host_mirrors
from lab.release.build_container import build_container, build_lock, commit
from lab.runtime.labels import LAYER
from lab.runtime.protocol import Runtime
from lab.schedulers.component import Layer
from lab.schedulers.release import Release

log = logging.getLogger(__name__)

VALGRIND = Layer("memcheck", "valgrind")
_SECONDS = 1200


def of_packages(names: Iterable[str]) -> Layer:
    """Return the layer that has these packages from the base's own repositories."""
    ordered = tuple(sorted(set(names)))
    return Layer("packages", ", ".join(ordered), ordered)


def ensure_layers(runtime: Runtime, release: Release, layers: Iterable[Layer]) -> str:
    """Return the id of the release's image with these layers on it, building those that are not cached."""
    image_id = release.image_id
    for layer in layers:
        script = _script(layer)
        digest = hashlib.sha256(repr((image_id, script, sorted(layer.files.items()))).encode())
        tag = f"batchlab/{release.scheduler}:{layer.name}-{digest.hexdigest()[:12]}"
        with build_lock(tag):
            if not (image := runtime.find_image(tag)):
                _build(runtime, release, layer, image_id, tag)
                image = runtime.find_image(tag)
        if image is None:
            raise LabError(f"the image {tag} was removed while it was needed")
        image_id = image.id
    return image_id


def _script(layer: Layer) -> str:
    texts = ((settings.PLAYBOOKS / "layers" / f"{name}.sh").read_text() for name in ("layer", layer.name))
    return "\n".join([f"set -- {shlex.join(layer.arguments)}", *texts])


def _build(runtime: Runtime, release: Release, layer: Layer, below: str, tag: str) -> None:
    named = f"{release.scheduler} {release.version}"
    log.info("Adding %s to %s (once; under a minute)", layer.what, named)
    with build_container(runtime, below, {}, private=layer.runs_daemons) as node:
        node.put(host_mirrors.build_files() | dict(layer.files))
        result = node.run(_script(layer), timeout=_SECONDS)
        if lacking := re.search(r"(?m)^the release lacks: (.*)", result.output):
            raise NotApplicable(f"{named} ({release.spec}) lacks {lacking[1]}")
        if unknown := re.search(r"(?m)^unknown package: (.*)", result.output):
            raise InputError(f"pool.packages: {unknown[1]}")
        result.check(f"adding {layer.what} to {named}")
        commit(node, tag, {LAYER: release.image_id})
