"""Which daemons a case runs under valgrind, and whether those are the ones in which it looks for a memory error."""

from lab import schedulers
from lab.case.pool_spec import PoolSpec
from lab.case.schema import Case, Definition
from lab.errors import InputError
from lab.schedulers.protocol import Daemon, Scheduler


def chosen(scheduler: Scheduler, spec: PoolSpec) -> list[Daemon]:
    """Return the daemons that run under valgrind."""
    if spec.memcheck is True:
        return [daemon for daemon in scheduler.daemons.values() if daemon.usually_memchecked]
    return [scheduler.daemons[name] for name in spec.memcheck_names]


def unchecked(case: Definition) -> list[str | None]:
    """Return the daemons in which the case looks for a memory error and valgrind does not. None stands for any."""
    names = {daemon.name for daemon in chosen(schedulers.named(case.scheduler), case.pool)}
    wanted = (signature.daemon for signature in case.failure if signature.kind == "memory")
    return [daemon for daemon in wanted if (daemon not in names if daemon else not names)]


def why_blind(case: Definition) -> str | None:
    """Return why the case cannot see a memory error that it looks for, unless it knows another sign of that bug."""
    others = {signature.daemon for signature in case.failure if signature.kind != "memory"}
    for daemon in unchecked(case):
        if not (others & {daemon, None} if daemon else others):
            where = f"in the {daemon}, which does not run" if daemon else "and no daemon runs"
            return f"the case looks for a memory error {where} under valgrind"
    return None


def refuse_if_blind(case: Case) -> None:
    """Raise if a trial could not see a memory error that the case looks for."""
    if why := why_blind(case.definition):
        raise InputError(f"{case.name}: {why}. Run it with --memcheck, or name the daemon in pool.memcheck")
