from dataclasses import dataclass
from pathlib import Path

from lab import settings
from lab.errors import InputError
from lab.release import base
from lab.release.sources.protocol import Method


@dataclass(frozen=True)
class ExistingImage:
    """An image that already holds the scheduler. The lab's own additions go into a copy of it."""

    name: str
    method: Method = "installed"

    def identity(self) -> str:
        image = base.find(self.name) or (base.pull(self.name) and base.find(self.name))
        if not image:
            why = "BATCHLAB_OFFLINE forbids pulling it" if settings.offline() else "it could not be pulled"
            raise InputError(f"the engine has no image {self.name}, and {why}")
        return str(image.id)

    def base(self) -> str:
        return self.name

    def delivery(self, scratch: Path) -> list[Path]:
        return []
