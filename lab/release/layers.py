"""Cached layers on top of a release's image: for components, a case's packages, and valgrind."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from lab import settings
from lab.errors import InputError, LabError, NotApplicable
from lab.release import ansible, builder
from lab.runtime.protocol import Runtime
from lab.schedulers.component import Layer
from lab.schedulers.release import Release

log = logging.getLogger(__name__)

VALGRIND = Layer(settings.PLAYBOOKS / "layers/memcheck.yml", "valgrind")
_PACKAGES = settings.PLAYBOOKS / "layers/packages.yml"


def of_packages(names: Iterable[str]) -> Layer:
    """Return the layer that has these packages from the base's own repositories."""
    ordered = sorted(set(names))
    return Layer(_PACKAGES, ", ".join(ordered), {"names": ordered})


def ensure_layers(runtime: Runtime, release: Release, layers: Iterable[Layer]) -> str:
    """Return the id of the release's image with these layers on it, building those that are not cached."""
    image_id = release.image_id
    for layer in layers:
        tag = f"batchlab/{release.scheduler}:{layer.recipe.stem}-{builder.digest(layer, image_id)}"
        image_id = builder.cached(runtime, tag, partial(_build, runtime, release, layer, image_id, tag)).id
    return image_id


def _build(runtime: Runtime, release: Release, layer: Layer, below: str, tag: str) -> None:
    named = f"{release.scheduler} {release.version}"
    log.info("Adding %s to %s", layer.what, named)
    layer = replace(layer, variables={"is_layer": True, **layer.variables})
    try:
        builder.build(runtime, layer, below, tag, {"layer": release.image_id})
    except ansible.FailedAssertion as refusal:
        if layer.recipe == _PACKAGES:
            raise InputError(f"pool.packages: {refusal.output}") from refusal
        raise NotApplicable(f"{named} ({release.spec}) lacks {refusal.output}") from refusal
    except ansible.PlaybookError as error:
        raise LabError(f"adding {layer.what} to {named}: {error}") from error
