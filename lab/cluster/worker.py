"""What runs on a worker. Each function is sent there by name, so the worker needs this very batchlab."""

import hashlib
import io
import subprocess
import sys
import tempfile
import threading
import zipfile
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, get_args

from distributed import secede

from lab import interrupt, settings
from lab.case.pool_spec import Pace
from lab.case.schema import Case, Definition
from lab.cluster.uploads import Upload
from lab.errors import Interrupted, LabError
from lab.release.image import ImageRequest
from lab.runtime import labels
from lab.runtime.connection import connect
from lab.schedulers.release import Release
from lab.site.config import SiteFiles
from lab.site.site import Site
from lab.trial.runner import LocalRunner

T = TypeVar("T")

# Each command that uses this worker has a name, under which it can be stopped.
_stops: dict[str, threading.Event] = defaultdict(threading.Event)
_releases: dict[tuple[str, ImageRequest], Release] = {}
_building: dict[ImageRequest, threading.Lock] = defaultdict(threading.Lock)


@dataclass(frozen=True)
class Capacity:
    """Says which engine a worker uses, and how much that bears. Several workers may share one."""

    engine: str
    pools: Mapping[Pace, int]


@dataclass(frozen=True)
class ReleaseRequest:
    """Names a release in a way that any worker can build."""

    command: str
    request: ImageRequest
    upload: Upload | None
    version: str | None = None
    """What the first worker got. Every other must test the same."""


def perform(command: str, function: Callable[..., T], *arguments: Any) -> T:
    """Call a function for a command. The command decides how many run at once, so this takes no thread of Dask's."""
    secede()
    with interrupt.also_when(_stops[command]):
        try:
            interrupt.check()
            return function(*arguments)
        except KeyboardInterrupt:  # Dask would take it for its own, and shut the worker down
            raise Interrupted("interrupted") from None


def stop(command: str) -> None:
    """Interrupt whatever runs for a command."""
    _stops[command].set()


@cache
def code_digest() -> str:
    """Return a hash of all that decides how a trial runs."""
    digest = hashlib.sha256()
    for folder in (settings.PACKAGE, settings.PLAYBOOKS, settings.SUBMIT_TEMPLATES):
        for path in sorted(folder.rglob("*.*")):
            if path.is_file() and not {"__pycache__", "data"}.intersection(path.relative_to(folder).parts):
                digest.update(path.read_bytes())
    return digest.hexdigest()


@cache
def _runner() -> LocalRunner:
    return LocalRunner(connect())


@cache
def _janitor() -> subprocess.Popen[bytes]:
    owner = labels.for_pool("")[labels.OWNER]
    command = [sys.executable, "-m", "lab.cluster.janitor", owner]
    return subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)


def capacity(digest: str) -> Capacity:
    """Return what this worker can take, or raise LabError if it can take nothing."""
    if digest != code_digest():
        raise LabError("it has another version of batchlab")
    runner = _runner()
    engine = runner.runtime.info().id
    _janitor()
    return Capacity(engine, {pace: runner.max_parallel_pools(pace) for pace in get_args(Pace)})


def _own(order: ReleaseRequest) -> ImageRequest:
    return replace(order.request, spec=order.upload.spec()) if order.upload else order.request


def may_contain(order: ReleaseRequest) -> bool:
    """Return False if the release can be seen to be another scheduler's."""
    return _runner().may_contain(_own(order).spec, order.request.scheduler)


def ensure_image(order: ReleaseRequest) -> Release:
    """Return the release as this worker has it, under the user's own spec."""
    with _building[order.request]:
        if (order.command, order.request) not in _releases:
            release = _runner().ensure_image(_own(order))
            if order.version not in (None, release.version):  # its cache may be from another day
                release = _runner().ensure_image(replace(_own(order), refresh=True))
            _releases[order.command, order.request] = replace(release, spec=order.request.spec)
    release = _releases[order.command, order.request]
    if order.version not in (None, release.version):
        raise LabError(
            f"{release.spec} is {release.version} on one worker and {order.version} on another; "
            "`batchlab clean --images` on the older one has it built anew"
        )
    return release


def why_not_applicable(order: ReleaseRequest, case: Definition) -> str | None:
    """Return why a case cannot run on a release here, if it cannot."""
    return _runner().why_not_applicable(case, ensure_image(order))


def run_trial(order: ReleaseRequest, case: Case, time_limit: float, stop_at_failure: bool) -> bytes:
    """Run a trial, and return its folder as a zip file. One that was interrupted has the evidence so far."""
    release = ensure_image(order)
    if not case.definition.runs_on(_runner().runtime.info().architecture):
        raise LabError("the workers have different kinds of CPU, and the case needs one of them")
    return _packed(
        lambda path: _runner().run_trial(
            case, release, path, time_limit=time_limit, stop_at_failure=stop_at_failure
        )
    )


def run_batch(order: ReleaseRequest, cases: Sequence[Case], at_once: int) -> bytes:
    """Run scenarios in one pool, and return its folder as a zip file."""
    return _packed(lambda path: _runner().run_batch(cases, ensure_image(order), path, at_once))


def load_site(order: ReleaseRequest, given: SiteFiles) -> Site:
    """Return a site as the release reads it."""
    return _runner().load_site(given, ensure_image(order))


def _packed(fill: Callable[[Path], object]) -> bytes:
    """Return the run folder that a function fills. One that was interrupted has the evidence so far."""
    with tempfile.TemporaryDirectory(prefix="batchlab-") as scratch:
        folder = Path(scratch, "trial")
        with suppress(KeyboardInterrupt):
            fill(folder)
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for path in folder.rglob("*"):
                archive.write(path, path.relative_to(folder))
    return packed.getvalue()
