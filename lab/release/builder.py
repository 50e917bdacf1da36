"""Builds every image, a release's or a layer on one, with playbooks/image.yml."""

import hashlib
import logging
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from lab import settings
from lab.errors import LabError
from lab.node.files import File
from lab.release import ansible, host_mirrors
from lab.release.build_container import build_container, build_lock, commit, copy_in
from lab.runtime.labels import LABEL
from lab.runtime.node import Node
from lab.runtime.protocol import Image, Images, Machines, Runtime
from lab.schedulers.component import Layer

log = logging.getLogger(__name__)


def digest(layer: Layer, below: object) -> str:
    """Return a hash of all that goes into a layer on this image or build."""
    folders = (
        settings.PLAYBOOKS,
        settings.PLAYBOOKS / "shell",
        settings.PLAYBOOKS / "release",
        layer.recipe.parent,
    )
    texts = [file.read_bytes() for folder in folders for file in sorted(folder.glob("*.*"))]
    inputs = (below, layer.recipe.name, layer.variables, sorted(layer.files.items()), texts)
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]


def cached(runtime: Images, tag: str, make: Callable[[], None]) -> Image:
    """Return the image with this tag. If the engine lacks it, and no other command is making it, call `make`."""
    if image := runtime.find_image(tag):
        return image
    log.debug("waiting for a build of %s that has begun already", tag)
    with build_lock(tag):
        if not runtime.find_image(tag):
            log.debug("building %s", tag)
            make()
        if image := runtime.find_image(tag):
            log.info("%s is ready", tag, extra={"new_image": tag})
            return image
    raise LabError(f"the image {tag} was removed while it was needed")


def build(
    runtime: Runtime,
    layer: Layer,
    below: str,
    tag: str,
    labels: Mapping[str, str],
    delivery: Sequence[Path] = (),
) -> None:
    """Add a layer to an image, and save that with these labels and with the facts that the playbook hands back."""
    with build_container(runtime, below, {}, private=layer.runs_daemons) as node:
        node.put(host_mirrors.build_files())
        copy_in(node, delivery, "/opt/delivery")
        facts = apply(runtime, layer, node)
        log.debug("saving the image %s", tag)
        commit(node, tag, {f"{LABEL}.{name}": value for name, value in {**labels, **facts}.items()})


def apply(runtime: Machines, layer: Layer, node: Node) -> dict[str, str]:
    """Run a layer's tasks in a container, and return their facts. A refusal raises ansible.FailedAssertion."""
    shell = (settings.PLAYBOOKS / "shell").iterdir()
    node.put(
        {f"/etc/batchlab/{file.name}": File(file.read_bytes(), 0o755) for file in shell} | dict(layer.files)
    )
    variables = {"recipe": str(layer.recipe), **layer.variables}
    return ansible.play(runtime, settings.PLAYBOOKS / "image.yml", [node], variables)
