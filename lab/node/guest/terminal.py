"""A guest's end of `batchlab shell`. Its input is the program's, and its output comes in frames."""

import fcntl
import os
import select
import struct
import termios
import threading
from contextlib import suppress
from typing import Any

from lab.node.agent import link

FRAME = struct.Struct(">BL")
"""A stream's number and the size of what follows, or else STATUS and the program's exit status."""
STATUS = 0


def _feed(descriptor: int, is_a_terminal: bool) -> None:
    with suppress(OSError):
        while data := os.read(0, 65536):
            link.write_all(descriptor, data)
        if is_a_terminal:
            os._exit(0)  # the user has gone, and so the program is hung up on
        os.close(descriptor)


def main(program: dict[str, Any], size: list[int] | None) -> None:
    """Run a program, on a terminal with these columns and lines if there are any."""
    if size:
        its_input, terminal = os.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        program["argv"] = ["setsid", "--ctty", "--wait", *program["argv"]]
        outputs, streams = {its_input: 1}, [terminal] * 3
    else:
        pipes = [os.pipe() for _ in range(3)]
        its_input, outputs = pipes[0][1], {pipes[1][0]: 1, pipes[2][0]: 2}
        streams = [pipes[0][0], pipes[1][1], pipes[2][1]]
    pid = link.spawn(streams, **program)
    ended = os.pidfd_open(pid)
    os.write(1, b"\n")
    threading.Thread(target=_feed, args=(its_input, bool(size)), daemon=True).start()
    while ready := set(select.select([*outputs, ended], [], [])[0]) - {ended}:
        for descriptor in ready:
            data = b""
            with suppress(OSError):  # a terminal's end is an error
                data = os.read(descriptor, 65536)
            link.write_all(1, FRAME.pack(outputs[descriptor], len(data)) + data)
            if not data:
                del outputs[descriptor]
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    link.write_all(1, FRAME.pack(STATUS, status if status >= 0 else 128 - status))
    os._exit(0)
