"""The config of each node of a pool, as it stands now."""

from dataclasses import dataclass, replace

from lab.case.pool_spec import PoolSpec
from lab.paths import BOOT_SCRIPTS, USER, home_of
from lab.pool import memcheck
from lab.runtime.files import File
from lab.schedulers.layout import Layout, NodeSpec, RenderContext, Service
from lab.schedulers.protocol import Scheduler, components_of


@dataclass(frozen=True)
class NodeConfig:
    """Everything that one node's config files are rendered from."""

    scheduler: Scheduler
    node: NodeSpec
    context: RenderContext
    overrides: tuple[str, ...]
    extra_files: dict[str, File]

    @property
    def version(self) -> str:
        """Return the version that the config is written for."""
        return self.context.version

    def scheduler_files(self) -> dict[str, File]:
        """Render the config files of the scheduler and of its components."""
        files = self.scheduler.files(self.context, self.node, self.overrides)
        for component in components_of(self.scheduler, self.context.layout):
            files |= component.files(self.context, self.node, self.overrides)
        return files

    def files(self) -> dict[str, File]:
        """Render every file that the lab puts into the node."""
        return self.scheduler_files() | self.extra_files

    def services(self) -> list[Service]:
        """Return the processes that the node's supervisor runs."""
        services = list(self.scheduler.services(self.context, self.node))
        for component in components_of(self.scheduler, self.context.layout):
            services += component.services(self.context, self.node)
        return services

    def with_override(self, text: str) -> "NodeConfig":
        """Return the config with more settings, which win over the earlier ones."""
        return replace(self, overrides=(*self.overrides, text))

    def rewritten(self, spec: PoolSpec, version: str) -> "NodeConfig":
        """Return the node's config for another spec and version, with the same pool and key."""
        return node_config(self.scheduler, self.node, replace(self.context, version=version), spec)


def node_config(scheduler: Scheduler, node: NodeSpec, context: RenderContext, spec: PoolSpec) -> NodeConfig:
    """Return the config that a node starts with."""
    own = [component.settings(context, node) for component in components_of(scheduler, context.layout)]
    if spec.memcheck and node.shares_config:
        own.append(scheduler.memcheck_config)
    if spec.jumps and node.shares_config:
        own.append(scheduler.jump_config)
    files = _add_users(context.layout) | spec.files_of(node) | memcheck.files(scheduler, spec)
    return NodeConfig(scheduler, node, context, (*filter(None, own), *spec.config_of(node)), files)


def _add_users(layout: Layout) -> dict[str, File]:
    """Return the boot script that adds the users whom the image lacks. A home may be there already."""
    lines = [
        f"getent group {name} || groupadd --non-unique --gid {uid} {name}\n"
        f"useradd --no-create-home --non-unique --uid {uid} --gid {name} --shell /bin/bash {name}\n"
        f"install -d -m 700 -o {name} -g {name} {home_of(name)}\n"
        for name, uid in layout.users.items()
        if name != USER
    ]
    return {f"{BOOT_SCRIPTS}/0-users.sh": File("".join(lines))} if lines else {}
