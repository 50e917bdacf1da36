"""Two-way connections to a program in a container."""

import io
import socket
import struct
from contextlib import suppress
from typing import Any

from docker import APIClient

from lab.runtime.protocol import Program

_STDOUT = 1


def create_exec(
    api: APIClient, container_id: str, program: Program, *, stdin: bool = False, tty: bool = False
) -> str:
    """Create an exec without starting it, and return its id."""
    execution = api.exec_create(
        container_id,
        list(program.argv),
        user="0" if program.user == "root" else program.user,  # a half-made image has no names yet
        workdir=program.workdir,
        environment=dict(program.environment),
        stdin=stdin,
        tty=tty,
    )
    return str(execution["Id"])


def start_exec(api: APIClient, execution: str, *, tty: bool = False) -> tuple[Any, socket.socket]:
    """Start an exec, and return the SDK's stream, which must be kept alive, and the socket under it."""
    stream: Any = api.exec_start(execution, tty=tty, socket=True)
    return stream, getattr(stream, "_sock", stream)


class _Stdout(io.RawIOBase):
    """Standard output, out of the engine's multiplexed stream.

    The SDK's own reader polls the socket with no timeout, so a silent node would block it for ever.
    """

    def __init__(self, connection: socket.socket) -> None:
        self._stream = connection.makefile("rb")
        self._left = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not self._left:
            if len(header := self._stream.read(8)) < 8:
                return 0
            stream, self._left = struct.unpack(">BxxxL", header)
            if stream != _STDOUT:
                self._left -= len(self._stream.read(self._left))
        size = self._stream.readinto(memoryview(buffer)[: self._left])
        self._left -= size
        return size

    def close(self) -> None:
        self._stream.close()
        super().close()


class DockerChannel:
    """A running exec. `lab.runtime.protocol.Channel` describes its methods."""

    def __init__(self, api: APIClient, execution: str, timeout: float | None) -> None:
        self._response, self._connection = start_exec(api, execution)
        self._connection.settimeout(timeout)
        self.output = io.BufferedReader(_Stdout(self._connection))

    def send(self, data: bytes) -> None:
        with suppress(OSError):
            self._connection.sendall(data)

    def close(self) -> None:
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)
        self.output.close()
        self._response.close()
        self._connection.close()
