"""Lists the lines that alarm their readers and show no daemon failure, each with its explanation."""

from lab.logparse.events import LogEventType, LogPattern

JOBS_SIGNAL = "A job died of a signal. That is the job's own crash, not a daemon's."
ON_PURPOSE = "A daemon was stopped, restarted or reconfigured on purpose."
STARTED = "A daemon started. D_ERROR in its banner is only the name of a log level."
STOPPING = "A daemon was told to shut down. A starter gets SIGQUIT whenever its job has ended or is evicted."
PASSED_ON = "A shadow or starter passed on a job's error, or gave up on a peer that had gone."
ORDERLY_EXIT = "A daemon exited in good order. That is what a stop or restart by an admin looks like."
LIVED_ON = "A daemon logged an exception, and went on running."
MERE_DUMP = "This is the stack of a running daemon, with no signal. It shows no death."
A_TOOL = "This is a failure of {}, which is a tool and no daemon."
OTHER_PROGRAM = "This is a failure of {}, which the text does not show to be one of the scheduler's daemons."

_JOBS_MEMORY = "A job ran out of memory and was killed. The daemon only reports it."
_JOBS_END = "A job failed, or was cancelled. The daemon only reports it."
_JOBS_MAIL = "This mail reports on a job. It is not the master's obituary for a daemon."
_CONNECTION = "A connection broke. The daemon carries on; if its peer died, that is in the peer's own log."
_SILENT_NODES = (
    "The controller cannot reach some nodes. This text does not show why: see slurmd's log on them."
)
_NO_STATE = "slurmctld found no saved state, as on its first start. It runs on, without the earlier jobs."

PATTERNS = [
    LogPattern(LogEventType.HARMLESS, needle, pattern, harmless=why)
    for needle, pattern, why in [
        ("Abnormal termination", r"Abnormal termination \(signal \d+\)", JOBS_SIGNAL),
        ("Process exited, pid", r"Process exited, pid=\d+, signal=\d+", JOBS_SIGNAL),
        ("Segmentation fault", r"(?:srun: error|slurm_script).*Segmentation fault", JOBS_SIGNAL),
        (
            "srun: error",
            r"srun: error: \S+ tasks? [\d,-]+: (?:Aborted|Bus error|Floating|Illegal|Killed)",
            JOBS_SIGNAL,
        ),
        ("Exited with exit code", r"tasks? [\d,-]+: Exited with exit code", _JOBS_END),
        ("CANCELLED AT", r"\*\*\* (?:JOB|STEP) \S+ (?:ON \S+ )?CANCELLED AT", _JOBS_END),
        ("WTERMSIG", r"JobId=\S+.* WTERMSIG \d+", JOBS_SIGNAL),
        ("Out Of Memory", r"tasks? [\d,-]+: Out Of Memory", _JOBS_MEMORY),
        ("emory limit", r"[Ee]xceeded (?:job |step )?memory limit", _JOBS_MEMORY),
        ("oom", r"Detected \d+ oom.kill event", _JOBS_MEMORY),
        ("gone over", r"Job has gone over (?:cgroup )?memory limit", _JOBS_MEMORY),
        ("ondor job ", r"^(?:HT)?Condor job \d+\.\d+", _JOBS_MAIL),
        (
            "was modified",
            r"was modified.*(?:restarting|killing)",
            "The master restarts itself when its binary changes.",
        ),
        ("Sent SIGHUP", r"Sent SIGHUP to", ON_PURPOSE),
        ("Handling ", r"Handling (?:admin command (?:RESTART|DAEMONS_OFF)|DAEMON_OFF)", ON_PURPOSE),
        ("Terminate signal", r"Terminate signal .*received", ON_PURPOSE),
        ("Socket closed", r"Socket closed (?:abnormally )?when trying", _CONNECTION),
        ("not responding", r"Nodes? \S+ not responding", _SILENT_NODES),
        ("state file", r"Could not open \w+ state file", _NO_STATE),
        ("Trying backup state", r"Trying backup state save file", _NO_STATE),
        ("Buf::write()", r"condor_write\(\) failed", _CONNECTION),
        (
            "MailProg",
            r"Configured MailProg is invalid",
            "There is no program to send jobs' mail. All else works.",
        ),
        (
            "shared_port_ad",
            r"failed to open \S+shared_port_ad",
            "At its start, a daemon waits for shared_port.",
        ),
        ("last touched", r"Log last touched time unavailable", "A daemon started with a new log."),
        ("Backtrace bt:", r"Backtrace bt:", MERE_DUMP),
    ]
]
