"""What batchlab's own supervisor logs in each node."""

from lab.detect.formats.row import PID, SIGNAL, STATUS, Row
from lab.detect.sighting import Fact

_PROCESS = rf"supervisor: (?P<daemon>\w+) \(pid {PID}\)"

ROWS = [
    Row(Fact.STARTED, "supervisor:", rf"{_PROCESS} started"),
    Row(Fact.ENDED, "supervisor:", rf"{_PROCESS} was killed by signal {SIGNAL}"),
    Row(Fact.ENDED, "supervisor:", rf"{_PROCESS} exited with status {STATUS}(?:: (?P<message>.*))?"),
    Row(Fact.OUT_OF_MEMORY, "supervisor:", r"supervisor: the kernel killed a process at the memory limit"),
]
