"""Records the history of a live pool's jobs, for a case that has invariants. Otherwise it does nothing."""

import logging
import re
import time
from collections.abc import Callable

from lab.case.checks import Invariant
from lab.checkers.rules import invariants
from lab.errors import LabError
from lab.pool.pool import Pool
from lab.runfolder import history, timeline
from lab.runfolder.folder import RunFolder
from lab.runfolder.history import Canary, Closing, Entry, History, Inspection, Revival, Snapshot, Submitted
from lab.runfolder.timeline import EventType, Timeline
from lab.runtime.node import Node, Result
from lab.trial.queues import Queues
from lab.trial.waiter import Waiter

log = logging.getLogger(__name__)

# An idle job or a stray process counts once it has lasted this long. Both schedulers take a turn far more often.
PATIENCE = 40
# With stock timers, a schedd may let this many seconds pass before it asks for matches.
_LONGEST_STOCK_CYCLE = 300
# A config may give a job ten minutes to stop. The lab waits out only this much of that.
_LONGEST_ALLOWANCE = 60
# On a busy machine snapshots between quick steps are further apart. One that gets no answer is left out.
_PAUSE_PER_SNAPSHOT_SECOND, _LONGEST_PAUSE, _SNAPSHOT_SECONDS = 3, 3, 10
_INSPECTION_PAUSE, _INSPECTION_SECONDS = 4, 30
_PRINTS_FILES = re.compile(r"(?<![\w./-])(cat|grep|tee|echo|head|tail|sed|awk)\b")
_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")


