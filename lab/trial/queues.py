"""Asks a live pool about its jobs. Where it has several queues, the answers are joined into one."""

import logging
import re
from collections.abc import Callable
from typing import TypeVar

from lab.pool.pool import Pool
from lab.runfolder.history import Snapshot
from lab.runtime.node import WHOLE_OUTPUT, CommandFailed, Node, Tick
from lab.schedulers.queue import JobProcess, Listing, Records

log = logging.getLogger(__name__)

T = TypeVar("T")

_BEGINNING = "batchlab-history"
_PROCESS = re.compile(r"(?m)^(\d+) (\S*) (true|false) (.*)$")


class Queues:
    """A method that may return None does so unless every node that it asks has given an answer that can be read."""

    def __init__(self, pool: Pool, tick: Tick) -> None:
        self._pool, self._tick, self._queue = pool, tick, pool.scheduler.queue()

    def prefix(self, node: str) -> str:
        """Return what sets the ids of a node's jobs apart from those of the first queue, as in ap2#1.0."""
        return f"{node}#" if node in (spec.name for spec in self._pool.specs("submit")[1:]) else ""

    def lost(self) -> list[str]:
        """Return the submit nodes that were lost, and for which no other node can stand in."""
        names = [spec.name for spec in self._pool.specs("submit")]
        if len(self._pool.front_nodes) >= len(names):
            return []
        return [name for name in names if name not in self._pool.nodes]

    def listing(self, seconds: float) -> Listing | None:
        """Return the jobs and the nodes."""
        if not (found := self._ask_each(self._queue.listing, self._queue.read_listing, seconds)):
            return None
        return Listing(
            jobs=[
                job.model_copy(update={"id": prefix + job.id})
                for prefix in found
                for job in found[prefix].jobs
            ],
            nodes=found[""].nodes,
            promised=[prefix + start for prefix in found for start in found[prefix].promised],
        )

    def named_jobs(self, seconds: float) -> Snapshot:
        """Return the first queue's jobs that have a name, with their ends. Raise LabError if it does not answer."""
        node = self._pool.front_nodes[0]
        text = node.run(self._queue.jobs, timeout=seconds, tick=self._tick, limit=WHOLE_OUTPUT).check(
            "listing the jobs"
        )
        try:
            jobs, events = self._queue.read_listing(text).jobs, self._queue.read_records(text).events
        except (ValueError, IndexError) as error:
            raise CommandFailed(f"the list of jobs cannot be read: {error}") from error
        ends = [event for event in events if event.name and event.what == "finished"]
        return Snapshot(jobs=[job for job in jobs if job.name], ends=ends)

    def records(self, seconds: float) -> Records | None:
        """Return what the scheduler remembers of jobs."""
        if not (found := self._ask_each(self._queue.records, self._queue.read_records, seconds)):
            return None
        # Each queue has a job 1.0, and a log that they share does not say whose it means.
        is_ambiguous = len(found) > 1 and self._pool.has_shared_home
        return Records(
            events=[
                event.model_copy(update={"job": prefix + event.job})
                for prefix in found
                for event in found[prefix].events
                if not (is_ambiguous and event.in_a_home)
            ],
            are_complete=all(records.are_complete for records in found.values()),
            promised=[prefix + start for prefix in found for start in found[prefix].promised],
        )

    def runnable(self, seconds: float) -> dict[str, str] | None:
        """Return the idle jobs that have no reason to wait, with the nodes that could run them."""
        if not (found := self._ask_each(self._queue.runnable, self._queue.read_runnable, seconds)):
            return None
        return {
            job.replace("job ", f"job {prefix}"): nodes
            for prefix in found
            for job, nodes in found[prefix].items()
        }

    def processes(self, seconds: float) -> list[JobProcess] | None:
        """Return the processes that jobs have on the running workers."""
        processes = []
        for spec in self._pool.specs("worker"):
            # Without CAP_SYS_PTRACE not even root can read another user's environment.
            for user in (*self._pool.topology.layout.users, "root") if spec.name in self._pool.nodes else ():
                found = self._ask(
                    self._pool.nodes[spec.name], self._queue.processes, _PROCESS.findall, seconds, user
                )
                if found is None:
                    return None
                processes += [
                    JobProcess(
                        node=spec.name,
                        pid=pid,
                        job=job.strip(".") or None,
                        supervised=watched,
                        program=program,
                    )
                    for pid, job, watched, program in found
                ]
        return processes

    def ask_the_first(self, command: str, read: Callable[[str], T], seconds: float) -> T | None:
        """Return what a command printed on the first submit node that is running, parsed."""
        nodes = self._pool.front_nodes
        return self._ask(nodes[0], command, read, seconds) if nodes else None

    def _ask_each(self, command: str, read: Callable[[str], T], seconds: float) -> dict[str, T] | None:
        """Return each queue's answer, by its prefix."""
        queues = len(self._pool.specs("submit"))
        found = {}
        for node in self._pool.front_nodes[:queues]:
            if (answer := self._ask(node, command, read, seconds)) is not None:
                found[self.prefix(node.name)] = answer
        return found if len(found) == queues else None

    def _ask(
        self, node: Node, command: str, read: Callable[[str], T], seconds: float, user: str = "root"
    ) -> T | None:
        """Return what a command printed, parsed. Return None if it failed, or printed more than is kept."""
        result = node.run(
            f"echo {_BEGINNING}\n{command}", user=user, timeout=self._pool.scaled(seconds), tick=self._tick
        )
        _, began, text = result.output.partition(f"{_BEGINNING}\n")
        try:
            if result.ok and began:
                return read(text)
        except (ValueError, KeyError, IndexError) as error:
            log.debug("What the queue's tools printed cannot be read: %r", error)
        log.debug("The queue could not be observed: %s", result.tail)
        return None
