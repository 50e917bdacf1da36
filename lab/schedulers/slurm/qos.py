"""Finds the QOSs that a site's partitions name, and that its accounting database may not have.

Before 25.11 slurmctld ignores such a name, and since then it exits. The lab's database is not the site's, so no daemon
in the pool can show this.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from packaging.version import Version

from lab.schedulers.site_format import Setting
from lab.schedulers.upgrading import Reference

_INSISTS_SINCE = Version("25.11")
_NAMED = re.compile(r'(?i)\b((?:Allow|Deny)Qos) *= *"?([^\s"]*)')
_A_COLUMN_OF_ITS_OWN = r"\b(Priority|GraceTime|Preempt|UsageFactor|MaxWall|MaxTRESPU)\b"
_HEADING = re.compile(rf"(?im)^(?=[\w |,;\t-]*$)(?=.*\bName\b)(?=.*{_A_COLUMN_OF_ITS_OWN}).*$")


def references(old: str, new: str, settings: Iterable[Setting], texts: Sequence[str]) -> Iterator[Reference]:
    """Yield each name that the new release insists on, unless `sacctmgr show qos` has it in one of the texts."""
    if not Version(old) < _INSISTS_SINCE <= Version(new):
        return
    listed = [name for text in texts for name in _listed_in(text)]
    for setting in (each for each in settings if each.key == "partitionname"):
        for option, names in _NAMED.findall(setting.text):
            for position, name in enumerate(filter(None, names.lower().split(",")), start=1):
                if name != "all" and not any(_is_shown_as(name, each) for each in listed or ["normal"]):
                    yield Reference(setting.where, option, name, position, is_missing=bool(listed))


def _listed_in(text: str) -> Iterator[str]:
    yield from (name.lower() for name in re.findall(r"(?m)^QOS +- +'([^']+)'", text))
    if heading := _HEADING.search(text):
        separator = next((re.escape(each) for each in "|,;\t" if each in heading[0]), r"\s+")
        columns = re.split(separator, heading[0].strip().lower())
        for line in text[heading.end() :].lower().splitlines():
            if name := dict(zip(columns, re.split(separator, line.strip()), strict=False)).get("name"):
                yield name


def _is_shown_as(name: str, shown: str) -> bool:
    """Return whether a table has this name. Without --parsable, sacctmgr cuts a long one off with a plus."""
    return name == shown or (shown.endswith("+") and name.startswith(shown[:-1]))
