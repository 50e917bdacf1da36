"""One line of a log, with everything that was put in front of it taken off."""

import re
from dataclasses import dataclass
from datetime import datetime

from lab.detect import daemons, stamps

# No marker lies further into a line than this, and patterns stay quick.
LONGEST = 8192

_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_QUOTING = re.compile(r"(?:[\s>|\ufeff]|#(?!\d)|//(?=\s)|\[')*")
_HEADER_FLAG = r"\((?:\w+:[\w:]+|D_[\w:|]+)\)"

# What may stand before the text, in any order. Each names what it tells.
_PREFIXES = [
    re.compile(pattern)
    for pattern in [
        # HTCondor's D_PID, the ShadowLog's job and pid, and the other header flags.
        rf"\(pid:(?P<pid>\d{{1,9}})\)|\([\d?]+\.[\d?]+\) \((?P<shadow>\d{{1,9}})\):|{_HEADER_FLAG}",
        # syslog and journalctl. Without a pid only some programs count, or "Got SIGTERM:" would be one.
        r"(?:(?P<host>[\w.-]+) )?(?P<program>[\w./()@-]+)\[(?P<pid>\d{1,9})\]:(?! segfault)",
        r"(?:(?P<host>[\w.-]+) )?(?P<program>kernel|systemd(?:-coredump)?|abrt-hook-ccpp):",
        # A daemon in the foreground, and a Slurm step's.
        r"(?:(?P<host>[\w.-]+) )?(?P<program>slurm(?:ctld|dbd|stepd|restd|scriptd|d))(?:-[\w.-]+)?:",
        r"(?P<step>\[\d+\.\w+\])",
        # grep, over several files or with -n, and cat -n.
        r"(?P<file>[\w./@-]*?(?:Log|\.log|\.out|\.txt|messages|syslog)(?:\.\w+)*)[:-](?:\d+[:-](?!\d\d[:-]\d\d\D))?",
        r"\d+[:\t]|\d+-(?=\d\d/|\D)",
        # An event in a job's log, and dmesg's seconds since boot.
        r"(?P<opens>\d{3} \(\d+\.\d+\.\d+\)|\[ *\d+\.\d{6}\])",
    ]
]


@dataclass(slots=True)
class Line:
    text: str
    width: int = 0
    """Of the whole line, as it was."""
    time: datetime | None = None
    pid: int | None = None
    host: str | None = None
    daemon: str | None = None
    """The daemon that a prefix names as the writer."""
    by_other: bool = False
    """A prefix names a writer that is no daemon, such as systemd."""
    opens: bool = False
    """It is certainly not the rest of a wrapped line."""
    in_brackets: bool = False
    """Its time is written as Slurm writes it."""


def parse(raw: str) -> Line:
    text = raw[:LONGEST].rstrip().replace("\xa0", " ")  # as web pages and mailers keep spaces
    line = Line(_COLOUR.sub("", text) if "\x1b" in text else text, len(text))
    for _ in range(8):
        line.text = _QUOTING.sub("", line.text, count=1)
        if not _take_prefix(line):
            break
    return line


def _take_prefix(line: Line) -> bool:
    time, rest = stamps.split(line.text)
    if time:
        line.in_brackets = line.text.startswith("[")
        line.time, line.text, line.opens = time, rest, True
        return True
    found = next(filter(None, (prefix.match(line.text) for prefix in _PREFIXES)), None)
    if not found:
        return False
    told = found.groupdict()
    line.text = line.text[found.end() :]
    line.opens |= any(value for name, value in told.items() if name != "file")
    line.pid = int(told.get("pid") or told.get("shadow") or 0) or line.pid
    line.host = told.get("host") or line.host
    if program := told.get("program"):
        line.daemon = daemons.from_program(program)
        line.by_other = not line.daemon
    named = "shadow" if told.get("shadow") else "slurmstepd" if told.get("step") else None
    line.daemon = named or daemons.from_file(told.get("file") or "") or line.daemon
    return True
