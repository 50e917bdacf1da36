"""The daemon failures that a run folder shows. A live trial and its checker read them with the same code."""

import signal
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lab import schedulers
from lab.detect import survey
from lab.detect.failure import Failure
from lab.detect.reader import Reader
from lab.trial import timeline
from lab.trial.timeline import Event, EventType

_LONGEST_LINE = 64 * 1024
# A step that stops a daemon in good order records no signal, or sends one of these.
_ORDERLY_STOPS = (None, signal.SIGTERM, signal.SIGQUIT, signal.SIGINT)


class Tail:
    """Reads a file that is still growing."""

    def __init__(self, path: Path) -> None:
        self._path, self._offset = path, 0

    def lines(self) -> Iterator[str]:
        """Yield the whole lines that the file has gained since the last call."""
        with self._path.open("rb") as file:
            file.seek(self._offset)
            while (line := file.readline(_LONGEST_LINE)).endswith(b"\n") or len(line) == _LONGEST_LINE:
                self._offset += len(line)
                yield line.decode(errors="replace").rstrip("\r\n")


def is_daemon_log(path: Path) -> bool:
    """Return whether a path below nodes/ is a daemon's log. DAGMan alone logs into a user's home."""
    if path.parts[1] != "log":
        return path.name.endswith(".dagman.out")
    return path.suffix not in (".out", ".gdb")  # these say again what a log says


class Evidence:
    """The daemons' logs in a run folder, as far as they have been read."""

    def __init__(self, nodes: Path) -> None:
        self._nodes = nodes
        self._logs: dict[Path, tuple[Tail, Reader]] = {}

    def read(self, grown: Iterable[Path]) -> bool:
        """Read what is new in these files, and return whether it tells anything about a process."""
        news = False
        for path in sorted(grown):
            inside = path.relative_to(self._nodes)
            if not is_daemon_log(inside):
                continue
            if path not in self._logs:
                reader = Reader(inside.parts[0], f"{self._nodes.name}/{inside}", schedulers.DAEMONS)
                self._logs[path] = Tail(path), reader
            tail, reader = self._logs[path]
            known = len(reader.events)
            for line in tail.lines():
                reader.feed(line)
            if len(reader.events) > known:
                news = True
        return news

    def read_all(self) -> None:
        """Read every log to its end."""
        self.read(path for path in self._nodes.glob("*/*/**/*") if path.is_file())

    def failures(self, events: Sequence[Event]) -> list[Failure]:
        """Return the deaths and hangs that no step accounts for."""
        logged = survey.find_failures([reader for _, reader in self._logs.values()])
        silent = [_hang(event) for event in events if event.what is EventType.UNANSWERED]
        return [failure for failure in logged if not _is_excused(failure, events)] + silent


def _is_excused(failure: Failure, events: Sequence[Event]) -> bool:
    """Return whether a step asked for this very ending. A daemon that crashes on its way down has still crashed."""
    if failure.kind == "hang":
        return (failure.node, failure.pid) in timeline.paused(events)
    sent = [
        event.signal
        for event in events
        if event.what is EventType.EXCUSE and event.node == failure.node and failure.pid in event.pids
    ]
    if failure.orderly:
        return any(number in _ORDERLY_STOPS for number in sent)
    return failure.kind == "signal" and failure.signal is not None and failure.signal in sent


def _hang(event: Event) -> Failure:
    return Failure(
        kind="hang",
        daemon=event.daemon,
        node=event.node or "",
        pid=event.pids[0],
        time=event.time.replace(tzinfo=None, microsecond=0),
        file="timeline.jsonl",
        line=0,
        message=event.text,
        reaped=True,
    )
