"""Describes how a scheduler's makers keep their history, which is what `batchlab index` reads."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Upstream:
    """Holds the conventions of one project's git repository."""

    repository: str
    release_tag: str
    """A regular expression for the tags of final releases. Its three groups are the parts of the version."""
    ticket: str
    """A regular expression for a ticket in a commit message or a changelog. The group that matches is its number."""
    ticket_formats: tuple[str, ...]
    """How the ticket of each of those groups is written."""
    changelogs: tuple[str, ...]
    """The paths of its changelogs, today's and earlier ones."""
    helpers: str
    """A regular expression for the functions that crash on whatever they are handed, so that the bug is a caller's."""
