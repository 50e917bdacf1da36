"""Chooses how a release gets onto running nodes, and gets it ready before the pool starts."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from lab.runtime.protocol import Runtime
from lab.schedulers.release import Release
from lab.schedulers.topology import Build
from lab.upgrade.install import overlay, packages
from lab.upgrade.record import Method


@dataclass(frozen=True)
class Installer:
    """Holds the archive of each release that is to be installed: its packages, or else its whole image."""

    runtime: Runtime
    method: Method
    archives: Mapping[Release, Path]

    @classmethod
    def prepared(cls, runtime: Runtime, old: Build, new: Build, rollback: bool, scratch: Path) -> Self:
        """Return the installer for an upgrade, and for its rollback if that is wanted."""
        if old.release.image_id == new.release.image_id:
            return cls(runtime, "none", {})
        moves = [(old, new), (new, old)] if rollback else [(old, new)]
        if packages.can_upgrade(runtime, old.release, new.release):
            archives = {to.release: packages.download(runtime, before, to, scratch) for before, to in moves}
            return cls(runtime, "packages", archives)
        return cls(
            runtime,
            "overlay",
            {to.release: overlay.pack(runtime, to.release, to.image_id) for _, to in moves},
        )
