"""The lab's way into a guest. For each connection it runs the Python source that is sent, as root.

It listens on a second network card, which it moves into a network namespace of its own. So the daemons see one
address, and no partition or firewall in the pool cuts the lab off. It is part of the snapshot.

A connection is greeted with an empty line. It then sends the size of the source on a line, and the source, which has
the rest of the connection as its standard input and output.
"""

import ctypes
import importlib
import os
import signal
import socket
import subprocess
import sys
import threading
from typing import NoReturn

PORT = 7000
# These are where QEMU's user network puts the guest and its name server, which asks the container's.
ADDRESS, NAME_SERVER = "10.0.2.15", "10.0.2.3"
NAMESPACE = "/run/netns/batchlab"
PACKAGE = "/usr/local/lib/batchlab"
# What is loaded here is in the snapshot, and need not be loaded under emulation for each pool.
PRELOADED = "contextlib fcntl functools glob json pwd re select shlex stat struct time warnings zlib"


def enter(namespace: str) -> None:
    """Move this thread into the network namespace at this path."""
    with open(namespace) as file:
        if ctypes.CDLL(None).setns(file.fileno(), 0):
            raise OSError(f"cannot enter {namespace}")


def pass_on(listener: socket.socket, query: bytes, asker: tuple[str, int]) -> None:
    """Have the container's name server answer one query."""
    with socket.socket(type=socket.SOCK_DGRAM) as server:
        server.settimeout(5)
        try:
            server.sendto(query, (NAME_SERVER, 53))
            listener.sendto(server.recv(4096), asker)
        except OSError:
            pass  # the asker tries again


def serve_names() -> NoReturn:
    """Be the guest's name server."""
    listener = socket.socket(type=socket.SOCK_DGRAM)
    listener.bind(("127.0.0.1", 53))
    enter(NAMESPACE)
    while True:
        threading.Thread(target=pass_on, args=(listener, *listener.recvfrom(4096))).start()


def run(connection: socket.socket) -> NoReturn:
    """Run the source that a connection sends."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    connection.setblocking(True)
    os.dup2(connection.fileno(), 0)
    os.dup2(connection.fileno(), 1)
    connection.close()
    importlib.invalidate_caches()
    exec(sys.stdin.buffer.read(int(sys.stdin.buffer.readline())), {"__name__": "__main__"})
    sys.exit()


def is_in_use(connection: socket.socket) -> bool:
    """Greet a connection, and return whether it answers. Those that were tried while the guest was slow do not."""
    try:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.settimeout(30)
        connection.sendall(b"\n")
        return bool(connection.recv(1, socket.MSG_PEEK))
    except OSError:
        return False


def main() -> None:
    """Hide the second network card, and serve the connections that come over it."""
    commands = f"""
        ip -batch - <<< $'netns add batchlab\\nlink set eth1 netns batchlab'
        ip -n batchlab -batch - <<< $'address add {ADDRESS}/24 dev eth1\\nlink set eth1 up'
    """
    subprocess.run(["bash", "-ec", commands], check=True)
    if not os.fork():
        serve_names()
    sys.path.append(PACKAGE)
    for name in PRELOADED.split():
        importlib.import_module(name)
    enter(NAMESPACE)
    listener = socket.create_server((ADDRESS, PORT), backlog=64)
    enter("/proc/1/ns/net")
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        with listener.accept()[0] as connection:
            if is_in_use(connection) and not os.fork():
                listener.close()
                run(connection)


if __name__ == "__main__":
    main()
