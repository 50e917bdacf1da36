"""Keeps count of the pools on each worker's engine, and hands out room for more in the order of asking."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction

from lab.case.pool_spec import Pace
from lab.cluster.worker import Capacity


class Slots:
    """The workers that can run pools, and how full their engines are. Threads share it."""

    def __init__(self) -> None:
        self._capacities: dict[str, Capacity] = {}
        self._load: dict[str, Fraction] = {}
        self._calls: Counter[str] = Counter()
        self._queue: list[object] = []
        self._changed = threading.Condition()

    def workers(self) -> list[str]:
        """Return the workers' addresses, always in the same order of their engines."""
        with self._changed:
            return sorted(self._capacities, key=lambda worker: self._capacities[worker].engine)

    def add(self, worker: str, capacity: Capacity) -> None:
        """Begin to use a worker."""
        with self._changed:
            self._capacities[worker] = capacity
            self._load.setdefault(capacity.engine, Fraction(0))
            self._changed.notify_all()

    def remove(self, worker: str) -> None:
        """Stop using a worker."""
        with self._changed:
            self._capacities.pop(worker, None)

    def capacity(self, pace: Pace) -> int:
        """Return how many pools all engines bear together."""
        with self._changed:
            return sum(
                {capacity.engine: capacity.pools[pace] for capacity in self._capacities.values()}.values()
            )

    @contextmanager
    def room(self, pace: Pace, tick: Callable[[], None]) -> Iterator[str]:
        """Wait for room for one pool, and yield the worker whose engine is the emptiest. `tick` may raise."""
        with self._changed:
            self._queue.append(ticket := object())
            try:
                while self._queue[0] is not ticket or not (worker := self._emptiest(pace)):
                    self._changed.wait(0.5)
                    tick()
            finally:
                self._queue.remove(ticket)
                self._changed.notify_all()
            capacity = self._capacities[worker]
            self._load[capacity.engine] += (share := Fraction(1, capacity.pools[pace]))
            self._calls[worker] += 1
        try:
            yield worker
        finally:
            with self._changed:
                self._load[capacity.engine] -= share
                self._calls[worker] -= 1
                self._changed.notify_all()

    def _emptiest(self, pace: Pace) -> str | None:
        loads = {
            worker: self._load[capacity.engine] + Fraction(1, capacity.pools[pace])
            for worker, capacity in self._capacities.items()
        }
        fitting = (worker for worker, load in loads.items() if load <= 1)
        return min(fitting, key=lambda worker: (loads[worker], self._calls[worker]), default=None)
