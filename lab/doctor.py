"""Checks what batchlab needs from the machine. Each check returns what it found, or raises with the remedy."""

import os
import secrets
import shutil
import sysconfig
from collections.abc import Callable
from functools import partial
from importlib import metadata
from pathlib import Path

from pydantic import BaseModel

from lab import settings
from lab.errors import LabError
from lab.node.paths import USER_ID
from lab.release import base, builder
from lab.release.build_container import build_containers
from lab.runtime import inventory, labels
from lab.runtime.labels import LABEL
from lab.runtime.node import run_without_python, until_success
from lab.runtime.protocol import Runtime
from lab.schedulers.component import Layer

_MIN_FREE_BYTES = 2**30
_USUAL_BASE = "debian:trixie"
TRIAL_BUILD = Layer(settings.PLAYBOOKS / "doctor/try.yml", "a package")


class Check(BaseModel):
    """A check names one thing that batchlab needs, with what was found or the remedy."""

    name: str
    """What was checked."""
    passed: bool
    """Whether the machine has it."""
    detail: str
    """What was found, or the remedy."""


class DoctorResult(BaseModel):
    """This is what `doctor` prints."""

    ready: bool
    """Whether every check passed."""
    checks: list[Check]
    """Each thing that batchlab needs."""


def examine(runtime: Runtime, runs: Path, base_name: str | None = None) -> DoctorResult:
    """Check the engine, the tools and the place for run folders, and try in small what a build and a pool do."""
    name = base_name or _USUAL_BASE
    # Each of these needs those before it.
    steps: dict[str, Callable[[], str]] = {
        "engine": lambda: _engine(runtime),
        "networks": lambda: _networks(runtime),
        "base images": lambda: _bases(runtime, name),
        "containers": lambda: _containers(runtime, base.ensure_base(runtime, name)),
        "builds": lambda: _builds(runtime, base.ensure_base(runtime, name)),
    }
    checks = []
    for title, step in steps.items():
        checks.append(_check(title, step))
        if not checks[-1].passed:
            break
    if checks[0].passed:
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


def _bases(runtime: Runtime, name: str) -> str:
    base.ensure_base(runtime, name)
    cached = sum(
        any(tag.startswith("batchlab/") for tag in image.tags) for image in runtime.list_images(LABEL)
    )
    others = (
        "offline, so others are bootstrapped"
        if settings.offline()
        else "others are pulled, or else bootstrapped"
    )
    return f"{name} is on the engine; {others}; {cached} of batchlab's images are cached"


def _builds(runtime: Runtime, image: str) -> str:
    tag = f"batchlab/doctor:{secrets.token_hex(3)}"
    builder.build(runtime, TRIAL_BUILD, image, tag, {})
    runtime.remove_image(tag)
    return "Ansible reaches a container, which installs a package from the mirror, and is saved as an image"


def _containers(runtime: Runtime, image: str) -> str:
    with build_containers(runtime, image, ["first", "second"], {}, private=True) as (first, _):
        run = partial(run_without_python, first.container)
        if not run(f"chroot --userspec={USER_ID}:{USER_ID} / true").ok:
            raise LabError(
                "a container has no user but root. A rootless engine needs the package uidmap, and a line for "
                "its user in /etc/subuid and /etc/subgid; then run `podman system migrate`."
            )
        if not run(until_success("getent hosts second"), timeout=15).ok:
            raise LabError(
                "the containers of a private network cannot look each other up. Podman needs netavark and "
                'aardvark-dns, and network_backend = "netavark" in containers.conf. Where its user has no '
                "session with systemd, as in a batch job, it must be started with a PATH that lacks systemd-run."
            )
        # Nothing listens there, so a refusal is the other container's own answer.
        if "Connection refused" not in run(": < /dev/tcp/second/9", timeout=10).output:
            raise LabError(
                "the containers of a private network cannot reach each other. The host's firewall must forward "
                "within a bridge; Docker's forbids that for Podman's."
            )
    return "two start as nodes do, have users, and reach each other by name"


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
