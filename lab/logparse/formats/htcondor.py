"""Lists what HTCondor's daemons log about themselves and about their children."""

from lab.logparse.events import PID, SIGNAL, STATUS, LogEventType, LogPattern

_WAIT = r"(?P<wait>\d{1,5})"
_CHILD = rf"The (?P<daemon>[A-Z][A-Z0-9_]*) \(pid {PID}\)"
_HELPER = rf"(?P<daemon>Shadow|[Ss]tarter) pid {PID}(?: for job [\d.]+)?"
_SUBJECT = r"Problem(?: [\w.-]+)?: (?P<program>condor_\w+?)"
_OBITUARY = r'"(?P<program>[^"]*condor_\w+)" on "[^"]*"'
_UNRESPONSIVE = r"(?P<message>was killed because it was no longer responding)"
_WHERE = r'" at line (?P<source_line>\d+) in file (?P<program>\S+\.(?:cpp|c|C|h|hpp)\b|\S+>$)'

# Shadows and starters also use an exception to pass on a job's error, and to give up once their peer is gone.
_NOT_ITS_OWN = "Error from |Can no longer talk to condor_starter|Could not initiate file transfer"

# The ShadowLog's lines begin with the job and the shadow's pid.
DAEMON_HEADERS = {rf"\([\d?]+\.[\d?]+\) \({PID}\):": "shadow"}
# The schedd starts DAGMan as a job of the scheduler universe.
RUN_AS_JOBS = frozenset({"dagman"})

PATTERNS = [
    # A daemon about itself.
    LogPattern(
        LogEventType.STARTED, "STARTING UP", r"\(CONDOR_(?P<daemon>\w+)\) STARTING UP", self_reported=True
    ),
    LogPattern(
        LogEventType.CRASHED, "Caught signal", rf"Caught signal {SIGNAL}: si_code", self_reported=True
    ),
    LogPattern(
        LogEventType.CRASHED,
        "Stack dump for",
        rf"Stack dump for process {PID} at timestamp (?P<epoch>\d{{1,10}})",
        self_reported=True,
    ),
    LogPattern(
        LogEventType.JOB_ERROR,
        'ERROR "',
        rf'ERROR "(?P<message>(?:{_NOT_ITS_OWN}).*?){_WHERE}',
        self_reported=True,
    ),
    LogPattern(LogEventType.EXCEPTION, 'ERROR "', rf'ERROR "(?P<message>.*?){_WHERE}', self_reported=True),
    LogPattern(
        LogEventType.EXCEPTION,
        "had a fatal error",
        rf"(?P<message>dprintf\(\) had a fatal error) in pid {PID}",
        self_reported=True,
    ),
    LogPattern(
        LogEventType.EXCEPTION,
        'ERROR "',
        r'^ERROR "(?P<message>.{8,}?)(?:" at[\w\s/.-]*)?(?:>|\.\.\.)$',
        self_reported=True,
    ),  # cut by a pager
    LogPattern(LogEventType.SIGNALLED, "Caught SIG", r"Caught SIG(?:TERM|QUIT): si_pid", self_reported=True),
    LogPattern(LogEventType.STOPPING, "Got SIG", r"Got SIG(?:TERM|QUIT)\. Performing", self_reported=True),
    LogPattern(
        LogEventType.ASKED, "went away", r"Our parent process \(pid \d+\) went away", self_reported=True
    ),
    LogPattern(
        LogEventType.ASKED,
        "DaemonShutdown",
        r"The DaemonShutdown\w* expression .* evaluated to TRUE",
        self_reported=True,
    ),
    LogPattern(
        LogEventType.EXITING,
        "EXITING WITH",
        rf"\(condor_(?P<daemon>\w+)\) pid {PID} EXITING WITH STATUS {STATUS}",
        self_reported=True,
    ),
    # The master about its children.
    LogPattern(
        LogEventType.STARTED,
        "pid and pgroup",
        rf'Started \w* process "(?P<program>[^"]+)", pid and pgroup = {PID}',
    ),
    LogPattern(
        LogEventType.ASKED, "Sent SIG", rf"Sent SIG(?:TERM|QUIT) to (?P<daemon>[A-Z][A-Z0-9_]*) \(pid {PID}\)"
    ),
    LogPattern(
        LogEventType.HUNG,
        "no longer responding",
        rf"{_CHILD} {_UNRESPONSIVE}",
    ),
    LogPattern(
        LogEventType.HUNG,
        "and all its children",
        rf"Sent SIGKILL to (?P<daemon>\w+) \(pid {PID}\) and all its children",
    ),
    LogPattern(LogEventType.ENDED, "died due to", rf"{_CHILD} died due to signal {SIGNAL}"),
    LogPattern(LogEventType.ENDED, ") exited with status", rf"{_CHILD} exited with status {STATUS}"),
    LogPattern(
        LogEventType.ENDED, "died due to", rf"(?P<daemon>Preen) \(pid {PID}\) died due to signal {SIGNAL}"
    ),
    LogPattern(
        LogEventType.ENDED,
        "unexpectedly",
        rf"(?P<daemon>procd) \(pid = {PID}\) exited unexpectedly with status {_WAIT}",
    ),
    # The master's obituary mail: its subject, and its first line.
    LogPattern(LogEventType.ENDED, " died (", rf"{_SUBJECT} died \({SIGNAL}\)"),
    LogPattern(LogEventType.ENDED, " exited (", rf"{_SUBJECT} exited \({STATUS}\)"),
    LogPattern(LogEventType.HUNG, "(unresponsive)", rf"{_SUBJECT} killed \(unresponsive\)"),
    LogPattern(LogEventType.ENDED, "died due to", rf"{_OBITUARY} died due to signal {SIGNAL}"),
    LogPattern(LogEventType.ENDED, "exited with status", rf"{_OBITUARY} exited with status {STATUS}"),
    LogPattern(LogEventType.HUNG, "no longer responding", rf"{_OBITUARY} {_UNRESPONSIVE}"),
    # A job's event log.
    LogPattern(
        LogEventType.JOB_ERROR,
        "Shadow exception!",
        rf"Shadow exception! (?P<message>(?:{_NOT_ITS_OWN}).*)",
        daemon="shadow",
        secondary_report=True,
    ),
    LogPattern(
        LogEventType.FATAL,
        "Shadow exception!",
        r"Shadow exception! (?P<message>\S.*)",
        daemon="shadow",
        secondary_report=True,
    ),
    # Any parent about a child.
    LogPattern(LogEventType.HUNG, "appears hung", rf"Child pid {PID} appears hung"),
    # The schedd and the startd about theirs.
    LogPattern(LogEventType.HUNG, "was hung", rf"{_HELPER} successfully killed because the \w+ was hung"),
    LogPattern(
        LogEventType.HUNG,
        "request to hardkill",
        rf"(?P<daemon>starter) \(pid {PID}\) is not responding to the request",
    ),
    LogPattern(LogEventType.ENDED, " died ", rf"{_HELPER} died (?:with|on) signal {SIGNAL}"),
    LogPattern(LogEventType.ENDED, "exited with status", rf"{_HELPER} exited with status {STATUS}"),
    LogPattern(
        LogEventType.JOB_ENDED,
        "scheduler universe job (",
        rf"scheduler universe job \([\d.]+\) pid {PID} "
        rf"(?:exited with (?:status|code) {STATUS}|died with signal {SIGNAL})",
    ),
]
