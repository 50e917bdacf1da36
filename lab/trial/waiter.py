"""Every wait in a trial goes through here, so that none outlasts the verdict, the time limit or Ctrl-C."""

import math
import time
from collections import Counter
from collections.abc import Callable

from lab import interrupt, schedulers
from lab.errors import LabError
from lab.failure.failure import Failure
from lab.trial.monitor import Monitor

_INTERVAL = 0.2
# After this many deaths a daemon is taken to be in a crash loop, and waiting for it to be pointless.
_CRASH_LOOP = 4


class VerdictReached(Exception):
    """Nothing that could still happen would change the verdict."""


class Waiter:
    """Waits while the monitor polls, and gives up as soon as the wait has become pointless."""

    def __init__(self, monitor: Monitor, ends_trial: Callable[[Failure], bool]) -> None:
        self._monitor, self._ends_trial = monitor, ends_trial
        self._deadline = math.inf

    def limit_time(self, seconds: float) -> None:
        """End every wait with an error once this much more time has passed."""
        self._deadline = time.monotonic() + seconds

    @property
    def is_out_of_time(self) -> bool:
        """Return whether the time limit has passed."""
        return time.monotonic() > self._deadline

    def tick(self) -> None:
        """Poll if that is due, and raise if there is no point in waiting any longer."""
        interrupt.check()
        self._monitor.poll_if_due()
        failures = self._monitor.new_failures
        if any(map(self._ends_trial, failures)) or _is_crash_loop(failures):
            raise VerdictReached
        if self.is_out_of_time:
            raise LabError("the time allowed for this trial ran out")

    def until(self, holds: Callable[[], bool], timeout: float) -> bool:
        """Wait until a condition holds, and return whether it did in time."""
        return _wait(self.tick, holds, timeout)

    def sleep(self, seconds: float) -> None:
        """Wait for at least this long."""
        self.until(lambda: False, seconds)

    def collect_until(self, holds: Callable[[], bool], timeout: float) -> None:
        """Go on collecting evidence although the verdict is certain."""

        def poll() -> None:
            interrupt.check()
            self._monitor.poll()

        _wait(poll, holds, timeout)


def _wait(poll: Callable[[], None], holds: Callable[[], bool], timeout: float) -> bool:
    deadline = time.monotonic() + timeout
    while True:
        overdue = time.monotonic() >= deadline
        poll()
        if holds():
            return True
        if overdue:
            return False
        time.sleep(max(0, min(_INTERVAL, deadline - time.monotonic())))


def _is_crash_loop(failures: list[Failure]) -> bool:
    deaths = Counter(
        (failure.node, failure.daemon)
        for failure in failures
        if not schedulers.DAEMONS.is_per_job(failure.daemon)
    )
    return max(deaths.values(), default=0) >= _CRASH_LOOP
