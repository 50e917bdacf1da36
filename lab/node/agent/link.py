"""A node's first program. It takes the node's files from standard input, and then starts programs for the host.

Each copy and each exec costs an engine a fifth of a second of CPU, which would be a third of a trial. So one
attachment to the container carries all of them. In a container that is up already, one exec starts this program, with
no files and no command. lab/runtime/link.py is the other end.

The input begins with a JSON line {"command": ..., "files": [[path, mode, uid, size], ...]} and the files' bytes. After
that, both directions carry frames: a kind, a channel's number, a size, and that many bytes.
"""

import contextlib
import fcntl
import functools
import json
import os
import pwd
import select
import signal
import stat
import struct
import sys
import threading
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from typing import NoReturn  # Python 3.5.2 lacks it

HEADER = struct.Struct(">cLL")
READY, OPEN, RUN, DATA, TAKEN, CLOSE = b"r", b"o", b"x", b"d", b"t", b"c"
# The answer to a command begins with its exit status, and the sizes of the output and the errors that follow.
ANSWER = struct.Struct(">BLL")
# In either direction, a writer is held up once its channel's reader has not taken this much.
WINDOW = 4 * 1024 * 1024
# No pipe holds more, and no frame of data is larger.
PIECE = 1024 * 1024
# This on standard error says that the link has ended. The engine would not, as long as the container runs.
ENDED = b"\0"
# In a virtual machine, this file has the variables of the container around it.
GUEST_ENVIRONMENT = "/run/batchlab-environment"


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
    first_environment()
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
    # Python 3.5 would take the node's locale, in which only ASCII can be written.
    words = [word.encode(errors="surrogateescape") for word in argv]
    values = {name: value.encode(errors="surrogateescape") for name, value in environment.items()}
    os.execvpe(words[0], words, values)


@functools.lru_cache(None)
def first_environment() -> "dict[str, str]":
    """Return the variables that the engine has set, without those that Python adds or that are the link's own."""
    with open(GUEST_ENVIRONMENT if os.path.exists(GUEST_ENVIRONMENT) else "/proc/self/environ", "rb") as file:
        entries = [os.fsdecode(entry).partition("=") for entry in file.read().split(b"\0") if entry]
    return {name: value for name, _, value in entries if name != "BATCHLAB_REAL_TIME"}


def spawn(
    streams: "list[int]", argv: "list[str]", user: str, workdir: str, environment: "dict[str, str]"
) -> int:
    """Start a program as the engine's exec would, and return its pid. It takes these standard streams over."""
    pid = os.fork()
    if pid:
        for descriptor in set(streams):
            os.close(descriptor)
        return pid
    try:
        os.setsid()
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for number, descriptor in enumerate(streams):
            os.dup2(descriptor, number)
        if argv[0] == "python3":  # it may run in this interpreter, with no exec to close them
            os.closerange(3, max(map(int, os.listdir("/proc/self/fd"))) + 1)
        account = pwd.getpwnam(user)
        environment = dict(dict(first_environment(), HOME=account.pw_dir), **environment)
        if account.pw_uid != os.getuid():
            for descriptor in filter(lambda each: stat.S_ISFIFO(os.fstat(each).st_mode), range(3)):
                os.fchown(descriptor, account.pw_uid, -1)  # so that it may open /dev/stdout
            os.initgroups(user, account.pw_gid)
            os.setgid(account.pw_gid)
            os.setuid(account.pw_uid)
        os.chdir(workdir)
        become(argv, environment)
    except SystemExit as end:  # one of the agent's scripts has run in this interpreter
        os._exit(1 if end.code else 0)
    except Exception as error:
        write_all(2, "cannot run it as {}: {}\n".format(user, error).encode(errors="replace"))
    finally:
        os._exit(127)


