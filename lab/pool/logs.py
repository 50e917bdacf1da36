"""Copies each node's logs to the host as they grow, so that evidence outlives a lost node."""

import json
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, Field

from lab.agent.follow import PIECE
from lab.errors import LabError
from lab.paths import AGENT, AGENT_LOGS, HOME
from lab.runtime.node import Node, program

_LAB_LOGS = (f"{AGENT_LOGS}/*", f"{AGENT_LOGS}/crashes/*")
_JOB_LOGS = ("*.log", "*.dagman.out", "*/*.log", "*/*.dagman.out", "*/log")
# Jobs write these, and a job can write without end.
JOB_LOG_LIMIT = 64 * 1024 * 1024


class NodeLost(LabError):
    """A node no longer answers."""


class _Header(BaseModel):
    """One line of a follower's answer. It is checked, since a case may run anything in a node."""

    path: str = Field(default="", pattern=r"^(log|home)/[^\x00]+$")
    size: int = Field(default=0, ge=0, le=PIECE)
    more: bool = False
    full: bool = False


class _Follower:
    """The host's end of one node's follow.py."""

    def __init__(self, node: Node, wanted: list[tuple[str, str, str, int]], folder: Path) -> None:
        self.name, self._folder = node.name, folder
        command = ["python3", "-IS", f"{AGENT}/follow.py", json.dumps(wanted)]
        self.channel = node.container.open_channel(program(command, "root"), timeout=60)

    def receive(self, changed: set[Path]) -> bool:
        """Store one answer, and return whether there is more to fetch."""
        while True:
            header, data = self._read()
            if not header.path:
                break
            path = self._folder / header.path.replace("/..", "/__")
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("ab") as file:
                file.write(data)
            changed.add(path)
        if header.full:
            raise LabError(f"the disk of node {self.name} is full, so its logs cannot be trusted")
        return header.more

    def _read(self) -> tuple[_Header, bytes]:
        try:
            header = _Header.model_validate_json(self.channel.output.readline(65536))
            return header, self.channel.output.read(header.size)
        except (OSError, ValueError) as error:
            raise NodeLost(
                f"node {self.name} was lost: it stopped, or the connection to the engine broke"
            ) from error


class LogCollector:
    """Follows the logs of a pool's nodes, and appends what is new to their copies in a folder."""

    def __init__(self, folder: Path, daemon_logs: Iterable[str], job_logs: Iterable[str] = ()) -> None:
        self._folder = folder
        self._followers: dict[str, _Follower] = {}
        paths = (Path(pattern) for pattern in (*_LAB_LOGS, *daemon_logs))
        self._wanted = [("log", str(path.parent), path.name, 0) for path in paths]
        self._wanted += [("home", HOME, pattern, JOB_LOG_LIMIT) for pattern in (*_JOB_LOGS, *job_logs)]

    def follow(self, node: Node) -> None:
        """Begin to copy a node's logs."""
        self._followers[node.name] = _Follower(node, self._wanted, self._folder / node.name)

    def forget(self, name: str) -> None:
        """Stop copying a node's logs."""
        if follower := self._followers.pop(name, None):
            follower.channel.close()

    def poll(self) -> set[Path]:
        """Fetch everything that had been logged when this was called, and return the files that grew."""
        changed: set[Path] = set()
        problems = []
        waiting = list(self._followers.values())
        while waiting:
            for follower in waiting:
                follower.channel.send(b"\n")
            asked, waiting = waiting, []
            for follower in asked:
                try:
                    if follower.receive(changed):
                        waiting.append(follower)
                except (LabError, OSError) as problem:
                    self.forget(follower.name)
                    problems.append(problem)
        if problems:
            raise problems[0]
        return changed

    def close(self) -> None:
        """Stop copying the logs of every node."""
        for name in list(self._followers):
            self.forget(name)
