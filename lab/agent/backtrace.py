"""Called by playbooks/crash_handler.c from inside a crashing daemon: NAME PID SIGNAL OFFSET:SYMBOL:OBJECT...

Writes the stack to the node's logs and, where gdb is installed, a full backtrace of every thread beside it.
"""

import os
import shutil
import signal
import subprocess
import sys
import time

CRASHES = "/var/log/batchlab/crashes"


def output(*command: str) -> str:
    """Return what a command prints, or nothing if it fails."""
    try:
        return subprocess.check_output(command, stderr=subprocess.DEVNULL, timeout=20).decode(
            errors="replace"
        )
    except (OSError, subprocess.SubprocessError):
        return ""


def hidden_name(path: str, offset: str) -> str:
    """Return the name of a function that is not exported, if the binary still knows it."""
    name, place = (output("addr2line", "-f", "-e", path, offset).splitlines() + ["??", "??"])[:2]
    # In a stripped binary addr2line answers with the nearest exported name, which is some other function's.
    return name if not place.startswith("??") or ".symtab" in output("readelf", "-S", path) else "??"


def main() -> None:
    """Write the stack that the arguments give, and let gdb add its own."""
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    os.umask(0o022)
    name, pid, number = (argument.strip() for argument in sys.argv[1:4])
    # A daemon that dumps its own stack needs no second dump.
    if not name.startswith("condor_"):
        stamp = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime())
        lines = ["{} crash handler: {} (pid {}) caught signal {}".format(stamp, name, pid, number)]
        for index, frame in enumerate(sys.argv[4:]):
            offset, symbol, path = frame.split(":", 2)
            symbol = symbol or hidden_name(path, offset)
            lines.append("#{} {} () from {}+0x{}".format(index, symbol, os.path.basename(path), offset))
        with open("{}/{}-{}.stack".format(CRASHES, name, pid), "w") as stack:
            stack.write("\n".join(lines) + "\n")
    if shutil.which("gdb"):
        with open("{}/{}-{}.gdb".format(CRASHES, name, pid), "w") as full:
            command = ["timeout", "120", "gdb", "-batch", "-nx", "-p", pid, "-ex", "thread apply all bt full"]
            subprocess.call(command, stdin=subprocess.DEVNULL, stdout=full, stderr=full)


if __name__ == "__main__":
    main()
