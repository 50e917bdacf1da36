"""The config of each node of a pool, as it stands now."""

import secrets
from dataclasses import dataclass, replace

from lab.case.pool_spec import PoolSpec
from lab.pool import memcheck
from lab.runtime.files import File
from lab.schedulers.protocol import NodeSpec, RenderContext, Scheduler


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
        """Render the scheduler's own config files."""
        return self.scheduler.files(self.context, self.node, self.overrides)

    def files(self) -> dict[str, File]:
        """Render every file that the lab puts into the node."""
        return self.scheduler_files() | self.extra_files

    def with_override(self, text: str) -> "NodeConfig":
        """Return the config with more settings, which win over the earlier ones."""
        return replace(self, overrides=(*self.overrides, text))

    def rewritten(self, spec: PoolSpec, version: str) -> "NodeConfig":
        """Return the node's config for another spec and version, with the same pool and key."""
        return node_config(self.scheduler, self.node, replace(self.context, version=version), spec)


def new_context(scheduler: Scheduler, spec: PoolSpec, version: str) -> RenderContext:
    """Return the nodes of a new pool, with a signing key of its own."""
    return RenderContext(scheduler.nodes(spec.workers), version, secrets.token_hex(32))


def node_config(scheduler: Scheduler, node: NodeSpec, context: RenderContext, spec: PoolSpec) -> NodeConfig:
    """Return the config that a node starts with."""
    overrides = [scheduler.memcheck_config] if spec.memcheck else []
    files = spec.files_of(node) | memcheck.files(scheduler, spec)
    return NodeConfig(scheduler, node, context, (*overrides, *spec.config_of(node)), files)
