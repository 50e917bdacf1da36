"""Finds the submit file that was sent with a job's log, and what it asks for that can keep the job waiting."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lab.errors import InputError
from lab.triage.texts import Text

_SUFFIXES = (".sub", ".submit", ".jdl", ".job", ".condor")
_LOG = re.compile(r"(?im)^[ \t]*log[ \t]*=[ \t]*(?:\S*/)?(\S+)")
_DEMAND = re.compile(
    r"(?im)^[ \t]*((?:requirements|request_\w+|concurrency_limits|(?:\+|my\.)\w+)[ \t]*=.*\S)"
)


def beside(log: Path, read: Sequence[Text]) -> dict[str, str]:
    """Return the name of the submit file that names this log as `submit`, and its demands as `demands`."""
    for text in read:
        if text.name.endswith(_SUFFIXES) and Path(text.name).parent == log.parent:
            with suppress(InputError):  # it has been reported
                content = next(text.chunks(), b"").decode(errors="replace")
                if log.name in _LOG.findall(content):
                    demands = "; ".join(_DEMAND.findall(content))[:400]
                    return {"submit": text.name} | ({"demands": demands} if demands else {})
    return {}
