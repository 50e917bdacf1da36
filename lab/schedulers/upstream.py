"""Describes how a scheduler's makers keep their history, which is what `batchlab index` reads."""

import re
from collections.abc import Iterator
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
    release_notes: tuple[str, ...] = ()
    """The paths of its other notes on a release."""
    version_heading: str
    """A regular expression for a line of those files that begins a version's items. One of its groups has that."""
    tools: str
    """A regular expression for the programs by which its notes say what an entry is about."""
    helpers: str
    """A regular expression for the functions that crash on whatever they are handed, so that the bug is a caller's."""

    def tickets(self, text: str) -> Iterator[str]:
        """Yield the tickets that a text names."""
        for found in re.finditer(self.ticket, text):
            yield self.ticket_formats[(found.lastindex or 1) - 1].format(found[found.lastindex or 1])
