"""The standard streams of a program in a container."""

import socket
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from docker import APIClient
from docker.utils.socket import STDERR, SocketError, frames_iter

from lab.runtime.protocol import Program


def create_exec(api: APIClient, container_id: str, program: Program, **streams: Any) -> str:
    """Create an exec without starting it, and return its id."""
    execution = api.exec_create(
        container_id,
        list(program.argv),
        user="0" if program.user == "root" else program.user,  # a half-made image has no names yet
        workdir=program.workdir,
        environment=dict(program.environment),
        **streams,
    )
    return str(execution["Id"])


class DockerStreams:
    """An attachment to a container, or an exec. `lab.runtime.link.Streams` describes its methods."""

    def __init__(self, response: Any, *, tty: bool = False) -> None:
        self._response, self._tty = response, tty  # the SDK closes the socket once its response is dropped
        self.connection: socket.socket = getattr(response, "_sock", response)
        self.connection.settimeout(None)

    def send(self, data: bytes) -> None:
        with suppress(OSError):
            self.connection.sendall(data)

    def receive(self) -> Iterator[tuple[bytes, bytes]]:
        with self.connection, suppress(SocketError):
            for number, data in frames_iter(self.connection, self._tty):  # type: ignore[no-untyped-call]
                yield (b"", data) if number == STDERR else (data, b"")

    def hang_up(self) -> None:
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)
        self._response.close()
