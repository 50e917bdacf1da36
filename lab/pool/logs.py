"""Copies each node's ledger and logs to the host as they grow, so that evidence outlives a lost node."""

import json
import tarfile
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pydantic import BaseModel, Field

from lab.errors import LabError
from lab.node.agent.follow import PIECE
from lab.node.guest.power_state import PowerState
from lab.node.paths import AGENT, AGENT_LOGS, USER, home_of
from lab.runtime.node import Node, program
from lab.runtime.protocol import Channel
from lab.text.masking import Secrets

_LAB_LOGS = (f"{AGENT_LOGS}/*", f"{AGENT_LOGS}/crashes/*")
# It has no text of anybody's, and its checksum must hold.
_LEDGER = "log/ledger.jsonl"
_JOB_LOGS = ("*.log", "*.dagman.out", "*/*.log", "*/*.dagman.out", "*/log")
# Anything can write without end. A job's file is only cut there, and a daemon's log ends the trial.
JOB_LOG_LIMIT = 64 * 2**20
DAEMON_LOG_LIMIT = 2**30


class ProcessState(BaseModel):
    """What the kernel says about one process."""

    state: str
    """The letter that `ps` shows: T is stopped, and Z is dead but not reaped."""
    starved: float
    """The seconds for which it has been ready to run and had no CPU."""
    ran: float = 0
    """The seconds for which it has had one."""


class Census(BaseModel):
    """A node's ledger as it stood at one moment, and its processes just afterwards."""

    ledger_bytes: int
    ledger_crc: int
    preloaded: bool
    """Whether new processes still load the library that writes the ledger."""
    processes: dict[int, ProcessState]


class Usage(NamedTuple):
    """What one process uses."""

    memory: int
    """Its own bytes, in RAM or swapped out, without those of files that it has mapped."""
    descriptors: int


class _Header(BaseModel):
    """One line of a follower's answer. It is checked, since a case may run anything in a node."""

    path: str = Field(default="", pattern=r"^(log|home)/[^\x00]+$")
    size: int = Field(default=0, ge=0, le=PIECE)
    at: tuple[str, int] | None = None
    more: bool = False
    full: bool = False
    cut: list[str] = []
    census: Census | None = None
    usage: dict[int, Usage] = {}


@dataclass
class Fetched:
    """What one round of requests has brought."""

    grown: set[Path] = field(default_factory=set)
    more: bool = False
    """Whether some log has more than one round takes."""
    censuses: dict[str, Census] = field(default_factory=dict)
    usage: dict[str, dict[int, Usage]] = field(default_factory=dict)
    problems: list[Exception] = field(default_factory=list)


class _Follower:
    """The host's end of one node's follow.py."""

    def __init__(self, node: Node, folder: Path, secrets: Secrets) -> None:
        self.name, self._folder, self._secrets = node.name, folder, secrets
        self._wanted: list[tuple[str, str, str, int]] = []
        self._told, self._container = 0, node.container
        self._sent: dict[str, int] = {}
        self._channel: Channel | None = None if node.container.power else self._open()
        self._since: PowerState | None = None
        """The state that a guest was in when its follower started."""

    def _open(self) -> Channel:
        follow = program(["python3", "-IS", f"{AGENT}/follow.py"], "root", {"BATCHLAB_REAL_TIME": "1"})
        return self._container.open_channel(follow, timeout=180 if self._container.power else 60)

    def close(self) -> None:
        if self._channel:
            self._channel.close()
        self._channel, self._told = None, 0

    @contextmanager
    def _unless_it_goes_down(self) -> Iterator[None]:
        """End the block quietly if a guest falls asleep or is switched off. Its logs wait until it is back."""
        try:
            yield
        except LabError:
            power = self._container.power
            if not (power and self._since and power.has_left(self._since)):
                raise
            self.close()

    def want(self, folder: str, root: str, pattern: str, limit: int) -> None:
        if (folder, root, pattern, limit) not in self._wanted:
            self._wanted.append((folder, root, pattern, limit))

    def ask(self, **wanted: bool) -> None:
        request: dict[str, object] = dict(wanted)
        if (power := self._container.power) and (now := power.state()) != self._since:
            self.close()
            if now.state == "on":
                self._since, request["resume"] = now, self._sent
                with self._unless_it_goes_down():
                    self._channel = self._open()
        if self._channel:
            request["follow"], self._told = self._wanted[self._told :], len(self._wanted)
            self._channel.send(json.dumps(request).encode() + b"\n")

    def receive(self, fetched: Fetched) -> None:
        """Store one answer, if the node was asked."""
        if self._channel:
            with self._unless_it_goes_down():
                self._store(self._channel, fetched)

    def _store(self, channel: Channel, fetched: Fetched) -> None:
        while True:
            header, data = self._read(channel)
            if not header.path:
                break
            path = self._folder / header.path.replace("/..", "/__")
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("ab") as file:
                file.write(data if header.path == _LEDGER else self._secrets.mask_bytes(data))
            fetched.grown.add(path)
            self._sent.update([header.at] if header.at else ())
        if header.full:
            raise LabError(f"the disk of node {self.name} is full, so its logs cannot be trusted")
        if cut := [name for name in header.cut if name.startswith("log/")]:
            raise LabError(f"{cut[0]} on {self.name} has grown past {DAEMON_LOG_LIMIT >> 30} GiB")
        fetched.more = fetched.more or header.more
        fetched.usage.setdefault(self.name, {}).update(header.usage)
        if header.census:
            fetched.censuses[self.name] = header.census

    def _read(self, channel: Channel) -> tuple[_Header, bytes]:
        try:
            header = _Header.model_validate_json(channel.output.readline(PIECE))
            if len(data := channel.output.read(header.size)) < header.size:
                raise ValueError("the piece is cut short")
            return header, data
        except (OSError, ValueError) as error:
            raise LabError(
                f"node {self.name} was lost: it stopped, or the connection to the engine broke"
            ) from error


