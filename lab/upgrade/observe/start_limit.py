"""Finds how long systemd lets the database's daemon take to start, and so to convert its schema."""

import re
from collections.abc import Iterable

from lab.errors import InputError
from lab.schedulers.site_files import SiteFile
from lab.upgrade.record import StartLimit

_SYSTEMDS_DEFAULT = 90
# These are the units of systemd.time(7). A number alone is seconds.
_SECONDS_IN = {
    unit: seconds
    for units, seconds in {
        "usec us µs μs": 1e-6,
        "msec ms": 1e-3,
        "seconds second sec s": 1,
        "minutes minute min m": 60,
        "hours hour hr h": 3600,
        "days day d": 86_400,
        "weeks week w": 604_800,
        "months month M": 2_629_800,
        "years year y": 31_557_600,
    }.items()
    for unit in units.split()
} | {"": 1}
_SPAN = re.compile(r"\s*(\d+(?:\.\d*)?|\.\d+)\s*([^\W\d]*)")
# systemd takes such a service for started as soon as it runs.
_DOES_NOT_WAIT = ("simple", "exec", "idle", "oneshot")


def start_limit(
    files: Iterable[SiteFile], daemon: str, packaged: SiteFile | None = None
) -> StartLimit | None:
    """Return the limit that the site's unit or drop-ins set, or else the release's own unit, or else systemd."""
    own = [file for file in files if re.search(rf"(^|/){daemon}\.service(\.d/[^/]+\.conf)?$", str(file.path))]
    own.sort(key=lambda file: (file.path.suffix != ".service", file.path.name))
    is_replaced = any(file.path.suffix == ".service" for file in own)
    unit = [packaged] if packaged and not is_replaced else []
    waits, limit = not (unit or is_replaced), None
    for file in (*unit, *own):
        for where, line in file.lines():
            if found := re.fullmatch(r"\s*Type\s*=\s*(\S*)\s*", line):
                waits = found[1] not in _DOES_NOT_WAIT
            elif found := re.fullmatch(r"\s*Timeout(?:Start)?Sec\s*=(.*)", line):
                limit = (
                    StartLimit(seconds=_seconds(found[1], where), where=where) if found[1].strip() else None
                )
    if limit is None and waits:
        return StartLimit(seconds=_SYSTEMDS_DEFAULT, where="systemd's default")
    return limit if limit and limit.seconds else None


def _seconds(span: str, where: str) -> float:
    """Return the seconds in a time span, or 0 for no limit."""
    if span.strip() == "infinity":
        return 0
    parts = _SPAN.findall(span)
    if _SPAN.sub("", span).strip() or any(unit not in _SECONDS_IN for _, unit in parts):
        raise InputError(
            f"{where}: '{span.strip()[:50]}' is no time span of systemd's, such as 90s, 30min or infinity"
        )
    return sum(float(number) * _SECONDS_IN[unit] for number, unit in parts)
