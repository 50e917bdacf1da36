"""The last check before `clean`: no daemon in the ledger is stopped, and each that can be asked does real work."""

import logging
import re
import signal
import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from lab.checkers.rules.process_exits import Routine
from lab.errors import LabError
from lab.runfolder import timeline
from lab.runfolder.ledger import Process
from lab.runfolder.timeline import EventType
from lab.runtime.node import Node, Result
from lab.trial.recording import Recording

log = logging.getLogger(__name__)

# A daemon has hung when it has been stopped for this long, or silent for this long while it could have had a CPU.
HANG_SECONDS = 30
# A machine that is too busy for that much is given up on after this long.
_LONGEST_WAIT = 150
# Slurm's commands give up after 10 s, and say why.
_QUICK_PROBE, _ONE_PROBE = 3, 12
_NO_ANSWER = re.compile(r"(?i)timed out")
# A node that takes this long over a command that does nothing cannot show that a daemon is silent.
_SLUGGISH = 2
_BACKTRACE_SECONDS = 130
# A daemon that is told to stop exits, or dies of the signal that told it.
_STOPS = (None, signal.SIGTERM, signal.SIGQUIT)


@dataclass
class _Report:
    """What has been found out about the daemons, for the verdict's reason."""

    answered: set[str] = field(default_factory=set)
    not_stopped: set[str] = field(default_factory=set)
    exempt: list[str] = field(default_factory=list)


def check(recording: Recording) -> None:
    """Heal every partition, wake every guest, and look at every daemon. Raise unless each is known to be well."""
    pool, report = recording.pool, _Report()
    recording.set_cuts(set())
    recording.monitor.hold_awake(pool.nodes.values())
    # A stopped daemon makes others silent, so it is looked for first.
    _check_none_is_stopped(recording)
    for spec in pool.specs():
        if node := pool.nodes.get(spec.name):
            _wait_for_restarts(recording, node, report)
        else:
            report.exempt.append(spec.name)
    for node in pool.nodes.values():
        _probe_node(recording, node, report)
    _check_none_is_stopped(recording)
    recording.timeline.add(
        EventType.HEALTHY,
        ", ".join(report.exempt),
        answered=sorted(report.answered),
        not_stopped=sorted(report.not_stopped),
        exempt=report.exempt,
    )


def _live(recording: Recording, node: Node) -> list[Process]:
    return list(recording.monitor.evidence.ledgers[node.name].live.values())


def _is_paused(recording: Recording, process: Process) -> bool:
    return (process.node, process.pid) in timeline.paused(recording.timeline.events)


def _stopped(recording: Recording) -> set[Process]:
    """Return the processes that are stopped although no step paused them, and the scheduler did not suspend them."""
    nodes = recording.pool.nodes.values()
    censuses, found = recording.monitor.census(nodes), set()
    for node in nodes:
        for process in _live(recording, node):
            seen = censuses[node.name].processes.get(process.pid)
            stops = [sent for sent in process.signals if sent.signal in (signal.SIGSTOP, signal.SIGTSTP)]
            suspended = bool(stops) and stops[-1].by_daemon and not process.runs_all_the_time
            if seen and seen.state == "T" and not suspended and not _is_paused(recording, process):
                found.add(process)
    return found


def _check_none_is_stopped(recording: Recording) -> None:
    if not (stopped := _stopped(recording)):
        return
    log.info("Waiting for %s, which is stopped, to go on", ", ".join(sorted(map(str, stopped))))

    def have_gone_on() -> bool:
        recording.waiter.sleep(0.5)
        stopped.intersection_update(_stopped(recording))
        return not stopped

    if not recording.waiter.until(have_gone_on, HANG_SECONDS):
        _report_hangs(recording, sorted(stopped, key=str), f"was stopped for {HANG_SECONDS} s")


def _wait_for_restarts(recording: Recording, node: Node, report: _Report) -> None:
    """Wait until each daemon that has run all the time is running again, or is known to have been switched off."""
    evidence = recording.monitor.evidence
    missing: list[Process] = []

    def are_accounted_for() -> bool:
        ledger = evidence.ledgers[node.name]
        latest = {process.name: process for process in ledger.processes if process.runs_all_the_time}
        missing[:] = [process for name, process in latest.items() if not ledger.running(name)]
        return all(_is_switched_off(recording, node, process) for process in missing)

    if not recording.waiter.until(are_accounted_for, recording.pool.scaled(HANG_SECONDS)):
        late = next(
            (process for process in missing if not _is_switched_off(recording, node, process)), missing[0]
        )
        raise LabError(f"at the end {late} was not running, and had not been switched off")
    report.exempt += map(str, missing)


def _is_switched_off(recording: Recording, node: Node, process: Process) -> bool:
    """Return whether a daemon that has ended is meant to stay down."""
    outcome = dict(recording.monitor.evidence.endings(recording.timeline.events)).get(process)
    if not isinstance(outcome, Routine):
        return False
    # One that was killed must come back, unless whatever would restart it has been switched off since.
    was_killed = outcome is Routine.WITH_ITS_PARENT or (process.end and process.end.signal not in _STOPS)
    while was_killed and process.parent:
        process = process.parent
    return _run(recording, node, recording.pool.scheduler.stays_down(node.init, process.name), _ONE_PROBE).ok


