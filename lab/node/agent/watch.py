"""Runs a check's command with bash, and then prints a line about the programs in it that failed or complained.

A pipe, a `!` or a `$(...)` loses a program's exit status, and `2>/dev/null` its complaint. So every program on the
PATH, and every one that the command names by its path, is run through watched.sh.
lab/checkers/rules/watched_programs.py reads the line.
"""

import glob
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from typing import cast

MARK = "batchlab-watch "
# This file, beside the script, has a regular expression for the names of the schedulers' tools.
TOOLS = "tools"
MOST_LINES, LONGEST_LINE = 20, 200
PATH_IN_A_COMMAND = re.compile(r"(?:~|[\w.+][\w.+-]*)?(?:/[\w.+-]+)+", re.ASCII)
NOT_FOUND = """
command_not_found_handle() {{
    echo "127 true $1" > "{folder}/.end-$BASHPID"
    echo "bash: line ${{BASH_LINENO[0]}}: $1: command not found" >&2
    return 127
}}
"""


def prepare(folder: str, command: str) -> None:
    """Fill a folder with a link to watched.sh for each program, and with what that script needs to know."""
    here = os.path.dirname(os.path.abspath(__file__))
    os.chmod(folder, 0o777)  # the command may become another user
    places = filter(os.path.isdir, os.get_exec_path())
    programs = [(place, name) for place in places for name in os.listdir(place)]
    names = {name for _, name in programs}
    for name in names | {".by-path"}:
        os.symlink(os.path.join(here, "watched.sh"), os.path.join(folder, name))
    os.symlink("/proc/{}/fd/1".format(os.getpid()), os.path.join(folder, ".output"))
    with open(os.path.join(here, TOOLS)) as file:
        tools = set(filter(re.compile(file.read()).fullmatch, names))
    for name in tools:
        open(os.path.join(folder, ".tool-" + name), "w").close()
    paths = {os.path.join(place, name) for place, name in programs if name in tools}
    paths.update(map(os.path.expanduser, PATH_IN_A_COMMAND.findall(command)))
    with open(os.path.join(folder, ".functions"), "w") as file:
        file.write(NOT_FOUND.format(folder=folder))
        for path in filter(PATH_IN_A_COMMAND.fullmatch, paths):
            file.write('function {0} {{ "{1}/.by-path" {0} "$@"; }}\n'.format(path, folder))


def ends(folder: str) -> "list[dict[str, object]]":
    """Return what watched.sh has noted. Like ends are one, with the first lines that they wrote to standard error."""
    found = cast("dict[tuple[str, ...], list[str]]", {})
    for path in glob.glob(os.path.join(folder, ".end-*")):
        with open(path, errors="replace") as file:
            how = tuple(file.readline().rstrip("\n").split(" ", 2))
            if len(how) == 3:  # or else it has been left in the background, and is ending just now
                lines = found.setdefault(how, [])
                for line in (line.strip()[:LONGEST_LINE] for line in file):
                    if line and line not in lines and len(lines) < MOST_LINES:
                        lines.append(line)
    return [
        {"program": program, "status": int(status), "was_read": was_read == "true", "errors": lines}
        for (status, was_read, program), lines in sorted(found.items())
    ]


def main() -> None:
    """Run the command that is the first argument, and exit with its status."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    with open("/proc/self/environ", "rb") as file:  # Python has added variables of its own
        entries = [os.fsdecode(entry).partition("=") for entry in file.read().split(b"\0") if entry]
    environment = {name: value for name, _, value in entries}
    bash, folder = shutil.which("bash") or "bash", tempfile.mkdtemp(dir="/dev/shm")
    try:
        prepare(folder, sys.argv[1])
        environment.update(PATH=folder + ":" + environment["PATH"], BASH_ENV=folder + "/.functions")
        status = subprocess.call(["bash", "-c", sys.argv[1]], executable=bash, env=environment)
        print(MARK + json.dumps(ends(folder)))
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    sys.exit(status if status >= 0 else 128 - status)


if __name__ == "__main__":
    main()
