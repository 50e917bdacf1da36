"""Defines what the image builder needs from each kind of release."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Protocol

Method = Literal["repository", "tree", "packages", "installed"]


class Source(Protocol):
    """A source is where one build of a scheduler comes from. If its image is cached, only `identity` is called."""

    @property
    def method(self) -> Method:
        """Return how the build is installed. Each method but `installed` has a file under playbooks/release/."""

    def identity(self) -> str:
        """Return text that changes whenever the build does."""

    def base(self) -> str:
        """Return the name of a base image that fits the build."""

    def delivery(self, scratch: Path) -> Sequence[Path]:
        """Return the files that those tasks need. Any that have to be made go into `scratch`."""

    def may_contain(self, scheduler: str) -> bool:
        """Return False if a look at the build shows that the scheduler of this name is not in it."""
