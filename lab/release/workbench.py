"""The throwaway container in which an image is made."""

import re
import secrets
import tarfile
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from lab import interrupt, settings
from lab.pool import engine, inventory, owner
from lab.pool.node import Node
from lab.pool.pool import CONTAINER


@contextmanager
def workbench(image: str, environment: Mapping[str, str]) -> Iterator[Node]:
    """A container on the host's network, which is how it reaches the host's mirror. No daemon runs in it."""
    name = f"build-{secrets.token_hex(3)}"
    try:
        with engine.explained(f"start a container from {image}"):
            container = engine.client().containers.create(
                image,
                entrypoint=["sleep"],
                command=["7200"],
                name=f"batchlab-{name}",
                user="0",
                ulimits=CONTAINER["ulimits"],
                network_mode="host",
                labels=owner.labels(name),
            )
            container.start()
        yield Node(name, container, environment)
    finally:
        inventory.remove(name)


def deliver(node: Node, files: Sequence[Path], folder: str) -> None:
    """Copy files that may be too large to hold in memory."""
    if not files:
        return
    with tempfile.TemporaryFile() as packed, engine.explained("copy the release into the container"):
        with tarfile.open(fileobj=packed, mode="w", dereference=True) as tar:
            for file in files:
                tar.add(file, f"{folder}/{file.name}")
        packed.seek(0)
        interrupt.blocking(lambda: node.container.put_archive("/", packed))


def commit(node: Node, tag: str, labels: Mapping[str, str]) -> None:
    """Tagging comes last, so that a build that fails or is interrupted leaves nothing in the cache."""
    repository, _, version = tag.rpartition(":")
    # An image inherits its container's labels, and hands them on: it must not seem to belong to a pool.
    labels = {owner.POOL: "", owner.OWNER: "", **labels}
    # As Dockerfile lines, since Podman ignores a config.
    changes = [f"LABEL {key}={_quoted(value)}" for key, value in labels.items()]
    api = engine.client().api
    with engine.explained(f"save the image {tag}"):
        interrupt.blocking(lambda: api.commit(node.id, repository, version, changes="\n".join(changes)))


def _quoted(value: str) -> str:
    return '"' + re.sub(r'(["\\$])', r"\\\1", value.replace("\n", " ")) + '"'


@contextmanager
def sole_builder(tag: str) -> Iterator[None]:
    """Commands that want the same image wait for the first one's build."""
    lock = FileLock(settings.cache_dir("locks") / f"{tag.replace('/', '_')[-200:]}.lock")
    while True:
        interrupt.check()
        try:
            lock.acquire(timeout=0.2)
            break
        except Timeout:
            continue
    try:
        yield
    finally:
        lock.release()
