"""The containers, the private network and the volumes of one trial."""

import secrets
import time
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Self, TypeVar

from pydantic import BaseModel

from lab import interrupt, schedulers
from lab.case.conditions import InShell
from lab.case.pool_spec import PoolSpec
from lab.errors import LabError
from lab.node.clock import IS_IN_FORCE, REAL_NOW, Clock
from lab.node.files import File
from lab.node.paths import KEPT_MARK, SEARCH_PATH, USER
from lab.pool import logs
from lab.pool.config import NodeConfig, agent_files, node_config
from lab.runtime import inventory, labels
from lab.runtime.node import CommandFailed, Node, Result, Tick, until_success
from lab.runtime.protocol import Container, ContainerSpec, Runtime
from lab.schedulers.component import SharedHome
from lab.schedulers.layout import Link, NodeSpec, RenderContext
from lab.schedulers.protocol import components_of
from lab.schedulers.roles import Role
from lab.schedulers.site_setup import NO_SITE, SiteSetup
from lab.schedulers.topology import Topology
from lab.text.masking import Secrets

T = TypeVar("T")
R = TypeVar("R")

_LEAST_NOTICE = 0.5
_ASKING_SECONDS = 20
# The lab waits this many times as long for anything in a pool under valgrind, or with an emulated guest.
_MEMCHECK_SLOWDOWN = 5
_GUEST_SLOWDOWN = 3


def in_parallel(work: Callable[[T], R], items: Iterable[T], at_once: int = 8) -> list[R]:
    """Do the same work for each item, a few at a time."""
    with ThreadPoolExecutor(at_once) as threads:
        return list(threads.map(work, items))


def boot_order(nodes: Iterable[NodeSpec]) -> list[NodeSpec]:
    """Sort nodes into the order in which they are started.

    Those that others look for are first, as a failed look-up of a name stalls for seconds. The workers, which take
    longest, follow.
    """
    return sorted(
        nodes, key=lambda node: [role not in node.roles for role in ("database", "manager", "worker")]
    )


class KeptSite(BaseModel):
    """What a later command needs to keep a site's settings and secrets out of its run folder."""

    config: Mapping[Role, str] = {}
    checksums: Mapping[str, str] = {}
    secrets: tuple[frozenset[str], frozenset[str]] = (frozenset(), frozenset())


class KeptState(BaseModel):
    """What a kept pool's nodes hold, so that a later command can work with the pool."""

    topology: Topology
    spec: PoolSpec
    secret: str
    overrides: dict[str, tuple[str, ...]]
    """Each node's settings, with those that steps have added."""
    cuts: set[Link]
    clock: Clock = Clock()
    site: KeptSite = KeptSite()


