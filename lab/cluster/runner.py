"""The runner that `--cluster` gives. It chooses a worker for each trial itself, since Dask knows nothing of engines."""

import io
import logging
import math
import tempfile
import threading
import time
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from lab import interrupt
from lab.case import templates
from lab.case.pool_spec import Pace
from lab.case.schema import Case, Definition
from lab.catalog.known_bugs import Catalog
from lab.cluster import uploads, worker
from lab.cluster.dask_link import DaskLink, WorkerLost
from lab.cluster.slots import Slots
from lab.cluster.worker import ReleaseRequest
from lab.errors import LabError
from lab.judge import results
from lab.judge.trial import Trial, judge
from lab.release.image import ImageRequest
from lab.runfolder.folder import RunFolder
from lab.schedulers.release import Release
from lab.site.config import SiteFiles
from lab.site.site import Site

log = logging.getLogger(__name__)

T = TypeVar("T")

# A trial that has lost this many workers may be what kills them.
_ATTEMPTS = 4
# Workers that are batch jobs may sit in a queue for this long.
_WAITING_SECONDS = 1800
_LOOKING_SECONDS = 1


@contextmanager
def connected(address: str, catalog: Catalog) -> Iterator["ClusterRunner"]:
    """Yield a runner for the Dask scheduler at this address, once one of its workers can run pools."""
    with closing(DaskLink(address)) as link, tempfile.TemporaryDirectory(prefix="batchlab-") as scratch:
        runner = ClusterRunner(link, Path(scratch), catalog)
        with runner.following_workers():
            yield runner


