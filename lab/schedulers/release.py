"""Defines a release, as the rest of the lab sees it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Release:
    """A release is one build of a scheduler, baked into an image."""

    scheduler: str
    spec: str
    version: str
    """The version that the installed binaries print."""
    platform: str
    """The operating system and the CPU of the image."""
    image: str
    """The image's tag."""
    image_id: str
    """The image's id on the engine."""
    symbols: str | None = None
    """The debug symbol packages in an image that was built with --debug."""
    package: str | None = None
    """The version of a repository's package, such as 24.11.5-4. It tells two builds of one version apart."""