class Observer:
    """Takes snapshots between steps, and at the end watches until the pool has come to rest."""

    def __init__(self, pool: Pool, folder: RunFolder, events: Timeline, waiter: Waiter) -> None:
        self._pool, self._path, self._timeline, self._waiter = pool, folder.history, events, waiter
        self._wanted = folder.case.definition.invariants
        self._queue = pool.scheduler.queue()
        self._queues = Queues(pool, waiter.tick)
        self._entries: list[Entry] = []
        self._next_snapshot = 0.0

    def before_command(self, command: str) -> None:
        """Take note of a command that is about to be run."""
        if self._wanted and self._queue.may_revive(command):
            self._add(Revival())

    def after_command(self, node: Node, command: str, result: Result) -> None:
        """Take note of the jobs that a command has submitted. If its output does not tell, the queue will."""
        before, submits, after = command.rpartition(self._queue.submit_tool)
        if not self._wanted or not submits:
            return
        # What a command prints may be an earlier submission's output.
        may_quote = _PRINTS_FILES.search(after) or _PRINTS_FILES.search(_QUOTED.sub("", before))
        if not may_quote and (jobs := self._queue.accepted(command, result.output)):
            self._add(Submitted(jobs=[self._queues.prefix(node.name) + job for job in jobs]))
        elif result.ok:
            self._next_snapshot = 0

    def before_fault(self) -> None:
        """Record the queue as it is before a step takes something down."""
        if (
            not isinstance(next(reversed(self._entries), None), Snapshot)
            or self._entries[-1].step < self._timeline.step
        ):
            self._next_snapshot = 0
            self.snapshot_if_due()

    def before_admin(self) -> None:
        """Record the queue if a job has been accepted since the last look. Root may be about to lose it."""
        if isinstance(next(reversed(self._entries), None), Submitted):
            self.before_fault()

    def snapshot_if_due(self) -> None:
        """Record the queue, unless that was done a moment ago or a daemon that is paused or cut off may not answer."""
        started = time.monotonic()
        if not self._wanted or started < self._next_snapshot:
            return
        if self._pool.cuts or timeline.paused(self._timeline.events):
            return
        if listing := self._queues.listing(_SNAPSHOT_SECONDS):
            self._add(Snapshot(**dict(listing)))
        took = time.monotonic() - started
        self._next_snapshot = time.monotonic() + min(_LONGEST_PAUSE, _PAUSE_PER_SNAPSHOT_SECOND * took)

    def watch(self, seconds: float) -> None:
        """Let at least this much time pass, and take snapshots meanwhile."""
        deadline = time.monotonic() + seconds
        while self._wanted and deadline - time.monotonic() > 1:
            self._waiter.sleep(1)
            self.snapshot_if_due()
        self._waiter.sleep(max(0, deadline - time.monotonic()))

    def finish(self) -> None:
        """Inspect the pool until nothing looks wrong, or it has for long enough. Then close the history."""
        if not self._wanted:
            return
        if lost := self._queues.lost():
            raise LabError(
                f"{', '.join(lost)} is lost with its queue, so the invariants cannot account for every job"
            )
        events = self._timeline.events
        healed, patience = self._is_healed(), self._pool.scaled(PATIENCE) + timeline.recovery_seconds(events)
        if self._pool.spec.timers == "stock":
            patience += self._pool.in_real_seconds(_LONGEST_STOCK_CYCLE)
        self._waiter.limit_time(float("inf"))
        if not self._inspect():
            return
        allowance = self._queues.ask_the_first(self._queue.stop_allowance, float, _INSPECTION_SECONDS)
        allowance = 86_400 if allowance is None else allowance
        if healed and (self._has_strays() or self._has_runnable()):
            log.info("Waiting for idle jobs to start, and for the processes of ended jobs to go")
            self._inspect_while(self._has_runnable, patience)
            if self._has_runnable():
                self._run_canary(patience)
            self._inspect_while(
                self._has_strays, patience + (allowance if allowance <= _LONGEST_ALLOWANCE else 0)
            )
        if records := self._queues.records(_INSPECTION_SECONDS):
            cut_off = sorted({node for nodes, _, _ in timeline.partitions(events) for node in nodes})
            self._add(
                Closing(
                    **dict(records),
                    healed=healed,
                    patience=patience,
                    stop_allowance=allowance,
                    cut_off=cut_off,
                )
            )

    def _is_healed(self) -> bool:
        """Return whether a health check has just passed, with nothing exempt."""
        kinds = (EventType.HEALTHY, EventType.STEP, EventType.UNANSWERED)
        last = next((event for event in reversed(self._timeline.events) if event.what in kinds), None)
        return last is not None and last.what is EventType.HEALTHY and not last.exempt

    def _has_strays(self) -> bool:
        matters = {Invariant.NO_LEFTOVER_PROCESS, Invariant.REMOVED_JOB_STOPS}.intersection(self._wanted)
        return bool(matters and invariants.lasting_strays(History(self._entries)))

    def _has_runnable(self) -> bool:
        return Invariant.NO_STRANDED_JOB in self._wanted and bool(
            invariants.lasting_runnable(History(self._entries))
        )

    def _inspect_while(self, looks_wrong: Callable[[], bool], seconds: float) -> None:
        """Inspect again and again, until the inspections span this long."""
        while looks_wrong():
            inspections = History(self._entries).last_inspections
            if inspections[-1].seconds - inspections[0].seconds >= seconds:
                return
            self._waiter.sleep(_INSPECTION_PAUSE)
            if not self._inspect():
                return

    def _run_canary(self, seconds: float) -> None:
        """Run a plain job. That also starts a round of scheduling, in which a job that only waited for one starts."""
        log.info("Running a plain job, to see whether the pool can")
        self._add(Canary(ran=self._queues.ask_the_first(self._queue.canary, str, seconds) is not None))
        self._waiter.sleep(self._pool.scaled(2 * _INSPECTION_PAUSE))
        self._inspect()

    def _inspect(self) -> bool:
        """Record an inspection, and return whether one could be made."""
        processes = self._queues.processes(_INSPECTION_SECONDS)
        runnable = (
            self._queues.runnable(_INSPECTION_SECONDS) if Invariant.NO_STRANDED_JOB in self._wanted else {}
        )
        listing = self._queues.listing(_INSPECTION_SECONDS)
        if processes is None or listing is None or runnable is None:
            return False
        self._add(Inspection(**dict(listing), runnable=runnable, processes=processes))
        return True

    def _add(self, entry: Entry) -> None:
        entry.number, entry.seconds, entry.step = (
            len(self._entries) + 1,
            self._timeline.seconds,
            self._timeline.step,
        )
        self._entries.append(entry)
        history.append(self._path, entry)
