"""Follows a live pool's logs, and notices failures as they happen. The verdict reads them from the folder again."""

import logging
import time
from collections.abc import Hashable, Iterable
from pathlib import Path

from lab.detect import describe
from lab.detect.failure import Failure
from lab.pool.logs import LogCollector
from lab.pool.pool import in_parallel
from lab.runtime.node import Node
from lab.trial.evidence import Evidence
from lab.trial.judge import counts
from lab.trial.timeline import EventType, Timeline

log = logging.getLogger(__name__)

# On a busy machine a poll takes long, and polling as often as on an idle one would starve the daemons.
_SHORTEST_PAUSE, _LONGEST_PAUSE, _PAUSE_PER_POLL_SECOND = 0.1, 1, 10


class Monitor:
    """Copies the logs into the run folder, and keeps the list of failures that they show so far."""

    def __init__(self, collector: LogCollector, evidence: Evidence, timeline: Timeline) -> None:
        self._collector, self._evidence, self._timeline = collector, evidence, timeline
        self.files: set[Path] = set()
        """Every log that has been copied."""
        self.failures: list[Failure] = []
        """Those about which nothing more is going to be logged, the earliest first."""
        self._acknowledged: set[Hashable] = set()
        self._announced: set[tuple[EventType, Hashable]] = set()
        self._next_poll = 0.0

    @property
    def new_failures(self) -> list[Failure]:
        """Return the failures that have not been acknowledged."""
        return [failure for failure in self.failures if failure.identity not in self._acknowledged]

    def follow(self, nodes: Iterable[Node]) -> None:
        """Begin to copy the logs of these nodes."""
        in_parallel(self._collector.follow, nodes)

    def unfollow(self, node: Node) -> None:
        """Fetch the last of a node's logs, before a step takes it away."""
        self.poll()
        self._collector.forget(node.name)

    def acknowledge(self) -> None:
        """Let the failures so far end no wait any more. They are still evidence."""
        self.poll()
        self._acknowledged.update(failure.identity for failure in self.failures)

    def poll_if_due(self) -> None:
        """Poll, unless the last poll was only a moment ago."""
        if time.monotonic() >= self._next_poll:
            self.poll()

    def poll(self) -> None:
        """Catch up with all that the nodes have logged so far."""
        asked = time.monotonic()
        grown = self._fetch()
        pause = _PAUSE_PER_POLL_SECOND * (time.monotonic() - asked)
        self._next_poll = time.monotonic() + min(_LONGEST_PAUSE, max(_SHORTEST_PAUSE, pause))
        if self._evidence.read(grown):
            # A parent reports a death only after the child has written its last line, but the child's log
            # may have been read first. One more poll has both.
            self._evidence.read(self._fetch())
            found = self._evidence.failures(self._timeline.events)
            self.failures = [failure for failure in found if failure.reaped and counts(failure)]
            self._announce()

    def _fetch(self) -> set[Path]:
        grown = self._collector.poll()
        self.files |= grown
        return grown

    def _announce(self) -> None:
        for failure in self.failures:
            self._announce_once(EventType.FAILURE, failure, describe.headline(failure))
            if failure.restarted:
                text = f"the {failure.daemon} on {failure.node} was restarted"
                self._announce_once(EventType.RESTART, failure, text)

    def _announce_once(self, what: EventType, failure: Failure, text: str) -> None:
        if (what, failure.identity) in self._announced:
            return
        self._announced.add((what, failure.identity))
        ending = {"status": failure.status, "signal": failure.signal} if what is EventType.FAILURE else {}
        pids = [failure.pid or 0]
        self._timeline.add(what, text, node=failure.node, daemon=failure.daemon, pids=pids, **ending)
        log.info("! %s", text)
