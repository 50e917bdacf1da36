"""The checker for tools that crashed: the scheduler's commands, and Python with one of its bindings."""

from collections.abc import Iterator
from pathlib import Path

from lab.failure.failure import Failure
from lab.failure.frames import Frame
from lab.logparse.stacks import read_numbered
from lab.runfolder import ledger, timeline
from lab.runfolder.folder import RunFolder


def check(folder: RunFolder) -> Iterator[Failure]:
    """Yield each tool that died of a crash signal. The checker for daemons vouches for the ledgers."""
    events = timeline.read(folder.timeline).events
    earlier, clock = timeline.earlier_lines(events), timeline.clock_of(events)
    for node in folder.ledgers():
        for end in node.crashed_tools:
            if end.line <= earlier.get(node.node, 0):
                continue
            dump = f"nodes/{node.node}/log/{end.pid}.tool"
            stack = _stack_in(folder.path / dump)
            yield Failure(
                kind="tool",
                daemon=None,
                program=end.program,
                node=node.node,
                pid=end.pid,
                time=clock.stamp(end.time),
                file=dump if stack else f"nodes/{node.node}/{ledger.FILE}",
                line=1 if stack else end.line,
                signal=end.signal,
                stack=stack,
                version=folder.release.version,
            )


def _stack_in(dump: Path) -> tuple[Frame, ...]:
    """Return the stack that the crash handler wrote. A tool that had blocked the signal has none."""
    return read_numbered(dump.read_text(errors="replace").splitlines() if dump.is_file() else [])