class LogCollector:
    """Follows the logs of a pool's nodes, and appends what is new to their copies in a folder."""

    def __init__(
        self, folder: Path, daemon_logs: Iterable[str], job_logs: Iterable[str], secrets: Secrets
    ) -> None:
        self._folder, self._secrets = folder, secrets
        self._followers: dict[str, _Follower] = {}
        self._of_carriers: dict[str, _Follower] = {}
        """These copy each guest's console and power.log, which are there while the guest is not."""
        self._of_lost_guests: dict[str, _Follower] = {}
        self._daemon_logs, self._job_logs = (*_LAB_LOGS, *daemon_logs), (*_JOB_LOGS, *job_logs)

    def follow(self, node: Node, users: Iterable[str]) -> None:
        """Begin to copy a node's logs from where the lab's own config puts them, and those in these users' homes."""
        if earlier := self._of_lost_guests.pop(node.name, None) or self._followers.get(node.name):
            self._followers[node.name] = earlier
            return
        if node.container.power:
            self._of_carriers[node.name] = _Follower(node.outside, self._folder / node.name, self._secrets)
            self._of_carriers[node.name].want("log", AGENT_LOGS, "*.log", DAEMON_LOG_LIMIT)
        self._followers[node.name] = follower = _Follower(node, self._folder / node.name, self._secrets)
        self.add_logs(node.name, self._daemon_logs)
        for user in users:
            for pattern in self._job_logs:
                follower.want(
                    "home" if user == USER else f"home/~{user}", home_of(user), pattern, JOB_LOG_LIMIT
                )

    def add_logs(self, name: str, patterns: Iterable[str]) -> None:
        """Copy these logs of a node too, from their beginning. Each is an absolute glob pattern."""
        for path in map(PurePosixPath, patterns):
            if name in self._followers:
                self._followers[name].want("log", str(path.parent), path.name, DAEMON_LOG_LIMIT)

    def is_following(self, name: str) -> bool:
        """Return whether a node's logs are being copied."""
        return name in self._followers

    def forget(self, name: str) -> None:
        """Stop copying a node's logs."""
        if follower := self._followers.pop(name, None):
            follower.close()
            if name in self._of_carriers:
                self._of_lost_guests[name] = follower

    def fetch(
        self,
        census_of: Collection[str] = (),
        *,
        usage: bool = False,
        skip: bool = False,
        recheck: bool = False,
    ) -> Fetched:
        """Fetch one piece of each log that has grown. That takes a bounded time, however fast they grow.

        With `skip`, the logs begin now. With `recheck`, which reads every log, one that has been rewritten begins anew.
        """
        fetched = Fetched()

        def with_each(followers: dict[str, _Follower], action: Callable[[_Follower], None]) -> None:
            for follower in list(followers.values()):
                try:
                    action(follower)
                except (LabError, OSError) as problem:
                    followers.pop(follower.name).close()
                    fetched.problems.append(problem)

        with_each(
            self._followers,
            lambda each: each.ask(census=each.name in census_of, usage=usage, skip=skip, recheck=recheck),
        )
        with_each(self._of_carriers, lambda each: each.ask(skip=skip))
        for followers in (self._followers, self._of_carriers):
            with_each(followers, lambda each: each.receive(fetched))
        return fetched

    def close(self) -> None:
        """Stop copying the logs of every node."""
        for name in list(self._followers):
            self.forget(name)
        while self._of_carriers:
            self._of_carriers.popitem()[1].close()


def copy_once(node: Node, daemon_logs: Iterable[str], folder: Path, secrets: Secrets) -> None:
    """Copy those of a node's logs that the engine can give. Unlike a follower, this needs no process in the node."""
    patterns = [PurePosixPath(pattern) for pattern in (*_LAB_LOGS, *daemon_logs)]
    for parent in dict.fromkeys(pattern.parent for pattern in patterns):
        names = [pattern.name for pattern in patterns if pattern.parent == parent]
        with suppress(LabError), tempfile.TemporaryFile() as packed:
            packed.writelines(node.container.get_archive(str(parent)))
            packed.seek(0)
            with tarfile.open(fileobj=packed) as archive:
                for entry in archive:
                    name = entry.name.partition("/")[2]
                    is_log = (
                        entry.isfile() and "/" not in name and any(fnmatchcase(name, each) for each in names)
                    )
                    if is_log and (content := archive.extractfile(entry)):
                        (logs := folder / node.name / "log").mkdir(parents=True, exist_ok=True)
                        with (logs / name).open("wb") as file:
                            file.writelines(map(secrets.mask_bytes, content))
