from dataclasses import dataclass


@dataclass(frozen=True)
class Release:
    """One build of a scheduler, baked into an image."""

    scheduler: str
    spec: str
    version: str
    """As the installed binaries print it."""
    platform: str
    image: str
    image_id: str
    symbols: str | None = None
    """The debug symbol packages in an image that was built with --debug."""
