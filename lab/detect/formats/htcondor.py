"""What HTCondor's daemons log about themselves and about their children."""

from lab.detect.formats.row import PID, SIGNAL, STATUS, Row
from lab.detect.sighting import Fact

_WAIT = r"(?P<wait>\d{1,5})"
_CHILD = rf"The (?P<daemon>[A-Z][A-Z0-9_]*) \(pid {PID}\)"
_HELPER = rf"(?P<daemon>Shadow|[Ss]tarter) pid {PID}(?: for job [\d.]+)?"
_SUBJECT = r"Problem(?: [\w.-]+)?: (?P<program>condor_\w+?)"
_OBITUARY = r'"(?P<program>[^"]*condor_\w+)" on "[^"]*"'
_UNRESPONSIVE = r"(?P<message>was killed because it was no longer responding)"
_WHERE = r'" at line \d+ in file (?P<program>\S+\.(?:cpp|c|C|h|hpp)\b|\S+>$)'

# Shadows and starters also use an exception to pass on a job's error, and to give up once their peer is gone.
_NOT_ITS_OWN = "Error from |Can no longer talk to condor_starter|Could not initiate file transfer"

ROWS = [
    # A daemon about itself.
    Row(Fact.STARTED, "STARTING UP", r"\(CONDOR_(?P<daemon>\w+)\) STARTING UP", own=True),
    Row(Fact.CRASHED, "Caught signal", rf"Caught signal {SIGNAL}: si_code", own=True),
    Row(
        Fact.CRASHED,
        "Stack dump for",
        rf"Stack dump for process {PID} at timestamp (?P<epoch>\d{{1,10}})",
        own=True,
    ),
    Row(Fact.JOB_ERROR, 'ERROR "', rf'ERROR "(?P<message>(?:{_NOT_ITS_OWN}).*?){_WHERE}', own=True),
    Row(Fact.EXCEPTION, 'ERROR "', rf'ERROR "(?P<message>.*?){_WHERE}', own=True),
    Row(
        Fact.EXCEPTION,
        "had a fatal error",
        rf"(?P<message>dprintf\(\) had a fatal error) in pid {PID}",
        own=True,
    ),
    Row(
        Fact.EXCEPTION, 'ERROR "', r'^ERROR "(?P<message>.{8,}?)(?:" at[\w\s/.-]*)?(?:>|\.\.\.)$', own=True
    ),  # cut by a pager
    Row(Fact.SIGNALLED, "Caught SIG", r"Caught SIG(?:TERM|QUIT): si_pid", own=True),
    Row(Fact.STOPPING, "Got SIG", r"Got SIG(?:TERM|QUIT)\. Performing", own=True),
    Row(Fact.ASKED, "went away", r"Our parent process \(pid \d+\) went away", own=True),
    Row(Fact.ASKED, "DaemonShutdown", r"The DaemonShutdown\w* expression .* evaluated to TRUE", own=True),
    Row(
        Fact.EXITING,
        "EXITING WITH",
        rf"\(condor_(?P<daemon>\w+)\) pid {PID} EXITING WITH STATUS {STATUS}",
        own=True,
    ),
    # The master about its children.
    Row(Fact.STARTED, "pid and pgroup", rf'Started \w* process "(?P<program>[^"]+)", pid and pgroup = {PID}'),
    Row(Fact.ASKED, "Sent SIG", rf"Sent SIG(?:TERM|QUIT) to (?P<daemon>[A-Z][A-Z0-9_]*) \(pid {PID}\)"),
    Row(
        Fact.HUNG,
        "no longer responding",
        rf"{_CHILD} {_UNRESPONSIVE}",
    ),
    Row(
        Fact.HUNG,
        "and all its children",
        rf"Sent SIGKILL to (?P<daemon>\w+) \(pid {PID}\) and all its children",
    ),
    Row(Fact.ENDED, "died due to", rf"{_CHILD} died due to signal {SIGNAL}"),
    Row(Fact.ENDED, ") exited with status", rf"{_CHILD} exited with status {STATUS}"),
    Row(Fact.ENDED, "died due to", rf"(?P<daemon>Preen) \(pid {PID}\) died due to signal {SIGNAL}"),
    Row(
        Fact.ENDED,
        "unexpectedly",
        rf"(?P<daemon>procd) \(pid = {PID}\) exited unexpectedly with status {_WAIT}",
    ),
    # The master's obituary mail: its subject, and its first line.
    Row(Fact.ENDED, " died (", rf"{_SUBJECT} died \({SIGNAL}\)"),
    Row(Fact.ENDED, " exited (", rf"{_SUBJECT} exited \({STATUS}\)"),
    Row(Fact.HUNG, "(unresponsive)", rf"{_SUBJECT} killed \(unresponsive\)"),
    Row(Fact.ENDED, "died due to", rf"{_OBITUARY} died due to signal {SIGNAL}"),
    Row(Fact.ENDED, "exited with status", rf"{_OBITUARY} exited with status {STATUS}"),
    Row(Fact.HUNG, "no longer responding", rf"{_OBITUARY} {_UNRESPONSIVE}"),
    # A job's event log.
    Row(
        Fact.JOB_ERROR,
        "Shadow exception!",
        rf"Shadow exception! (?P<message>(?:{_NOT_ITS_OWN}).*)",
        daemon="shadow",
        view=True,
    ),
    Row(Fact.FATAL, "Shadow exception!", r"Shadow exception! (?P<message>\S.*)", daemon="shadow", view=True),
    # Any parent about a child.
    Row(Fact.HUNG, "appears hung", rf"Child pid {PID} appears hung"),
    # The schedd and the startd about theirs.
    Row(Fact.HUNG, "was hung", rf"{_HELPER} successfully killed because the \w+ was hung"),
    Row(
        Fact.HUNG,
        "request to hardkill",
        rf"(?P<daemon>starter) \(pid {PID}\) is not responding to the request",
    ),
    Row(Fact.ENDED, " died ", rf"{_HELPER} died (?:with|on) signal {SIGNAL}"),
    Row(Fact.ENDED, "exited with status", rf"{_HELPER} exited with status {STATUS}"),
    Row(
        Fact.JOB_ENDED,
        "scheduler universe job (",
        rf"scheduler universe job \([\d.]+\) pid {PID} "
        rf"(?:exited with (?:status|code) {STATUS}|died with signal {SIGNAL})",
    ),
]
