"""The programs with which the lab reaches a guest from its container."""

import json
import os
import shutil
import socket
import sys
import threading
import time
import tty
from contextlib import suppress
from pathlib import Path

from lab.node.guest import qemu, terminal
from lab.node.guest.power_state import SOCKET, PowerState


def _send_input(connection: socket.socket) -> None:
    with suppress(OSError):
        while data := os.read(0, 2**18):
            connection.sendall(data)
        connection.shutdown(socket.SHUT_WR)


def _join(connection: socket.socket, *, ends_with_input: bool) -> None:
    """Pass this program's input to a connection, and what comes back to its output."""

    def send() -> None:
        _send_input(connection)
        if ends_with_input:
            os._exit(0)

    threading.Thread(target=send, daemon=True).start()
    with suppress(OSError):
        while data := connection.recv(2**18):
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()


def _ask(request: str) -> socket.socket:
    """Send the carrier a request. It may only just be starting."""
    connection = socket.socket(socket.AF_UNIX)
    while connection.connect_ex(SOCKET):
        time.sleep(0.05)
    connection.sendall(f"{request}\n".encode())
    return connection


def _state() -> PowerState:
    with _ask("watch") as connection:
        return PowerState(*json.loads(connection.makefile().readline()))


def shell(program: str) -> None:
    """Run a program, given as JSON, in the guest with this program's input and output, and exit as it does."""
    while (now := _state()).state == "starting":
        time.sleep(0.2)
    if now.state != "on":
        sys.exit(f"{socket.gethostname()} is {now.state}: {now.why}")
    size = list(shutil.get_terminal_size()) if os.isatty(0) else None
    source = Path(terminal.__file__).read_text() + f"\nmain({json.loads(program)!r}, {size})"
    connection = qemu.start(source.encode(), lambda: _state() == now)
    with connection.makefile("rb") as frames:
        frames.readline()
        if size:
            tty.setraw(0)
        threading.Thread(target=_send_input, args=(connection,), daemon=True).start()
        while len(header := frames.read(terminal.FRAME.size)) == terminal.FRAME.size:
            stream, number = terminal.FRAME.unpack(header)
            if stream == terminal.STATUS:
                sys.exit(number)
            output = sys.stdout if stream == 1 else sys.stderr
            output.buffer.write(frames.read(number))
            output.flush()
    sys.exit(f"{socket.gethostname()} has gone down")


def main() -> None:
    """Be the program that the first argument names: `agent`, `shell`, or a request to the carrier."""
    if sys.argv[1] == "agent":
        now = _state()
        _join(qemu.connect(lambda: now.state == "on" and _state() == now), ends_with_input=True)
    elif sys.argv[1] == "shell":
        shell(sys.argv[2])
    else:
        _join(_ask(" ".join(sys.argv[1:])), ends_with_input=True)