class Command:
    """A program with no input. The host gets one answer as soon as it has ended, with the end of what it printed."""

    def __init__(self, number: int, program: "dict[str, Any]", limit: int, apart: bool) -> None:
        pipes = [os.pipe(), os.pipe()] if apart else [os.pipe()]
        self.pid = spawn([os.open(os.devnull, os.O_RDONLY), pipes[0][1], pipes[-1][1]], **program)
        self.number, self.limit, self.output, self.errors = number, limit, bytearray(), bytearray()
        self.tails = {pipe: tail for (pipe, _), tail in zip(pipes, [self.output, self.errors])}  # noqa: B905
        for pipe in self.tails:
            fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_NONBLOCK)

    def read(self) -> None:
        """Take all that its pipes hold now, and close those that have ended."""
        for pipe, tail in list(self.tails.items()):
            try:
                data = os.read(pipe, PIECE)
            except BlockingIOError:
                continue
            tail.extend(data)
            del tail[: max(0, len(tail) - self.limit)]
            if not data:
                del self.tails[pipe]
                os.close(pipe)

    def answer(self, status: int) -> None:
        """Tell the host how it ended. What it left in the background is still read, or that would die as it prints."""
        self.read()
        status = 128 + os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        answer = ANSWER.pack(status, len(self.output), len(self.errors)) + self.output + self.errors
        for start in range(0, len(answer), PIECE):
            send(DATA, self.number, answer[start : start + PIECE])
        send(CLOSE, self.number)
        self.pid = self.limit = 0


class Channel:
    """A program that the host talks to."""

    def __init__(self, program: "dict[str, Any]") -> None:
        its_input, self.input = os.pipe()
        self.output, its_output = os.pipe()
        self.room, self.unwritten = WINDOW, bytearray()
        fcntl.fcntl(self.input, fcntl.F_SETFL, os.O_NONBLOCK)
        spawn([its_input, its_output, os.open(os.devnull, os.O_WRONLY)], **program)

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


def obey(channels: "dict[int, Channel]", commands: "list[Command]") -> None:
    """Act on one frame from the host."""
    kind, number, size = HEADER.unpack(receive(HEADER.size))
    data = receive(size)
    if kind == OPEN:
        channels[number] = Channel(json.loads(data.decode()))
    elif kind == RUN:
        commands.append(Command(number, *json.loads(data.decode())))
    elif number not in channels:
        pass  # its program has ended meanwhile
    elif kind == DATA:
        channels[number].unwritten += data
    elif kind == TAKEN:
        channels[number].room += int(data)
    else:
        channels.pop(number).close()


def reap(commands: "list[Command]") -> None:
    """Collect every child that has ended, and answer for those that are commands."""
    with contextlib.suppress(ChildProcessError):
        for pid, status in iter(lambda: os.waitpid(-1, os.WNOHANG), (0, 0)):
            for command in commands:
                if command.pid == pid:
                    command.answer(status)


def serve() -> "NoReturn":
    """Pass bytes between the host and its programs, until the host goes."""
    woken, wake = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    signal.set_wakeup_fd(wake)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    channels, commands = cast("dict[int, Channel]", {}), cast("list[Command]", [])
    send(READY, 0)
    while True:
        commands = [command for command in commands if command.pid or command.tails]
        poll = select.poll()  # select.select would fail beyond a few hundred programs
        for descriptor in [0, woken] + [pipe for command in commands for pipe in command.tails]:
            poll.register(descriptor, select.POLLIN)
        for channel in channels.values():
            if channel.room > 0:
                poll.register(channel.output, select.POLLIN)
            if channel.unwritten:
                poll.register(channel.input, select.POLLOUT)
        ready = dict(poll.poll())
        for command in commands:
            if ready.keys() & command.tails:
                command.read()
        if woken in ready:
            os.read(woken, 65536)
            reap(commands)
        for number, channel in list(channels.items()):
            if channel.input in ready:
                send(TAKEN, number, str(channel.write()).encode())
            if channel.output in ready:
                data = os.read(channel.output, 65536)
                channel.room -= len(data)
                send(DATA if data else CLOSE, number, data)
                if not data:
                    channels.pop(number).close()
        if 0 in ready:
            obey(channels, commands)


def report_the_end(lifeline: int) -> None:
    """Tell the host once the process that serves it has ended, as when a case kills every Python."""
    os.read(lifeline, 1)
    write_all(2, ENDED)


def main() -> None:
    """Write the files, leave the link to a child, and become the node's command. With no command, be the link."""
    order = json.loads(sys.stdin.buffer.readline().decode())
    for path, mode, uid, size in order["files"]:
        write_file(path, mode, uid, sys.stdin.buffer.read(size))
    load_early()
    if not order["command"]:
        serve()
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
