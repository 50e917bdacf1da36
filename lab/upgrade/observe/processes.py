"""Looks for the processes that the site's scripts look for, while jobs of every kind run."""

import re
from collections.abc import Collection, Iterable

from lab.runtime.node import WHOLE_OUTPUT, Node
from lab.schedulers.site_files import SiteFile
from lab.upgrade.observe.workload import Workload

_LISTS_PROCESSES = re.compile(r"(?m)^[^#\n]*\b(?:pgrep|pkill|pidof|killall|ps)\b(.*)")
# A word without an underscore may be any program that comes and goes, such as sleep.
_NAME = re.compile(r"(?<![\w$-])[a-z]+_\w+")


def observe(workload: Workload, nodes: Collection[Node], scripts: Iterable[SiteFile]) -> str:
    """Return which of those names the processes have, twice over, as sections for `behaviour.parse`."""
    names = set(
        _NAME.findall(" ".join(line for each in scripts for line in _LISTS_PROCESSES.findall(each.text)))
    )
    if not names or not workload.kinds:
        return ""
    workload.wait_until_started(workload.submit("running"))
    text = ""
    for _ in range(2):
        listed = "".join(node.run("ps -ewwo comm,args", limit=WHOLE_OUTPUT).output for node in nodes)
        text += "\n=== processes the processes that run\n" + "".join(
            f"{name}=\n" for name in sorted(names) if name in listed
        )
    workload.cancel("^running-")
    return text
