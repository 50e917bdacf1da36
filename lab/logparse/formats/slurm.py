"""Lists what Slurm's daemons log when they start and when they give up. Of a crash they log nothing."""

from lab.logparse.events import LogEventType, LogPattern

_DAEMON = r"(?P<known_program>[\w-]+)"

# A step's lines in slurmd's log begin with the job and the step.
DAEMON_HEADERS = {r"\[\d+\.\w+(?:\+\d+)?(?: stepmgr)?\]": "slurmstepd"}

PATTERNS = [
    LogPattern(
        LogEventType.STARTED,
        " started",
        rf"^{_DAEMON} version (?P<version>\d+\.\d+\.\d+)\S* started",
        self_reported=True,
    ),
    # git, srun and Ansible say "fatal:" too.
    # Reader lets it count only from a daemon, or after Slurm's own timestamp.
    LogPattern(
        LogEventType.FATAL,
        "fatal:",
        r"^fatal: (?!\s*\[[^\]]*\]: [A-Z]+!)(?P<message>\S.*)",
        self_reported=True,
        needs_daemon_name=True,
    ),
    LogPattern(
        LogEventType.ASKED,
        "REQUEST_SHUTDOWN",
        r"Performing RPC: REQUEST_SHUTDOWN",
        daemon="slurmctld",
        stops_the_pool=True,
    ),
]
