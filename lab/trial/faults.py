"""Stopping, starting and signalling daemons. Each fault records which processes it excuses before it acts."""

import signal
from collections.abc import Sequence
from dataclasses import dataclass

from lab.case.steps import Fault
from lab.node.kind import Control
from lab.runfolder.timeline import EventType
from lab.runtime.node import CommandFailed, Node, Result, until_success
from lab.trial.recording import Recording


@dataclass(frozen=True)
class DaemonOnNode:
    """One daemon on one node, as the target of a step. Its processes are found by the node's ledger."""

    recording: Recording
    step: Fault
    node: Node

    def control(self, action: Control, fast: bool) -> bool:
        """Stop, start or restart the daemon by the scheduler's own means. Return False if there is none to."""
        daemon = self.recording.pool.scheduler.daemons.get(self.step.daemon)
        if action == "restart" and not (daemon and daemon.takes_commands):
            # A restart is a command to the daemon itself, and one that a case has added may take none.
            return self.control("stop", fast) and self.control("start", fast=False)
        if action == "start":
            if not self._belongs_here():
                return False
            self._run(self._command(action, fast, ()))
            pids = []
        elif pids := self.excuse_exit():
            self.ask_to_exit(pids, action, fast)
            self.wait_for_exit(pids)
        else:
            return False
        if action != "stop":
            self._wait_until_up(pids)
        return True

    def _command(self, action: Control, fast: bool, pids: Sequence[int]) -> str:
        return self.recording.pool.scheduler.control(self.node.init, action, self.step.daemon, fast, pids)

    def excuse_exit(self) -> list[int]:
        """Record that the daemon is about to be stopped, and return its pids."""
        if pids := self._pids():
            self._record(EventType.EXCUSE, pids)
        return pids

    def ask_to_exit(self, pids: list[int], action: Control, fast: bool) -> None:
        """Begin a stop or a restart."""
        command = self._command(action, fast, pids)
        self._run(f"{{ {command}; }} || {{ {_gone(pids)}; }}")  # it may have ended by itself just now

    def wait_for_exit(self, pids: list[int]) -> None:
        """Block until these processes are gone."""
        self._wait(_gone(pids), "exit")

    def send(self, number: int) -> bool:
        """Send the daemon a signal. Return False if it was not running."""
        if not (pids := self._pids()):
            return False
        if number != signal.SIGCONT:
            self._record(EventType.EXCUSE, pids, number)
        self._run(f"kill -{number} {' '.join(map(str, pids))}")
        if number == signal.SIGCONT:
            self._record(EventType.RESUMED, pids)
        elif number == signal.SIGKILL:
            self.wait_for_exit(pids)
        return True

    def _pids(self) -> list[int]:
        """Return the daemon's pids. One that the case has added may go by its name in the config."""
        monitor, name = self.recording.monitor, self.step.daemon
        found = monitor.running(self.node, name)
        if not found and name not in self.recording.pool.scheduler.daemons:
            found = [
                process for process, given in monitor.names_in_config(self.node).items() if given == name
            ]
        return [process.pid for process in found]

    def _belongs_here(self) -> bool:
        """Return whether the daemon has run on this node, or has run nowhere and could run here."""
        pool, name = self.recording.pool, self.step.daemon
        ledgers = self.recording.monitor.evidence.ledgers.values()
        homes = {
            ledger.node for ledger in ledgers if any(process.name == name for process in ledger.processes)
        }
        daemon = pool.scheduler.daemons.get(name)
        if not homes and daemon:
            homes = {spec.name for role in daemon.roles for spec in pool.specs(role)}
        return self.node.name in homes or not homes

    def _wait_until_up(self, before: list[int]) -> None:
        def has_started() -> bool:
            return any(pid not in before for pid in self._pids())

        if not self.recording.waiter.until(has_started, self.step.timeout):
            raise CommandFailed(f"waiting for the {self.step.daemon} to start timed out")
        daemon = self.recording.pool.scheduler.daemons.get(self.step.daemon)
        if daemon and daemon.probe:
            self._wait(daemon.probe, "answer")

    def _record(self, what: EventType, pids: list[int], number: int | None = None) -> None:
        self.recording.timeline.add(
            what, str(self.step), node=self.node.name, daemon=self.step.daemon, pids=pids, signal=number
        )

    def _run(self, command: str) -> None:
        self._as_root(command).check(f"on {self.node.name} the command")

    def _wait(self, command: str, outcome: str) -> None:
        self._as_root(until_success(command)).check(f"waiting for the {self.step.daemon} to {outcome}")

    def _as_root(self, command: str) -> Result:
        return self.node.run(command, timeout=self.step.timeout, tick=self.recording.waiter.tick)


def stop_together(daemons: Sequence[DaemonOnNode]) -> None:
    """Tell every daemon to stop fast, and only then wait for any of them."""
    running = [(daemon, pids) for daemon in daemons if (pids := daemon.excuse_exit())]
    for daemon, pids in running:
        daemon.ask_to_exit(pids, "stop", fast=True)
    for daemon, pids in running:
        daemon.wait_for_exit(pids)


def _gone(pids: list[int]) -> str:
    return f"! ps -o stat= -p {','.join(map(str, pids))} | grep -qv Z"
