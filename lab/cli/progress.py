"""Progress on stderr. The lab logs a stage at INFO, and what goes on within a long stage at DEBUG."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

_SPINNER = "|/-\\"
# Without a terminal, a quiet stage is reported this often, so that a CI log shows signs of life.
_HEARTBEAT = 10


class _Display(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._console = Console(stderr=True, soft_wrap=True)
        self._started = self._printed = time.monotonic()
        self._detail = ""

    def emit(self, record: logging.LogRecord) -> None:
        text = "".join(char if char.isprintable() or char == "\n" else " " for char in record.getMessage())
        if record.levelno < logging.INFO:
            self._detail = text
        else:
            self._detail = ""
            self._print(text, "yellow" if record.levelno > logging.INFO else "")

    def _print(self, text: str, style: str) -> None:
        self.erase()
        self._printed = time.monotonic()
        self._console.print(Text.assemble((f"{self._printed - self._started:6.1f}s  ", "dim"), (text, style)))

    def erase(self) -> None:
        if self._console.is_interactive:
            self._console.file.write("\r\x1b[K")

    def beat(self) -> None:
        quiet = time.monotonic() - self._printed
        if self._console.is_interactive:
            self.erase()
            line = f"{_SPINNER[int(quiet * 5) % 4]} {quiet:.0f} s  {self._detail}"
            self._console.file.write(line[: self._console.width - 1])
            self._console.file.flush()
        elif quiet >= _HEARTBEAT:
            self._print(f"  ... {self._detail or 'waiting'}", "dim")


@contextmanager
def shown() -> Iterator[None]:
    display, logger, over = _Display(), logging.getLogger("lab"), threading.Event()

    def pulse() -> None:
        while not over.wait(0.2):
            display.acquire()
            display.beat()
            display.release()

    thread = threading.Thread(target=pulse, daemon=True)
    logger.setLevel(logging.DEBUG)
    logger.addHandler(display)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
        logger.removeHandler(display)
        display.erase()
