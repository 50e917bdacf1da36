"""Daemons' names, and the clues from which they can be told."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import PurePath

# These live for one job and end by themselves. Each maps to the exit statuses that only report on the job.
PER_JOB = {
    "shadow": {0, *range(100, 128)},
    "starter": {0, 1, 2, *range(15, 19), *range(100, 128)},
    "dagman": set(range(256)) - {4, 44},  # 3 when it is held or vacated, and ABORT-DAG-ON can choose any
    "gridmanager": {0},
    "preen": {0, 1},
    "slurmstepd": {0},
}
# Of any other daemon. 99 is HTCondor's "do not restart me".
ORDERLY = {0, 99}
# No parent logs how these end.
UNREPORTED = {"slurmstepd"}

_HTCONDOR = (
    "master|schedd|startd|collector|negotiator|shadow|starter|dagman|shared_port|procd|rooster|defrag|credd"
    "|gridmanager|job_router|had|replication|kbdd|gangliad|preen"
)
_PROGRAM = re.compile(
    rf"condor_(?P<name>{_HTCONDOR})(?![a-z])|(?P<whole>slurm(?:ctld|dbd|stepd|restd|scriptd|d)|munged)(?![a-z])"
)
_OTHER_NAMES = [
    (re.compile(pattern), daemon)
    for pattern, daemon in [
        # The kernel keeps 15 characters of a program's name.
        (r"^condor_negotiat\b", "negotiator"),
        (r"^condor_collecto\b", "collector"),
        (r"^condor_shared_p\b", "shared_port"),
        (r"^(ht)?condor(-ce)?\.service", "master"),
        # It names a thread, not its process.
        (r"^(bckfl|sched_agent|srvcn|rpcmgr|statesave)\[", "slurmctld"),
        # Names that lost their first letters to a narrow window.
        (r"^l?u?rmctld\.service", "slurmctld"),
        (r"^l?u?rmdbd\.service", "slurmdbd"),
        (r"^l?urmd\.service", "slurmd"),
    ]
]
_VERSION = re.compile(r"(?:libcondor_utils_|condor-|slurm-)(\d{1,3})[._](\d{1,3})[._](\d{1,3})")

_LOG_NAMES = {
    "masterlog": "master",
    "schedlog": "schedd",
    "startlog": "startd",
    "starterlog": "starter",
    "shadowlog": "shadow",
    "collectorlog": "collector",
    "negotiatorlog": "negotiator",
    "sharedportlog": "shared_port",
    "roosterlog": "rooster",
    "defraglog": "defrag",
    "gridmanagerlog": "gridmanager",
    "jobrouterlog": "job_router",
    "dagman.out": "dagman",
}


@dataclass(frozen=True, kw_only=True)
class DaemonTraits:
    """What detection needs to know about a daemon. Each scheduler's folder has the records."""

    name: str
    program: str
    log: str = ""
    """The usual name of its log file, if it has one of its own."""
    per_job: bool = False
    """Whether it lives for one job or task, and then ends by itself."""
    normal_exits: Collection[int] = ()
    """The exit statuses with which such a daemon only reports on its job."""
    parent_reports_end: bool = True
    """Whether some parent logs how it ended."""
    other_names: tuple[str, ...] = ()
    """Regular expressions for what else logs call it, such as a systemd unit or a thread."""

    @property
    def process_name(self) -> str:
        """Return the program's name as the kernel keeps it, which is 15 characters at most."""
        return self.program[:15]


class DaemonTable:
    """The daemons that the detector knows."""

    def __init__(self, daemons: Iterable[DaemonTraits]) -> None:
        self._by_name = {daemon.name: daemon for daemon in daemons}

    def is_per_job(self, name: str | None) -> bool:
        """Return whether the daemon of this name lives for one job."""
        return name in self._by_name and self._by_name[name].per_job


def from_program(text: str) -> str | None:
    """The daemon in a program's name or path, or in the path of its source code."""
    if found := _PROGRAM.search(text.lower()):
        return found["name"] or found["whole"]
    return next((daemon for pattern, daemon in _OTHER_NAMES if pattern.search(text)), None)


def version_in(path: str) -> str | None:
    found = _VERSION.search(path)
    return ".".join(found.groups()) if found else None


def from_file(path: str) -> str | None:
    name = PurePath(path).name.lower()
    named = re.fullmatch(r"(?:.*[-_.])?(slurm[a-z]+)(?:[-.][\w.-]*)?\.log.*", name)
    by_table = next((daemon for part, daemon in _LOG_NAMES.items() if part in name), None)
    return by_table or (from_program(named[1]) if named else None)
