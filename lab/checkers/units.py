"""The checker for the systemd units of guests."""

from collections.abc import Iterator

from lab.failure.failure import Failure
from lab.runfolder import ledger, timeline
from lab.runfolder.folder import RunFolder
from lab.runfolder.ledger import Ledger, Record

# With these results systemd only passes on how a process ended.
_OF_A_PROCESS = ("exit-code", "signal", "core-dump")


def check(folder: RunFolder) -> Iterator[Failure]:
    """Yield each failure of a unit that is more than the end of its daemon, which is judged by itself."""
    if not any(node.is_guest for node in folder.topology.nodes):
        return
    events = timeline.read(folder.timeline).events
    for node in folder.ledgers():
        for record in node.failed_units:
            is_new = record.line > timeline.earlier_lines(events).get(node.node, 0)
            if is_new and not (record.result in _OF_A_PROCESS and _daemon_ended_badly(node, record)):
                yield Failure(
                    kind="hang" if record.result in ("timeout", "watchdog") else "exit",
                    daemon=record.program,
                    node=node.node,
                    pid=None,
                    time=timeline.clock_of(events).stamp(record.time),
                    file=f"nodes/{node.node}/{ledger.FILE}",
                    line=record.line,
                    message=f"systemd's {record.unit} failed with result '{record.result}'",
                )


def _daemon_ended_badly(node: Ledger, failure: Record) -> bool:
    """Return whether the unit's daemon has failed, or was killed but not by systemd, since the unit last failed."""
    earlier = (
        each.line for each in node.failed_units if each.unit == failure.unit and each.line < failure.line
    )
    since = max(earlier, default=0)
    for process in node.processes:
        end, is_its_own = process.end, process.name == failure.program and not process.is_worker
        if is_its_own and end and since < end.line < failure.line and (end.signal or end.status):
            return not any(
                sent.sender == ledger.SUPERVISOR and sent.signal == end.signal for sent in process.signals
            )
    return False
