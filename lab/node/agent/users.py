"""Adds users to a node. Each argument is NAME:UID:HOME, and a home may be there already.

useradd would take seconds for the hundred users of a pool that scenarios share.
"""

import os
import sys


def append(path: str, line: str) -> None:
    """Add a line to a file."""
    with open(path, "a") as file:
        print(line, file=file)


def main() -> None:
    """Add each user, with a group of the same name and id."""
    with open("/etc/group") as file:
        known = {line.partition(":")[0] for line in file}
    for name, uid, home in (each.split(":") for each in sys.argv[1:]):
        if name not in known:
            append("/etc/group", "{}:x:{}:".format(name, uid))
        append("/etc/passwd", "{0}:x:{1}:{1}::{2}:/bin/bash".format(name, uid, home))
        append("/etc/shadow", "{}:!:20000::::::".format(name))
        os.makedirs(home, exist_ok=True)
        os.chown(home, int(uid), int(uid))
        os.chmod(home, 0o700)


if __name__ == "__main__":
    main()
