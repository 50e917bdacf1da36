"""The connection to a Dask scheduler: which workers it has, and calling a function on one of them."""

import ipaddress
import json
import logging
import os
import re
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from pathlib import Path
from subprocess import CalledProcessError
from typing import Any, TypeVar, cast

from distributed import Client, KilledWorker
from distributed.comm import parse_address

from lab import interrupt
from lab.cluster import worker
from lab.errors import InputError, Interrupted, LabError

log = logging.getLogger(__name__)

T = TypeVar("T")

_CONNECTING_SECONDS = 10
# After Ctrl-C, a worker has this long to remove its pools and send their evidence.
_STOPPING_SECONDS = 90
_TLS_HINT = (
    "For tls://, set distributed.comm.tls.ca-file, .client.cert and .client.key in Dask's configuration."
)


class WorkerLost(LabError):
    """A worker went away before it had answered."""


def _scheduler_address(text: str) -> str:
    """Return the address that `--cluster` gives, by itself or in a scheduler file."""
    address = text
    if os.path.isfile(text):
        try:
            address = str(json.loads(Path(text).read_bytes())["address"])
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise InputError(
                f"{text} is no scheduler file of Dask's: it must be JSON with an `address`"
            ) from error
    found = re.fullmatch(r"(?:(?:tcp|tls|wss?)://)?[^/\s]+:(\d{1,5})/?", address)
    if not found or int(found[1]) > 65535:
        raise InputError(
            f"--cluster takes an address such as tls://HOST:8786, or a scheduler file, not '{address}'"
        )
    if why := why_exposed(address):
        raise InputError(f"{why}. Use tls://, or a tunnel that ends on 127.0.0.1. {_TLS_HINT}")
    return address


def why_exposed(address: str) -> str | None:
    """Return why others could read or forge what goes to this address, unless it has TLS or is on loopback."""
    scheme, location = parse_address(address)
    host = location.rpartition(":")[0].removeprefix("[").removesuffix("]")
    if scheme in ("tls", "wss") or host.lower() == "localhost":
        return None
    with suppress(ValueError):
        if ipaddress.ip_address(host).is_loopback:
            return None
    return (
        f"{address} is not on loopback and has no TLS, so anyone on the way could run programs on both ends"
    )


class _Client(Client):  # type: ignore[misc]
    def start(self, **options: Any) -> None:
        """Connect, or else close. A client that is left half open would hold up the program's exit."""
        try:
            super().start(**options)
        except Exception:
            self.close()
            raise


class DaskLink:
    """A connection. The address may also be the path of a scheduler file, as `--scheduler-file` writes one."""

    def __init__(self, address: str) -> None:
        self.address, self.command = address, secrets.token_hex(8)
        self._workers: set[str] = set()
        self._is_stopping = threading.Lock()
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        where = _scheduler_address(address)
        try:
            self._client = interrupt.blocking(
                lambda: _Client(where, timeout=_CONNECTING_SECONDS, set_as_default=False)
            )
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            cause = error.__cause__ or error
            hint = f" {_TLS_HINT}" if where.startswith("tls") else ""
            raise LabError(f"cannot reach the Dask scheduler at {where}: {cause}.{hint}") from error

    def close(self) -> None:
        """Stop whatever still runs for this command, and disconnect."""
        self._stop_trials()
        self._client.close()

    def check_connected(self) -> None:
        """Raise LabError if the scheduler has gone."""
        if self._client.status != "running":
            raise LabError(f"lost the connection to the Dask scheduler at {self.address}")

    def workers(self) -> set[str]:
        """Ask for the workers' addresses. If the scheduler does not answer, return those that it gave last."""
        with suppress(OSError, AttributeError, RuntimeError, CancelledError):
            self._workers = set(self._client.nthreads())
        return self._workers

    def call(self, address: str, function: Callable[..., T], *arguments: Any) -> T:
        """Call a function on one worker. After Ctrl-C, wait while it ends in good order."""
        interrupt.check()
        if why := why_exposed(address):
            raise LabError(why)
        self.check_connected()
        # Dask would search plain arguments for its own tasks.
        task = partial(worker.perform, self.command, function, *arguments)
        future = self._client.submit(task, key=f"batchlab-{secrets.token_hex(8)}", workers=[address])
        done, deadline = threading.Event(), None
        future.add_done_callback(lambda _: done.set())
        try:
            while not done.wait(0.2):
                self.check_connected()
                if address not in self._workers:
                    raise WorkerLost(f"the worker {address} was lost")
                if interrupt.requested():
                    self._stop_trials()
                    deadline = deadline or time.monotonic() + _STOPPING_SECONDS
                    if time.monotonic() > deadline:
                        raise KeyboardInterrupt
            return cast(T, future.result(timeout=600))
        except Interrupted:
            raise KeyboardInterrupt from None
        except (KilledWorker, CancelledError, TimeoutError) as error:
            raise WorkerLost(f"the worker {address} was lost") from error
        except (ImportError, RuntimeError, OSError, CalledProcessError) as error:
            raise LabError(
                f"the worker {address} failed; is this batchlab installed there? {error}"
            ) from error
        finally:
            future.release()

    def _stop_trials(self) -> None:
        if self._is_stopping.acquire(blocking=False) and self._client.status == "running":
            with suppress(OSError, TimeoutError):
                self._client.run(worker.stop, self.command, on_error="ignore")
