"""Cuts and restores the links between a pool's nodes. The nodes themselves gain no capability."""

import secrets
import shlex
from collections.abc import Iterable, Mapping

from lab import settings
from lab.runtime.node import Node
from lab.runtime.protocol import ContainerSpec, Listed, NetworkAdmin, Runtime
from lab.schedulers.layout import Link

_SECONDS = 60


def peers(node: str, links: Iterable[Link]) -> set[str]:
    """Return the nodes at the other end of those links that this node has."""
    return {other for link in links if node in link for other in link} - {node}


def cut_off(
    runtime: Runtime, node: Node, hosts: Iterable[str], image: str, labels: Mapping[str, str]
) -> None:
    """Cut a node off from exactly these hosts, through a short-lived container in its network namespace."""
    name = f"batchlab-partition-{secrets.token_hex(4)}"
    network = NetworkAdmin(node.container.id)
    helper = runtime.create_container(
        ContainerSpec(name, name, image, ["sleep", str(2 * _SECONDS)], labels, network)
    )
    try:
        helper.start()
        script = (settings.PACKAGE / "node/agent/partition.py").read_text()
        result = Node(name, helper).run(
            shlex.join(["python3", "-IS", "-c", script, *hosts]), timeout=_SECONDS
        )
        result.check(f"changing the network of {node.name}")
    finally:
        runtime.remove_container(Listed(helper.id, name, labels))
