"""Follows a live pool, and notices failures as they happen. The verdict reads them from the folder again."""

import logging
import signal
import time
from collections.abc import Collection, Hashable, Iterable
from pathlib import Path

from lab import interrupt
from lab.checkers.rules.process_evidence import Evidence
from lab.checkers.rules.process_exits import Routine
from lab.errors import LabError
from lab.failure import describe
from lab.failure.failure import Failure
from lab.pool.logs import Census, Fetched, LogCollector
from lab.pool.pool import Pool, in_parallel
from lab.runfolder import samples
from lab.runfolder.folder import RunFolder
from lab.runfolder.ledger import Process
from lab.runfolder.samples import Mark, Sample
from lab.runfolder.timeline import EventType, Timeline
from lab.runtime.node import Node

log = logging.getLogger(__name__)

# On a busy machine a poll takes long, and polling as often as on an idle one would starve the daemons.
_SHORTEST_PAUSE, _LONGEST_PAUSE, _PAUSE_PER_POLL_SECOND = 0.15, 1, 10
_READING_SECONDS = 0.3
_REAPING_SECONDS = 10
_CATCHING_UP_SECONDS = 60
# A long trial is sampled ever more rarely, so that even a day gives each daemon under a thousand samples.
_SHORTEST_SAMPLING, _RARE_SAMPLING, _SAMPLING_PER_SECOND_RUN = 1, 10, 0.01


