"""Progress on stderr. The lab logs a stage at INFO, and what goes on within a long stage at DEBUG."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

# Without a terminal, a quiet stage is reported this often, so that a CI log shows signs of life.
_HEARTBEAT_SECONDS = 10


class _Display(logging.Handler):
    """Prints each stage with its time, numbers the images that are built, and remembers the latest detail."""

    def __init__(self) -> None:
        super().__init__()
        self.console = Console(stderr=True, soft_wrap=True)
        self._started = self._printed = time.monotonic()
        self._detail = ""
        self._spinner = Spinner("line")
        self._images_to_build = 0
        self._new_images: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        text = "".join(char if char.isprintable() or char == "\n" else " " for char in record.getMessage())
        self._images_to_build += getattr(record, "images_to_build", 0)
        if tag := getattr(record, "new_image", None):
            if tag in self._new_images:  # several threads have waited for it
                return
            self._new_images.add(tag)
            number, total = len(self._new_images), self._images_to_build
            text = f"Image {number}{f' of {total}' if number <= total else ''}: {text}"
        if record.levelno < logging.INFO:
            self._detail = text
        else:
            self._detail = ""
            self._print(text, "yellow" if record.levelno > logging.INFO else "")

    def spinner(self) -> Spinner:
        status = f"{time.monotonic() - self._printed:.0f} s  {self._detail}"
        self._spinner.update(text=Text(" ".join(status.split())[: self.console.width - 3]))
        return self._spinner

    def heartbeat(self) -> None:
        if time.monotonic() - self._printed >= _HEARTBEAT_SECONDS:
            self._print(f"  ... {self._detail or 'waiting'}", "dim")

    def _print(self, text: str, style: str) -> None:
        self._printed = time.monotonic()
        self.console.print(Text.assemble((f"{self._printed - self._started:6.1f}s  ", "dim"), (text, style)))


@contextmanager
def _heartbeats(display: _Display) -> Iterator[None]:
    over = threading.Event()

    def beat() -> None:
        while not over.wait(1):
            display.heartbeat()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        over.set()


@contextmanager
def shown() -> Iterator[None]:
    """Show the lab's progress during the block: with a spinner on a terminal, and otherwise with a heartbeat."""
    display, logger = _Display(), logging.getLogger("lab")
    spinner = Live(
        get_renderable=display.spinner, console=display.console, transient=True, redirect_stdout=False
    )
    logger.setLevel(logging.DEBUG)
    logger.addHandler(display)
    try:
        with spinner if display.console.is_interactive else _heartbeats(display):
            yield
    finally:
        logger.removeHandler(display)
