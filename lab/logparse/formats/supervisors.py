"""Lists how whatever runs a daemon reports an exit, a failed start or a timeout. system.py has systemd's commonest."""

from functools import partial

from lab.logparse.events import SIGNAL, STATUS, LogEventType, LogPattern
from lab.logparse.formats.system import DEADLY

_Any = partial(LogPattern, needs_daemon_name=True)
_ENDED, _GAVE_UP, _HUNG = LogEventType.ENDED, LogEventType.GAVE_UP, LogEventType.HUNG
_OutOfMemory = partial(_Any, LogEventType.OUT_OF_MEMORY, implies=9)

_SERVICE = r"(?P<unit>[\w@.-]+\.service)"
_NAME = r"(?P<unit>[\w.:@-]+)"
# The line does not say whose it is, so the lines above it must.
_ABOVE = "(?P<unit>)"
_CODE = r"(?P<code>\d{1,3})\b"
_CONTROL = rf"{_SERVICE}:? [Cc]ontrol process exited, code="

PATTERNS = [
    # systemd.
    _Any(_ENDED, "process exited, code", rf"{_CONTROL}exited,? status={STATUS}"),
    _Any(_ENDED, "process exited, code", rf"{_CONTROL}(?:killed|dumped),? status={DEADLY}"),
    _Any(
        _ENDED,
        "process exited, code",
        rf"{_SERVICE}: .*code=(?:killed|dumped), status={SIGNAL}/(?!TERM|INT|HUP)",
    ),
    _Any(_GAVE_UP, "Failed at step", r"(?P<message>Failed at step \w+ spawning (?P<unit>[^\s:]+).*)"),
    _Any(_HUNG, "operation timed out", rf"{_SERVICE}:? (?P<message>[\w-]* operation timed out)"),
    _Any(
        _HUNG,
        "timed out. Killing",
        rf"{_SERVICE}:? (?P<message>(?:State )?'?(?:stop|final)[\w-]*'? timed out)",
    ),
    _Any(_HUNG, "Failed with result", rf"{_SERVICE}: (?P<message>Failed with result '(?:timeout|watchdog)')"),
    _OutOfMemory("Failed with result", rf"{_SERVICE}: Failed with result 'oom-kill'"),
    _Any(_GAVE_UP, "Failed with result", rf"{_SERVICE}: (?P<message>Failed with result '[\w-]+')"),
    _Any(_GAVE_UP, "entered failed state", rf"{_SERVICE}:? (?:Unit )?entered failed state"),
    _Any(_GAVE_UP, "epeated too quickly", rf"{_SERVICE}: Start request repeated too quickly"),
    _Any(
        _GAVE_UP, "Failed to start", r"^(?:\[FAILED\] )?Failed to start (?P<unit>(?i:.*(?:slurm|condor)).*)"
    ),
    _Any(_GAVE_UP, "ependency failed for", r"(?P<message>Dependency failed) for (?P<unit>.+)"),
    _Any(_HUNG, "failed because", rf"Job for {_SERVICE} failed because (?P<message>a timeout was exceeded)"),
    _Any(_GAVE_UP, "Job for ", rf"Job for {_SERVICE} failed(?: because (?P<message>[^.]+))?"),
    _Any(_HUNG, "Active: ", rf"^Active: failed \((?P<message>Result: (?:timeout|watchdog))\){_ABOVE}"),
    _OutOfMemory("Active: ", rf"^Active: failed \(Result: oom-kill\){_ABOVE}"),
    _Any(
        _GAVE_UP,
        "Active: ",
        rf"^Active: (?:failed|activating \(auto-restart\)) \((?P<message>Result: [\w-]+)\){_ABOVE}",
    ),
    _Any(_GAVE_UP, " failed ", rf"^\W*{_SERVICE}\s+loaded\s+failed\s+failed"),
    # Init scripts.
    _Any(_GAVE_UP, "dead but", rf"{_NAME} (?P<message>dead but (?:pid file exists|subsys locked))"),
    _Any(_GAVE_UP, "[FAILED]", r"Starting (?P<unit>[\w -]+).*\[FAILED\]"),
    _Any(_GAVE_UP, "[fail]", r"Starting (?P<unit>[\w -]+).*\[fail\]"),
    # supervisord and supervisorctl.
    _Any(_ENDED, "exited: ", rf"exited: {_NAME} \(exit status {_CODE}; not expected"),
    _Any(_ENDED, "exited: ", rf"exited: {_NAME} \(terminated by {DEADLY}"),
    _Any(_GAVE_UP, "gave up: ", rf"gave up: {_NAME} entered FATAL state"),
    *(
        _Any(_GAVE_UP, f" {state} ", rf"^{_NAME}\s+(?P<message>{state}\s+(?:Exited|can.t|[A-Z]\w\w \d\d).*)")
        for state in ("EXITED", "FATAL", "BACKOFF")
    ),
    _Any(_GAVE_UP, "ERROR (", rf"^{_NAME}: ERROR \((?P<message>spawn error|abnormal termination)\)"),
    # Docker, Podman and Compose.
    _Any(_ENDED, "exited with code", rf"^(?:.*\bcontainer )?{_NAME}\s+exited with code {_CODE}"),
    _Any(_ENDED, " exited (", rf"\bcontainer {_NAME}\s+exited \({_CODE}\)"),
    *(
        _Any(_ENDED, f"{state} (", rf"^(?=(?P<unit>.*))(?:.*\s){state} \({_CODE}\) \w")
        for state in ("Exited", "Restarting")
    ),
    _Any(_ENDED, " Exit ", rf"^{_NAME}\s.*\s\sExit {_CODE}"),
    _OutOfMemory('"OOMKilled"', rf'"OOMKilled": true{_ABOVE}'),
    # Kubernetes.
    _OutOfMemory("OOMKilled", rf"^[Rr]eason: OOMKilled{_ABOVE}"),
    _OutOfMemory("OOMKilled", rf"{_NAME}\s+\d+/\d+\s+OOMKilled"),
    _Any(_ENDED, "Exit Code:", rf"^Exit Code: {_CODE}{_ABOVE}"),
    _Any(_ENDED, "exitCode:", rf"^exitCode: {_CODE}{_ABOVE}"),
    _Any(_GAVE_UP, "CrashLoopBackOff", rf"^[Rr]eason: (?P<message>CrashLoopBackOff){_ABOVE}"),
    *(
        _Any(_GAVE_UP, f"{state} ", rf"{_NAME}\s+\d+/\d+\s+(?P<message>[\w:]*{state})\s")
        for state in ("CrashLoopBackOff", "Error")
    ),
    _Any(
        _GAVE_UP,
        "restarting failed container",
        r"(?P<message>Back-off restarting failed container)(?P<unit>.*)",
    ),
    _Any(_HUNG, "probe, will be", rf"Container {_NAME} (?P<message>failed (?:liveness|startup) probe)"),
]
