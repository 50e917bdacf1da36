"""Timestamps at the start of a line. They are kept as the log's own wall time, to the second."""

import re
from datetime import UTC, datetime, timedelta

_CLOCK = r"(?P<hour>\d\d):(?P<minute>\d\d):(?P<second>\d\d)(?:[.,]\d+)?"
_FORMATS = [
    re.compile(pattern)
    for pattern in [
        rf"(?P<month>\d\d)/(?P<day>\d\d)/(?P<year>\d\d) {_CLOCK}",  # HTCondor's default
        rf"\[?(?P<year>\d{{4}})-(?P<month>\d\d)-(?P<day>\d\d)[T ]{_CLOCK}\]?",
    ]
]


def split(text: str) -> tuple[datetime | None, str]:
    for pattern in _FORMATS:
        if found := pattern.match(text):
            parts = {name: int(value) for name, value in found.groupdict().items()}
            parts["year"] += 2000 if parts["year"] < 100 else 0
            try:
                return datetime(**parts, tzinfo=None), text[found.end() :]
            except ValueError:
                break
    return None, text


def from_epoch(seconds: int, nearby: datetime | None) -> datetime:
    """An epoch time, moved into the time zone of the stamped line before it."""
    time = datetime.fromtimestamp(seconds, UTC).replace(tzinfo=None)
    if nearby is None:
        return time
    half_hour = timedelta(minutes=30)
    zone = round((nearby - time) / half_hour) * half_hour
    return max(nearby, time + zone) if abs(zone) <= timedelta(hours=14) else nearby
