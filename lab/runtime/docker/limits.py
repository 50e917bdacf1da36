"""Chooses the resource limits of the lab's containers."""

import resource

from docker.types import Ulimit

_WANTED = {
    # At exactly 1 the kernel writes no core file, and calls no core handler of the host either.
    "core": 1,
    # Daemons close every possible descriptor when they fork, and some engines allow a billion.
    "nofile": 16384,
    # Podman's default is more than some hosts let it ask for.
    "nproc": 30000,
}


def for_engine(*, is_rootless: bool, is_local: bool) -> list[Ulimit]:
    """Return the limits to ask for. A rootless engine starts no container whose limits are above its user's."""
    wanted = dict(_WANTED)
    if is_rootless:
        del wanted["nproc"]  # its default is then the user's own
    if is_rootless and is_local:
        for name, value in wanted.items():
            _, hard = resource.getrlimit(getattr(resource, f"RLIMIT_{name.upper()}"))
            wanted[name] = value if hard == resource.RLIM_INFINITY else min(value, hard)
    return [Ulimit(name=name, soft=value, hard=value) for name, value in wanted.items()]
