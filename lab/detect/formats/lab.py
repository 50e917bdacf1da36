"""What batchlab's own supervisor and crash handler log in each node."""

from lab.detect.formats.row import PID, SIGNAL, STATUS, Row
from lab.detect.sighting import Fact

_PROCESS = rf"supervisor: (?P<daemon>\w+) \(pid {PID}\)"

ROWS = [
    Row(Fact.STARTED, "supervisor:", rf"{_PROCESS} started"),
    Row(Fact.ENDED, "supervisor:", rf"{_PROCESS} was killed by signal {SIGNAL}"),
    Row(Fact.ENDED, "supervisor:", rf"{_PROCESS} exited with status {STATUS}(?:: (?P<message>.*))?"),
    Row(
        Fact.CRASHED,
        "crash handler:",
        rf"crash handler: (?P<daemon>\w+) \(pid {PID}\) caught signal {SIGNAL}",
    ),
    Row(Fact.OUT_OF_MEMORY, "supervisor:", r"supervisor: the kernel killed a process at the memory limit"),
]
