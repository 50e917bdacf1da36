"""The daemons' logs in a run folder, read as they grow."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

from lab import interrupt, schedulers
from lab.logparse import prefilter
from lab.logparse.reader import Reader

# Just more than the prefilter reads line by line, and so a fraction of a second even if every line is alarming.
_PIECE = prefilter.SMALL + 64 * 1024
# These keep a log that is all alarms from taking minutes and gigabytes. A crash loop that runs for days is below them.
MAX_EVENTS, MAX_PARSED_LINES = 100_000, 300_000


class Tail:
    """Reads a file that is still growing."""

    def __init__(self, path: Path) -> None:
        self._path, self._offset = path, 0

    def piece(self) -> bytes:
        """Return the next whole lines, or nothing at the end. A line that is longer than a piece is broken."""
        with self._path.open("rb") as file:
            file.seek(self._offset)
            data = file.read(_PIECE)
        if len(data) == _PIECE and b"\n" not in data:
            self._offset += _PIECE
            return data + b"\n"
        data = data[: data.rfind(b"\n") + 1]
        self._offset += len(data)
        return data

    def lines(self) -> list[str]:
        """Return the lines of the next piece."""
        return [line.rstrip("\r") for line in self.piece().decode(errors="replace").split("\n")[:-1]]

    def unfinished_line(self) -> str:
        """Return what is left once every whole line has been read."""
        with self._path.open("rb") as file:
            file.seek(self._offset)
            return file.read(_PIECE).decode(errors="replace").rstrip("\r")


class LogFiles:
    """A reader for each log under a run folder's nodes/ that `is_log` accepts."""

    def __init__(self, nodes: Path, is_log: Callable[[Path], bool], *, exact: bool) -> None:
        self._nodes, self._is_log, self._exact = nodes, is_log, exact
        self._tails: dict[Path, Tail] = {}
        self._readers: dict[Path, Reader] = {}
        self._unread: set[Path] = set()
        self.given_up: set[str] = set()
        """The logs that were not read to their end."""

    @property
    def readers(self) -> list[Reader]:
        """Return the readers, in the order of their files' names."""
        return [self._readers[path] for path in sorted(self._readers)]

    def notice(self, grown: Iterable[Path]) -> None:
        """Take note that these files have something new."""
        for path in grown:
            inside = path.relative_to(self._nodes)
            if not self._is_log(inside):
                continue
            if path not in self._readers:
                name = f"{self._nodes.name}/{inside}"
                self._tails[path] = Tail(path)
                self._readers[path] = Reader(inside.parts[0], name, schedulers.LOGS, exact=self._exact)
            self._unread.add(path)

    def read_for(self, seconds: float) -> bool:
        """Read what is new for about this long at most, and return whether that was all."""
        deadline = time.monotonic() + seconds
        while self._unread and time.monotonic() < deadline:
            for path in list(self._unread):
                self._read_piece(path)
        return not self._unread

    def read_all(self) -> None:
        """Read every log to its end, within the limits. After Ctrl-C, what takes long is given up."""
        self.notice(path for path in self._nodes.glob("*/*/**/*") if path.is_file())
        while not self.read_for(0.5):
            for path in list(self._unread):
                if interrupt.requested() or self._readers[path].parsed_lines > MAX_PARSED_LINES:
                    self._give_up(path)

    def _read_piece(self, path: Path) -> None:
        reader = self._readers[path]
        if len(reader.events) > MAX_EVENTS:
            self._give_up(path)
        elif piece := self._tails[path].piece():
            prefilter.feed_block(piece, reader)
        else:
            self._unread.remove(path)

    def _give_up(self, path: Path) -> None:
        self._unread.remove(path)
        self.given_up.add(str(path.relative_to(self._nodes)))
