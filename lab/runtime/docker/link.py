"""One attachment to a container, which carries its files and any number of channels. See lab/node/agent/link.py."""

import io
import itertools
import json
import queue
import socket
import struct
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from docker import APIClient

from lab.errors import LabError
from lab.node.agent import link as agent
from lab.node.files import File
from lab.runtime.protocol import Program

_SOURCE = Path(agent.__file__).read_bytes()
COMMAND = ("python3", "-IS", "-c", f"import sys; exec(sys.stdin.buffer.read({len(_SOURCE)}))")
"""A linked container is created with this command. It names no daemon, which a case's `pkill -f` would find."""

_ENGINE_HEADER, _STDOUT = struct.Struct(">BxxxL"), 1
_STARTING_SECONDS = 120
# Other channels get their turn between two frames.
_LARGEST_FRAME = 256 * 1024


class _Window:
    """How much more input one program may be sent."""

    def __init__(self) -> None:
        self._room, self._has_ended, self._changed = agent.WINDOW, False, threading.Condition()

    def take(self, size: int) -> bool:
        """Block until there is room for this much, and use it. Return False if the channel has ended."""
        with self._changed:
            self._changed.wait_for(lambda: self._has_ended or self._room >= size)
            self._room -= size
            return not self._has_ended

    def give_back(self, size: int) -> None:
        """Take note that the program has read this much."""
        with self._changed:
            self._room += size
            self._changed.notify_all()

    def end(self) -> None:
        """Free whoever waits for room."""
        with self._changed:
            self._has_ended = True
            self._changed.notify_all()


class Link:
    """The host's end. A thread reads what the container sends, and sorts it by channel."""

    def __init__(self, name: str, command: Sequence[str], files: Mapping[str, File]) -> None:
        self._name, self._command, self._files = name, command, files
        self._outputs: dict[int, queue.SimpleQueue[bytes]] = {}
        self._windows: dict[int, _Window] = {}
        self._numbers, self._sending = itertools.count(1), threading.Lock()
        self._has_answered, self._is_ready, self._has_ended = threading.Event(), False, False
        self._complaint = b""

    def attach(self, api: APIClient, container_id: str) -> None:
        """Send a container that has just been started its files and its command."""
        streams = {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1}
        self._response: Any = api.attach_socket(container_id, streams)
        self._connection: socket.socket = getattr(self._response, "_sock", self._response)
        self._connection.settimeout(None)
        threading.Thread(target=self._receive, daemon=True).start()
        entries = [[path, file.mode, file.uid, len(file.data)] for path, file in self._files.items()]
        order = json.dumps({"command": list(self._command), "files": entries}).encode()
        with suppress(OSError):
            self._connection.sendall(
                b"".join([_SOURCE, order, b"\n", *(f.data for f in self._files.values())])
            )

    def wait_until_ready(self) -> None:
        """Block until the container has its files."""
        self._has_answered.wait(_STARTING_SECONDS)
        if not self._is_ready:
            said = self._complaint.decode(errors="replace").strip().rpartition("\n")[2]
            why = said or "it stopped, or the connection to the engine broke"
            raise LabError(f"node {self._name} was lost as it started: {why}")

    def open_channel(self, program: Program, timeout: float | None) -> "LinkChannel":
        """Start a program to talk to."""
        number = next(self._numbers)
        output = self._outputs[number] = queue.SimpleQueue()
        window = self._windows[number] = _Window()
        if self._has_ended:
            self.end_channel(number)
        self.send(agent.OPEN, number, json.dumps(asdict(program)).encode())
        return LinkChannel(self, number, _Output(self, number, output, timeout), window)

    def send(self, kind: bytes, number: int, data: bytes = b"") -> None:
        """Send a frame. If that fails, the missing answer shows it."""
        with self._sending, suppress(OSError):
            self._connection.sendall(agent.HEADER.pack(kind, number, len(data)) + data)

    def end_channel(self, number: int) -> None:
        """Let whoever reads from a channel, or writes to it, find its end."""
        if window := self._windows.pop(number, None):
            window.end()
        if output := self._outputs.pop(number, None):
            output.put(b"")

    def _receive(self) -> None:
        frames = bytearray()
        with suppress(OSError, ValueError, struct.error), self._connection.makefile("rb") as stream:
            while agent.ENDED not in self._complaint:
                source, size = _ENGINE_HEADER.unpack(stream.read(_ENGINE_HEADER.size))
                if source == _STDOUT:
                    frames += stream.read(size)
                    self._sort(frames)
                else:
                    self._complaint = (self._complaint + stream.read(size))[-1000:]
        self._has_ended = True
        self._has_answered.set()
        for number in list(self._outputs):
            self.end_channel(number)
        self._response.close()
        self._connection.close()

    def _sort(self, frames: bytearray) -> None:
        """Take the whole frames from the start of these bytes."""
        while len(frames) >= agent.HEADER.size:
            kind, number, size = agent.HEADER.unpack_from(frames)
            if size > agent.WINDOW:
                raise OSError("something else in the container writes to the link")
            if len(frames) < (end := agent.HEADER.size + size):
                return
            if kind == agent.READY:
                self._is_ready = True
                self._has_answered.set()
            elif kind == agent.CLOSE:
                self.end_channel(number)
            elif kind == agent.TAKEN:
                if window := self._windows.get(number):
                    window.give_back(int(frames[agent.HEADER.size : end]))
            elif output := self._outputs.get(number):
                output.put(bytes(frames[agent.HEADER.size : end]))
            del frames[:end]


class _Output(io.RawIOBase):
    """One program's standard output. Reading it makes room for more."""

    def __init__(
        self, link: Link, number: int, pieces: queue.SimpleQueue[bytes], timeout: float | None
    ) -> None:
        self._link, self._number, self._pieces, self._timeout = link, number, pieces, timeout
        self._piece, self._taken, self._has_ended = io.BytesIO(), 0, False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (size := self._piece.readinto(buffer)) and not self._has_ended:
            try:
                piece = self._pieces.get(timeout=self._timeout)
            except queue.Empty:
                raise TimeoutError("the program is silent") from None
            self._piece, self._has_ended = io.BytesIO(piece), not piece
        self._taken += size
        if self._taken > agent.WINDOW // 4:
            self._link.send(agent.TAKEN, self._number, str(self._taken).encode())
            self._taken = 0
        return size


class LinkChannel:
    """A program that was started over a link. `lab.runtime.protocol.Channel` describes its methods."""

    def __init__(self, link: Link, number: int, output: _Output, window: _Window) -> None:
        self._link, self._number, self._window = link, number, window
        self.output = io.BufferedReader(output)

    def send(self, data: bytes) -> None:
        for start in range(0, len(data), _LARGEST_FRAME):
            piece = data[start : start + _LARGEST_FRAME]
            if not self._window.take(len(piece)):
                return
            self._link.send(agent.DATA, self._number, piece)

    def close(self) -> None:
        self._link.end_channel(self._number)
        self._link.send(agent.CLOSE, self._number)
