"""The checker for the memory errors that valgrind found under --memcheck."""

from collections.abc import Iterator
from pathlib import Path

from lab import schedulers
from lab.case import memcheck
from lab.failure.failure import Failure, Unknown
from lab.logparse import valgrind
from lab.runfolder.folder import RunFolder
from lab.runfolder.ledger import Process


def check(folder: RunFolder) -> Iterator[Failure | Unknown]:
    """Yield each memory error, and each chosen daemon that cannot be shown to have run under valgrind."""
    case = folder.case.definition
    chosen = memcheck.chosen(schedulers.named(case.scheduler), case.pool)
    if why := memcheck.why_blind(case):
        yield Unknown(why)
    if not chosen:
        return
    processes = [
        process for node in folder.ledgers() for process in node.processes if process.daemon in chosen
    ]
    for process in processes:
        reports = {path: path.read_text(errors="replace") for path in reports_on(folder, process)}
        # One that lives for a job may have been begun just before the trial's end, or ended before valgrind was ready.
        if process.runs_all_the_time and not any(map(valgrind.has_begun, reports.values())):
            yield Unknown(f"{process} (pid {process.pid}) did not run under valgrind")
        for path, report in reports.items():
            yield from _in_report(folder, process, str(path.relative_to(folder.path)), report)
    ran = {process.name for process in processes}
    if never := [name for name in case.pool.memcheck_names if name not in ran]:
        yield Unknown(f"no {never[0]} ran, so valgrind did not check one")


def reports_on(folder: RunFolder, process: Process) -> list[Path]:
    """Return valgrind's reports on a process, which has one for each time that it has run its program."""
    return sorted((folder.nodes / process.node / "log").glob(f"memcheck-{process.pid}-*.xml"))


def _in_report(folder: RunFolder, process: Process, file: str, report: str) -> Iterator[Failure | Unknown]:
    try:
        for error in valgrind.errors(report):
            yield Failure(
                kind="memory",
                daemon=process.name,
                node=process.node,
                pid=process.pid,
                time=None,
                file=file,
                line=error.line,
                message=error.message,
                stack=error.stack,
                freed_stack=error.freed_stack,
                version=folder.topology.build_of(process.node).release.version,
            )
    except ValueError as problem:
        yield Unknown(f"valgrind's report on {process} cannot be read: {problem}")
