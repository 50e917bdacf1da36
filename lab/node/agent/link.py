"""A node's first program. It takes the node's files from standard input, and then starts programs for the host.

Each copy and each exec costs an engine a fifth of a second of CPU, which would be a third of a trial. So one
attachment to the container carries all of them. lab/runtime/docker/link.py is the other end.

The input begins with a JSON line {"command": ..., "files": [[path, mode, uid, size], ...]} and the files' bytes. After
that, both directions carry frames: a kind, a channel's number, a size, and that many bytes.
"""

import fcntl
import json
import os
import pwd
import select
import signal
import struct
import sys
import threading
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from typing import NoReturn  # Python 3.5.2 lacks it

HEADER = struct.Struct(">cLL")
READY, OPEN, DATA, TAKEN, CLOSE = b"r", b"o", b"d", b"t", b"c"
# In either direction, a writer is held up once its channel's reader has not taken this much.
WINDOW = 4 * 1024 * 1024
# This on standard error says that the link has ended. The engine would not, as long as the container runs.
ENDED = b"\0"


def write_file(path: str, mode: int, uid: int, content: bytes) -> None:
    """Write a file in the place of whatever has that name."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = "{}.{}".format(path, os.uname().nodename)  # nodes may share the folder
    with open(os.open(draft, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
        file.write(content)
        if uid != os.getuid():
            os.fchown(file.fileno(), uid, uid)
        os.fchmod(file.fileno(), mode)
    os.replace(draft, path)


def load_early() -> None:
    """Load what Python and libc would load only on first use. By then an upgrade may have replaced those files."""
    __import__("warnings")  # for os.execvpe
    open(os.devnull).close()  # for text files
    os.getgrouplist(pwd.getpwuid(0).pw_name, 0)


def become(argv: "list[str]", environment: "dict[str, str]") -> "NoReturn":
    """Turn this process into a program. One of the agent's scripts needs no new interpreter."""
    if argv[:2] == ["python3", "-IS"] and os.path.exists(os.__file__):
        sys.argv = argv[2:]
        with open(argv[2], "rb") as script:
            code = compile(script.read(), argv[2], "exec")
        exec(code, {"__name__": "__main__"})
        sys.exit()
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execvpe(argv[0], argv, environment)


def first_environment() -> "dict[str, str]":
    """Return the variables that the engine has set, without those that Python adds."""
    with open("/proc/self/environ", "rb") as file:
        entries = [os.fsdecode(entry).partition("=") for entry in file.read().split(b"\0") if entry]
    return {name: value for name, _, value in entries}


class Channel:
    """A program that the host talks to. It is started as the engine's exec would start it."""

    def __init__(self, argv: "list[str]", user: str, workdir: str, environment: "dict[str, str]") -> None:
        its_input, self.input = os.pipe()
        self.output, its_output = os.pipe()
        self.room, self.unwritten = WINDOW, bytearray()
        fcntl.fcntl(self.input, fcntl.F_SETFL, os.O_NONBLOCK)
        if not os.fork():
            try:
                os.setsid()
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                os.dup2(its_input, 0)
                os.dup2(its_output, 1)
                os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
                os.closerange(3, max(map(int, os.listdir("/proc/self/fd"))) + 1)
                account = pwd.getpwnam(user)
                environment = dict(dict(first_environment(), HOME=account.pw_dir), **environment)
                if account.pw_uid != os.getuid():
                    os.initgroups(user, account.pw_gid)
                    os.setgid(account.pw_gid)
                    os.setuid(account.pw_uid)
                os.chdir(workdir)
                become(argv, environment)
            finally:
                os._exit(127)
        os.close(its_input)
        os.close(its_output)

    def write(self) -> int:
        """Give the program as much of its input as it takes at once, and return how much that was."""
        try:
            size = os.write(self.input, self.unwritten)
        except BlockingIOError:
            size = 0
        except BrokenPipeError:
            size = len(self.unwritten)  # it reads no more, and the host must not wait for it
        del self.unwritten[:size]
        return size

    def close(self) -> None:
        """End the program's input, and read no more of its output."""
        os.close(self.input)
        os.close(self.output)


def write_all(descriptor: int, data: bytes) -> None:
    """Write all of some bytes. A reader that has gone is noticed by the end of what it sends."""
    try:
        while data:
            data = data[os.write(descriptor, data) :]
    except BrokenPipeError:
        pass


def send(kind: bytes, number: int, data: bytes = b"") -> None:
    """Send the host a frame."""
    write_all(1, HEADER.pack(kind, number, len(data)) + data)


def receive(size: int) -> bytes:
    """Return so many bytes from the host, or exit if it has gone."""
    data = b""
    while len(data) < size:
        piece = os.read(0, size - len(data))
        if not piece:
            sys.exit()
        data += piece
    return data


def obey(channels: "dict[int, Channel]") -> None:
    """Act on one frame from the host."""
    kind, number, size = HEADER.unpack(receive(HEADER.size))
    data = receive(size)
    if kind == OPEN:
        channels[number] = Channel(**json.loads(data.decode()))
    elif number not in channels:
        pass  # its program has ended meanwhile
    elif kind == DATA:
        channels[number].unwritten += data
    elif kind == TAKEN:
        channels[number].room += int(data)
    else:
        channels.pop(number).close()


def serve() -> "NoReturn":
    """Pass bytes between the host and its programs, until the host goes."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    channels = cast("dict[int, Channel]", {})
    send(READY, 0)
    while True:
        outputs = [each.output for each in channels.values() if each.room > 0]
        inputs = [each.input for each in channels.values() if each.unwritten]
        readable, writable, _ = select.select([0] + outputs, inputs, [])
        for number, channel in list(channels.items()):
            if channel.input in writable:
                send(TAKEN, number, str(channel.write()).encode())
            if channel.output in readable:
                data = os.read(channel.output, 65536)
                channel.room -= len(data)
                send(DATA if data else CLOSE, number, data)
                if not data:
                    channels.pop(number).close()
        if 0 in readable:
            obey(channels)


def report_the_end(lifeline: int) -> None:
    """Tell the host once the process that serves it has ended, as when a case kills every Python."""
    os.read(lifeline, 1)
    write_all(2, ENDED)


def main() -> None:
    """Write the files, leave the link to a child, and become the node's command."""
    order = json.loads(sys.stdin.buffer.readline().decode())
    for path, mode, uid, size in order["files"]:
        write_file(path, mode, uid, sys.stdin.buffer.read(size))
    load_early()
    lifeline, held = os.pipe()
    if not os.fork():
        serve()
    os.close(held)
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    threading.Thread(target=report_the_end, args=(lifeline,), daemon=True).start()
    become(order["command"], first_environment())


if __name__ == "__main__":
    main()
