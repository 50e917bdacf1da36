"""The pools that exist on the engine, found and removed by their labels alone."""

import logging
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from docker.errors import APIError, NotFound
from tenacity import retry, retry_if_exception_type, stop_after_delay, wait_fixed

from lab.errors import InputError
from lab.pool import engine, owner

log = logging.getLogger(__name__)

NODE = f"{engine.LABEL}.node"
ROLES = f"{engine.LABEL}.roles"


@dataclass(frozen=True)
class ListedNode:
    name: str
    roles: tuple[str, ...]
    status: str
    container: str


@dataclass(frozen=True)
class ListedPool:
    name: str
    state: owner.State
    scheduler: str | None
    version: str | None
    nodes: tuple[ListedNode, ...]


def _labelled(label: str) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    api = engine.client().api
    return api.containers(all=True, filters={"label": label}), api.networks(filters={"label": label})


def pools() -> list[ListedPool]:
    with engine.explained("list the pools"):
        containers, networks = _labelled(owner.POOL)
    parts = defaultdict(list)
    for part in containers + networks:
        parts[part["Labels"][owner.POOL]].append(part)
    parts.pop("", None)  # somebody's own container, started from one of our images
    return [_listed(name, parts[name]) for name in sorted(parts)]


def _listed(name: str, parts: list[dict[str, Any]]) -> ListedPool:
    labels = parts[0]["Labels"]
    nodes = [
        ListedNode(part["Labels"][NODE], tuple(part["Labels"][ROLES].split()), part["State"], part["Id"])
        for part in parts
        if NODE in part["Labels"]
    ]
    nodes.sort(key=lambda node: (node.roles, len(node.name), node.name))
    scheduler, version = (labels.get(f"{engine.LABEL}.{key}") for key in ("scheduler", "version"))
    return ListedPool(name, owner.state(labels), scheduler, version, tuple(nodes))


def choose(name: str | None) -> ListedPool:
    """The pool of that name, or else the only one that was left up."""
    everything = pools()
    found = [pool for pool in everything if (pool.name == name if name else pool.state == owner.State.KEPT)]
    if len(found) == 1:
        return found[0]
    if found:
        raise InputError(f"several pools are up; name one of {', '.join(pool.name for pool in found)}")
    problem = f"there is no pool named '{name}'" if name else "no pool was left up"
    others = ", ".join(pool.name for pool in everything)
    raise InputError(
        f"{problem}. " + (f"These exist: {others}" if others else "Start one with `batchlab up`.")
    )


def remove(name: str) -> bool:
    """False if the engine would not let go of the network."""
    api, gone = engine.client().api, True
    with engine.explained(f"remove the pool {name}"):
        containers, networks = _labelled(f"{owner.POOL}={name}")
        with ThreadPoolExecutor(8) as threads:
            list(threads.map(_remove_container, containers))
        for network in networks:
            try:
                with suppress(NotFound):
                    api.remove_network(network["Id"])
            except APIError as error:
                # No reason to lose a verdict. A later sweep tries again.
                level = logging.WARNING if containers else logging.DEBUG
                log.log(level, "The engine keeps the network %s: %s", network["Name"], error.explanation)
                gone = False
    return gone


# A conflict means that somebody else is removing the same container.
@retry(retry=retry_if_exception_type(APIError), stop=stop_after_delay(20), wait=wait_fixed(0.2), reraise=True)
def _remove_container(container: dict[str, Any]) -> None:
    with suppress(NotFound):
        engine.client().api.remove_container(container["Id"], force=True, v=True)


def sweep() -> None:
    """Remove what a batchlab process that was killed outright left behind."""
    for pool in pools():
        if pool.state == owner.State.ABANDONED:
            log.log(
                logging.INFO if pool.nodes else logging.DEBUG, "Removing the abandoned pool %s", pool.name
            )
            remove(pool.name)