def _name(recording: Recording, process: Process) -> str:
    """Return a daemon's name. One that has no record goes by its name in the config, while that is known."""
    if process.daemon:
        return process.name
    return recording.monitor.names_in_config(recording.pool.nodes[process.node]).get(process, process.name)


def _probe_node(recording: Recording, node: Node, report: _Report) -> None:
    to_ask: dict[str, str] = {}
    for process in _live(recording, node):
        probe = process.daemon.probe if process.daemon and process.runs_all_the_time else None
        if _is_paused(recording, process):
            report.exempt.append(str(process))
        elif probe and process.name not in to_ask:
            to_ask[process.name] = probe
        elif not process.is_worker:
            report.not_stopped.add(process.name)
    # Nearly always they all answer, and one command finds that out.
    everyone = " && ".join(f"{{ {probe}; }}" for probe in to_ask.values())
    quick = min(_QUICK_PROBE, _hang_seconds(recording))
    all_answer = not to_ask or _run(recording, node, everyone, quick).ok
    for name, probe in to_ask.items():
        if all_answer or _wait_for_answer(recording, node, name, probe, report):
            report.answered.add(name)
        else:
            report.exempt.append(f"the {name} on {node.name}")


def _wait_for_answer(recording: Recording, node: Node, name: str, probe: str, report: _Report) -> bool:
    """Return True once the daemon answers, and False if it has been told to rest. Raise if it does neither."""
    scheduler, monitor = recording.pool.scheduler, recording.monitor
    daemon, started = scheduler.daemons[name], time.monotonic()
    asleep = node.init.stays_down(daemon.needs) if daemon.needs else daemon.asleep
    hang, longest, one_probe = map(recording.pool.scaled, (HANG_SECONDS, _LONGEST_WAIT, _ONE_PROBE))
    recovery = timeline.recovery_seconds(recording.timeline.events)
    hang, longest, silent, refused = hang + recovery, longest + recovery, 0.0, 0.0
    silence = recording.pool.scaled(_hang_seconds(recording)) + recovery
    while refused < hang and time.monotonic() - started < longest:
        before = monitor.running(node, name)
        resting = asleep if before else scheduler.stays_down(node.init, name)
        if resting and _run(recording, node, resting, _ONE_PROBE).ok:
            return False
        asked, starved = time.monotonic(), _starved_seconds(recording, node)
        if (result := _run(recording, node, probe, min(_ONE_PROBE, _hang_seconds(recording)))).ok:
            return True
        waited = min(time.monotonic() - asked, one_probe)
        # A refusal comes at once. Only silence from one and the same process is a hang.
        if (
            before
            and before == monitor.running(node, name)
            and (result.timed_out or _NO_ANSWER.search(result.output))
        ):
            now = _starved_seconds(recording, node)
            lost = max((now[pid] - starved[pid] for pid in now.keys() & starved.keys()), default=0)
            silent += max(0, waited - lost) if _run(recording, node, "true", _SLUGGISH).ok else 0
        else:
            recording.waiter.sleep(0.5)
            silent, refused = 0, refused + waited + 0.5
        if silent >= silence:
            _blame_for_silence(recording, before[0], report)
    why = result.tail or "no reply"
    if refused < hang:
        why += ", but the machine was too busy to call that a hang"
    raise LabError(f"at the end the {name} on {node.name} did not answer: {why}")


def _hang_seconds(recording: Recording) -> float:
    """Return the real seconds of silence that are a hang. They are the pool's 30, or a stall would be missed."""
    return max(1, recording.pool.in_real_seconds(HANG_SECONDS))


def _starved_seconds(recording: Recording, node: Node) -> dict[int, float]:
    """Return how long each daemon of a node has waited for a CPU. One request can need several of them."""
    processes = recording.monitor.census([node])[node.name].processes
    return {
        daemon.pid: processes[daemon.pid].starved
        for daemon in _live(recording, node)
        if daemon.pid in processes
    }


def _blame_for_silence(recording: Recording, process: Process, report: _Report) -> None:
    _check_none_is_stopped(recording)
    if report.exempt or timeline.paused(recording.timeline.events):
        raise LabError(f"at the end {process} did not answer; it may be waiting for what the case took down")
    _report_hangs(recording, [process], f"did not answer for {recording.pool.scaled(HANG_SECONDS):g} s")


def _report_hangs(recording: Recording, processes: Iterable[Process], text: str) -> None:
    """Record the hangs, and raise. With --debug, each process is made to dump its stacks, which ends it."""
    names = []
    for process in processes:
        where = {"node": process.node, "daemon": _name(recording, process), "pids": [process.pid]}
        recording.timeline.add(EventType.UNANSWERED, text, **where)
        names.append(str(process))
        if recording.folder.release.symbols is not None:
            # gdb cannot attach from outside in an unprivileged node, but the crash handler invites it. Slurm takes
            # SIGABRT for a request to shut down.
            recording.timeline.add(EventType.EXCUSE, "take a backtrace", signal=signal.SIGBUS, **where)
            pid = process.pid
            command = f"kill -BUS {pid}; kill -CONT {pid}; while ps -o stat= -p {pid} | grep -qv Z; do sleep 0.2; done"
            recording.pool.nodes[process.node].run(command, timeout=_BACKTRACE_SECONDS)
    raise LabError(f"at the end {', '.join(names)} {text}")


def _run(recording: Recording, node: Node, command: str, timeout: float) -> Result:
    return node.run(command, timeout=recording.pool.scaled(timeout), tick=recording.waiter.tick)
