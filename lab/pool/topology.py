"""A pool's nodes, and the release and image of each. It is resolved once, before the pool starts."""

from collections import defaultdict
from collections.abc import Sequence

from packaging.version import Version
from pydantic import BaseModel

from lab import schedulers
from lab.case.pool_spec import PoolSpec
from lab.errors import NotApplicable
from lab.release import layers
from lab.release.image import ImageRequest, ensure_image
from lab.release.release import Release
from lab.runtime.protocol import Runtime
from lab.schedulers.component import Layer
from lab.schedulers.layout import Layout, NodeSpec
from lab.schedulers.protocol import components_of, nodes_of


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


def resolve(runtime: Runtime, release: Release, spec: PoolSpec) -> Topology:
    """Return a pool's topology, with its images built. Raise NotApplicable if a release lacks a component."""
    nodes = nodes_of(schedulers.named(release.scheduler), spec.layout)
    by_spec: dict[str, list[NodeSpec]] = defaultdict(list)
    for node in nodes:
        by_spec[spec.release_of(node) or release.spec].append(node)
    builds = []
    for named, its_nodes in by_spec.items():
        request = ImageRequest(named, release.scheduler, debug=release.symbols is not None)
        own = release if named == release.spec else ensure_image(runtime, request)
        image_id = layers.ensure_layers(runtime, own, _layers(own, its_nodes, spec))
        builds.append(Build(release=own, image_id=image_id, nodes=tuple(node.name for node in its_nodes)))
    return Topology(release=release, layout=spec.layout, nodes=nodes, builds=tuple(builds))


def _layers(release: Release, nodes: Sequence[NodeSpec], spec: PoolSpec) -> list[Layer]:
    wanted: list[Layer] = []
    for component in components_of(schedulers.named(release.scheduler), spec.layout):
        if not any(map(component.is_installed_on, nodes)):
            continue
        if Version(release.version) < Version(component.since):
            raise NotApplicable(
                f"the component {component.name} needs {release.scheduler} {component.since} or later, "
                f"and {release.spec} has {release.version}"
            )
        wanted += component.layers()
    if spec.packages:
        wanted.append(layers.of_packages(spec.packages))
    if spec.memcheck:
        wanted.append(layers.VALGRIND)
    return wanted
