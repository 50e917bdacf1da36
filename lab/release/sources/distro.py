from dataclasses import dataclass

from lab.release.sources.protocol import Recipe


@dataclass(frozen=True)
class DistroPackage:
    """A distribution's own package, such as debian:trixie."""

    name: str

    def recipe(self, scheduler: str) -> Recipe:
        return Recipe(base=self.name, method="distro")
