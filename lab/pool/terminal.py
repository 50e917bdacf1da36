"""Joins this process's terminal to a shell in a node, through the engine's API alone."""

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

from docker.utils.socket import frames_iter

from lab.pool import engine
from lab.schedulers.protocol import HOME, USER


def attach(container: str, user: str, command: str | None) -> int:
    api = engine.client().api
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    # Output that arrives together with the HTTP headers is lost, so the shell waits for a first line.
    argv = ["bash", "-c", 'read -rs; exec bash "$@"', "bash", *(["-c", command] if command else [])]
    with engine.explained("open a shell"):
        execution = api.exec_create(
            container,
            argv,
            stdin=True,
            tty=interactive,
            user=user,
            workdir=HOME if user == USER else "/",
            environment={"USER": user, "TERM": os.environ.get("TERM", "xterm")},
        )["Id"]
        response, connection = engine.two_way(execution, tty=interactive)
        connection.settimeout(None)
        with _raw_terminal(execution) if interactive else nullcontext():
            threading.Thread(target=_send_input, args=(connection,), daemon=True).start()
            for channel, data in frames_iter(response, interactive):  # type: ignore[no-untyped-call]
                stream = sys.stderr if channel == 2 else sys.stdout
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
def _raw_terminal(execution: str) -> Iterator[None]:
    def resize(*_: object) -> None:
        size = shutil.get_terminal_size()
        with suppress(*engine.ENGINE_ERRORS):
            engine.client().api.exec_resize(execution, height=size.lines, width=size.columns)

    before = termios.tcgetattr(sys.stdin)
    signal.signal(signal.SIGWINCH, resize)
    resize()
    tty.setraw(sys.stdin)
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, before)
