"""Resolves a pool's topology before it starts, and builds the images that its nodes need."""

from collections import defaultdict
from collections.abc import Sequence

from packaging.version import Version

from lab import schedulers
from lab.case.pool_spec import PoolSpec
from lab.errors import NotApplicable
from lab.release import guests, layers
from lab.release.image import ImageRequest, ensure_image
from lab.runtime.protocol import Runtime
from lab.schedulers.component import Layer
from lab.schedulers.layout import NodeSpec
from lab.schedulers.protocol import components_of, nodes_of
from lab.schedulers.release import Release
from lab.schedulers.topology import Build, Topology


def resolve(runtime: Runtime, release: Release, spec: PoolSpec) -> Topology:
    """Return a pool's topology, with its images built. Raise NotApplicable if a release lacks a component."""
    nodes = nodes_of(schedulers.named(release.scheduler), spec.layout)
    by_image: dict[tuple[str, bool], list[NodeSpec]] = defaultdict(list)
    for node in nodes:
        by_image[spec.release_of(node) or release.spec, node.is_guest].append(node)
    builds = []
    for (named, is_guest), its_nodes in by_image.items():
        if is_guest and (problem := runtime.why_no_guests()):
            raise NotApplicable(f"pool.vm: {problem}")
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
    if nodes[0].is_guest:
        if Version(release.version) < Version(since := schedulers.named(release.scheduler).guests_since):
            raise NotApplicable(f"pool.vm needs cgroup v2, which {release.scheduler} has from {since} on")
        wanted += guests.layers()
    return wanted
