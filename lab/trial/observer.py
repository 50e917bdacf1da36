"""Records the history of a live pool's jobs, for a case that has invariants. Otherwise it does nothing."""

import logging
import re
import time
from collections.abc import Callable
from typing import TypeVar

from lab.case.invariants import Invariant
from lab.paths import USER
from lab.pool.pool import Pool
from lab.runtime.node import Node, Result
from lab.schedulers.queue import JobProcess
from lab.trial import history, invariants, timeline
from lab.trial.folder import RunFolder
from lab.trial.history import Canary, Closing, Entry, History, Inspection, Revival, Snapshot, Submitted
from lab.trial.timeline import EventType, Timeline
from lab.trial.waiter import Waiter

log = logging.getLogger(__name__)

T = TypeVar("T")

# An idle job or a stray process counts once it has lasted this long. Both schedulers take a turn far more often.
PATIENCE = 40
# A config may give a job ten minutes to stop. The lab waits out only this much of that.
_LONGEST_ALLOWANCE = 60
# On a busy machine snapshots between quick steps are further apart. One that gets no answer is left out.
_PAUSE_PER_SNAPSHOT_SECOND, _LONGEST_PAUSE, _SNAPSHOT_SECONDS = 3, 3, 10
_INSPECTION_PAUSE, _INSPECTION_SECONDS = 4, 30
_BEGINNING = "batchlab-history"
_PRINTS_FILES = re.compile(r"(?<![\w./-])(cat|grep|tee|echo|head|tail|sed|awk)\b")
_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
_PROCESS = re.compile(r"(?m)^(\d+) (\S*) (true|false) (.*)$")


class Observer:
    """Takes snapshots between steps, and at the end watches until the pool has come to rest."""

    def __init__(self, pool: Pool, folder: RunFolder, events: Timeline, waiter: Waiter) -> None:
        self._pool, self._path, self._timeline, self._waiter = pool, folder.history, events, waiter
        self._wanted = folder.case.definition.invariants
        self._queue = pool.scheduler.queue()
        self._entries: list[Entry] = []
        self._next_snapshot = 0.0

    def before_command(self, command: str) -> None:
        """Take note of a command that is about to be run."""
        if self._wanted and self._queue.may_revive(command):
            self._add(Revival())

    def after_command(self, command: str, result: Result) -> None:
        """Take note of the jobs that a command has submitted. If its output does not tell, the queue will."""
        before, submits, after = command.rpartition(self._queue.submit_tool)
        if not self._wanted or not submits:
            return
        # What a command prints may be an earlier submission's output.
        may_quote = _PRINTS_FILES.search(after) or _PRINTS_FILES.search(_QUOTED.sub("", before))
        if not may_quote and (jobs := self._queue.accepted(command, result.output)):
            self._add(Submitted(jobs=jobs))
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

    def snapshot_if_due(self) -> None:
        """Record the queue, unless that was done a moment ago or a paused daemon may not answer."""
        started = time.monotonic()
        if not self._wanted or started < self._next_snapshot or timeline.paused(self._timeline.events):
            return
        if listing := self._ask(self._queue.listing, self._queue.read_listing, _SNAPSHOT_SECONDS):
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
        healed, patience = self._is_healed(), self._pool.scaled(PATIENCE)
        self._waiter.limit_time(float("inf"))
        if not self._inspect():
            return
        allowance = self._ask(self._queue.stop_allowance, float, _INSPECTION_SECONDS)
        allowance = 86_400 if allowance is None else allowance
        if healed and (self._has_strays() or self._has_runnable()):
            log.info("Waiting for idle jobs to start, and for the processes of ended jobs to go")
            self._inspect_while(self._has_runnable, patience)
            if self._has_runnable():
                self._run_canary(patience)
            self._inspect_while(
                self._has_strays, patience + (allowance if allowance <= _LONGEST_ALLOWANCE else 0)
            )
        if records := self._ask(self._queue.records, self._queue.read_records, _INSPECTION_SECONDS):
            self._add(Closing(**dict(records), healed=healed, patience=patience, stop_allowance=allowance))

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
        self._add(Canary(ran=self._ask(self._queue.canary, str, seconds) is not None))
        self._waiter.sleep(self._pool.scaled(2 * _INSPECTION_PAUSE))
        self._inspect()

    def _inspect(self) -> bool:
        """Record an inspection, and return whether one could be made."""
        queue, processes = self._queue, []
        for node in (
            self._pool.nodes[spec.name]
            for spec in self._pool.specs("worker")
            if spec.name in self._pool.nodes
        ):
            # Without CAP_SYS_PTRACE not even root can read another user's environment.
            for user in (USER, "root"):
                if (
                    found := self._ask(queue.processes, _PROCESS.findall, _INSPECTION_SECONDS, node, user)
                ) is None:
                    return False
                processes += [
                    JobProcess(
                        node=node.name,
                        pid=pid,
                        job=job.strip(".") or None,
                        supervised=supervised,
                        program=program,
                    )
                    for pid, job, supervised, program in found
                ]
        runnable: dict[str, str] | None = {}
        if Invariant.NO_STRANDED_JOB in self._wanted:
            runnable = self._ask(queue.runnable, queue.read_runnable, _INSPECTION_SECONDS)
        listing = self._ask(queue.listing, queue.read_listing, _INSPECTION_SECONDS)
        if listing is None or runnable is None:
            return False
        self._add(Inspection(**dict(listing), runnable=runnable, processes=processes))
        return True

    def _ask(
        self,
        command: str,
        read: Callable[[str], T],
        seconds: float,
        node: Node | None = None,
        user: str = "root",
    ) -> T | None:
        """Return what a command printed, parsed. Return None if it failed, or printed more than is kept."""
        node = node or self._pool.nodes.get(self._pool.specs("submit")[0].name)
        if node is None:
            return None
        result = self._pool.run(
            node, user, f"echo {_BEGINNING}\n{command}", self._pool.scaled(seconds), self._waiter.tick
        )
        _, began, text = result.output.partition(f"{_BEGINNING}\n")
        try:
            if result.ok and began:
                return read(text)
        except (ValueError, KeyError, IndexError) as error:
            log.debug("What the queue's tools printed cannot be read: %r", error)
        log.debug("The queue could not be observed: %s", result.tail)
        return None

    def _add(self, entry: Entry) -> None:
        entry.number, entry.seconds, entry.step = (
            len(self._entries) + 1,
            self._timeline.seconds,
            self._timeline.step,
        )
        self._entries.append(entry)
        history.append(self._path, entry)
