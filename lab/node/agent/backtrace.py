"""Called by ../preload/crash_handler.c from inside a crashing process: KIND NAME PID SIGNAL OFFSET:SYMBOL:OBJECT...

Writes the stack to the node's logs and, where gdb is installed, a full backtrace of every thread beside it.
KIND is `daemon`, `tool`, `python`, or `job` for Python in a job.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
import time

CRASHES = "/var/log/batchlab/crashes"
WATCHED = "/dev/batchlab"
BINDING = re.compile(r"(?:condor|classad|slurm)\S*\.so")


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


def uses_a_binding(kind: str, pid: str, frames: "list[str]") -> bool:
    """Return whether Python has loaded a library of the scheduler. In a job it must have crashed within one."""
    if kind == "job":
        return any(map(BINDING.search, frames))
    with open("/proc/{}/maps".format(pid), errors="replace") as maps:
        return bool(BINDING.search(maps.read()))


def write_stack(file: str, heading: str, frames: "list[str]") -> None:
    """Write a stack in the way that gdb prints one."""
    lines = ["{} crash handler: {}".format(time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime()), heading)]
    for index, frame in enumerate(frames):
        offset, symbol, path = frame.split(":", 2)
        symbol = symbol or hidden_name(path, offset)
        lines.append("#{} {} () from {}+0x{}".format(index, symbol, os.path.basename(path), offset))
    with open(os.path.join(CRASHES, file), "w") as stack:
        stack.write("\n".join(lines) + "\n")


def main() -> None:
    """Write the stack that the arguments give, and let gdb add its own."""
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    os.umask(0o022)
    (kind, name, pid, number), frames = sys.argv[1:5], sys.argv[5:]
    heading = "{} (pid {}) caught signal {}".format(name, pid, number)
    if kind in ("python", "job"):
        if not uses_a_binding(kind, pid, frames):
            return
        os.symlink("python", "{}/tool-{}".format(WATCHED, pid))  # so that ledger.c records its end
    if kind != "daemon":
        write_stack("{}.tool".format(pid), heading, frames)
    elif not name.startswith("condor_"):  # a daemon that dumps its own stack needs no second dump
        write_stack("{}-{}.stack".format(name, pid), heading, frames)
    if shutil.which("gdb"):
        with open("{}/{}-{}.gdb".format(CRASHES, name, pid), "w") as full:
            command = ["timeout", "120", "gdb", "-batch", "-nx", "-p", pid, "-ex", "thread apply all bt full"]
            subprocess.call(command, stdin=subprocess.DEVNULL, stdout=full, stderr=full)


if __name__ == "__main__":
    main()
