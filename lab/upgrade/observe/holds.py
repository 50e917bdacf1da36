"""Has jobs held for the usual mistakes, and sees whether the site's patterns still match the reasons.

Policies release, remove and report held jobs by the words of their reason, and no job that works ever meets those.
"""

import re
from collections.abc import Iterator, Sequence

from pydantic import TypeAdapter, ValidationError

from lab.site.uses import Uses
from lab.text import patterns
from lab.text.masking import Secrets
from lab.upgrade.observe.workload import Workload
from lab.upgrade.record import JOB_SECONDS

TOPIC = "the reasons for which jobs are held"
_OF_A_REASON = re.compile(r"(?i)HoldReason|condor_q\b.* -h[oe]ld|Job was held")
_QUOTED = re.compile(r"""(?="((?:[^"\\]|\\.)+)"|'([^']+)'|(?<![\w/])/([^/]+)/(?![\w/]))""")
_HAS_WORDS = re.compile(r"[A-Za-z]{4}")


class Holds:
    """The patterns that a site's settings, jobs and scripts may hold against the reason of a held job."""

    def __init__(self, workload: Workload, uses: Uses, secrets: Secrets) -> None:
        lines = uses.lines_of_files_with(_OF_A_REASON)
        self._workload, self._is_wanted = workload, bool(lines)
        self.places = {
            text: where for where, line in lines for text in _texts_in(line) if secrets.mask(text) == text
        }

    def observe(self) -> tuple[str, dict[str, str | None]]:
        """Return the held jobs' codes as sections for `behaviour.parse`, and the patterns that match a reason."""
        if not (self._is_wanted and self._workload.kinds):
            return "", {}
        self._workload.ask("submit_mistakes")
        text = self._workload.ask("held_mistakes", timeout=JOB_SECONDS + self._workload.cycle_seconds).output
        self._workload.cancel("^mistake-")
        reasons = re.findall(r"(?m)^reason (.+)$", text)
        return text, {f"`{each}`": "" for each in self.places if _matches(each, reasons)}


def _texts_in(line: str) -> Iterator[str]:
    """Yield what stands between quotes or slashes. Of alternatives, each one counts by itself."""
    for text in map("".join, _QUOTED.findall(line)):
        plain = text.replace("\\\\", "\\")
        yield from filter(_HAS_WORDS.search, [plain] if "(" in plain else re.split(r"\\?\|", plain))


def _matches(text: str, reasons: Sequence[str]) -> bool:
    try:
        return any(text in each for each in reasons) or patterns.search_any(
            TypeAdapter(patterns.Pattern).validate_python(text), reasons
        )
    except (ValidationError, patterns.TooSlow):
        return False
