"""Reads time spans, such as 90s or 1h30m, for case files and for the command line."""

import re
from contextlib import suppress

MINUTE, HOUR, DAY = 60, 3600, 86_400

_SPELLINGS = {
    0.001: "ms msec millisecond milliseconds",
    1: "s sec secs second seconds",
    MINUTE: "m min mins minute minutes",
    HOUR: "h hr hrs hour hours",
    DAY: "d day days",
    7 * DAY: "w week weeks",
}
_UNITS = {word: seconds for seconds, words in _SPELLINGS.items() for word in words.split()}
_PART = re.compile(r"(\d{1,20}(?:\.\d{1,20})?|\.\d{1,20}) *([a-z]+) *", re.ASCII)


def parse(text: str, unit: float = 1) -> float:
    """Return a span as a number of units of so many seconds, which is also what a plain number counts.

    Raise ValueError if the text is no span.
    """
    with suppress(ValueError):
        return float(text)
    words = text.strip().lower()
    parts = _PART.findall(words[:200])
    if not parts or _PART.sub("", words[:200]) or len(words) > 200 or any(w not in _UNITS for _, w in parts):
        plain = {1: "seconds", MINUTE: "minutes", HOUR: "hours", DAY: "days"}[int(unit)]
        raise ValueError(f"'{text[:100]}' is no time span; give {plain}, or units as in 30s, 5m, 1h30m or 2d")
    return sum(float(number) * _UNITS[word] for number, word in parts) / unit


def written(seconds: float) -> str:
    """Return a span in the largest unit of which it is a whole number."""
    for size, letter in ((DAY, "d"), (HOUR, "h"), (MINUTE, "m")):
        if seconds and seconds % size == 0:
            return f"{seconds / size:.10g}{letter}"
    return f"{seconds:.10g}s"
