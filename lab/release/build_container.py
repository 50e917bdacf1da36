"""Provides the throwaway container in which an image is made."""

import secrets
import tarfile
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from lab import interrupt, settings
from lab.runtime import inventory, labels
from lab.runtime.node import Node
from lab.runtime.protocol import ContainerSpec, Runtime


@contextmanager
def build_container(
    runtime: Runtime, image: str, environment: Mapping[str, str], *, private: bool = False
) -> Iterator[Node]:
    """Yield a container, and remove it afterwards.

    It is on the host's network, which is how it reaches the host's mirror. One in which daemons are to run must be
    `private`, and then has a network of its own.
    """
    with build_containers(runtime, image, ["build"], environment, private=private) as [node]:
        yield node


@contextmanager
def build_containers(
    runtime: Runtime, image: str, hostnames: Sequence[str], environment: Mapping[str, str], *, private: bool
) -> Iterator[list[Node]]:
    """Yield such a container for each of these names. If they are `private`, they share one network."""
    name = f"build-{secrets.token_hex(3)}"
    network = f"batchlab-{name}" if private else None
    try:
        if network:
            runtime.create_network(network, labels.for_pool(name))
        nodes = []
        for hostname in hostnames:
            container = runtime.create_container(
                ContainerSpec(
                    name=f"batchlab-{name}-{hostname}",
                    hostname=hostname,
                    image=image,
                    command=["sleep", "7200"],
                    labels=labels.for_pool(name),
                    network=network,
                )
            )
            container.start()
            nodes.append(Node(hostname, container, environment))
        yield nodes
    finally:
        inventory.remove(runtime, name)


def copy_in(node: Node, files: Sequence[Path], folder: str) -> None:
    """Copy files into a folder of the container. They may be too large to hold in memory."""
    if not files:
        return
    with tempfile.TemporaryFile() as packed:
        with tarfile.open(fileobj=packed, mode="w", dereference=True) as tar:
            for file in files:
                tar.add(file, f"{folder}/{file.name}")
        packed.seek(0)
        interrupt.blocking(lambda: node.container.put_archive(packed))


def commit(node: Node, tag: str, facts: Mapping[str, str]) -> None:
    """Save the container as an image. This comes last, so that a failed build leaves nothing in the cache."""
    # An image inherits its container's labels, and hands them on: it must not seem to belong to a pool.
    unowned = {labels.POOL: "", labels.OWNER: "", labels.MACHINE: ""}
    interrupt.blocking(lambda: node.container.commit(tag, unowned | dict(facts)))


@contextmanager
def build_lock(tag: str) -> Iterator[None]:
    """Hold the lock for building an image, so that commands that want the same one wait for the first."""
    lock = FileLock(settings.cache_dir("locks") / f"{tag.replace('/', '_')[-200:]}.lock")
    while not lock.is_locked:
        interrupt.check()
        with suppress(Timeout):
            lock.acquire(timeout=0.2)
    try:
        yield
    finally:
        lock.release()
