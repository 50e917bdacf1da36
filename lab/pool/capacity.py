"""How many pools an engine can run at once."""

from lab.runtime.protocol import Runtime

# A pool mostly waits on timers. With more than this to a core, daemons begin to miss them.
_POOLS_PER_CORE = 4
_POOL_BYTES = 512 * 2**20


def max_parallel_pools(runtime: Runtime) -> int:
    """Return how many pools fit the engine's cores, memory and networks. It may be another machine than this."""
    info = runtime.info()
    return max(1, min(info.cpus * _POOLS_PER_CORE, info.memory // _POOL_BYTES, runtime.free_networks()))
