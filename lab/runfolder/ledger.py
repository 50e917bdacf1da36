"""A node's ledger: the start, the signals and the wait status of each of the scheduler's processes.

lab/node/preload/ledger.c and the supervisor write it in the node. docs/run-folder.md describes its records.
"""

import math
import signal
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from lab.schedulers.protocol import Daemon, Scheduler

FILE = "log/ledger.jsonl"
SUPERVISOR = 1
CRASH_SIGNALS = (signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGSYS)
# Any other signal is how a timeout, a closed pipe or a user ends a tool.
_TOOL_CRASHES = (*CRASH_SIGNALS, signal.SIGTRAP)
_JOB_CONTROL = (signal.SIGSTOP, signal.SIGCONT)
# A case may hold a daemon still for a moment to win a race. The gridmanager gives up on a GAHP after 20 s.
_LONG_FROZEN = 10


class Record(BaseModel, frozen=True):
    """One line of a ledger."""

    what: Literal["boot", "start", "exec", "signal", "end", "oom", "tool", "request", "unit"]
    time: float = Field(ge=0, le=2**33)
    pid: int
    line: int = 0
    parent: int | None = None
    program: str | None = None
    by_hand: bool | None = None
    """Only the preloaded library says this. The supervisor does not, when it records a service's start."""
    forked: bool = False
    status: int | None = None
    signal: int | None = None
    sender: int | None = None
    by_daemon: bool = False
    unit: str | None = None
    result: str | None = None
    """This is systemd's word for how a guest's unit has failed."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        needed = {
            "start": self.program is not None and self.parent is not None,
            "signal": self.signal is not None and self.sender is not None,
            "end": (self.status is None) != (self.signal is None),
            "tool": self.signal is not None and self.program is not None,
            "unit": None not in (self.program, self.unit, self.result),
        }
        if not needed.get(self.what, True):
            raise ValueError("a field is missing")
        return self


@dataclass(eq=False)
class Process:
    """One of the scheduler's processes."""

    node: str
    start: Record
    name: str
    """The daemon's name, or for a program that has no record the program's."""
    daemon: Daemon | None
    parent: "Process | None"
    """The daemon that started it, if one did."""
    signals: list[Record] = field(default_factory=list)
    end: Record | None = None
    """If its guest's power was cut under it, this is the next boot."""
    children: list["Process"] = field(default_factory=list, repr=False)

    @property
    def pid(self) -> int:
        """Return the process's id."""
        return self.start.pid

    @property
    def has_taken_over(self) -> bool:
        """Return whether a daemon has started it in its own place and gone, as Slurm's do at a reconfigure."""
        parent = self.parent
        if not (parent and parent.end and parent.end.status == 0 and parent.name == self.name):
            return False
        outlives = self.end is None or self.end.line > parent.end.line
        return outlives and not self.start.forked and bool(self.daemon and self.daemon.hands_over)

    @property
    def is_worker(self) -> bool:
        """Return whether it is a fork or another run of a daemon, which does one task for it."""
        if self.has_taken_over:
            return False
        ancestor = self.parent
        while ancestor and ancestor.name != self.name:
            ancestor = ancestor.parent
        return self.start.forked or (ancestor is not None and not self.start.by_hand)

    @property
    def runs_all_the_time(self) -> bool:
        """Return whether it is meant to be there until somebody stops it."""
        if self.is_worker or self.start.by_hand:
            return False
        if self.daemon:
            return not self.daemon.per_job and not self.daemon.follows_parent
        return bool(self.parent and self.parent.daemon and self.parent.daemon.starts_daemons)

    @property
    def died(self) -> float:
        """Return when it died, as nearly as that is known. A cause then comes before its effects.

        Its end is recorded when it is reaped, and a parent that gives up at its death may get there first.
        """
        if self.end is None:
            return math.inf
        times = [self.end.time, *(sent.time for sent in self.signals if sent.signal == self.end.signal)]
        parent_end = self.parent.end if self.parent else None
        if self.end.signal and parent_end and not parent_end.signal and self.end.time - parent_end.time < 1:
            times.append(parent_end.time - 0.001)
        return min(times)

    def frozen_until(self, moment: Record) -> Record | None:
        """Return the SIGSTOP from outside the scheduler that had long held it still at this moment, if one had."""
        stops = [sent for sent in self.signals if sent.signal in _JOB_CONTROL and sent.line < moment.line]
        from_outside = [sent for sent in stops if not sent.by_daemon]
        if (
            not from_outside
            or from_outside[-1].signal == signal.SIGCONT
            or (self.end and self.end.line < moment.line)
        ):
            return None
        # A parent that puts a child down lets it go on first.
        until = next((sent for sent in stops if sent.line > from_outside[-1].line), moment)
        is_long = (
            until.time - from_outside[-1].time >= _LONG_FROZEN and moment.time - until.time < _LONG_FROZEN
        )
        return from_outside[-1] if is_long else None

    def __str__(self) -> str:
        return f"the {self.name} on {self.node}"


