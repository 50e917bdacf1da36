"""The checker for daemons that died or hung, and for the ledgers that it goes by."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lab import schedulers
from lab.checkers.rules import format_1
from lab.checkers.rules.process_evidence import Evidence
from lab.failure.failure import Failure, Unknown
from lab.runfolder import ledger, timeline
from lab.runfolder.folder import RunFolder
from lab.runfolder.ledger import Ledger
from lab.runfolder.log_files import LogFiles
from lab.runfolder.timeline import Event, EventType
from lab.schedulers.layout import NodeSpec


def check(folder: RunFolder) -> Iterator[Failure | Unknown]:
    """Yield each death and hang that no step accounts for, and each place where one could have been missed."""
    events = timeline.read(folder.timeline).events
    if folder.has_ledger:
        evidence = Evidence(folder)
        evidence.read_all()
        logs = evidence.logs
        yield from (_with_its_version(each, folder) for each in evidence.findings(events))
        for node in folder.topology.nodes:
            if gap := next(_gaps(folder, evidence.ledgers[node.name], node, events), None):
                yield Unknown(f"the ledger of {node.name} cannot be trusted: {gap}")
        if absent := _never_ran(folder, evidence):
            yield Unknown(f"the case looks for a failure of the {absent}, and none ran in this pool")
    else:
        logs = LogFiles(folder.nodes, format_1.is_daemon_log, exact=False)
        logs.read_all()
        yield from format_1.failures(logs, events)
        if not logs.readers:
            yield Unknown("the run folder has no daemon's log")
    for name in sorted(logs.given_up):
        yield Unknown(f"{name} has too many alarming lines to be read to its end")


def _with_its_version(found: Failure | Unknown, folder: RunFolder) -> Failure | Unknown:
    """Give a failure its node's version, if its log has none. A Slurm daemon's crash leaves no such line."""
    if isinstance(found, Unknown) or found.version:
        return found
    return replace(found, version=folder.topology.build_of(found.node).release.version)


def _never_ran(folder: RunFolder, evidence: Evidence) -> str | None:
    """Return a daemon that the case looks for, if the pool had none that could have failed in any of its ways."""
    known, signatures = schedulers.named(folder.release.scheduler).daemons, folder.case.definition.failure
    ran = {process.name for node in evidence.ledgers.values() for process in node.processes}
    # A fixed release may rightly start no daemon for the job, and a workaround may be to do without one.
    absent = [
        daemon.name
        for signature in signatures
        if (daemon := known.get(signature.daemon or "")) and not daemon.per_job and daemon.name not in ran
    ]
    return absent[0] if absent and len(absent) == len(signatures) and not folder.case.is_workaround else None


def _gaps(folder: RunFolder, node: Ledger, spec: NodeSpec, events: Sequence[Event]) -> Iterator[str]:
    """Yield each reason to think that a node's ledger lacks a record."""
    if not node.lines:
        yield "it is missing"
        return
    if node.damage:
        yield node.damage
    if node.boots > 1 and not spec.is_guest:
        yield "it has a second boot"
    if not node.preload_works:
        yield f"none of {', '.join(spec.daemons)} has recorded its own start"
    censuses = [event for event in events if event.what is EventType.CENSUS and event.node == node.node]
    if not censuses:
        yield "it was never compared with the node's processes"
    content = (folder.nodes / node.node / ledger.FILE).read_bytes()
    for census in censuses:
        recorded = content[: census.ledger_bytes]
        if not recorded or len(recorded) != census.ledger_bytes or zlib.crc32(recorded) != census.ledger_crc:
            yield "it is not what the node had written"
        lines = recorded.count(b"\n")
        for process in node.processes:
            is_unended = not process.end or (process.end.what == "boot" and process.end.line > lines)
            if is_unended and process.start.line <= lines and process.pid not in census.pids:
                yield f"{process} (pid {process.pid}) has ended, and nothing recorded how"
