import re
from dataclasses import dataclass
from functools import cached_property

from lab.detect.sighting import Fact

PID = r"(?P<pid>\d{1,9})"
STATUS = r"(?P<status>\d{1,3})"
SIGNAL = r"(?P<signal>\d{1,2})"


@dataclass(frozen=True)
class Row:
    """One kind of log line.

    The pattern's named groups say what the line tells: `daemon` (its name), `program` (a path that may hold
    its name), `pid`, `signal`, `status`, `wait` (a raw wait status), `message` and `epoch`.
    A space stands for any white space, or none.
    """

    fact: Fact
    needle: str
    """Text that every such line holds: looking for it is much cheaper than trying the pattern."""
    pattern: str
    own: bool = False
    """The process wrote this about itself, so the log's header and banner say who it is."""
    daemon: str | None = None

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern.replace(" ", r"\s*"))
