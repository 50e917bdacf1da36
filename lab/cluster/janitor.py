"""Removes a worker's pools once that worker is gone, even if it was killed outright.

The worker starts this with its owner label as the argument, and holds the other end of its standard input.
"""

import signal
import sys
import time

from lab.runtime import inventory, labels
from lab.runtime.connection import connect


def main() -> None:
    """Wait until standard input ends, and then remove every pool that has this owner."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)  # a batch system sends these to the whole job
    sys.stdin.read()
    runtime = connect()
    for _ in range(2):  # the engine may still be making what the worker asked for last
        parts = inventory.parts_labelled(runtime, f"{labels.OWNER}={sys.argv[1]}")
        for name in {part.labels[labels.POOL] for part in parts}:
            inventory.remove(runtime, name)
        time.sleep(1)


if __name__ == "__main__":
    main()
