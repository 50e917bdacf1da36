"""Joins this process's terminal to a program in a container, through the engine's API alone."""

import os
import shutil
import signal
import socket
import sys
import termios
import threading
import tty
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace

from docker import APIClient

from lab.runtime.docker.errors import SDK_ERRORS
from lab.runtime.docker.streams import DockerStreams, create_exec
from lab.runtime.protocol import Program


def attach(api: APIClient, container_id: str, program: Program) -> int:
    """Run the program with this process's input and output, and return its exit status."""
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    # Output that arrives together with the HTTP headers is lost, so the program waits for a first line.
    waiting = replace(
        program,
        argv=["bash", "-c", 'read -rs; exec "$@"', "bash", *program.argv],
        environment={**program.environment, "TERM": os.environ.get("TERM", "xterm")},
    )
    execution = create_exec(api, container_id, waiting, stdin=True, tty=interactive)
    streams = DockerStreams(api.exec_start(execution, tty=interactive, socket=True), tty=interactive)
    with _raw_terminal(api, execution) if interactive else nullcontext():
        threading.Thread(target=_send_input, args=(streams.connection,), daemon=True).start()
        for output, errors in streams.receive():
            stream = sys.stderr if errors else sys.stdout
            stream.buffer.write(output or errors)
            stream.flush()
    return int(api.exec_inspect(execution)["ExitCode"] or 0)


def _send_input(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.sendall(b"\n")
        while data := os.read(sys.stdin.fileno(), 65536):
            connection.sendall(data)
        connection.shutdown(socket.SHUT_WR)


@contextmanager
def _raw_terminal(api: APIClient, execution: str) -> Iterator[None]:
    def resize(*_: object) -> None:
        size = shutil.get_terminal_size()
        with suppress(*SDK_ERRORS):
            api.exec_resize(execution, height=size.lines, width=size.columns)

    before = termios.tcgetattr(sys.stdin)
    signal.signal(signal.SIGWINCH, resize)
    resize()
    tty.setraw(sys.stdin)
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, before)
