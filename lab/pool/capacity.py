"""How many pools an engine can run at once."""

from lab.runtime.protocol import Runtime

# A pool mostly waits on timers. With more than this to a core, daemons begin to miss them.
_POOLS_PER_CORE = 4
_POOL_BYTES, _MEMCHECK_POOL_BYTES = 512 * 2**20, 3 * 2**30


def max_parallel_pools(runtime: Runtime, *, memcheck: bool = False) -> int:
    """Return how many pools fit the engine's cores, memory and networks. It may be another machine than this."""
    info = runtime.info()
    per_core, pool_bytes = (1, _MEMCHECK_POOL_BYTES) if memcheck else (_POOLS_PER_CORE, _POOL_BYTES)
    return max(1, min(info.cpus * per_core, info.memory // pool_bytes, runtime.free_networks()))
