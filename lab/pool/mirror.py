"""Copies each node's logs to the host as they grow, so that evidence outlives a lost node."""

import io
import json
import socket
import struct
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from lab.errors import LabError
from lab.pool import engine
from lab.pool.node import Node
from lab.pool.pool import AGENT, Pool
from lab.schedulers.protocol import HOME

_LAB_LOGS = ("/var/log/batchlab/*", "/var/log/batchlab/crashes/*")
_JOB_LOGS = ("*.log", "*.dagman.out", "*/*.log", "*/*.dagman.out", "*/log")
# Jobs write these, and a job can write without end.
JOB_LOG_LIMIT = 64 * 1024 * 1024


class NodeLost(LabError):
    pass


class _Stdout(io.RawIOBase):
    """Standard output, out of the engine's multiplexed stream."""

    def __init__(self, connection: socket.socket) -> None:
        self._stream = connection.makefile("rb")
        self._left = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not self._left:
            if len(header := self._stream.read(8)) < 8:
                return 0
            channel, self._left = struct.unpack(">BxxxL", header)
            if channel != 1:
                self._left -= len(self._stream.read(self._left))
        size = self._stream.readinto(memoryview(buffer)[: self._left])
        self._left -= size
        return size

    def close(self) -> None:
        self._stream.close()
        super().close()


class _Follower:
    """The host's end of one node's follow.py."""

    def __init__(self, node: Node, wanted: list[tuple[str, str, str, int]], folder: Path) -> None:
        self.name, self._folder = node.name, folder
        api = engine.client().api
        with engine.explained(f"follow the logs of {node.name}"):
            command = ["python3", "-IS", f"{AGENT}/follow.py", json.dumps(wanted)]
            execution = api.exec_create(node.id, command, stdin=True)["Id"]
            self._response, self._connection = engine.two_way(execution)
        self._connection.settimeout(60)
        self._answers = io.BufferedReader(_Stdout(self._connection))

    def ask(self) -> None:
        with suppress(OSError):  # the missing answer reports it
            self._connection.sendall(b"\n")

    def receive(self, changed: set[Path]) -> bool:
        """Store one answer, and say whether there is more to fetch."""
        while "path" in (header := self._read()):
            # The node is not trusted: a case may run anything in it.
            path = self._folder.joinpath(*(part for part in header["path"].split("/") if part != ".."))
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("ab") as file:
                file.write(header["data"])
            changed.add(path)
        if header["full"]:
            raise LabError(f"the disk of node {self.name} is full, so its logs cannot be trusted")
        return bool(header["more"])

    def _read(self) -> dict[str, Any]:
        try:
            header: dict[str, Any] = json.loads(self._answers.readline(65536))
            return header | {"data": self._answers.read(header.get("size", 0))}
        except (OSError, ValueError) as error:
            raise NodeLost(
                f"node {self.name} was lost: it stopped, or the connection to the engine broke"
            ) from error

    def close(self) -> None:
        self._answers.close()
        self._response.close()
        self._connection.close()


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
            follower.close()

    def poll(self) -> set[Path]:
        """Fetch everything that had been logged when this was called. Returns the files that grew."""
        changed: set[Path] = set()
        problems = []
        waiting = list(self._followers.values())
        while waiting:
            for follower in waiting:
                follower.ask()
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
