"""The shape of a pool: what a case asks for, the nodes that this gives, and the processes that they run."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from lab.node.paths import USER, USER_ID
from lab.schedulers.roles import Role

CPUS = 4


@dataclass(frozen=True)
class Layout:
    """What a pool consists of, apart from its settings and its releases."""

    workers: int = 2
    submit_nodes: int = 1
    components: tuple[str, ...] = ()
    more_users: tuple[str, ...] = ()
    gpus: int = 0
    """How many made-up GPUs each worker has."""
    is_single_node: bool = False
    """Whether the submit node is the manager and the worker too."""
    guests: tuple[str, ...] = ()
    """The names and the roles of the nodes that are virtual machines."""

    @property
    def users(self) -> dict[str, int]:
        """Return the uid of each user, alice's first."""
        return {name: USER_ID + index for index, name in enumerate((USER, *self.more_users))}


@dataclass(frozen=True)
class NodeSpec:
    """Describes one node's place in a pool."""

    name: str
    roles: tuple[Role, ...]
    daemons: tuple[str, ...]
    """The daemons that run there all the time."""
    shares_config: bool = True
    """False if its daemons have a config file of another kind, for which settings for `all` are not meant."""
    is_guest: bool = False
    """Whether it is a virtual machine, with systemd and cgroup v2."""

    @property
    def is_only_a_worker(self) -> bool:
        """Return whether no other node depends on it."""
        return self.roles == ("worker",)

    def matches(self, target: str) -> bool:
        """Return whether a case means this node by `all`, a role or a name."""
        return target in ("all", self.name, *self.roles)

    def takes_config_for(self, target: str) -> bool:
        """Return whether settings for `all`, a role or a name are meant for this node."""
        return self.matches(target) and (self.shares_config or target != "all")


@dataclass(frozen=True)
class RenderContext:
    """Holds what a node's config may depend on."""

    layout: Layout
    nodes: tuple[NodeSpec, ...]
    version: str
    """The version that this node runs."""
    secret: str
    has_stock_timers: bool = False
    is_at_a_site: bool = False
    """Whether a site's config is in force. Then the lab sets only what its pool cannot do without."""

    def names(self, role: Role) -> list[str]:
        """Return the names of the nodes that have a role."""
        return [node.name for node in self.nodes if role in node.roles]


def as_one_node(nodes: Sequence[NodeSpec]) -> NodeSpec:
    """Return the submit node, with the roles and the daemons of all these nodes."""
    return NodeSpec(
        next(node.name for node in nodes if "submit" in node.roles),
        tuple(role for node in nodes for role in node.roles),
        tuple(dict.fromkeys(daemon for node in nodes for daemon in node.daemons)),
    )


Link = tuple[str, str]
"""Two nodes, in the order of their names."""


def links_between(nodes: Sequence[NodeSpec], sides: Iterable[Iterable[str]]) -> set[Link]:
    """Return each pair of nodes that are on different sides. A side lists names, roles or `all`."""
    groups = [{node.name for target in side for node in nodes if node.matches(target)} for side in sides]
    pairs = (pair for one, other in combinations(groups, 2) for pair in product(one, other))
    return {(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]}
