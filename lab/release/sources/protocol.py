from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Recipe:
    """How to get a scheduler into an image."""

    base: str
    method: str
    """Names the task file under playbooks/install/."""


class Source(Protocol):
    def recipe(self, scheduler: str) -> Recipe: ...
