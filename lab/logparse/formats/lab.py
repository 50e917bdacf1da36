"""Lists what batchlab's own supervisor and crash handler log in each node."""

from lab.logparse.events import PID, SIGNAL, STATUS, LogEventType, LogPattern

_PROCESS = rf"supervisor: (?P<daemon>\w+) \(pid {PID}\)"

PATTERNS = [
    LogPattern(LogEventType.STARTED, "supervisor:", rf"{_PROCESS} started"),
    LogPattern(LogEventType.ENDED, "supervisor:", rf"{_PROCESS} was killed by signal {SIGNAL}"),
    LogPattern(
        LogEventType.ENDED, "supervisor:", rf"{_PROCESS} exited with status {STATUS}(?:: (?P<message>.*))?"
    ),
    LogPattern(
        LogEventType.CRASHED,
        "crash handler:",
        rf"crash handler: (?P<daemon>\w+) \(pid {PID}\) caught signal {SIGNAL}",
    ),
    LogPattern(
        LogEventType.OUT_OF_MEMORY,
        "supervisor:",
        r"supervisor: the kernel killed a process at the memory limit",
    ),
]
