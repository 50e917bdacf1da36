from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Protocol

from lab.schedulers.protocol import Scheduler

Method = Literal["distro", "tree", "packages", "installed"]


class Source(Protocol):
    """Where one build of a scheduler comes from. Only `identity` is asked for when its image is cached."""

    @property
    def method(self) -> Method:
        """Names the script under playbooks/install/."""

    def identity(self) -> str:
        """Changes whenever the build does."""

    def base(self) -> str:
        """A base image that fits the build."""

    def delivery(self, scratch: Path) -> Sequence[Path]:
        """The files that the script needs."""

    def may_hold(self, scheduler: Scheduler) -> bool:
        """False if a look at the build shows that this scheduler is not in it."""
