"""Defines a pool's topology: its nodes, and the release and image of each."""

from pydantic import BaseModel

from lab import schedulers
from lab.schedulers.layout import Layout, NodeSpec
from lab.schedulers.protocol import nodes_of
from lab.schedulers.release import Release


class Build(BaseModel, frozen=True):
    """One release, and the nodes that run it."""

    release: Release
    image_id: str
    """The release's image, with the layers that these nodes need."""
    nodes: tuple[str, ...]


class Topology(BaseModel, frozen=True):
    """Everything that a pool consists of. A run folder has it, and the checkers go by it."""

    release: Release
    """The release under test, which a case's version ranges are compared with."""
    layout: Layout
    nodes: tuple[NodeSpec, ...]
    builds: tuple[Build, ...]

    def build_of(self, node: str) -> Build:
        """Return what a node runs."""
        return next(build for build in self.builds if node in build.nodes)

    def notes(self) -> list[str]:
        """Return a sentence for each release other than the one under test."""
        return [
            f"{', '.join(build.nodes)} ran {build.release.version} ({build.release.spec}). The expected verdict goes "
            f"by {self.release.version}, which the other nodes ran."
            for build in self.builds
            if build.release != self.release
        ]


def plain(release: Release, layout: Layout) -> Topology:
    """Return the topology in which every node runs the release's own image."""
    nodes = nodes_of(schedulers.named(release.scheduler), layout)
    build = Build(release=release, image_id=release.image_id, nodes=tuple(node.name for node in nodes))
    return Topology(release=release, layout=layout, nodes=nodes, builds=(build,))
