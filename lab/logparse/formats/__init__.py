"""Lists the log formats as tables. A new format is one row in one of them, and one fixture."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lab.failure.daemons import DaemonTable
from lab.logparse.events import Groups, LogEventType, LogPattern
from lab.logparse.formats import harmless, htcondor, lab, pasted, slurm, supervisors, system

_IN_A_POOL = [*lab.PATTERNS, *htcondor.PATTERNS, *slurm.PATTERNS, *system.PATTERNS]
# The first pattern that matches a line wins. A lab's pool has a ledger, and needs none of what only users paste.
PATTERNS = [*_IN_A_POOL, *supervisors.PATTERNS, *pasted.PATTERNS, *harmless.PATTERNS]
# Each of these line headers is written by one daemon only.
DAEMON_HEADERS = htcondor.DAEMON_HEADERS | slurm.DAEMON_HEADERS
# The parent of these daemons logs their end as that of any other job.
RUN_AS_JOBS = htcondor.RUN_AS_JOBS

_Needles = list[tuple[str, LogPattern]]
_NEEDLES = [(pattern.needle, pattern) for pattern in PATTERNS]
_SQUEEZED_NEEDLES = [(pattern.needle.replace(" ", ""), pattern) for pattern in PATTERNS]
_EXACT = [(pattern.needle, pattern) for pattern in (*_IN_A_POOL, *harmless.PATTERNS)]
_OWN_WORDS = [
    (needle, pattern) for needle, pattern in _EXACT if pattern.self_reported or pattern.stops_the_pool
]
_ABOUT_OTHERS = [
    entry for entry in _EXACT if entry not in _OWN_WORDS and entry[1].type is not LogEventType.HEADING
]


class PatternMatch(NamedTuple):
    """Holds the pattern that a line matched, and what it captured."""

    pattern: LogPattern
    groups: Groups
    wrapped: bool
    """The line matched only together with those before it."""


def find_pattern(texts: Sequence[str], table: DaemonTable) -> PatternMatch | None:
    """Return the first pattern that the last line matches, alone or as the end of the lines before it."""
    only_harmless = None
    for text, haystack, needles, wrapped in _readings(texts):
        for needle, pattern in needles:
            if needle in haystack and (groups := pattern.match(text, table)) is not None:
                if pattern.type is not LogEventType.HARMLESS:
                    return PatternMatch(pattern, groups, wrapped)
                # It may yet be the message of an exception that the line above announces.
                only_harmless = only_harmless or PatternMatch(pattern, groups, wrapped)
    return only_harmless


def find_pattern_exactly(texts: Sequence[str], table: DaemonTable) -> PatternMatch | None:
    """Do as `find_pattern` for a log that is just as a daemon wrote it, and that may quote users' text.

    What a process says of itself must begin the line, and wins over anything that the rest of the line quotes.
    """
    if len(texts) == 1 and not _has_a_needle(texts[0]):
        return None
    readings = [(texts[-1], False), (" ".join(texts), True)] if len(texts) > 1 else [(texts[-1], False)]
    for text, wrapped in readings:
        for needle, pattern in _OWN_WORDS:
            at_start = not text.startswith("**")  # a banner begins with the program's name
            if needle in text and (groups := pattern.match(text, table, at_start=at_start)) is not None:
                return PatternMatch(pattern, groups, wrapped)
    if texts[0].startswith('ERROR "'):
        return None  # the rest of the exception's message is still to come
    for needle, pattern in _ABOUT_OTHERS:
        if needle in texts[-1] and (groups := pattern.match(texts[-1], table)) is not None:
            return PatternMatch(pattern, groups, False)
    return None


@lru_cache(4096)
def _has_a_needle(text: str) -> bool:
    """Return whether any pattern can match. Most of a log is the same few texts again and again."""
    return any(needle in text for needle, _ in _EXACT)


def _readings(texts: Sequence[str]) -> Iterator[tuple[str, str, _Needles, bool]]:
    """Yield each way to read the lines: the text, where to look for which needles, and whether it is joined."""
    last = texts[-1]
    if not last:
        return
    yield last, last, _NEEDLES, False
    if len(texts) > 1:
        # A mailer breaks a line at a space, and a terminal anywhere.
        spaced, unspaced = " ".join(texts), "".join(texts)
        yield spaced, spaced, _NEEDLES, True
        yield unspaced, unspaced.replace(" ", ""), _SQUEEZED_NEEDLES, True
