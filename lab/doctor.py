"""Checks what batchlab needs from the machine. Each check returns what it found, or raises with the remedy."""

import os
import secrets
import shutil
import sysconfig
import tempfile
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

from pydantic import BaseModel

from lab import settings
from lab.errors import LabError
from lab.release import ansible, host_apt
from lab.release.build_container import build_container
from lab.runtime import inventory, labels
from lab.runtime.labels import LABEL
from lab.runtime.protocol import Runtime

_MIN_FREE_BYTES = 2**30


class Check(BaseModel):
    """A check names one thing that batchlab needs, with what was found or the remedy."""

    name: str
    passed: bool
    detail: str


class DoctorResult(BaseModel):
    """This is what `doctor` prints."""

    ready: bool
    checks: list[Check]


def examine(runtime: Runtime, runs: Path) -> DoctorResult:
    """Check the engine, the tools, and the place for run folders."""
    checks = [_check("engine", lambda: _engine(runtime))]
    if checks[0].passed:
        checks.append(_check("networks", lambda: _networks(runtime)))
        checks.append(_check("base images", lambda: _bases(runtime)))
        checks.append(_check("containers", lambda: _containers(runtime)))
        checks.append(_check("pools", lambda: _pools(runtime)))
    checks += [_check("ansible", _ansible), _check("run folders", lambda: _run_folders(runs))]
    return DoctorResult(ready=all(check.passed for check in checks), checks=checks)


def _check(name: str, test: Callable[[], str]) -> Check:
    try:
        return Check(name=name, passed=True, detail=test())
    except LabError as error:
        return Check(name=name, passed=False, detail=str(error))


def _engine(runtime: Runtime) -> str:
    info = runtime.info()
    if info.os != "linux":
        raise LabError("the engine does not run Linux containers. Switch it to them.")
    size = f"{info.cpus} CPUs, {info.memory / 2**30:.0f} GiB"
    return f"{info.version} at {runtime.address}, {size}"


def _networks(runtime: Runtime) -> str:
    name = f"doctor-{secrets.token_hex(3)}"
    runtime.create_network(f"batchlab-{name}", labels.for_pool(name))
    inventory.remove(runtime, name)
    return "a private network can be made"


def _bases(runtime: Runtime) -> str:
    cached = sum(
        1 for image in runtime.list_images(LABEL) if any(tag.startswith("batchlab/") for tag in image.tags)
    )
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


def _containers(runtime: Runtime) -> str:
    image = next(reversed(runtime.list_images(f"{LABEL}.scheduler")), None)  # the oldest
    if image is None:
        return "not tried, since no release has been built yet"
    with (
        tempfile.TemporaryDirectory() as scratch,
        build_container(runtime, image.id, {}, private=True) as node,
    ):
        (playbook := Path(scratch, "doctor.yml")).write_text(
            "[{hosts: all, gather_facts: false, tasks: [{raw: id}]}]"
        )
        ansible.play(runtime, playbook, node, {})
    return "one starts as a node does, and Ansible reaches it"


def _pools(runtime: Runtime) -> str:
    count = len(inventory.pools(runtime))
    return f"{count} up; `batchlab ps` lists them, `batchlab clean` removes them" if count else "none up"


def _ansible() -> str:
    if not shutil.which("ansible-playbook", path=f"{sysconfig.get_path('scripts')}:{os.environ['PATH']}"):
        raise LabError("ansible-playbook is missing. Install batchlab again: `make install`.")
    return f"ansible-core {metadata.version('ansible-core')}"


def _run_folders(runs: Path) -> str:
    existing = next(path for path in (runs.absolute(), *runs.absolute().parents) if path.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise LabError(f"cannot write to {existing}. Choose another place with --out or BATCHLAB_RUNS.")
    if (free := shutil.disk_usage(existing).free) < _MIN_FREE_BYTES:
        raise LabError(f"only {free // 2**20} MiB are free under {existing}. Free 1 GiB, or use --out.")
    return f"{free // 2**30} GiB free for {runs}"
