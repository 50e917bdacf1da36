"""The optional parts of a pool, which a case names under `pool.with`. Each scheduler's folder has its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lab.node.files import File
from lab.node.kind import Service
from lab.schedulers.layout import NodeSpec, RenderContext


@dataclass(frozen=True)
class Layer:
    """Something that playbooks/image.yml adds to an image once, to be cached. A release is the first on its base."""

    recipe: Path
    """The file with its Ansible tasks. It is built anew when any file in that folder changes."""
    what: str
    """What is being added, in words."""
    variables: Mapping[str, object] = field(default_factory=dict)
    files: Mapping[str, File] = field(default_factory=dict)
    """These are put into the container before the tasks run."""
    runs_daemons: bool = False
    """Whether its tasks need a private network, and not the host's way to a mirror."""


class Component:
    """A component that adds nothing. Each real one overrides what it brings."""

    name: str
    since = "0"
    """The first version on which the lab can run it."""
    nodes: tuple[NodeSpec, ...] = ()
    """The nodes that it adds."""
    submit_daemons: tuple[str, ...] = ()
    """The daemons that it adds to every submit node."""

    def is_installed_on(self, node: NodeSpec) -> bool:
        """Return whether this node's release must have it."""
        return node in self.nodes or bool(self.submit_daemons and "submit" in node.roles)

    def layers(self) -> Sequence[Layer]:
        """Return what it adds to such a release's image."""
        return ()

    def shared_folder(self, node: NodeSpec) -> str | None:
        """Return the folder at which this node mounts the component's volume, if it does."""
        return None

    def settings(self, context: RenderContext, node: NodeSpec) -> str:
        """Return its lines of a node's config. A case's own win over them."""
        return ""

    def files(self, context: RenderContext, node: NodeSpec, overrides: Sequence[str]) -> dict[str, File]:
        """Return the other files that it puts into a node."""
        return {}

    def services(self, context: RenderContext, node: NodeSpec) -> tuple[Service, ...]:
        """Return the processes that it adds to a node's supervisor."""
        return ()

    def prerequisite(self, context: RenderContext, node: NodeSpec) -> str:
        """Return a command that must succeed on a node before the scheduler's own daemon first starts there."""
        return "true"

    def ready(self, context: RenderContext) -> str:
        """Return a command that succeeds on the first submit node once the component works."""
        return "true"


@dataclass(frozen=True)
class SharedHome(Component):
    """Every node has the same /home."""

    name = "shared-home"
    config: str = ""
    """The settings that tell the scheduler so."""

    def shared_folder(self, node: NodeSpec) -> str | None:
        return "/home"

    def settings(self, context: RenderContext, node: NodeSpec) -> str:
        return self.config
