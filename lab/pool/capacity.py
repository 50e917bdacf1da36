"""How many pools an engine can run at once."""

from lab.case.pool_spec import Pace
from lab.runtime.protocol import Runtime

# A pool mostly waits on timers. With more than this to a core, daemons begin to miss them.
_POOLS_PER_CORE: dict[Pace, float] = {"real-time": 4, "fast": 2.5, "memcheck": 1}
_POOL_BYTES, _MEMCHECK_POOL_BYTES = 512 * 2**20, 3 * 2**30


def max_parallel_pools(runtime: Runtime, pace: Pace = "real-time") -> int:
    """Return how many pools fit the engine's cores, memory and networks. It may be another machine than this."""
    info = runtime.info()
    by_memory = info.memory // (_MEMCHECK_POOL_BYTES if pace == "memcheck" else _POOL_BYTES)
    return max(1, min(int(info.cpus * _POOLS_PER_CORE[pace]), by_memory, runtime.free_networks()))
