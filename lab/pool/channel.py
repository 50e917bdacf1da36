"""A program that keeps running in a node, with its standard input and output."""

import io
import socket
import struct
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from lab.pool import engine
from lab.pool.node import Node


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


class Channel:
    def __init__(
        self, node: Node, command: Sequence[str], user: str = "root", patience: float | None = None
    ) -> None:
        with engine.explained(f"run a program on {node.name}"):
            self._response, self._connection = engine.two_way(node.prepare(command, user, stdin=True))
        self._connection.settimeout(patience)
        self.answers = io.BufferedReader(_Stdout(self._connection))

    def send(self, data: bytes) -> None:
        with suppress(OSError):  # the missing answer reports it
            self._connection.sendall(data)

    def close(self) -> None:
        with suppress(OSError):  # this frees a thread that is still reading
            self._connection.shutdown(socket.SHUT_RDWR)
        self.answers.close()
        self._response.close()
        self._connection.close()
