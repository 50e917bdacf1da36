"""Tells whether a script says something else than it did.

Its output may count or list the lab's jobs, of which there are ever more. So only two things count: a word that it no
longer prints at all, and a number that has become 0.
"""

import difflib
import re
from collections.abc import Sequence

_WORD = re.compile(r"(?<![\w-])[A-Za-z][A-Za-z_]+(?![\w-])")
_OF_THE_CALENDAR = re.compile(
    r"(?i)(Mon|Tue|Wed|Thu|Fri|Sat|Sun)(\w*day)?|Jan(uary)?|Feb(ruary)?|Mar(ch)?|Apr(il)?|May|June?|July?|Aug(ust)?"
    r"|(Sep(tem)?|Oct(o)?|Nov(em)?|Dec(em)?)(ber)?|[AP]M"
)
# This is a number that stands by itself, and is no part of a time, a version or a name.
_COUNT = re.compile(r"(?<![\w.:/+-])\d+(?![\w:/+-]|\.\w)")


def changed_line(before: Sequence[str], now: str) -> tuple[str, str] | None:
    """Return a line of the outputs before that no longer holds, and the line that is most like it now."""
    lines = now.splitlines()
    steady = set.intersection(*(set(_WORD.findall(output)) for output in before))
    lost = {word for word in steady.difference(_WORD.findall(now)) if not _OF_THE_CALENDAR.fullmatch(word)}
    for line in before[0].splitlines():
        if lost.intersection(_WORD.findall(line)):
            return line, "".join(difflib.get_close_matches(line, lines[:200], 1, 0))
        alike = [each for each in lines if _COUNT.sub("", each).split() == _COUNT.sub("", line).split()]
        if (
            all(line in output.splitlines() for output in before)
            and alike
            and all(_has_lost_a_count(line, each) for each in alike)
        ):
            return line, alike[0]
    return None


def _has_lost_a_count(before: str, now: str) -> bool:
    return any(
        old.strip("0") and not new.strip("0")
        for old, new in zip(_COUNT.findall(before), _COUNT.findall(now), strict=False)
    )
