"""Many trials at once."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from lab.pool import engine

# Docker's default address pools give about 30 networks.
_NETWORKS = 28
# A pool mostly waits on timers. With more than this to a core, daemons begin to miss them.
_POOLS_PER_CORE = 4
_POOL_BYTES = 512 * 2**20


def bearable() -> int:
    """How many pools the engine can run side by side. It may be another machine than this one."""
    with engine.explained("ask the engine for its size"):
        info, networks = engine.client().info(), engine.client().api.networks()
    taken = sum(network["Driver"] == "bridge" for network in networks)
    limits = (info["NCPU"] * _POOLS_PER_CORE, info["MemTotal"] // _POOL_BYTES, _NETWORKS - taken)
    return max(1, int(min(limits)))


@contextmanager
def hushed() -> Iterator[None]:
    """Leave each trial's steps out of the progress, where they would only mingle."""
    trials = logging.getLogger("lab.trial")
    before = trials.level
    trials.setLevel(logging.ERROR)
    try:
        yield
    finally:
        trials.setLevel(before)
