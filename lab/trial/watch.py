"""Keeps an eye on a live pool. Every wait in a trial goes through here, so none outlasts the verdict."""

import logging
import math
import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from tenacity import RetryError, Retrying, retry_if_result, stop_after_delay, wait_fixed

from lab import interrupt
from lab.detect import daemons
from lab.detect.deaths import Death
from lab.errors import LabError
from lab.pool.mirror import Mirror
from lab.pool.pool import Pool, side_by_side
from lab.report import words
from lab.trial.evidence import Evidence
from lab.trial.timeline import Timeline, What

log = logging.getLogger(__name__)

_INTERVAL = 0.2
# On a busy machine a look at the logs takes long, and looking as often would starve the daemons.
_PAUSE_PER_LOOK, _LONGEST_PAUSE = 10, 1
# After this many deaths a daemon is taken to be in a crash loop, and waiting for it to be pointless.
_CRASH_LOOP = 4


class Decided(Exception):
    """Nothing that could still happen would change the verdict."""


class Watch:
    def __init__(
        self,
        pool: Pool,
        nodes: Path,
        timeline: Timeline,
        decisive: Callable[[Death], bool],
        job_logs: Iterable[str] = (),
    ) -> None:
        self.pool, self.nodes, self.timeline = pool, nodes, timeline
        self.mirror = Mirror(pool, nodes, job_logs)
        self.files: set[Path] = set()
        self.deaths: list[Death] = []
        self.deadline = math.inf
        self._decisive = decisive
        self._evidence = Evidence(nodes)
        self._announced: set[tuple[What, str, int | None]] = set()
        self._due = 0.0
        self._forgiven = 0

    def start(self) -> None:
        side_by_side(self.mirror.follow, self.pool.nodes.values())

    def poll(self) -> None:
        """Catch up with all that the nodes have logged so far."""
        asked, grown, now = time.monotonic(), self.mirror.poll(), time.monotonic()
        self._due = now + min(_LONGEST_PAUSE, max(_INTERVAL / 2, _PAUSE_PER_LOOK * (now - asked)))
        self.files |= grown
        if self._evidence.read(grown):
            # A parent reports a death only after the child has written its last line, but the child's log
            # may have been read first. One more look has both.
            grown = self.mirror.poll()
            self.files |= grown
            self._evidence.read(grown)
            self.deaths = [death for death in self._evidence.deaths(self.timeline.events) if death.reaped]
            self._announce()

    def tick(self) -> None:
        interrupt.check()
        if time.monotonic() >= self._due:
            self.poll()
        deaths = self.deaths[self._forgiven :]
        counts = Counter(
            (death.node, death.daemon) for death in deaths if death.daemon not in daemons.PER_JOB
        )
        if any(map(self._decisive, deaths)) or max(counts.values(), default=0) >= _CRASH_LOOP:
            raise Decided
        if time.monotonic() > self.deadline:
            raise LabError("the time allowed for this trial ran out")

    def forgive(self) -> None:
        """The deaths so far end no wait any more. They are still evidence."""
        self.poll()
        self._forgiven = len(self.deaths)

    def until(self, holds: Callable[[], bool], timeout: float) -> bool:
        return self._wait(self.tick, holds, timeout)

    def sleep(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() >= end, seconds + 60)

    def linger(self, holds: Callable[[], bool], timeout: float) -> None:
        """Go on collecting evidence although the verdict is certain."""

        def look() -> None:
            interrupt.check()
            self.poll()

        self._wait(look, holds, timeout)

    @staticmethod
    def _wait(look: Callable[[], None], holds: Callable[[], bool], timeout: float) -> bool:
        def attempt() -> bool:
            look()
            return holds()

        again = retry_if_result(lambda held: not held)
        with suppress(RetryError):
            return Retrying(retry=again, stop=stop_after_delay(timeout), wait=wait_fixed(_INTERVAL))(attempt)
        return False

    def _announce(self) -> None:
        for death in self.deaths:
            news = {What.FAILURE: words.headline(death)}
            if death.restarted:
                news[What.RESTART] = f"the {death.daemon} on {death.node} was restarted"
            for what, text in news.items():
                if (what, death.node, death.pid) not in self._announced:
                    self._announced.add((what, death.node, death.pid))
                    self.timeline.add(what, text, node=death.node, daemon=death.daemon, pids=[death.pid or 0])
                    log.info("! %s", text)
