"""Replaces what a run was given by chance: its user, job ids, hosts, times and usage."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from lab import schedulers
from lab.case.observations import Reading
from lab.node.paths import USER
from lab.runfolder.observations import Given
from lab.schedulers.suite import FIRST_JOB_ID
from lab.text import patterns

_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
_DAY = "(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*"
_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?"
# A time of another year was written by the scenario, and stays.
_TIMES = (
    rf"YEAR[-/]\d\d[-/]\d\d(?:[T _-]{_CLOCK})?|YEAR[01]\d[0-3]\dT\d{{4,6}}"
    rf"|(?:{_DAY},? )?(?:{_MONTH} +\d\d?|\d\d? {_MONTH}(?: YEAR)?) {_CLOCK}(?: UTC)?(?: YEAR)?(?![:\d]| \d{{4}})"
    rf"|\d\d?/\d\d?(?:/(?:YEAR|\d\d))?[ -]+{_CLOCK}"
)
_SECONDS_SINCE_1970 = re.compile(r"(?<![\d.])(\d{10})(?:\d{3}|\d{6}|\.\d+)?(?!\d)")
_JOB_ID = re.compile(rf"(?<!\d)0*({FIRST_JOB_ID // 10_000}\d{{4}})(?!\d)")
_ADDRESS = re.compile(r"(?<![\d.])(?:10|172|192)(?:\.\d{1,3}){3}(?!\d|\.\d)")
_NUMBER = re.compile(r"\d+(?:\.\d+)?(?:[eE][-+]?\d+)?")
_A_DAY = 86_400


class Masks:
    """The masks of one output."""

    def __init__(self, given: Given, reading: Reading) -> None:
        self._profile, self._reading = schedulers.named(given.scheduler).suite_profile(), reading
        self._given = given
        jobs = {str(job): f"JOB{rank}" for rank, job in enumerate(sorted(set(given.jobs)), start=1)}
        year = datetime.fromtimestamp(given.started, UTC).year
        rules: list[tuple[str | re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
            (r"\[removed-\w+\]", "[removed]"),
            (given.user, USER),
            (given.user.upper(), USER.upper()),
            (rf"(\.batchlab-)?{given.pool}", ""),
            (rf"(?<![\d.]){re.escape(given.version)}(?!\.?\d)", "VERSION"),
            (rf"(?i)(?<={USER}\(){given.uid}\b|\b([ug]id\w*\W{{1,3}}){given.uid}\b", r"\1UID"),
            (_ADDRESS, "ADDRESS"),
        ]
        if "times" not in reading.keep:
            times = _TIMES.replace("YEAR", f"(?:{year - 1}|{year}|{year + 1})")
            rules += [(rf"(?<![\d/])(?:{times})", _format_of), (_SECONDS_SINCE_1970, self._recent)]
        rules.append((_JOB_ID, lambda found: jobs.get(found[1], "JOB")))
        if "hosts" not in reading.keep and given.workers:
            prefix = given.workers[0].rstrip("0123456789")
            rules.append((rf"(?<![A-Za-z\d\\])(?:{'|'.join(given.workers)})(?![A-Za-z\d])", "WORKER"))
            rules.append((rf"(?<![A-Za-z\d]){prefix}\[[\d,-]+\]", "WORKERS"))
        rules += [*self._profile.masks, *(() if "usage" in reading.keep else self._profile.usage_masks)]
        self._masked: dict[str, str] = {}
        self._rules = [partial(re.compile(pattern).sub, replacement) for pattern, replacement in rules]

    def _recent(self, found: re.Match[str]) -> str:
        is_recent = -_A_DAY < int(found[1]) - self._given.started < 400 * _A_DAY
        return "TIME" if is_recent else found[0]

    def whole(self, text: str) -> str:
        """Return an output without the passages that come at no fixed point."""
        return re.sub(self._profile.passing_text, "", text)

    def line(self, text: str) -> str:
        """Return a line or a value with each mask in place, and one space wherever it had padding."""
        if text not in self._masked:
            masked = text
            for rule in self._rules:
                masked = rule(masked)
            if self._reading.mask:
                masked = patterns.replace(self._reading.mask, "MASKED", masked)
            self._masked[text] = " ".join(masked.split())
        return self._masked[text]

    def names_in(self, text: str) -> list[str]:
        """Return the names in an output, if the scenario reads it as a listing."""
        return patterns.find_all(self._reading.names, text) if self._reading.names else []

    def is_ignored(self, text: str) -> bool:
        """Return whether the scenario leaves out a line, or the field of this name."""
        return bool(self._reading.ignore and patterns.search(self._reading.ignore, text))

    def field(self, name: str, value: str) -> str | None:
        """Return the value of a field whose line is masked already, or None if the field is left out."""
        profile = self._profile

        def is_among(names: str) -> bool:
            return bool(re.fullmatch(rf"(?:.*\.)?(?:{names})", name))

        if self.is_ignored(name):
            return None
        if re.fullmatch(r"(?i).*(?:[ug]|user_?|group_?)id", name) and value == str(self._given.uid):
            return "UID"
        if "usage" in self._reading.keep:
            return value
        if is_among(profile.passing):
            return None
        if is_among(profile.by_chance):
            return "MASKED"
        return _NUMBER.sub("#", value) if is_among(profile.usage) else value


def _format_of(time: re.Match[str]) -> str:
    """Return a time as one word that still shows how it was written."""
    text = re.sub(_MONTH, "Month", re.sub(_DAY, "Day", time[0]))
    return "_".join(re.sub(r"\d+", "#", text).split())
