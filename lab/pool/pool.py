"""The containers and the private network of one trial."""

import json
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from typing import Any, Self, TypeVar

from docker.types import LogConfig, Ulimit

from lab import interrupt, schedulers, settings
from lab.case.layout import Layout
from lab.errors import LabError
from lab.pool import engine, inventory, owner
from lab.pool.node import Node, looped
from lab.pool.shell import Shell
from lab.release.release import Release
from lab.schedulers.protocol import USER, Blueprint, File, Seat

T = TypeVar("T")

AGENT = "/usr/local/lib/batchlab"
PATH = "/opt/release/sbin:/opt/release/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
# What every node is created with.
CONTAINER: dict[str, Any] = {
    "user": "0",
    "init": True,
    "dns_search": ["."],
    "dns_opt": ["timeout:1", "attempts:1"],
    "ulimits": [
        # At exactly 1 the kernel writes no core file, and calls no core handler of the host either.
        Ulimit(name="core", soft=1, hard=1),
        # Daemons close every possible descriptor when they fork, and some engines allow a billion.
        Ulimit(name="nofile", soft=16384, hard=16384),
        # Podman's default is more than some hosts let it ask for.
        Ulimit(name="nproc", soft=30000, hard=30000),
    ],
    "log_config": LogConfig(type="json-file", config={"max-size": "1m"}),
}
# Even on an internal network the host has an address, through which nodes would reach every service that it runs.
HOSTLESS = {"com.docker.network.bridge.inhibit_ipv4": "true"}


def side_by_side(work: Callable[[T], None], items: Iterable[T]) -> None:
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(work, items))


def boot_order(seats: Iterable[Seat]) -> list[Seat]:
    """The manager first, as a failed look-up of its name stalls for seconds. Then the workers, which take longest."""
    return sorted(seats, key=lambda seat: ("manager" not in seat.roles, "worker" not in seat.roles))