class Ledger:
    """The processes of one node, as far as its ledger has been read."""

    def __init__(self, node: str, scheduler: Scheduler) -> None:
        self.node = node
        self.processes: list[Process] = []
        self.live: dict[int, Process] = {}
        self.memory_kills: list[Record] = []
        self.requests: list[Record] = []
        """The runs of the commands that tell daemons to stop."""
        self.failed_units: list[Record] = []
        self.crashed_tools: list[Record] = []
        """The tools that died of a crash signal which no daemon had sent."""
        self.damage: str | None = None
        """What is wrong with the first line that could not be taken."""
        self.lines = self.boots = 0
        self.preload_works = False
        """Whether some daemon has recorded its own start."""
        self._has_systemd = False
        self._daemons = list(scheduler.daemons.values())
        self._early_signals: dict[int, list[Record]] = defaultdict(list)

    def feed(self, text: str) -> None:
        """Take in the next line."""
        self.lines += 1
        try:
            record = Record.model_validate_json(text).model_copy(update={"line": self.lines})
        except ValidationError:
            self.damage = self.damage or f"line {self.lines} is damaged"
            return
        if self.lines == 1 and record.what != "boot":
            self.damage = self.damage or "it does not begin with the node's boot"
        match record.what:
            case "boot":
                self.boots, self._has_systemd = self.boots + 1, record.program == "systemd"
                while self.live:  # they ended with the power
                    self.live.popitem()[1].end = record
            case "unit":
                self.failed_units.append(record)
            case "start":
                self.preload_works = self.preload_works or record.by_hand is not None
                self._start(record)
            case "exec" if record.pid in self.live:
                self.processes.remove(self.live.pop(record.pid))  # it was only on its way to another program
            case "signal" if record.pid in self.live:
                self._signal(self.live[record.pid], record)
            case "signal":
                self._early_signals[record.pid].append(record)
            case "end":
                self._end(record)
            case "oom":
                self.memory_kills.append(record)
            case "request":
                self.requests.append(record)
            case "tool":
                sent = self._early_signals.pop(record.pid, [])
                if record.signal in _TOOL_CRASHES and not any(
                    earlier.signal == record.signal for earlier in sent
                ):
                    self.crashed_tools.append(record)

    @classmethod
    def read(cls, nodes: Path, node: str, scheduler: Scheduler) -> Self:
        """Read a node's ledger from a run folder's nodes/. One that is missing is empty."""
        ledger, path = cls(node, scheduler), nodes / node / FILE
        for line in path.read_text(errors="replace").split("\n")[:-1] if path.is_file() else ():
            ledger.feed(line)
        return ledger

    def running(self, name: str) -> list[Process]:
        """Return the processes of the daemon of this name that have not ended, without its workers."""
        return [process for process in self.live.values() if process.name == name and not process.is_worker]

    def _start(self, record: Record) -> Process:
        program = record.program or ""
        daemon = next(
            (daemon for daemon in self._daemons if program in (daemon.program, daemon.process_name)), None
        )
        name = daemon.name if daemon else program.lower()
        if process := self.live.get(record.pid):
            # It has run itself again, or a wrapper has run the daemon, or a fork has named itself.
            if daemon:
                process.name, process.daemon = name, daemon
            return process
        parent = self.live.get(record.parent or 0)
        if self._has_systemd and record.parent == SUPERVISOR and daemon and daemon.hands_over:
            parent = next(iter(self.running(name)), None)  # under systemd it forks twice to start itself anew
        process = Process(self.node, record, name, daemon, parent)
        # A parent can signal its child before that has written its start.
        early = self._early_signals.pop(record.pid, [])
        process.signals = [
            sent for sent in early if sent.sender == record.parent and record.time - sent.time < 60
        ]
        self.processes.append(process)
        if process.parent:
            process.parent.children.append(process)
        self.live[record.pid] = process
        return process

    def _signal(self, target: Process, record: Record) -> None:
        sender = self.live.get(record.sender or 0)
        # What a case has added to the pool speaks for the scheduler only to its own children.
        if sender and not sender.daemon and sender not in (target, target.parent):
            record = record.model_copy(update={"by_daemon": False})
        target.signals.append(record)

    def _end(self, record: Record) -> None:
        if record.pid not in self.live and record.program is not None:
            sent = self._early_signals.get(record.pid, [])
            self._start(record).signals = sent
        # Two threads that wait for one child may both record its end.
        if process := self.live.pop(record.pid, None):
            process.end = record
        elif not any(earlier.pid == record.pid for earlier in reversed(self.processes)):
            self.damage = self.damage or f"line {record.line} has the end of a process whose start it lacks"
