"""The schedulers. Each has a folder with its daemons, its config and its commands."""

from lab.errors import InputError
from lab.failure.daemons import DaemonTable
from lab.logparse.formats import LogTable
from lab.schedulers.htcondor import HTCondor
from lab.schedulers.protocol import Scheduler
from lab.schedulers.slurm import Slurm

_ALL = [HTCondor(), Slurm()]
SCHEDULERS = {scheduler.name: scheduler for scheduler in _ALL}
DAEMONS = DaemonTable(daemon for scheduler in _ALL for daemon in scheduler.daemons.values())
LOGS = LogTable(DAEMONS, [scheduler.log_format for scheduler in _ALL])


def named(name: str) -> Scheduler:
    """Return the scheduler of this name, in any letter case."""
    if name.lower() not in SCHEDULERS:
        raise InputError(f"unknown scheduler '{name}'; choose from {', '.join(SCHEDULERS)}")
    return SCHEDULERS[name.lower()]


def with_daemon(name: str | None) -> list[Scheduler]:
    """Return the scheduler that has a daemon of this name, or all of them if none has."""
    return [scheduler for scheduler in _ALL if name in scheduler.daemons] or _ALL
