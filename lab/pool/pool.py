"""The containers and the private network of one trial."""

import json
import secrets
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import chain
from typing import Self, TypeVar

from pydantic import BaseModel

from lab import interrupt, schedulers, settings
from lab.case.pool_spec import PoolSpec
from lab.errors import LabError
from lab.paths import AGENT, SEARCH_PATH, USER
from lab.pool import memcheck
from lab.pool.config import new_context, node_config
from lab.release import valgrind
from lab.release.release import Release
from lab.runtime import inventory, labels
from lab.runtime.files import File
from lab.runtime.node import Node, Result, Shell, Tick, until_success
from lab.runtime.protocol import Container, ContainerSpec, Runtime
from lab.schedulers.protocol import NodeSpec

T = TypeVar("T")


def in_parallel(work: Callable[[T], None], items: Iterable[T]) -> None:
    """Do the same work for each item, a few at a time."""
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(work, items))


def boot_order(nodes: Iterable[NodeSpec]) -> list[NodeSpec]:
    """Sort nodes into the order in which they are started.

    The manager is first, as a failed look-up of its name stalls for seconds. The workers, which take longest, follow.
    """
    return sorted(nodes, key=lambda node: ("manager" not in node.roles, "worker" not in node.roles))


class KeptState(BaseModel):
    """What a kept pool's nodes hold, so that a later command can work with the pool."""

    release: Release
    spec: PoolSpec
    secret: str
    overrides: dict[str, tuple[str, ...]]
    """Each node's settings, with those that steps have added."""


