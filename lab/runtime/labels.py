"""The labels on everything that batchlab makes. They name the owning process, and clean-up goes by them alone."""

import os
import socket
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path

LABEL = "batchlab"
POOL = f"{LABEL}.pool"
OWNER = f"{LABEL}.owner"
STARTER = f"{LABEL}.starter"
MACHINE = f"{LABEL}.machine"
NODE = f"{LABEL}.node"
ROLES = f"{LABEL}.roles"
VERSION = f"{LABEL}.version"
GUEST = f"{LABEL}.guest"
LAYER = f"{LABEL}.layer"
"""An image with this label is a layer on top of the release's image that it names."""

BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
_NOBODY = "kept"


class State(StrEnum):
    """Whether a pool still has an owner."""

    KEPT = "kept"
    IN_USE = "in use"
    ELSEWHERE = "started elsewhere"
    ABANDONED = "abandoned"


def for_pool(pool: str, *, keep: bool = False) -> dict[str, str]:
    """Return the labels of a pool that this process owns, or with `keep` of one that nobody owns."""
    process = f"{os.getpid()}@{_pid_space()}"
    owner = {OWNER: _NOBODY, STARTER: process} if keep else {OWNER: process}
    return {LABEL: "1", POOL: pool, MACHINE: _machine(), **owner}


def state_of(labels: Mapping[str, str], *, exited: bool = False, marked_kept: bool = False) -> State:
    """Tell from a pool's labels whether its owner is alive. `exited` says that all of its containers have."""
    owner = labels.get(OWNER, _NOBODY)
    if owner == _NOBODY and not marked_kept:
        owner = labels.get(STARTER) or _NOBODY
    if owner == _NOBODY:
        return State.KEPT
    pid, _, space = owner.partition("@")
    if space != _pid_space():
        return State.ELSEWHERE
    if labels.get(MACHINE, _machine()) != _machine():
        # This is another machine of the same name, or this one before a reboot, which ends every container.
        return State.ABANDONED if exited else State.ELSEWHERE
    try:
        os.kill(int(pid), 0)
    except ProcessLookupError:
        return State.ABANDONED
    except PermissionError:
        pass  # another user's process, so it exists
    return State.IN_USE


def _pid_space() -> str:
    """Return the host name and pid namespace. CI containers on one host share an engine, but not their pids."""
    namespace = Path("/proc/self/ns/pid")
    return f"{socket.gethostname()}/{namespace.stat().st_ino if namespace.exists() else 0}"


def _machine() -> str:
    """Return the id of the running kernel.

    Two machines can share a remote engine, a host name and, if one is a clone, /etc/machine-id. Their first pid
    namespace has the same number too.
    """
    return BOOT_ID.read_text().strip() if BOOT_ID.exists() else ""
