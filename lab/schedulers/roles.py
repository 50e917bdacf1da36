"""What a node is for."""

from typing import Literal

Role = Literal["manager", "submit", "worker", "database", "backup"]
# Every pool has nodes for these. The others come with a component.
BASIC_ROLES: tuple[Role, ...] = ("manager", "submit", "worker")