class Pool:
    """A context manager: whatever happens inside, the pool is gone afterwards, unless it is kept."""

    def __init__(self, runtime: Runtime, release: Release, spec: PoolSpec, *, keep: bool = False) -> None:
        self.name = f"{release.scheduler}-{secrets.token_hex(3)}"
        self.scheduler = schedulers.named(release.scheduler)
        self.context = new_context(self.scheduler, spec, release.version)
        self.nodes: dict[str, Node] = {}
        """The nodes that have not been lost."""
        self.configs = {
            node.name: node_config(self.scheduler, node, self.context, spec) for node in self.context.nodes
        }
        self._runtime, self.release, self.spec, self._keep = runtime, release, spec, keep
        self._shells: dict[tuple[str, str], list[Shell]] = {}
        self._created: list[Node] = []
        self._manageable = False
        self.was_up = False
        """Whether an earlier command started it. Then nothing that happens here removes it."""
        self._network = f"batchlab-{self.name}"

    @classmethod
    def rejoined(
        cls, runtime: Runtime, name: str, state: KeptState, containers: Mapping[str, Container]
    ) -> Self:
        """Return a pool that an earlier command has left up."""
        pool = cls(runtime, state.release, state.spec, keep=True)
        pool.name, pool.was_up, pool.context = name, True, replace(pool.context, secret=state.secret)
        for node, config in pool.configs.items():
            pool.configs[node] = replace(config, context=pool.context, overrides=state.overrides[node])
            pool.nodes[node] = Node(node, containers[node])
        pool._created = list(pool.nodes.values())
        return pool

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        for shell in chain.from_iterable(self._shells.values()):
            shell.close()
        if self.was_up:
            with suppress(LabError):  # it may have been removed meanwhile
                self._mark_as_kept()
        elif error_type or not self._keep or interrupt.requested():
            inventory.remove(self._runtime, self.name)
        else:
            self._mark_as_kept()

    def _mark_as_kept(self) -> None:
        overrides = {name: config.overrides for name, config in self.configs.items()}
        state = KeptState(
            release=self.release, spec=self.spec, secret=self.context.secret, overrides=overrides
        )
        mark = {labels.KEPT_MARK: File(state.model_dump_json(), mode=0o600)}
        in_parallel(lambda node: node.put(mark), self._created)

    def scaled(self, seconds: float) -> float:
        """Return how long to wait in this pool for what should take at most this long."""
        return seconds * memcheck.SLOWDOWN if self.spec.memcheck else seconds

    def specs(self, target: str = "all") -> list[NodeSpec]:
        """Return the planned nodes that have this name or role, lost ones included."""
        return [node for node in self.context.nodes if node.matches(target)]

    def targets(self, target: str) -> list[Node]:
        """Return the running nodes that have this name or role. Raise if there is none."""
        if nodes := [self.nodes[spec.name] for spec in self.specs(target) if spec.name in self.nodes]:
            return nodes
        raise LabError(f"the pool has no node '{target}', or has lost it")

    def run(self, node: Node, user: str, command: str, timeout: float, tick: Tick) -> Result:
        """Run a command in a shell that is kept open for this node and user, and is not busy with another."""
        shells = self._shells.setdefault((node.name, user), [])
        if not (shell := next((shell for shell in shells if not shell.busy), None)):
            shells.append(shell := Shell(node, user))
        return shell.run(command, timeout, tick)

    def start(self, *, daemons: bool = True) -> None:
        """Create and start every node. Without `daemons`, the nodes stay idle."""
        inventory.sweep(self._runtime)
        image = (
            valgrind.ensure_layer(self._runtime, self.release)
            if self.spec.memcheck
            else self.release.image_id
        )
        self._runtime.create_network(self._network, labels.for_pool(self.name, keep=self._keep))
        in_parallel(lambda spec: self._create(spec, image, daemons), self.context.nodes)
        # One by one: when containers join a network at the same moment, Docker 20.10 can miscount them, and then
        # never removes that network.
        for spec in boot_order(self.context.nodes):
            interrupt.check()
            self.nodes[spec.name].container.start()

    def wait_until_ready(self, tick: Tick = interrupt.check) -> None:
        """Block until every node has joined and the pool can run jobs."""
        self._wait(self.scheduler.ready(self.context), tick)

    def wait_until_manageable(self, tick: Tick = interrupt.check) -> None:
        """Block until admin commands can find every node. Only the first call waits."""
        if not self._manageable:
            self._wait(self.scheduler.manageable(self.context), tick)
            self._manageable = True

    def _wait(self, command: str, tick: Tick) -> None:
        timeout = self.scaled(90 + 3 * len(self.nodes))
        result = self.run(self.targets("submit")[0], USER, until_success(command), timeout, tick)
        result.check(f"waiting {timeout:g} s for every node to join the pool")

    def add_config(self, name: str, text: str) -> None:
        """Add settings to a node's config files. The daemons are not told."""
        self.configs[name] = self.configs[name].with_override(text)
        self.nodes[name].put(self.configs[name].scheduler_files())

    def rewrite_config(self, name: str, spec: PoolSpec, version: str) -> None:
        """Write a node's config anew, for the version that it now has. The daemons are not told."""
        self.configs[name] = self.configs[name].rewritten(spec, version)
        self.nodes[name].put(self.configs[name].files())

    def lose(self, node: Node) -> None:
        """End a node as if its power had failed."""
        self.nodes.pop(node.name).container.kill()

    def _create(self, spec: NodeSpec, image: str, daemons: bool) -> None:
        interrupt.check()
        services = self.scheduler.services(self.context, spec) if daemons else ()
        environment = [f"PATH={SEARCH_PATH}", "TZ=UTC", "LANG=C", *self.scheduler.environment]
        environment += [f"{name}={value}" for name, value in self.spec.environment.items()]
        node_labels = {labels.NODE: spec.name, labels.ROLES: " ".join(spec.roles)}
        container = self._runtime.create_container(
            ContainerSpec(
                name=f"batchlab-{self.name}-{spec.name}",
                hostname=spec.name,
                image=image,
                command=["python3", "-IS", f"{AGENT}/supervise.py", json.dumps(list(map(asdict, services)))],
                labels=labels.for_pool(self.name, keep=self._keep) | node_labels,
                network=self._network,
                environment=environment,
                memory=self.spec.memory_of(spec),
            )
        )
        node = self.nodes[spec.name] = Node(spec.name, container)
        self._created.append(node)
        scripts = (settings.PACKAGE / "agent").glob("[a-z]*.py")
        agent = {f"{AGENT}/{script.name}": File(script.read_bytes()) for script in scripts}
        node.put(agent | self.configs[spec.name].files())