class Monitor:
    """Copies the ledgers and logs into the run folder, and keeps the list of failures that they show so far."""

    def __init__(self, pool: Pool, collector: LogCollector, folder: RunFolder, timeline: Timeline) -> None:
        self._pool, self._collector, self._timeline = pool, collector, timeline
        self._samples_file, self._next_sample = folder.samples, 0.0
        self.evidence = Evidence(folder)
        self.files: set[Path] = set()
        """Every log that has been copied."""
        self.failures: list[Failure] = []
        """The earliest comes first."""
        self.judged_until = 0.0
        """All that the nodes had recorded by this time of the monotonic clock has been judged."""
        self._acknowledged: set[Hashable] = set()
        self._announced: set[tuple[EventType, Hashable]] = set()
        self._explained: set[Process] = set()
        self._judged_at = self.evidence.progress
        self._next_poll = 0.0
        self._shortest_pause, self._shortest_sampling = _SHORTEST_PAUSE, _SHORTEST_SAMPLING

    def slow_down(self) -> None:
        """Poll and sample rarely from now on. That is for a pool in which nothing waits for a log."""
        self._shortest_pause, self._shortest_sampling = _LONGEST_PAUSE, _RARE_SAMPLING

    @property
    def new_failures(self) -> list[Failure]:
        """Return the failures that have not been acknowledged."""
        return [failure for failure in self.failures if failure.identity not in self._acknowledged]

    def follow(self) -> None:
        """Begin to copy from every node, or go on after a guest that was lost has booted."""
        in_parallel(
            lambda node: self._collector.follow(node, self._pool.homes_on(node.name)),
            self._pool.nodes.values(),
        )

    def join(self) -> None:
        """Begin to copy from a pool that has been up for a while. What it did before is no evidence."""
        nodes = self._pool.nodes.values()
        self.follow()
        self.hold_awake(nodes)
        self.locate_logs(nodes)
        self._take_in(self._collector.fetch(skip=True))
        while self._fetch().more:
            interrupt.check()
        for name, census in self.census(nodes).items():
            ledger = self.evidence.ledgers[name]
            self._timeline.add(EventType.JOINED, node=name, count=ledger.lines)
            for pid, process in ledger.live.items():
                if pid in census.processes and census.processes[pid].state == "T":
                    where = {"node": name, "daemon": process.name, "pids": [pid]}
                    self._timeline.add(EventType.EXCUSE, "paused before", signal=signal.SIGSTOP, **where)
        self.let_sleep(nodes)

    def sample(self, after: Mark | None = None) -> None:
        """Record what each daemon uses now."""
        self._record_usage(self._take_in(self._collector.fetch(usage=True)), after)

    def _record_usage(self, fetched: Fetched, after: Mark | None = None) -> None:
        seconds = self._timeline.seconds
        self._next_sample = seconds + max(self._shortest_sampling, _SAMPLING_PER_SECOND_RUN * seconds)
        taken = (
            Sample(
                seconds=seconds, node=node, daemon=process.name, pid=pid, after=after, **usage[pid]._asdict()
            )
            for node, usage in fetched.usage.items()
            for pid, process in self.evidence.ledgers[node].live.items()
            if pid in usage and process.runs_all_the_time
        )
        samples.append(self._samples_file, taken)

    def hold_awake(self, nodes: Iterable[Node]) -> None:
        """Wake or boot these nodes' guests, and keep them up, since their evidence is on their own disks."""
        for power in filter(None, (node.container.power for node in nodes)):
            interrupt.blocking(power.hold)

    def let_sleep(self, nodes: Iterable[Node]) -> None:
        """Let these nodes' guests sleep and be switched off again."""
        for power in filter(None, (node.container.power for node in nodes)):
            power.release()

    def unfollow(self, node: Node) -> None:
        """Fetch the last of a node's evidence, before a step takes it away."""
        self.close_ledgers([node])
        self.let_sleep([node])
        self._collector.forget(node.name)

    def acknowledge(self) -> None:
        """Let the failures so far end no wait any more. They are still evidence."""
        self.catch_up()
        self._acknowledged.update(failure.identity for failure in self.failures)

    def running(self, node: Node, daemon: str) -> list[Process]:
        """Return a daemon's processes on a node, by its ledger as it is now."""
        self._fetch()
        return self.evidence.ledgers[node.name].running(daemon)

    def tool_crashes(self, node: Node) -> int:
        """Return how many tools have crashed on a node, by its ledger as it is now."""
        self._fetch()
        return len(self.evidence.ledgers[node.name].crashed_tools)

    def locate_logs(self, nodes: Iterable[Node]) -> None:
        """Ask the scheduler where these nodes' logs are now. One that is found late is still copied whole."""
        in_parallel(lambda node: self._collector.add_logs(node.name, self._pool.locate_logs(node)), nodes)

    def names_in_config(self, node: Node) -> dict[Process, str]:
        """Return the names under which a node's config has had its running daemons started."""
        pairs = (
            line.partition(" ") for line in self._pool.ask(node, self._pool.scheduler.configured_daemons())
        )
        names = {pid: name for name, _, pid in pairs}
        self._fetch()
        live = self.evidence.ledgers[node.name].live
        return {process: names[str(pid)] for pid, process in live.items() if str(pid) in names}

    def census(self, nodes: Iterable[Node]) -> dict[str, Census]:
        """Return the state of every process on these nodes. The ledgers are then at least as new."""
        names = [node.name for node in nodes]
        found = self._fetch(census_of=names).censuses
        if missing := [name for name in names if name not in found]:
            raise LabError(f"node {missing[0]} does not list its processes")
        return found

    def busy_seconds(self) -> dict[tuple[str, int], float]:
        """Return how long each daemon, by node and pid, has run or has waited for a CPU."""
        return {
            (name, pid): process.starved + process.ran
            for name, census in self.census(self._pool.nodes.values()).items()
            for pid, process in census.processes.items()
            if pid in self.evidence.ledgers[name].live
        }

    def close_ledgers(self, nodes: Collection[Node]) -> None:
        """Record which processes these nodes have, so that the judge can tell whether their ledgers are whole."""
        nodes = [node for node in nodes if self._collector.is_following(node.name)]
        self.hold_awake(nodes)
        self.locate_logs(nodes)
        deadline = time.monotonic() + _REAPING_SECONDS
        # A process that has just ended is in the ledger as soon as its parent has reaped it.
        while self._have_zombies(censuses := self.census(nodes)) and time.monotonic() < deadline:
            interrupt.check()
            time.sleep(0.2)
        for name, census in censuses.items():
            alive = [pid for pid, process in census.processes.items() if process.state != "Z"]
            self._timeline.add(
                EventType.CENSUS,
                node=name,
                pids=alive,
                ledger_bytes=census.ledger_bytes,
                ledger_crc=census.ledger_crc,
            )
            if not census.preloaded:
                raise LabError(
                    f"the ledger of {name} is no longer written: /etc/ld.so.preload has been changed"
                )
        self.catch_up()

    def _have_zombies(self, censuses: dict[str, Census]) -> bool:
        return any(
            pid in census.processes and census.processes[pid].state == "Z"
            for name, census in censuses.items()
            for pid in self.evidence.ledgers[name].live
        )

    def poll_if_due(self) -> None:
        """Poll, unless the last poll was only a moment ago."""
        if time.monotonic() >= self._next_poll:
            self.poll()

    def catch_up(self) -> None:
        """Fetch all that the nodes have logged so far. After Ctrl-C, fetch only one piece of each log."""
        deadline = time.monotonic() + _CATCHING_UP_SECONDS
        while not self.poll() and not interrupt.requested():
            if time.monotonic() > deadline:
                raise LabError(
                    f"the logs grow faster than they can be read, even after {_CATCHING_UP_SECONDS} s"
                )

    def recheck_logs(self) -> None:
        """Catch up, also with each file that has been rewritten or renamed in a way that a poll can miss."""
        self._take_in(self._collector.fetch(recheck=True))
        self.catch_up()

    def poll(self) -> bool:
        """Fetch and read some more, which takes a moment at most. Return whether that was everything."""
        asked = time.monotonic()
        complete = not self._fetch().more
        pause = _PAUSE_PER_POLL_SECOND * (time.monotonic() - asked) if complete else 0
        self._next_poll = time.monotonic() + min(_LONGEST_PAUSE, max(self._shortest_pause, pause))
        if self.evidence.logs.read_for(_READING_SECONDS) and complete:
            if self.evidence.progress != self._judged_at and not self._update_failures():
                return False
            self.judged_until = asked
        return complete

    def _fetch(self, census_of: Collection[str] = ()) -> Fetched:
        is_due = self._timeline.seconds >= self._next_sample
        fetched = self._take_in(self._collector.fetch(census_of, usage=is_due))
        if is_due:
            self._record_usage(fetched)
        return fetched

    def _take_in(self, fetched: Fetched) -> Fetched:
        self.files |= fetched.grown
        self.evidence.notice(fetched.grown)
        if fetched.problems:
            raise fetched.problems[0]
        return fetched

    def _update_failures(self) -> bool:
        """Judge the ends so far. One that looks wrong is not believed until its logs have been looked for."""
        while suspects := self._unexplained_ends():
            if not interrupt.requested():
                names = {process.node for process in suspects}
                self.locate_logs([node for node in self._pool.nodes.values() if node.name in names])
            if self._fetch().more or not self.evidence.logs.read_for(_READING_SECONDS):
                return False
            self._explained |= suspects
        self._judged_at = self.evidence.progress
        found = self.evidence.findings(self._timeline.events)
        self.failures = [failure for failure in found if isinstance(failure, Failure)]
        self._announce()
        return True

    def _unexplained_ends(self) -> set[Process]:
        endings = self.evidence.endings(self._timeline.events)
        return {process for process, outcome in endings if not isinstance(outcome, Routine)} - self._explained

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
