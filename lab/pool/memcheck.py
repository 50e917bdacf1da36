"""What a pool needs for some of its daemons to run under valgrind. preload/memcheck.h puts them under it."""

from lab.case.memcheck import chosen
from lab.case.pool_spec import PoolSpec
from lab.node.files import File
from lab.schedulers.protocol import Scheduler

# The lab waits this many times as long for anything in such a pool.
SLOWDOWN = 5
_CHOSEN = "/etc/batchlab/memcheck"


def files(scheduler: Scheduler, spec: PoolSpec) -> dict[str, File]:
    """Return the files that tell a node which programs those are."""
    return {f"{_CHOSEN}/{daemon.program}": File("") for daemon in chosen(scheduler, spec)}
