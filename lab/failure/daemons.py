"""Tells daemons by their programs, logs and other names, going by the records that the schedulers give."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePath

# A daemon that runs all the time exits with one of these when it is stopped. 99 is HTCondor's "do not restart me".
ORDERLY_EXITS = {0, 99}

_VERSION = re.compile(r"(?:libcondor_utils_|condor-|slurm-)(\d{1,3})[._](\d{1,3})[._](\d{1,3})")
# A log's name of fewer letters turns up by chance inside other words, as ProcLog does in "preproclog".
_DISTINCTIVE_LENGTH = 8


@dataclass(frozen=True, kw_only=True)
class DaemonTraits:
    """Holds what detection needs to know about a daemon. Each scheduler's folder has the records."""

    name: str
    program: str
    log: str = ""
    """The usual name of its log file, if it has one of its own."""
    per_job: bool = False
    """Whether it lives for one job or task, and then ends by itself."""
    normal_exits: Collection[int] = ()
    """The exit statuses with which such a daemon only reports on its job."""
    exception_status: int | None = None
    """The exit status with which it ends after an exception."""
    runs_as_job: bool = False
    """Whether its parent starts and logs it as any other job. Its log is then among its user's files."""
    other_names: tuple[str, ...] = ()
    """Regular expressions for what else logs call it, such as a systemd unit or a thread."""
    unit_names: tuple[str, ...] = ()
    """Regular expressions for what sites call its service, container or pod, in lower case."""
    source_files: tuple[str, ...] = ()
    """The names of some source files that only it is built from."""
    is_third_party: bool = False
    """Whether it only serves the scheduler, and so is never what a container or a report is mainly about."""

    @property
    def process_name(self) -> str:
        """Return the program's name as the kernel keeps it, which is 15 characters at most."""
        return self.program[:15]


class DaemonTable:
    """Answers the detector's questions about daemons. A name that has no record gets the defaults."""

    def __init__(self, daemons: Iterable[DaemonTraits]) -> None:
        self._by_name = {daemon.name: daemon for daemon in daemons}
        self.programs = frozenset(daemon.program for daemon in self)
        self.program_pattern = (
            "|".join(map(re.escape, sorted(self.programs, key=len, reverse=True))) or "(?!)"
        )
        """A regular expression for any daemon's program."""
        self._by_program = {daemon.program.lower(): daemon.name for daemon in self}
        self._program = re.compile(rf"(?:{self.program_pattern.lower()})(?![a-z])")
        self._other_names = [
            (re.compile(pattern), daemon.name) for daemon in self for pattern in _other_names(daemon)
        ]
        longest_log_first = sorted(self, key=lambda daemon: len(daemon.log), reverse=True)
        self._log_names = [
            (re.compile(pattern), daemon.name)
            for daemon in longest_log_first
            for pattern in _log_names(daemon)
        ]

    def __iter__(self) -> Iterator[DaemonTraits]:
        return iter(self._by_name.values())

    def is_per_job(self, name: str | None) -> bool:
        """Return whether the daemon of this name lives for one job."""
        return name in self._by_name and self._by_name[name].per_job

    def is_normal_exit(self, name: str | None, status: int | None) -> bool:
        """Return whether a per-job daemon only reports on its job with this exit status."""
        daemon = self._by_name.get(name or "")
        return daemon is not None and daemon.per_job and status in daemon.normal_exits

    def is_exception_exit(self, name: str | None, status: int | None) -> bool:
        """Return whether this exit status means an exception. A daemon with no record may be any scheduler's."""
        daemons = [self._by_name[name]] if name in self._by_name else self
        return status is not None and any(status == daemon.exception_status for daemon in daemons)

    def runs_as_job(self, name: str | None) -> bool:
        """Return whether the daemon of this name is started as a job."""
        return name in self._by_name and self._by_name[name].runs_as_job

    def is_log_in_a_home(self, name: str) -> bool:
        """Return whether a user's file of this name is the log of a daemon that runs as a job."""
        return any(daemon.runs_as_job and name.endswith(f".{daemon.log}") for daemon in self)

    def from_program(self, text: str) -> str | None:
        """Return the daemon in a program's name or path, or in the path of its source code."""
        if found := self._program.search(text.lower()):
            return self._by_program[found[0]]
        return next((name for pattern, name in self._other_names if pattern.search(text)), None)

    def from_unit(self, name: str) -> str | None:
        """Return the daemon that a service, a container or a pod of this name most likely runs."""
        named = (
            daemon.name for daemon in self for unit in daemon.unit_names if re.search(unit, name.lower())
        )
        return self.from_program(name) or next(named, None)

    def from_source(self, text: str) -> str | None:
        """Return the daemon to which a source file that the text names belongs."""
        files = set(re.findall(r"[\w.-]+\.c(?:pp)?\b", text))
        return next((daemon.name for daemon in self if files.intersection(daemon.source_files)), None)

    def named_in(self, text: str) -> set[str]:
        """Return the scheduler's own daemons whose programs a text names."""
        names = {self._by_program[program] for program in self._program.findall(text.lower())}
        return {name for name in names if not self.is_third_party(name)}

    def is_third_party(self, name: str | None) -> bool:
        """Return whether the daemon of this name only serves the scheduler."""
        return name in self._by_name and self._by_name[name].is_third_party

    def from_file(self, path: str) -> str | None:
        """Return the daemon whose log has this path, however it was rotated or renamed."""
        file = PurePath(path).name.lower()
        return next((name for pattern, name in self._log_names if pattern.search(file)), None)


def _other_names(daemon: DaemonTraits) -> Iterator[str]:
    if daemon.process_name != daemon.program:
        yield rf"^{re.escape(daemon.process_name)}\b"
    yield from daemon.other_names


def _log_names(daemon: DaemonTraits) -> Iterator[str]:
    """Yield regular expressions for the names, in lower case, that a daemon's log may have."""
    log = daemon.log.lower() or f"{daemon.program.lower()}.log"
    if log.endswith(".log"):
        # Sites put a host's name on either side, as in slurmd-n1.log.
        yield rf"(?:^|[-_.]){re.escape(log.removesuffix('.log'))}(?:[-.][\w.-]*)?\.log"
    elif len(log) < _DISTINCTIVE_LENGTH:
        yield rf"(?<![a-z]){re.escape(log)}(?![a-z])"
    else:
        yield re.escape(log)


def version_in(path: str) -> str | None:
    """Return the scheduler's version if the path of a library or a source file has it."""
    found = _VERSION.search(path)
    return ".".join(found.groups()) if found else None
