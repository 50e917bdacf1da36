"""The host's end of the one connection to a node, over which every program is run. See lab/node/agent/link.py."""

import io
import itertools
import json
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from lab.errors import LabError
from lab.node.agent import link as agent
from lab.node.files import File
from lab.runtime.protocol import Ended, Program

SOURCE = Path(agent.__file__).read_bytes()
COMMAND = ("python3", "-IS", "-c", f"import sys; exec(sys.stdin.buffer.read({len(SOURCE)}))")
"""This starts the node's end. It names no daemon, which a case's `pkill -f` would find."""

_STARTING_SECONDS = 120
# Other channels get their turn between two frames.
_LARGEST_FRAME = 256 * 1024


class Streams(Protocol):
    """The standard streams of COMMAND, however they are reached."""

    def send(self, data: bytes) -> None:
        """Write to its standard input. A failure shows in the missing answer."""

    def receive(self) -> Iterator[tuple[bytes, bytes]]:
        """Yield pieces of its standard output and of its standard error, until the connection ends."""

    def hang_up(self) -> None:
        """End the connection."""


class Link:
    """A thread reads what the node sends, and sorts it by channel. Any number of threads may use one link."""

    def __init__(
        self, name: str, streams: Streams, command: Sequence[str], files: Mapping[str, File]
    ) -> None:
        """Send the node its files, and the command that its first process is to become, if there is one."""
        self._name, self.streams = name, streams
        self._channels: dict[int, LinkChannel] = {}
        self._numbers, self._sending = itertools.count(1), threading.Lock()
        self._has_answered, self._is_ready, self._has_ended = threading.Event(), False, False
        self._complaint = b""
        threading.Thread(target=self._receive, daemon=True).start()
        entries = [[path, file.mode, file.uid, len(file.data)] for path, file in files.items()]
        order = json.dumps({"command": list(command), "files": entries}).encode()
        streams.send(b"".join([SOURCE, order, b"\n", *(file.data for file in files.values())]))

    def wait_until_ready(self) -> None:
        """Block until the node has its files."""
        self._has_answered.wait(_STARTING_SECONDS)
        if not self._is_ready:
            said = self._complaint.decode(errors="replace").strip().rpartition("\n")[2]
            why = said or "it stopped, or the connection to the engine broke"
            raise LabError(f"node {self._name} was lost as it started: {why}")

    def open_channel(self, program: Program, timeout: float | None) -> "LinkChannel":
        """Start a program to talk to."""
        return self._open(agent.OPEN, asdict(program), timeout)

    def _open(self, kind: bytes, order: object, timeout: float | None) -> "LinkChannel":
        number = next(self._numbers)
        channel = self._channels[number] = LinkChannel(partial(self._send, number), timeout)
        if self._has_ended:
            channel.take_frame(agent.CLOSE, b"")
        self._send(number, kind, json.dumps(order).encode())
        return channel

    def run(self, program: Program, limit: int, apart: bool) -> Ended:
        """Run a program to its end, as `lab.runtime.protocol.Container.run` describes."""
        with closing(self._open(agent.RUN, [asdict(program), limit, apart], None)) as channel:
            answer = channel.output.read()
        if len(answer) >= agent.ANSWER.size:
            status, output, errors = agent.ANSWER.unpack_from(answer)
            if len(printed := answer[agent.ANSWER.size :]) == output + errors:
                return Ended(status, printed[:output], printed[output:])
        raise LabError(f"node {self._name} was lost: it stopped, or the connection to the engine broke")

    def _send(self, number: int, kind: bytes, data: bytes) -> None:
        if kind == agent.CLOSE:
            self._channels.pop(number, None)
        with self._sending:
            self.streams.send(agent.HEADER.pack(kind, number, len(data)) + data)

    def _receive(self) -> None:
        frames = bytearray()
        with suppress(OSError):
            for output, errors in self.streams.receive():
                frames += output
                self._sort(frames)
                self._complaint = (self._complaint + errors)[-1000:]
                if agent.ENDED in errors:
                    break
        self._has_ended = True
        self._has_answered.set()
        for channel in list(self._channels.values()):
            channel.take_frame(agent.CLOSE, b"")
        self.streams.hang_up()

    def _sort(self, frames: bytearray) -> None:
        """Take the whole frames from the start of these bytes."""
        while len(frames) >= agent.HEADER.size:
            kind, number, size = agent.HEADER.unpack_from(frames)
            if size > agent.WINDOW:
                raise OSError("something else in the node writes to the link")
            if len(frames) < (end := agent.HEADER.size + size):
                return
            if kind == agent.READY:
                self._is_ready = True
                self._has_answered.set()
            elif channel := self._channels.get(number):
                channel.take_frame(kind, bytes(frames[agent.HEADER.size : end]))
            del frames[:end]


class _Readable(io.RawIOBase):
    """A function that returns at most so many bytes, as a file."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        piece = self._read(len(buffer))
        buffer[: len(piece)] = piece
        return len(piece)


class LinkChannel:
    """A program that was started over a link. `lab.runtime.protocol.Channel` describes its methods."""

    def __init__(self, send_frame: Callable[[bytes, bytes], None], timeout: float | None) -> None:
        self._send_frame, self._timeout, self._changed = send_frame, timeout, threading.Condition()
        self._room, self._unread, self._taken, self._has_ended = agent.WINDOW, bytearray(), 0, False
        self.output = io.BufferedReader(_Readable(self._read))

    def take_frame(self, kind: bytes, data: bytes) -> None:
        """Take in output, room for more input, or the channel's end. This never waits for a reader."""
        with self._changed:
            if kind == agent.DATA:
                self._unread += data
            elif kind == agent.TAKEN:
                self._room += int(data)
            else:
                self._has_ended = True
            self._changed.notify_all()

    def _read(self, most: int) -> bytes:
        with self._changed:
            if not self._changed.wait_for(lambda: self._unread or self._has_ended, self._timeout):
                raise TimeoutError("the program is silent")
            piece = bytes(self._unread[:most])
            del self._unread[:most]
        self._taken += len(piece)
        if self._taken > agent.WINDOW // 4:
            self._send_frame(agent.TAKEN, str(self._taken).encode())
            self._taken = 0
        return piece

    def send(self, data: bytes) -> None:
        for start in range(0, len(data), _LARGEST_FRAME):
            piece = data[start : start + _LARGEST_FRAME]
            with self._changed:
                self._changed.wait_for(lambda: self._has_ended or self._room >= _LARGEST_FRAME)
                if self._has_ended:
                    return
                self._room -= len(piece)
            self._send_frame(agent.DATA, piece)

    def close(self) -> None:
        self.take_frame(agent.CLOSE, b"")
        self._send_frame(agent.CLOSE, b"")
