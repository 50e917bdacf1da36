"""Copies each node's logs to the host as they grow, so that evidence outlives a lost node."""

import json
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, Field

from lab.agent.follow import PIECE
from lab.errors import LabError
from lab.pool.channel import Channel
from lab.pool.node import Node
from lab.pool.pool import AGENT, Pool
from lab.schedulers.protocol import HOME

_LAB_LOGS = ("/var/log/batchlab/*", "/var/log/batchlab/crashes/*")
_JOB_LOGS = ("*.log", "*.dagman.out", "*/*.log", "*/*.dagman.out", "*/log")
# Jobs write these, and a job can write without end.
JOB_LOG_LIMIT = 64 * 1024 * 1024


class NodeLost(LabError):
    pass


class _Header(BaseModel):
    """The node is not trusted: a case may run anything in it."""

    path: str = Field(default="", pattern=r"^(log|home)/[^\x00]+$")
    size: int = Field(default=0, ge=0, le=PIECE)
    more: bool = False
    full: bool = False


class _Follower:
    """The host's end of one node's follow.py."""

    def __init__(self, node: Node, wanted: list[tuple[str, str, str, int]], folder: Path) -> None:
        self.name, self._folder = node.name, folder
        command = ["python3", "-IS", f"{AGENT}/follow.py", json.dumps(wanted)]
        self.channel = Channel(node, command, patience=60)

    def receive(self, changed: set[Path]) -> bool:
        """Store one answer, and say whether there is more to fetch."""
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
            header = _Header.model_validate_json(self.channel.answers.readline(65536))
            return header, self.channel.answers.read(header.size)
        except (OSError, ValueError) as error:
            raise NodeLost(
                f"node {self.name} was lost: it stopped, or the connection to the engine broke"
            ) from error


class Mirror:
    def __init__(self, pool: Pool, folder: Path, job_logs: Iterable[str] = ()) -> None:
        self._folder = folder
        self._followers: dict[str, _Follower] = {}
        daemon_logs = (Path(pattern) for pattern in (*_LAB_LOGS, *pool.scheduler.logs))
        self._wanted = [("log", str(path.parent), path.name, 0) for path in daemon_logs]
        self._wanted += [("home", HOME, pattern, JOB_LOG_LIMIT) for pattern in (*_JOB_LOGS, *job_logs)]

    def follow(self, node: Node) -> None:
        self._followers[node.name] = _Follower(node, self._wanted, self._folder / node.name)

    def forget(self, name: str) -> None:
        if follower := self._followers.pop(name, None):
            follower.channel.close()

    def poll(self) -> set[Path]:
        """Fetch everything that had been logged when this was called. Returns the files that grew."""
        changed: set[Path] = set()
        problems = []
        waiting = list(self._followers.values())
        while waiting:
            for follower in waiting:
                follower.channel.send(b"\n")
            asked, waiting = waiting, []
            for follower in asked:
                try:
                    waiting += [follower] * follower.receive(changed)
                except (LabError, OSError) as problem:
                    self.forget(follower.name)
                    problems.append(problem)
        if problems:
            raise problems[0]
        return changed

    def close(self) -> None:
        for name in list(self._followers):
            self.forget(name)
