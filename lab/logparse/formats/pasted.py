"""Lists what users paste that no log of a lab's pool needs to be read for: the shell, valgrind, Windows and more."""

from functools import partial

from lab.logparse.events import PID, SIGNAL, STATUS, LogEventType, LogPattern
from lab.logparse.formats.harmless import ON_PURPOSE

_Any = partial(LogPattern, needs_daemon_name=True)
_Own = partial(LogPattern, needs_daemon_name=True, self_reported=True)
_CRASHED, _ENDED, _FATAL = LogEventType.CRASHED, LogEventType.ENDED, LogEventType.FATAL
_GAVE_UP, _MEMORY_ERROR = LogEventType.GAVE_UP, LogEventType.MEMORY_ERROR

TOOLS = (
    r"s(?:batch|run|alloc|queue|info|control|cancel|acct(?:mgr)?|report|stat|share|prio|diag|view|attach|bcast|crontab"
    r"|trigger)|condor_\w+|htcondor|python[\d.]*"
)
"""A regular expression for the schedulers' commands. It matches HTCondor's daemons too."""

_SHELLS_WORDS = {
    "Segmentation fault": 11,
    "segmentation fault": 11,
    "Speicherzugriffsfehler": 11,
    "Erreur de segmentation": 11,
    "Aborted": 6,
    "abort": 6,
    "Bus error": 7,
    "Floating point exception": 8,
    "Illegal instruction": 4,
    "Killed": 9,
}
_CORE = r"(?: \((?:core dumped|Speicherabzug geschrieben)\))?"
_CHILD = rf"(?:The (?P<daemon>[A-Z][A-Z0-9_]*) \(pid {PID}\)|\"(?P<program>[^\"]*condor_\w+)[^\"]*\" on \"[^\"]*\")"
_HELPER = rf"(?P<daemon>Shadow|Starter) pid {PID}(?: for job [\d.]+)?"
_GRIDMANAGER = rf"(?P<program>condor_gridmanager) \(PID {PID}, (?:user|owner) [^)]*\) exited"
_WINDOWS = r"(?P<message>(?:with |due to )?exception\s+(?:-?\d+|0x\w+|[A-Z_]{5,}).*)"

