"""Labels that say which process owns a container or network, so that abandoned ones can be swept."""

import os
import socket
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path

from lab.pool.engine import LABEL

POOL = f"{LABEL}.pool"
OWNER = f"{LABEL}.owner"
_NOBODY = "kept"


class State(StrEnum):
    KEPT = "kept"
    IN_USE = "in use"
    ELSEWHERE = "started elsewhere"
    ABANDONED = "abandoned"


def labels(pool: str, *, keep: bool = False) -> dict[str, str]:
    return {LABEL: "1", POOL: pool, OWNER: _NOBODY if keep else f"{os.getpid()}@{_pid_space()}"}


def state(labelled: Mapping[str, str]) -> State:
    owner = labelled.get(OWNER, _NOBODY)
    if owner == _NOBODY:
        return State.KEPT
    pid, _, space = owner.partition("@")
    if space != _pid_space():
        return State.ELSEWHERE
    try:
        os.kill(int(pid), 0)
    except ProcessLookupError:
        return State.ABANDONED
    except PermissionError:
        pass  # another user's process, so it exists
    return State.IN_USE


def _pid_space() -> str:
    """Where a pid means something: CI containers on one host share an engine, but not their pids."""
    namespace = Path("/proc/self/ns/pid")
    return f"{socket.gethostname()}/{namespace.stat().st_ino if namespace.exists() else 0}"
