"""The schedulers. Whatever is particular to one of them stays in its folder."""

from lab.errors import InputError
from lab.schedulers.htcondor import HTCondor
from lab.schedulers.protocol import Scheduler

SCHEDULERS: dict[str, Scheduler] = {scheduler.name: scheduler for scheduler in [HTCondor()]}
DEFAULT = "htcondor"


def named(name: str) -> Scheduler:
    if name.lower() not in SCHEDULERS:
        raise InputError(f"unknown scheduler '{name}'; choose from {', '.join(SCHEDULERS)}")
    return SCHEDULERS[name.lower()]
