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
from docker.utils.socket import STDERR, frames_iter

from lab.runtime.docker.channel import create_exec, start_exec
from lab.runtime.docker.errors import SDK_ERRORS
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
    response, connection = start_exec(api, execution, tty=interactive)
    connection.settimeout(None)
    with _raw_terminal(api, execution) if interactive else nullcontext():
        threading.Thread(target=_send_input, args=(connection,), daemon=True).start()
        for number, data in frames_iter(response, interactive):  # type: ignore[no-untyped-call]
            stream = sys.stderr if number == STDERR else sys.stdout
            stream.buffer.write(data)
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
