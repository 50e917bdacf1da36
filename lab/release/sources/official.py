"""Takes a release from the tarballs that a scheduler's makers publish."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lab.errors import InputError
from lab.release import platforms
from lab.release.sources.protocol import Method
from lab.runtime.protocol import Runtime
from lab.schedulers.builds import Builds, PublishedTarball


@dataclass(frozen=True)
class OfficialTarball:
    """This source is the one of a version's tarballs that fits the engine's CPU and the wanted base."""

    runtime: Runtime
    spec: str
    builds: Builds
    wanted_base: str | None
    method: Method = "tree"

    @cached_property
    def _tarball(self) -> PublishedTarball:
        published, cpu = self.builds.tarballs(self.spec), self.runtime.info().architecture
        usable = [each for os in platforms.BASES for each in published if (each.os, each.cpu) == (os, cpu)]
        if not usable:
            built = ", ".join(f"{each.cpu}_{each.os}" for each in published)
            raise InputError(
                f"{published[0].version} has no tarball for this CPU ({cpu}) and a known base: only {built}"
            )
        wanted = platforms.known_as(self.wanted_base or "")
        return next((each for each in usable if platforms.BASES[each.os] == wanted), usable[0])

    def identity(self) -> str:
        return self._tarball.sha256  # a pre-release is replaced under the same name

    def base(self) -> str:
        return platforms.BASES[self._tarball.os]

    def delivery(self, scratch: Path) -> list[Path]:
        return [self._tarball.download()]

    def may_contain(self, scheduler: str) -> bool:
        return True
