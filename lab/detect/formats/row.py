import re
from dataclasses import dataclass
from functools import cached_property

from lab.detect.sighting import Fact

PID = r"(?P<pid>\d{1,9})"
STATUS = r"(?P<status>\d{1,3})"
SIGNAL = r"(?P<signal>\d{1,2})"


@dataclass(frozen=True, eq=False)
class Row:
    """One kind of log line.

    The pattern's named groups say what the line tells: `daemon` (its name), `program` (text that may hold its
    name), `pid`, `signal` (a number or a name), `status`, `wait` (a raw wait status), `message`, `version` and
    `epoch`. A space stands for any white space or none, so that a wrapped line matches.
    """

    fact: Fact
    needle: str
    """Text that every such line holds: looking for it is much cheaper than trying the pattern."""
    pattern: str
    own: bool = False
    """The process wrote this about itself, so the log's header and banner say who it is."""
    daemon: str | None = None
    implies: int | None = None
    """The signal that such a line always means."""
    any_program: bool = False
    """Any program can cause this line, so it counts only if something names a scheduler's daemon."""
    view: bool = False
    """It shows a death that other lines usually show too, and so does not add to the count."""
    harmless: str | None = None
    """Why this line, which may alarm a reader, shows no failure by itself."""

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern.replace(" ", r"\s*"))
