"""Finds the entry of upstream's notes that announces a difference."""

from lab.compare.results import Difference
from lab.upstream.notes import Entry, Notes


class Announcements:
    """The entries between two versions, by their words."""

    def __init__(self, notes: Notes) -> None:
        self._entries = notes.entries

    def of(self, difference: Difference) -> Entry | None:
        return None
