"""Checks of what batchlab needs from the machine. Each returns what it found, or raises with the remedy."""

import os
import secrets
import shutil
import sysconfig
from collections.abc import Callable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from lab import settings
from lab.errors import LabError
from lab.pool import engine, inventory, owner
from lab.release import host_apt

_ROOM = 2**30


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool
    detail: str


def examine(runs: Path) -> list[Check]:
    checks = [_check("engine", _engine)]
    if checks[0].passed:
        checks += [_check("networks", _networks), _check("base images", _bases), _check("pools", _pools)]
    return [*checks, _check("ansible", _ansible), _check("run folders", lambda: _room(runs))]


def _check(name: str, test: Callable[[], str]) -> Check:
    try:
        with engine.explained(f"check the {name}"):
            return Check(name, True, test())
    except LabError as error:
        return Check(name, False, str(error))


def _engine() -> str:
    info = engine.client().info()
    if info.get("OSType") != "linux":
        raise LabError("the engine does not run Linux containers. Switch it to them.")
    size = f"{info['NCPU']} CPUs, {info['MemTotal'] / 2**30:.0f} GiB"
    return f"{info['ServerVersion']} at {engine.address()}, {size}"


def _networks() -> str:
    name = f"doctor-{secrets.token_hex(3)}"
    engine.client().api.create_network(f"batchlab-{name}", internal=True, labels=owner.labels(name))
    inventory.remove(name)
    return "a private network can be made"


def _bases() -> str:
    cached = len(engine.client().api.images("batchlab/*"))
    have = f"{cached} of batchlab's images are cached"
    if not settings.offline():
        return f"pulled from the registry, or else bootstrapped; {have}"
    if (
        host_apt.mirror("debian")
        and (shutil.which("apt-get") or shutil.which("debootstrap"))
        and shutil.which("wget")
    ):
        return f"offline, so bootstrapped from the host's Debian mirror; {have}"
    if cached:
        return f"offline, and none can be bootstrapped; {have}"
    raise LabError(
        "BATCHLAB_OFFLINE is set, and no base can be bootstrapped. Install debootstrap and wget and set "
        "BATCHLAB_DEBIAN_MIRROR, or bring debian:trixie with `docker load`."
    )


def _pools() -> str:
    count = len(inventory.pools())
    return f"{count} up; `batchlab ps` lists them, `batchlab clean` removes them" if count else "none up"


def _ansible() -> str:
    if not shutil.which("ansible-playbook", path=f"{sysconfig.get_path('scripts')}:{os.environ['PATH']}"):
        raise LabError("ansible-playbook is missing. Install batchlab again: `make install`.")
    return f"ansible-core {metadata.version('ansible-core')}"


def _room(runs: Path) -> str:
    existing = next(path for path in (runs.absolute(), *runs.absolute().parents) if path.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise LabError(f"cannot write to {existing}. Choose another place with --out or BATCHLAB_RUNS.")
    if (free := shutil.disk_usage(existing).free) < _ROOM:
        raise LabError(f"only {free // 2**20} MiB are free under {existing}. Free 1 GiB, or use --out.")
    return f"{free // 2**30} GiB free for {runs}"
