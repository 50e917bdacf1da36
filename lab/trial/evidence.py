"""The deaths that a run folder shows. A live trial and the verdict read them with the same code."""

import signal
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lab.detect import survey
from lab.detect.deaths import Death
from lab.detect.reader import Reader
from lab.trial.timeline import Event, What

_LONGEST_LINE = 64 * 1024


class Tail:
    """The whole lines that a growing file has gained."""

    def __init__(self, path: Path) -> None:
        self._path, self._offset = path, 0

    def lines(self) -> Iterator[str]:
        with self._path.open("rb") as file:
            file.seek(self._offset)
            while (line := file.readline(_LONGEST_LINE)).endswith(b"\n") or len(line) == _LONGEST_LINE:
                self._offset += len(line)
                yield line.decode(errors="replace").rstrip("\r\n")


def is_daemon_log(path: Path) -> bool:
    """For a path under nodes/. What jobs write is never read as a daemon's word."""
    if path.parts[1] != "log":
        return path.name.endswith(".dagman.out")
    return path.suffix not in (".out", ".gdb")  # these say again what a log says


class Evidence:
    def __init__(self, nodes: Path) -> None:
        self._nodes = nodes
        self._logs: dict[Path, tuple[Tail, Reader]] = {}

    def read(self, grown: Iterable[Path]) -> bool:
        """Says whether that brought news about any process."""
        news = False
        for path in sorted(grown):
            inside = path.relative_to(self._nodes)
            if not is_daemon_log(inside):
                continue
            if path not in self._logs:
                self._logs[path] = Tail(path), Reader(inside.parts[0], f"{self._nodes.name}/{inside}")
            tail, reader = self._logs[path]
            known = len(reader.sightings)
            for line in tail.lines():
                reader.feed(line)
            news |= len(reader.sightings) > known
        return news

    def read_all(self) -> None:
        self.read(path for path in self._nodes.glob("*/*/**/*") if path.is_file())

    def deaths(self, events: Sequence[Event]) -> list[Death]:
        """Those that no step accounts for."""
        logged = survey.deaths_in([reader for _, reader in self._logs.values()])
        silent = [_hang(event) for event in events if event.what is What.UNANSWERED]
        return [death for death in logged if not _excused(death, events)] + silent


def _excused(death: Death, events: Sequence[Event]) -> bool:
    """Only for the ending that a step asked for: a daemon that crashes on its way down has still crashed."""
    about_it = [event for event in events if event.node == death.node and death.pid in event.pids]
    sent = [event.signal for event in about_it if event.what is What.EXCUSE]
    if death.kind == "hang":
        pauses = [event for event in about_it if event.what is What.RESUMED or event.signal == signal.SIGSTOP]
        return bool(pauses) and pauses[-1].what is What.EXCUSE
    if death.orderly:
        return any(number in (None, signal.SIGTERM, signal.SIGQUIT, signal.SIGINT) for number in sent)
    return death.kind == "signal" and death.signal is not None and death.signal in sent


def _hang(event: Event) -> Death:
    pid = event.pids[0] if event.pids else None
    time = event.time.replace(tzinfo=None, microsecond=0)
    return Death(
        "hang",
        event.daemon,
        event.node or "",
        pid,
        time,
        "timeline.jsonl",
        0,
        message=event.text,
        reaped=True,
    )
