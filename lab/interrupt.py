"""Handles Ctrl-C cooperatively.

A signal only sets a flag, which every wait checks. Nothing is torn in the middle of creating a container
or of cleaning up, and trials in other threads stop too.
"""

import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_requested = threading.Event()
_own_request: ContextVar[threading.Event] = ContextVar("request", default=_requested)


@contextmanager
def deferred() -> Iterator[None]:
    """Turn SIGINT, SIGTERM and SIGHUP into a KeyboardInterrupt at the next `check`."""
    before = {
        number: signal.signal(number, lambda *_: _requested.set())
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN  # nohup
    }
    try:
        yield
        check()
    finally:
        _requested.clear()
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def also_when(event: threading.Event) -> Iterator[None]:
    """Interrupt this thread alone once the event is set. A cluster's worker may serve several commands."""
    token = _own_request.set(event)
    try:
        yield
    finally:
        _own_request.reset(token)


def request() -> None:
    """Ask the lab to stop, as a signal does."""
    _requested.set()


def requested() -> bool:
    """Return whether a signal has asked the lab to stop."""
    return _requested.is_set() or _own_request.get().is_set()


def check() -> None:
    """Raise KeyboardInterrupt if a signal has asked the lab to stop."""
    if requested():
        raise KeyboardInterrupt


def blocking(call: Callable[[], T], tick: Callable[[], None] = check) -> T:
    """Make a call that cannot be cancelled, and abandon it as soon as `tick` raises."""
    future: Future[T] = Future()

    def work() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    while not wait([future], timeout=0.1).done:
        tick()
    return future.result()
