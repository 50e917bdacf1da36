"""Finds what a case asks of a virtual machine that cannot work there, or of a container that needs one."""

from collections.abc import Iterator

from lab.case import memcheck
from lab.case.schema import Definition
from lab.case.steps import Boot, Place
from lab.schedulers.component import SharedHome
from lab.schedulers.protocol import Scheduler, nodes_of

MAX_GUESTS = 16
_LEAST_MEMORY = 384 * 2**20


def mistakes(definition: Definition, scheduler: Scheduler) -> Iterator[tuple[Place, str]]:
    """Yield the place and the problem of each."""
    pool, nodes = definition.pool, nodes_of(scheduler, definition.pool.layout)
    for place, step in definition.parts():
        if isinstance(step, Boot) and any(node.matches(step.boot) and not node.is_guest for node in nodes):
            yield (*place, "boot"), f"only a virtual machine can boot; add {step.boot} to pool.vm"
    if not (guests := [node for node in nodes if node.is_guest]):
        return
    place = ("pool", "vm")
    if len(guests) > MAX_GUESTS:
        yield place, f"a pool may have at most {MAX_GUESTS} virtual machines, and this one has {len(guests)}"
    if SharedHome.name in pool.components:
        yield place, "a virtual machine cannot have shared-home, since it cannot mount the engine's volume"
    if definition.pool_to_start.jumps:
        yield place, "a virtual machine's clock cannot jump, since its kernel and systemd keep their own time"
    for daemon in memcheck.chosen(scheduler, pool):
        if any(role in node.roles for node in guests for role in daemon.roles):
            yield (
                place,
                f"memcheck cannot run the {daemon.name} in a virtual machine, which is too slow for valgrind",
            )
            break
    for node in guests:
        if (pool.memory_of(node) or _LEAST_MEMORY) < _LEAST_MEMORY:
            yield (
                ("pool", "memory"),
                f"{node.name} is a virtual machine, and needs at least {_LEAST_MEMORY >> 20}MiB",
            )
