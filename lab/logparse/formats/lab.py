"""Lists what batchlab's own supervisor and crash handler log in each node."""

from lab.logparse.events import CRASHED, ENDED, OUT_OF_MEMORY, PID, SIGNAL, STARTED, STATUS, LogPattern

_PROCESS = rf"supervisor: (?P<daemon>\w+) \(pid {PID}\)"

PATTERNS = [
    LogPattern(STARTED, "supervisor:", rf"{_PROCESS} started"),
    LogPattern(ENDED, "supervisor:", rf"{_PROCESS} was killed by signal {SIGNAL}"),
    LogPattern(ENDED, "supervisor:", rf"{_PROCESS} exited with status {STATUS}(?:: (?P<message>.*))?"),
    LogPattern(
        CRASHED, "crash handler:", rf"crash handler: (?P<daemon>\w+) \(pid {PID}\) caught signal {SIGNAL}"
    ),
    LogPattern(OUT_OF_MEMORY, "supervisor:", r"supervisor: the kernel killed a process at the memory limit"),
]