class ClusterRunner:
    """`lab.trial.runner.Runner` describes its methods."""

    may_grow = True

    def __init__(self, link: DaskLink, scratch: Path, catalog: Catalog) -> None:
        self.catalog = catalog
        self._link, self._scratch, self._slots = link, scratch, Slots()
        self._orders: dict[Release, ReleaseRequest] = {}
        self._seen: set[str] = set()
        self._asking: set[str] = set()
        self._refusals: dict[str, str] = {}
        self._had_a_worker_at = time.monotonic()
        self._packing = threading.Lock()
        self._sending: dict[tuple[str, str], threading.Lock] = defaultdict(threading.Lock)

    @contextmanager
    def following_workers(self) -> Iterator[None]:
        """Take on the workers that there are, and until the block ends also those that join later."""
        done = threading.Event()

        def follow() -> None:
            while not done.wait(_LOOKING_SECONDS):
                self._look_for_workers()

        for asking in self._look_for_workers():
            interrupt.blocking(asking.join)
        if not self._seen:
            log.info("Waiting for a worker to join %s", self._link.address)
        threading.Thread(target=follow, daemon=True).start()
        try:
            self._any_worker()
            yield
        finally:
            done.set()

    def _look_for_workers(self) -> list[threading.Thread]:
        """Ask each new worker what it can take, and return the threads that wait for the answers."""
        present = self._link.workers()
        for address in set(self._slots.workers()) - present:
            log.warning("The worker %s is lost. Its trials run again elsewhere.", address)
            self._slots.remove(address)
        for address in self._refusals.keys() - present:
            del self._refusals[address]
        new, self._seen = present - self._seen, present
        self._asking |= new
        threads = [threading.Thread(target=self._register, args=(address,), daemon=True) for address in new]
        for thread in threads:
            thread.start()
        return threads

    def _register(self, address: str) -> None:
        try:
            capacity = self._link.call(address, worker.capacity, worker.code_digest())
            log.info(
                "The worker %s takes up to %d pools at once, on %s",
                address,
                capacity.pools["real-time"],
                capacity.engine,
            )
            self._slots.add(address, capacity)
        except LabError as error:
            self._refusals[address] = str(error)
            log.warning("The worker %s is not used: %s", address, error)
        except KeyboardInterrupt:
            pass
        finally:
            self._asking.discard(address)

    def _check_a_worker_may_come(self) -> None:
        interrupt.check()
        self._link.check_connected()
        if self._slots.workers() or self._asking:
            self._had_a_worker_at = time.monotonic()
        elif reason := next(iter(list(self._refusals.values())), None):
            raise LabError(f"no worker of {self._link.address} can run pools: {reason}")
        elif time.monotonic() - self._had_a_worker_at > _WAITING_SECONDS:
            raise LabError(f"{self._link.address} has had no worker for {_WAITING_SECONDS // 60} minutes")

    def _any_worker(self) -> str:
        while not (workers := self._slots.workers()):
            self._check_a_worker_may_come()
            time.sleep(0.1)
        return workers[0]

    def _call(
        self, function: Callable[..., T], order: ReleaseRequest, *more: Any, pace: Pace | None = None
    ) -> T:
        """Call a function on a worker, and if that is lost on another. With a `pace`, it must have room for a pool."""
        for _ in range(_ATTEMPTS):
            room = self._slots.room(pace, self._check_a_worker_may_come) if pace else None
            with room or nullcontext(self._any_worker()) as address:
                try:
                    self._send(address, order.upload)
                    return self._link.call(address, function, order, *more)
                except WorkerLost:
                    while address in self._slots.workers() and address not in self._link.workers():
                        time.sleep(0.1)
        raise LabError(f"{_ATTEMPTS} workers were lost, one after the other")

    def _send(self, address: str, upload: uploads.Upload | None) -> None:
        if upload is None:
            return
        with self._sending[address, upload.digest]:
            if self._link.call(address, upload.has_arrived):
                return
            log.info("Sending %s to %s", upload.path, address)
            with self._packing:
                archive = upload.pack(self._scratch)
            with archive.open("rb") as file:
                for offset in range(0, archive.stat().st_size + uploads.PIECE, uploads.PIECE):
                    self._link.call(address, upload.receive, offset, file.read(uploads.PIECE))

    def _order(self, request: ImageRequest) -> ReleaseRequest:
        return ReleaseRequest(self._link.command, request, uploads.upload_for(request.spec))

    def max_parallel_pools(self, pace: Pace) -> int:
        return max(1, self._slots.capacity(pace))

    def may_contain(self, text: str, scheduler: str) -> bool:
        return self._call(worker.may_contain, self._order(ImageRequest(text, scheduler)))

    def ensure_image(self, request: ImageRequest) -> Release:
        order = self._order(request)
        release = self._call(worker.ensure_image, order)
        self._orders[release] = replace(order, version=release.version)
        return release

    def keep_images(self, owner: str, releases: Sequence[Release]) -> None:
        """Keep nothing, since each worker builds its own images, and workers come and go."""

    def kept_image(self, owner: str, release: Release) -> Release | None:
        return None

    def why_not_applicable(self, case: Definition, release: Release) -> str | None:
        return self._call(worker.why_not_applicable, self._orders[release], case)

    def run_trial(
        self,
        case: Case,
        release: Release,
        path: Path,
        *,
        time_limit: float = math.inf,
        stop_at_failure: bool = True,
    ) -> Trial:
        self._run(
            case, release, path, worker.run_trial, templates.with_job_files(case), time_limit, stop_at_failure
        )
        try:  # its result has the worker's paths and catalog
            return results.store(judge(replace(RunFolder.open(path), case=case)), self.catalog)
        except OSError as error:
            raise LabError(f"cannot write the run folder {path}: {error.strerror}") from error

    def run_batch(self, cases: Sequence[Case], release: Release, path: Path, at_once: int) -> None:
        self._run(cases[0], release, path, worker.run_batch, cases, at_once)

    def load_site(self, given: SiteFiles, release: Release) -> Site:
        return self._call(worker.load_site, self._orders[release], given)

    def _run(
        self, case: Case, release: Release, path: Path, function: Callable[..., bytes], *arguments: object
    ) -> None:
        """Call a function on a worker that has room for a case's pool, and unpack the run folder that it returns."""
        evidence = self._call(function, self._orders[release], *arguments, pace=case.definition.pool.pace)
        try:
            path.mkdir(mode=0o700, parents=True)
            with zipfile.ZipFile(io.BytesIO(evidence)) as archive:
                archive.extractall(path)
        except OSError as error:
            raise LabError(f"cannot write the run folder {path}: {error.strerror}") from error
        interrupt.check()