class Pool:
    """A context manager: whatever happens inside, the pool is gone afterwards, unless it is kept."""

    def __init__(
        self,
        runtime: Runtime,
        topology: Topology,
        spec: PoolSpec,
        *,
        keep: bool = False,
        secret: str | None = None,
        site: SiteSetup = NO_SITE,
    ) -> None:
        self.topology, self.release, self.spec, self.site = topology, topology.release, spec, site
        self.name = f"{self.release.scheduler}-{secrets.token_hex(3)}"
        self.scheduler = schedulers.named(self.release.scheduler)
        self.components = components_of(self.scheduler, topology.layout)
        self.context = RenderContext(
            topology.layout,
            topology.nodes,
            self.release.version,
            secret or secrets.token_hex(32),
            spec.timers == "stock",
            bool(site.config),
        )
        self.clock = Clock(rate=spec.rate, origin=time.time(), may_jump=spec.jumps)
        self.nodes: dict[str, Node] = {}
        """The nodes that have not been lost."""
        self.configs = {
            node.name: self._config_of(node, site, topology.build_of(node.name).release.version)
            for node in topology.nodes
        }
        self.cuts: set[Link] = set()
        """The pairs of nodes that cannot reach each other."""
        self._runtime, self._keep = runtime, keep
        self._created: list[Node] = []
        self._manageable = False
        self.was_up = False
        """Whether an earlier command started it. Then nothing that happens here removes it."""

    @classmethod
    def rejoined(
        cls, runtime: Runtime, name: str, state: KeptState, containers: Mapping[str, Container]
    ) -> Self:
        """Return a pool that an earlier command has left up."""
        site = SiteSetup(state.site.config, {}, state.site.checksums, Secrets(*state.site.secrets))
        pool = cls(runtime, state.topology, state.spec, keep=True, secret=state.secret, site=site)
        pool.name, pool.was_up, pool.cuts, pool.clock = name, True, state.cuts, state.clock
        for node, config in pool.configs.items():
            pool.configs[node] = replace(config, overrides=state.overrides[node])
            pool.nodes[node] = Node(node, containers[node])
        pool._created = list(pool.nodes.values())
        return pool

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        stays = self.was_up or (self._keep and not error_type and not interrupt.requested())
        try:
            if stays:  # this comes first, since a guest without the mark ends with its link
                self._mark_as_kept()
        except LabError:
            if not self.was_up:  # one that was may have been removed meanwhile
                raise
        finally:
            for node in self._created:
                node.container.disconnect()
        if not stays:
            inventory.remove(self._runtime, self.name)

    def _mark_as_kept(self) -> None:
        overrides = {name: config.overrides for name, config in self.configs.items()}
        state = KeptState(
            topology=self.topology,
            spec=self.spec,
            secret=self.context.secret,
            overrides=overrides,
            cuts=self.cuts,
            clock=self.clock,
            site=KeptSite(
                config=self.site.config, checksums=self.site.checksums, secrets=self.site.secrets_in_nodes()
            ),
        )
        mark = {KEPT_MARK: File(state.model_dump_json(), mode=0o600)}
        in_parallel(lambda node: node.outside.put(mark), self._created)

    def scaled(self, seconds: float) -> float:
        """Return how long to wait in this pool for what should take at most this long."""
        return seconds * (
            _MEMCHECK_SLOWDOWN if self.spec.memcheck else _GUEST_SLOWDOWN if self.spec.vm else 1
        )

    def in_real_seconds(self, seconds: float) -> float:
        """Return how long it really takes until this much of the pool's time has passed."""
        return seconds / self.clock.rate

    def jump(self, seconds: float) -> float:
        """Have every node's clock jump forward at one moment, and return in how many real seconds that is.

        If they jumped one after the other, the credentials of those that lag would seem to have expired.
        """

        def on_every_node(command: str) -> list[Result]:
            return in_parallel(lambda node: node.run(command), self.nodes.values(), at_once=32)

        on_every_node("true")  # opens any missing link, so that the next round shows how long one takes
        asked = time.monotonic()
        now = (
            max(int(result.check("asking for the time").split()[-1]) for result in on_every_node(REAL_NOW))
            / 1e9
        )
        notice = _LEAST_NOTICE + 10 * (time.monotonic() - asked)
        self.clock = self.clock.with_jump(now + notice, seconds)
        if not all(result.ok for result in on_every_node(self.clock.announcing_last_jump())):
            raise LabError("not every node was told of the jump in time; the machine may be too busy")
        return notice

    def specs(self, target: str = "all") -> list[NodeSpec]:
        """Return the planned nodes that have this name or role, lost ones included."""
        return [node for node in self.context.nodes if node.matches(target)]

    def targets(self, target: str) -> list[Node]:
        """Return the running nodes that have this name or role. Raise if there is none."""
        if nodes := [self.nodes[spec.name] for spec in self.specs(target) if spec.name in self.nodes]:
            return nodes
        raise LabError(f"the pool has no node '{target}', or has lost it")

    def targets_of(self, how: InShell) -> list[Node]:
        """Return the running nodes on which a command is to run."""
        return self.targets(how.node if how.names_its_node else self.specs("submit")[0].name)

    def homes_on(self, name: str) -> list[str]:
        """Return the users whose job logs are copied from a node. Shared homes need not be copied from each."""
        is_a_copy = self.has_shared_home and self.nodes[name] not in self.front_nodes
        return [] if is_a_copy else list(self.topology.layout.users)

    @property
    def has_shared_home(self) -> bool:
        """Return whether every node has the same homes."""
        return SharedHome.name in self.topology.layout.components

    @property
    def front_nodes(self) -> list[Node]:
        """Return the running submit nodes, and after them any backup controller, which can stand in for one."""
        specs = [*self.specs("submit"), *self.specs("backup")]
        return [self.nodes[spec.name] for spec in specs if spec.name in self.nodes]

    def start(self, *, daemons: bool = True) -> None:
        """Create and start every node. Without `daemons`, the nodes stay idle."""
        inventory.sweep(self._runtime)
        self._runtime.create_network(f"batchlab-{self.name}", self._labels())
        volumes = {volume for spec in self.context.nodes for volume in self._volumes(spec)}
        for volume in volumes:
            self._runtime.create_volume(volume, self._labels())
        if volumes:  # several containers would fill one volume at once
            for spec in self.context.nodes:
                self._create(spec, daemons)
        else:
            in_parallel(lambda spec: self._create(spec, daemons), self.context.nodes)
        # One by one: when containers join a network at the same moment, Docker 20.10 can miscount them, and then
        # never removes that network.
        containers = [self.nodes[spec.name].container for spec in boot_order(self.context.nodes)]
        for container in containers:
            interrupt.check()
            container.start()
            if self.clock.rate == 1:
                container.deliver()
        # Under a fast clock the first daemons would go through minutes of their timers while the last nodes start.
        for container in containers if self.clock.rate > 1 else ():
            container.deliver()
        in_parallel(lambda container: container.wait_until_delivered(), containers)

    def ask(self, node: Node, command: str) -> list[str]:
        """Return the lines that one of the scheduler's quick queries prints on a node."""
        return node.run(command, timeout=self.scaled(_ASKING_SECONDS)).output.splitlines()

    def locate_logs(self, node: Node) -> list[str]:
        """Return the paths at which the scheduler says that a node's logs are now."""
        lines = self.ask(node, self.scheduler.locate_logs())
        return [line for line in lines if line.startswith("/") and not line.startswith("/proc/")]

    def save_logs(self, folder: Path) -> None:
        """Copy the logs of a pool that has failed to start, also from nodes that have stopped."""

        def save(node: Node) -> None:
            paths = []
            with suppress(LabError):
                paths = self.locate_logs(node)
            for side in dict.fromkeys([node.container, node.outside.container]):
                secrets = self.configs[node.name].site.secrets
                logs.copy_once(Node(node.name, side), [*self.scheduler.logs, *paths], folder, secrets)

        in_parallel(save, self._created)

    def wait_until_ready(self, tick: Tick = interrupt.check) -> None:
        """Block until every node has joined and the pool can run jobs."""
        components = [f"({component.ready(self.context)})" for component in self.components]
        try:
            self._wait(" && ".join([f"({self.scheduler.ready(self.context)})", *components]), tick)
        except CommandFailed as error:
            # The scheduler's own daemons may only be waiting for a component.
            results = (self._on_submit_node(command, 30, tick) for command in components)
            raise CommandFailed(
                "; ".join([str(error), *(result.tail for result in results if not result.ok)])
            ) from error
        if not self.clock.is_real:
            self._on_submit_node(IS_IN_FORCE, 60, tick).check("looking at the clock")

    def wait_until_manageable(self, tick: Tick = interrupt.check) -> None:
        """Block until admin commands can find every node. Only the first call waits."""
        if not self._manageable:
            self._wait(self.scheduler.manageable(self.context), tick)
            self._manageable = True

    def _wait(self, command: str, tick: Tick) -> None:
        timeout = self.scaled(90 + 3 * len(self.nodes))
        result = self._on_submit_node(until_success(command), timeout, tick)
        result.check(f"waiting {timeout:g} s for every node to join the pool")

    def _on_submit_node(self, command: str, timeout: float, tick: Tick) -> Result:
        return self.targets("submit")[0].run(command, user=USER, timeout=timeout, tick=tick)

    def add_config(self, name: str, text: str) -> None:
        """Add settings to a node's config files. The daemons are not told."""
        self.configs[name] = replace(self.configs[name], overrides=(*self.configs[name].overrides, text))
        files = self.configs[name].scheduler_files()  # a key stays, since it has been given to its owner
        self.nodes[name].put({path: file for path, file in files.items() if not file.secret})

    def rewrite_config(self, name: str, site: SiteSetup, version: str) -> None:
        """Write a node's config anew, for the version that it now has. The daemons are not told."""
        before = self.configs[name].files()
        self.configs[name] = self._config_of(self.configs[name].node, site, version)
        # A key stays, since it has been given to its owner. An installation may have replaced any other file.
        now = self.configs[name].files()
        self.nodes[name].put(
            {path: file for path, file in now.items() if file != before.get(path) or not file.secret}
        )

    def lose(self, node: Node) -> None:
        """End a node as if its power had failed. The engine forgets its name then, which a site's DNS would not."""
        others = [other for other in self.nodes.values() if other is not node]
        in_parallel(lambda other: other.run(f"getent hosts {node.name} >> /etc/hosts"), others)
        self.nodes.pop(node.name).container.kill()

    def boot(self, name: str, tick: Tick) -> Node:
        """Boot or wake a guest, which a step may have lost, and return it once it is on."""
        node = next(node for node in self._created if node.name == name)
        if not (power := node.container.power):
            raise LabError(f"{name} is a container, and only a virtual machine can boot; see pool.vm")
        interrupt.blocking(power.switch_on, tick)
        self.nodes[name] = node
        self._runtime.cut(node.container, self._cut_off_from(name, self.cuts))
        return node

    def _cut_off_from(self, name: str, cuts: set[Link]) -> set[str]:
        return {other for link in cuts if name in link for other in link} & self.nodes.keys() - {name}

    def set_cuts(self, cuts: set[Link]) -> None:
        """Cut exactly these links, at both of their ends. A lost node has none."""

        def change(name: str) -> None:
            self._runtime.cut(self.nodes[name].container, self._cut_off_from(name, cuts))

        changed = {name for link in cuts ^ self.cuts for name in link}
        self.cuts |= cuts  # if this fails halfway, a later heal must still reach every end
        in_parallel(change, changed & self.nodes.keys())
        self.cuts = set(cuts)

    def _config_of(self, node: NodeSpec, site: SiteSetup, version: str) -> NodeConfig:
        return node_config(self.scheduler, node, replace(self.context, version=version), self.spec, site)

    def _labels(self) -> dict[str, str]:
        return labels.for_pool(self.name, keep=self._keep)

    def _volumes(self, spec: NodeSpec) -> dict[str, str]:
        folders = {component.name: component.shared_folder(spec) for component in self.components}
        return {f"batchlab-{self.name}-{name}": folder for name, folder in folders.items() if folder}

    def _create(self, spec: NodeSpec, daemons: bool) -> None:
        interrupt.check()
        environment = [f"PATH={SEARCH_PATH}", "TZ=UTC", "LANG=C", *self.scheduler.environment]
        environment += [f"{name}={value}" for name, value in self.spec.environment.items()]
        node_labels = {
            labels.NODE: spec.name,
            labels.ROLES: " ".join(spec.roles),
            labels.VERSION: self.release.version,
        }
        config = self.configs[spec.name]
        own = agent_files() | self.clock.files() | config.scheduler_files()
        # They may be anywhere and of any size, and may be needed by the first process. A guest has no disk yet.
        copied = {} if spec.is_guest else config.extra_files
        container = self._runtime.create_container(
            ContainerSpec(
                name=f"batchlab-{self.name}-{spec.name}",
                hostname=spec.name,
                image=self.topology.build_of(spec.name).image_id,
                command=config.first_command(daemons=daemons),
                labels=self._labels() | node_labels,
                network=f"batchlab-{self.name}",
                environment=environment,
                memory=self.spec.memory_of(spec),
                volumes=self._volumes(spec),
                files={path: file for path, file in (own | config.extra_files).items() if path not in copied},
                is_guest=spec.is_guest,
            )
        )
        node = self.nodes[spec.name] = Node(spec.name, container)
        self._created.append(node)
        if copied:
            node.put(copied)
