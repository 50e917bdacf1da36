"""Stopping, starting and signalling daemons. Each fault records which processes it excuses before it acts."""

import signal
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lab.case.steps import Fault
from lab.runtime.node import CommandFailed, Node
from lab.schedulers.protocol import Control
from lab.trial.recording import Recording
from lab.trial.timeline import EventType


@dataclass(frozen=True)
class DaemonOnNode:
    """One daemon on one node, as the target of a step."""

    recording: Recording
    step: Fault
    node: Node

    def control(self, action: Control, fast: bool) -> bool:
        """Stop, start or restart the daemon by the scheduler's own means. Return False if it was not running."""
        scheduler, daemon = self.recording.pool.scheduler, self.step.daemon
        if action == "start":
            self._run(scheduler.control(action, daemon, fast))
        elif pids := self.excuse_exit():
            self.ask_to_exit(pids, action, fast)
            self.wait_for_exit(pids)
        else:
            return False
        if action != "stop":
            self._wait(scheduler.daemons[daemon].health_check, "answer")
        return True

    def excuse_exit(self) -> list[str]:
        """Record that the daemon is about to be stopped, and return its pids."""
        if pids := self._pids():
            self._record(EventType.EXCUSE, pids)
        return pids

    def ask_to_exit(self, pids: list[str], action: Control, fast: bool) -> None:
        """Begin a stop or a restart."""
        command = self.recording.pool.scheduler.control(action, self.step.daemon, fast)
        self._run(f"{{ {command}; }} || {{ {_gone(pids)}; }}")  # it may have ended by itself just now

    def wait_for_exit(self, pids: list[str]) -> None:
        """Block until these processes are gone."""
        self._wait(_gone(pids), "exit")

    def send(self, number: int) -> bool:
        """Send the daemon a signal. Return False if it was not running."""
        if not (pids := self._pids()):
            return False
        if number != signal.SIGCONT:
            self._record(EventType.EXCUSE, pids, number)
        self._run(f"kill -{number} {' '.join(pids)}")
        if number == signal.SIGCONT:
            self._record(EventType.RESUMED, pids)
        elif number == signal.SIGKILL:
            self._wait(_gone(pids), "die")
        return True

    def _pids(self) -> list[str]:
        name = self.recording.pool.scheduler.daemons[self.step.daemon].process_name
        return self.node.run(f"pgrep -x {name}", tick=self.recording.waiter.tick).output.split()

    def _record(self, what: EventType, pids: list[str], number: int | None = None) -> None:
        self.recording.timeline.add(
            what, str(self.step), node=self.node.name, daemon=self.step.daemon, pids=pids, signal=number
        )

    def _run(self, command: str) -> None:
        result = self.node.run(command, timeout=self.step.timeout, tick=self.recording.waiter.tick)
        result.check(f"on {self.node.name} the command")

    def _wait(self, command: str, outcome: str) -> None:
        result = self.node.retry(command, timeout=self.step.timeout, tick=self.recording.waiter.tick)
        result.check(f"waiting for the {self.step.daemon} to {outcome}")


def stop_together(daemons: Sequence[DaemonOnNode]) -> None:
    """Tell every daemon to stop fast, and only then wait for any of them."""
    running = [(daemon, pids) for daemon in daemons if (pids := daemon.excuse_exit())]
    for daemon, pids in running:
        daemon.ask_to_exit(pids, "stop", fast=True)
    for daemon, pids in running:
        daemon.wait_for_exit(pids)


def inject(recording: Recording, step: Fault, fault: Callable[[DaemonOnNode], bool]) -> None:
    """Apply a fault on each of the step's nodes where its daemon can run. Raise if it runs on none of them."""
    pool = recording.pool
    homes = {spec.name for role in pool.scheduler.daemons[step.daemon].roles for spec in pool.specs(role)}
    nodes = [node for node in pool.targets(step.node) if node.name in homes]
    struck = [node for node in nodes if fault(DaemonOnNode(recording, step, node))]
    if not struck:
        names = ", ".join(node.name for node in nodes)
        raise CommandFailed(f"no {step.daemon} is running on {names or step.node}")


def _gone(pids: list[str]) -> str:
    return f"! ps -o stat= -p {','.join(pids)} | grep -qv Z"
