"""What a node is for."""

from typing import Literal

Role = Literal["manager", "submit", "worker"]
ALL_ROLES: tuple[Role, ...] = ("manager", "submit", "worker")
