"""Takes a release from an image that already holds it."""

import logging
from dataclasses import dataclass
from pathlib import Path

from lab import settings
from lab.errors import InputError
from lab.release import base
from lab.release.build_container import build_container
from lab.release.sources.protocol import Method
from lab.runtime.node import run_without_python
from lab.runtime.protocol import Runtime

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ExistingImage:
    """This source is an image that already holds the scheduler. The lab's own additions go into a copy of it."""

    runtime: Runtime
    name: str
    program: str
    method: Method = "installed"

    def identity(self) -> str:
        try:
            return (self.runtime.find_image(self.name) or base.pull(self.runtime, self.name)).id
        except base.NoRegistry as error:
            why = (
                "BATCHLAB_OFFLINE forbids pulling it"
                if settings.offline()
                else f"it could not be pulled ({error})"
            )
            raise InputError(f"the engine has no image {self.name}, and {why}") from error

    def pull_again(self) -> None:
        """Follow a tag that has moved. An image that was made on this engine, and never pulled, stays as it is."""
        image = self.runtime.find_image(self.name)
        # Some engines give a digest to their own builds too. A scheduler's image in a registry has a "/" in its name.
        may_move = "/" in self.name and "@" not in self.name and not self.name.startswith("localhost/")
        if image and image.is_from_a_registry and may_move and not settings.offline():
            try:
                base.pull(self.runtime, self.name)
            except InputError as error:
                log.warning("The engine's own copy is tested, since %s", error)

    def base(self) -> str:
        return self.name

    def delivery(self, scratch: Path) -> list[Path]:
        return []

    def may_contain(self, scheduler: str) -> bool:
        with build_container(self.runtime, self.identity(), {}) as node:
            search = f"PATH=$PATH:/usr/sbin:/opt/release/sbin command -v {self.program}"
            return run_without_python(node.container, search).ok
