"""The pools that exist on the engine, found and removed by their labels alone."""

import logging
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from weakref import WeakKeyDictionary

from pydantic import BaseModel

from lab.errors import InputError
from lab.node.paths import KEPT_MARK
from lab.runtime import labels
from lab.runtime.labels import State
from lab.runtime.protocol import Listed, Refused, Runtime

log = logging.getLogger(__name__)

# Each attempt on such a pool takes 20 s, so a command makes only one.
_unremovable: WeakKeyDictionary[Runtime, set[str]] = WeakKeyDictionary()


class ListedNode(BaseModel, frozen=True):
    """A node, as `batchlab ps` shows it."""

    name: str
    """The node's name."""
    roles: tuple[str, ...]
    """Its roles."""
    status: str
    """Its state, in the engine's words."""
    container: str
    """The id of its container."""


class ListedPool(BaseModel, frozen=True):
    """A pool, as `batchlab ps` shows it."""

    name: str
    """The pool's name."""
    state: State
    """Whether it is in use, was left up, or has lost its owner."""
    scheduler: str | None
    version: str | None
    nodes: tuple[ListedNode, ...]
    """Its nodes."""


def parts_labelled(runtime: Runtime, label: str) -> list[Listed]:
    """List the containers, networks and volumes that have a label."""
    return runtime.list_containers(label) + runtime.list_networks(label) + runtime.list_volumes(label)


def pools(runtime: Runtime) -> list[ListedPool]:
    """List every pool of which any part is left."""
    parts = defaultdict(list)
    for part in parts_labelled(runtime, labels.POOL):
        parts[part.labels[labels.POOL]].append(part)
    parts.pop("", None)  # somebody's own container, started from one of our images
    return [_listed(runtime, name, parts[name]) for name in sorted(parts)]


def _listed(runtime: Runtime, name: str, parts: list[Listed]) -> ListedPool:
    nodes = [
        ListedNode(
            name=part.labels[labels.NODE],
            roles=tuple(part.labels[labels.ROLES].split()),
            status=part.state,
            container=part.id,
        )
        for part in parts
        if labels.NODE in part.labels
    ]
    nodes.sort(key=lambda node: (node.roles[0], len(node.name), node.name))
    first = next((part for part in parts if labels.NODE in part.labels), parts[0]).labels
    exited = {part.state for part in parts if part.state} == {"exited"}
    marked = labels.STARTER in first and any(runtime.has_file(node.container, KEPT_MARK) for node in nodes)
    return ListedPool(
        name=name,
        state=labels.state_of(first, exited=exited, marked_kept=marked),
        scheduler=first.get(f"{labels.LABEL}.scheduler"),
        version=first.get(labels.VERSION),
        nodes=tuple(nodes),
    )


def choose(runtime: Runtime, name: str | None) -> ListedPool:
    """Return the pool of that name, or with no name the only one that was left up."""
    everything = pools(runtime)
    found = [pool for pool in everything if (pool.name == name if name else pool.state == State.KEPT)]
    if len(found) == 1:
        return found[0]
    if found:
        raise InputError(f"several pools are up; name one of {', '.join(pool.name for pool in found)}")
    problem = f"there is no pool named '{name}'" if name else "no pool was left up"
    others = ", ".join(pool.name for pool in everything)
    hint = f"These exist: {others}" if others else "Start one with `batchlab up`."
    raise InputError(f"{problem}. {hint}")


def remove(runtime: Runtime, name: str) -> bool:
    """Remove every part of a pool. Return False if the engine would not let go of its network or a volume."""
    label, gone = f"{labels.POOL}={name}", True
    containers = runtime.list_containers(label)
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(runtime.remove_container, containers))
    removals = [partial(runtime.remove_volume, volume) for volume in runtime.list_volumes(label)]
    removals += [partial(runtime.remove_network, network) for network in runtime.list_networks(label)]
    for removal in removals:
        try:
            removal()
        except Refused as error:
            # That is no reason to lose a verdict. A later sweep tries again.
            log.log(logging.WARNING if containers else logging.DEBUG, "Left for later: %s", error)
            gone = False
    return gone


def sweep(runtime: Runtime) -> None:
    """Remove the pools whose owner was killed outright. One that cannot be removed is only a warning."""
    given_up = _unremovable.setdefault(runtime, set())
    for pool in pools(runtime):
        if pool.state != State.ABANDONED or pool.name in given_up:
            continue
        log.log(logging.INFO if pool.nodes else logging.DEBUG, "Removing the abandoned pool %s", pool.name)
        try:
            remove(runtime, pool.name)
        except Refused as error:
            given_up.add(pool.name)
            log.warning("The abandoned pool %s stays: %s", pool.name, error)