PATTERNS = [
    # Slurm.
    _Own(
        _FATAL,
        "Assertion (",
        r"(?P<source>[\w./-]+\.c):(?P<source_line>\d+): (?P<message>\w+\(\): Assertion \(.*\) failed)",
    ),
    _Own(
        _GAVE_UP, "initialization failed", r"error: (?P<message>(?P<known_program>\w+) initialization failed)"
    ),
    _Own(
        _GAVE_UP,
        "not a valid controller",
        r"error: (?P<message>[Tt]his host \(.*\) not a valid controller)",
        daemon="slurmctld",
    ),
    _Own(_GAVE_UP, "listen port", r"error: (?P<message>Unable to bind listen port.*)", daemon="slurmd"),
    _Any(_FATAL, ": fatal: ", rf"^(?P<unit>{TOOLS}): fatal: (?P<message>\S.*)"),
    # HTCondor's daemons before they have a log, and the master about one that it cannot start.
    *(
        _Own(_GAVE_UP, words, rf"^(?P<message>{words}{rest})")
        for words, rest in [
            ("Configuration Error Line", ".*"),
            ("Neither the environment variable CONDOR_CONFIG", ",$"),
            ("Can't open", r' "[^"]*Log[^"]*"$'),
        ]
    ),
    _Any(_GAVE_UP, "Cannot execute", r"^(?P<program>/\S+): (?P<message>Cannot execute.*)"),
    _Any(_GAVE_UP, "trying to start", r"(?P<message>Create_Process failed) trying to start (?P<program>\S+)"),
    LogPattern(
        LogEventType.ASKED,
        "restarted by systemd",
        r"exiting to be restarted by systemd",
        daemon="master",
        harmless=ON_PURPOSE,
    ),
    # HTCondor's further daemons.
    LogPattern(_ENDED, "exited due to", rf"{_GRIDMANAGER} due to signal {SIGNAL}"),
    LogPattern(_ENDED, "exited with return", rf"{_GRIDMANAGER} with return code {STATUS}"),
    _Any(_ENDED, "Gahp Server", rf"(?P<daemon>Gahp) Server \(pid={PID}\) died due to signal {SIGNAL}"),
    _Any(
        _ENDED,
        "Gahp Server",
        rf"(?P<daemon>Gahp) Server \(pid={PID}\) exited with status {STATUS} unexpectedly",
    ),
    # HTCondor on Windows, where an exception is what a signal is elsewhere.
    LogPattern(_CRASHED, "exception", rf"{_CHILD} died {_WINDOWS}"),
    LogPattern(
        _CRASHED,
        "exception",
        rf"{_HELPER} died (?:on signal \S+ \()?{_WINDOWS}",
    ),
    LogPattern(_CRASHED, "status -107", rf"{_CHILD} exited with (?P<message>status -107\d{{7}})"),
    LogPattern(
        _CRASHED,
        "status -107",
        rf"{_HELPER} exited with (?P<message>status -107\d{{7}})",
    ),
    _Any(_CRASHED, "aulting application", r"Faulting application(?: name:)? (?P<unit>[\w-]+)\.exe"),
    _Own(_CRASHED, "Exception code: ", r"^(?P<message>Exception code: C[0-9A-F]{7}\b.*)"),
    _Own(_CRASHED, "unhandled exception", r"(?P<message>Intercepting an unhandled exception)"),
    # The shell, about a command in a script, in the background, or in the foreground.
    *(
        _Any(
            _CRASHED,
            words,
            rf"(?:line \d+: {PID}|^\[\d+\][+-]? \d*|^zsh:) {words}{_CORE}\s+(?P<unit>\S.*)",
            implies=number,
        )
        for words, number in _SHELLS_WORDS.items()
    ),
    # zsh writes in lower case, and never without its own name or a job's number.
    *(
        _Own(_CRASHED, words, rf"^{words}{_CORE}$", implies=number)
        for words, number in _SHELLS_WORDS.items()
        if not words.islower()
    ),
    _Any(_ENDED, "Exit ", rf"^\[\d+\][+-]? \d* Exit {STATUS}\s+(?:\S*/)?(?P<known_program>\w+)"),
    # The shell or a container's runtime, about a program that it cannot start.
    *(
        _Own(_GAVE_UP, words, rf"^(?P<message>exec (?P<program>\S+): {words})")
        for words in ("no such file or directory", "exec format error", "permission denied")
    ),
    *(
        _Any(_GAVE_UP, words, rf"line \d+: (?:exec: )?(?P<message>(?:\S*/)?(?P<known_program>\w+): {words})")
        for words in ("No such file or directory", "command not found", "Permission denied", "cannot execute")
    ),
    # The kernel's audit log, and its line on ARM.
    _Any(_CRASHED, "ANOM_ABEND", rf'ANOM_ABEND.* pid={PID} comm="(?P<program>[^"]*)".* sig={SIGNAL}'),
    _Own(_CRASHED, "translation fault", rf"^unhandled level \d translation fault \({SIGNAL}\)"),
    # The dynamic linker.
    _Own(
        _GAVE_UP,
        "(required by",
        r"^(?:(?P<program>\S+): )?(?P<message>\S+: version \S+ not found) \(required by",
    ),
    *(
        _Own(_GAVE_UP, words, rf"^(?:(?P<program>\S+): )?(?P<message>{words}: .*)")
        for words in ("error while loading shared libraries", "symbol lookup error")
    ),
    LogPattern(LogEventType.HEADING, "Starting program: ", r"^Starting program: (?P<program>\S+)"),
    # valgrind and the sanitizers. lines.py has taken their pid off the line.
    _Own(
        _CRASHED, "default action of", rf"^Process terminating with default action of signal (?!2|15){SIGNAL}"
    ),
    *(
        _Own(_MEMORY_ERROR, words, rf"^(?P<message>{words}(?: of size \d+|\(\)).*)")
        for words in ("Invalid read", "Invalid write", "Invalid free", "Mismatched free")
    ),
    _Own(_CRASHED, "Sanitizer", r"ERROR: \w+Sanitizer: (?P<signal>SEGV|BUS|FPE|ILL|ABRT) on"),
    _Own(_MEMORY_ERROR, "Sanitizer", r"ERROR: AddressSanitizer:? (?P<message>(?:attempting )?[\w-]+)"),
]