class Pool:
    """A context manager: whatever happens inside, the pool is gone afterwards, unless it is kept."""

    def __init__(self, release: Release, layout: Layout, *, keep: bool = False, idle: bool = False) -> None:
        """The nodes of an `idle` pool run no daemons."""
        self.name = f"{release.scheduler}-{secrets.token_hex(3)}"
        self.scheduler = schedulers.named(release.scheduler)
        self.plan = Blueprint(self.scheduler.seats(layout.workers), release.version, secrets.token_hex(32))
        self.nodes: dict[str, Node] = {}
        """The nodes that have not been lost."""
        self.paused: set[tuple[str, str]] = set()
        """Node and daemon, for each that a step has paused."""
        self._release, self._layout, self._keep, self._idle = release, layout, keep, idle
        self._plans = {seat.name: self.plan for seat in self.plan.seats}
        self._overrides = {seat.name: layout.config_of(seat) for seat in self.plan.seats}
        self._shells: dict[tuple[str, str], Shell] = {}
        self._manageable = False
        self._network = f"batchlab-{self.name}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        for shell in self._shells.values():
            shell.close()
        if error_type or not self._keep or interrupt.requested():
            inventory.remove(self.name)

    def seats(self, target: str) -> list[Seat]:
        return [seat for seat in self.plan.seats if seat.answers_to(target)]

    def targets(self, target: str) -> list[Node]:
        if nodes := [self.nodes[seat.name] for seat in self.seats(target) if seat.name in self.nodes]:
            return nodes
        raise LabError(f"the pool has no node '{target}', or has lost it")

    def shell(self, node: Node, user: str) -> Shell:
        if (shell := self._shells.get((node.name, user))) and shell.busy:
            shell.close()
        if not shell or shell.busy:
            shell = self._shells[node.name, user] = Shell(node, user)
        return shell

    def start(self) -> None:
        inventory.sweep()
        with engine.explained("create the pool's network"):
            options = None if engine.is_podman() else HOSTLESS
            engine.client().api.create_network(
                self._network, internal=True, options=options, labels=self._labels()
            )
        side_by_side(self._create, self.plan.seats)
        # One by one: when containers join a network at the same moment, Docker 20.10 can miscount them, and then
        # never removes that network.
        for seat in boot_order(self.plan.seats):
            self._boot(seat)

    def wait_until_ready(self, tick: Callable[[], None] = interrupt.check) -> None:
        """To run jobs."""
        self._wait(self.scheduler.ready(self.plan), tick)

    def wait_until_manageable(self, tick: Callable[[], None] = interrupt.check) -> None:
        """Only the first call waits."""
        if not self._manageable:
            self._wait(self.scheduler.manageable(self.plan), tick)
            self._manageable = True

    def _wait(self, command: str, tick: Callable[[], None]) -> None:
        patience = 90 + 3 * len(self.nodes)
        result = self.shell(self.targets("submit")[0], USER).run(looped(command), patience, tick)
        result.check(f"waiting {patience} s for every node to join the pool")

    def files(self, seat: Seat) -> dict[str, File]:
        """A node's config as it stands now."""
        return self._config(seat) | self._layout.files_of(seat)

    def override(self, seat: Seat, text: str) -> Sequence[str]:
        """Add to a node's config, and return all its overrides. The daemons are not told."""
        self._overrides[seat.name].append(text)
        self.nodes[seat.name].put(self._config(seat))
        return self._overrides[seat.name]

    def refit(self, seat: Seat, layout: Layout, version: str) -> None:
        """Write a node's config anew, for the version that it now has."""
        self._layout, self._overrides[seat.name] = layout, layout.config_of(seat)
        self._plans[seat.name] = replace(self.plan, version=version)
        self.nodes[seat.name].put(self.files(seat))

    def version_of(self, seat: Seat) -> str:
        return self._plans[seat.name].version

    def lose(self, node: Node) -> None:
        """As if its power had failed."""
        with engine.explained(f"stop the node {node.name}"):
            self.nodes.pop(node.name).container.kill()

    def _config(self, seat: Seat) -> dict[str, File]:
        return self.scheduler.files(self._plans[seat.name], seat, self._overrides[seat.name])

    def _labels(self, more: Mapping[str, str] | None = None) -> dict[str, str]:
        return {**owner.labels(self.name, keep=self._keep), **(more or {})}

    def _create(self, seat: Seat) -> None:
        interrupt.check()
        services = json.dumps([asdict(service) for service in self.scheduler.services(self.plan, seat)])
        memory = self._layout.memory_of(seat)
        with engine.explained(f"create the node {seat.name}"):
            container = engine.client().containers.create(
                self._release.image_id,
                entrypoint=["python3", "-IS", f"{AGENT}/supervise.py"],
                command=["[]" if self._idle else services],
                name=f"batchlab-{self.name}-{seat.name}",
                hostname=seat.name,
                environment=[f"PATH={PATH}", "TZ=UTC", "LANG=C", *self.scheduler.environment]
                + [f"{name}={value}" for name, value in self._layout.environment.items()],
                labels=self._labels({inventory.NODE: seat.name, inventory.ROLES: " ".join(seat.roles)}),
                network=self._network,
                networking_config={
                    self._network: engine.client().api.create_endpoint_config(aliases=[seat.name])
                },
                # Names from outside the pool are not to be looked up anywhere. Podman would then know none at all.
                dns=None if engine.is_podman() else ["127.0.0.1"],
                mem_limit=memory,
                memswap_limit=memory,
                **CONTAINER,
            )
        node = self.nodes[seat.name] = Node(seat.name, container)
        scripts = (settings.PACKAGE / "agent").glob("[a-z]*.py")
        agent = {f"{AGENT}/{script.name}": File(script.read_bytes()) for script in scripts}
        node.put(agent | self.files(seat))

    def _boot(self, seat: Seat) -> None:
        interrupt.check()
        with engine.explained(f"start the node {seat.name}"):
            self.nodes[seat.name].container.start()
