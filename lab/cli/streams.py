"""Standard output and error, guarded so that a failed write cannot end the command with a verdict's status.

Python, click and rich each turn a closed pipe into status 1. SIGPIPE's own course would leave the pools up.
"""

import io
import os
from typing import Any

from lab import interrupt


class Guarded(io.FileIO):
    """A standard stream that remembers why it could not be written to, and then asks the lab to stop."""

    def __init__(self, descriptor: int) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self.error: OSError | None = None
        self.last_words = b""

    def write(self, data: Any) -> int:
        """Write as much as the stream takes, or else drop it."""
        self.last_words = (self.last_words + bytes(data))[-2000:]
        try:
            return super().write(data)
        except OSError as error:
            self.error = error
            interrupt.request()
            return len(data)


def guard(stream: Any) -> tuple[io.TextIOWrapper, Guarded]:
    """Return a text stream to use in place of a standard one, and the raw stream below it."""
    raw = Guarded(stream.fileno() if stream else os.open(os.devnull, os.O_WRONLY))
    encoding = stream.encoding if stream else "utf-8"
    return io.TextIOWrapper(io.BufferedWriter(raw), encoding, "backslashreplace", line_buffering=True), raw
