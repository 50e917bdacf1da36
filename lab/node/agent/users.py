"""Adds users to a node. Each argument is NAME:UID:HOME, and a home may be there already.

useradd would take seconds for the hundred users of a pool that scenarios share.
"""

import os
import sys


def main() -> None:
    """Add each user, with a group of the same name and id."""
    with open("/etc/group") as file:
        known = {line.partition(":")[0] for line in file}
    with (
        open("/etc/group", "a") as groups,
        open("/etc/passwd", "a") as users,
        open("/etc/shadow", "a") as shadow,
    ):
        for name, uid, home in (each.split(":") for each in sys.argv[1:]):
            if name not in known:
                groups.write("{}:x:{}:\n".format(name, uid))
            users.write("{0}:x:{1}:{1}::{2}:/bin/bash\n".format(name, uid, home))
            shadow.write("{}:!:20000::::::\n".format(name))
            os.makedirs(home, exist_ok=True)
            os.chown(home, int(uid), int(uid))
            os.chmod(home, 0o700)


if __name__ == "__main__":
    main()
