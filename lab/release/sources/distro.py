"""Takes a release from a distribution's own packages."""

from dataclasses import dataclass
from pathlib import Path

from lab.release.sources.protocol import Method
from lab.schedulers.protocol import Scheduler


@dataclass(frozen=True)
class DistroPackage:
    """This source is a distribution's own package, such as debian:trixie's."""

    name: str
    method: Method = "distro"

    def identity(self) -> str:
        return self.name

    def base(self) -> str:
        return self.name

    def delivery(self, scratch: Path) -> list[Path]:
        return []

    def may_contain(self, scheduler: Scheduler) -> bool:
        return True
