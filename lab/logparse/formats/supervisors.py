"""Lists how whatever runs a daemon reports an exit, a failed start or a timeout. system.py has systemd's commonest."""

from functools import partial

from lab.logparse.events import ENDED, GAVE_UP, HUNG, OUT_OF_MEMORY, SIGNAL, STATUS, AnyProgram
from lab.logparse.formats.system import DEADLY

_OutOfMemory = partial(AnyProgram, OUT_OF_MEMORY, implies=9)

_SERVICE = r"(?P<unit>[\w@.-]+\.service)"
_NAME = r"(?P<unit>[\w.:@-]+)"
# The line does not say whose it is, so the lines above it must.
_ABOVE = "(?P<unit>)"
_CODE = r"(?P<code>\d{1,3})\b"
_CONTROL = rf"{_SERVICE}:? [Cc]ontrol process exited, code="

PATTERNS = [
    # systemd.
    AnyProgram(ENDED, "process exited, code", rf"{_CONTROL}exited,? status={STATUS}"),
    AnyProgram(ENDED, "process exited, code", rf"{_CONTROL}(?:killed|dumped),? status={DEADLY}"),
    AnyProgram(
        ENDED,
        "process exited, code",
        rf"{_SERVICE}: .*code=(?:killed|dumped), status={SIGNAL}/(?!TERM|INT|HUP)",
    ),
    AnyProgram(GAVE_UP, "Failed at step", r"(?P<message>Failed at step \w+ spawning (?P<unit>[^\s:]+).*)"),
    AnyProgram(HUNG, "operation timed out", rf"{_SERVICE}:? (?P<message>[\w-]* operation timed out)"),
    AnyProgram(
        HUNG,
        "timed out. Killing",
        rf"{_SERVICE}:? (?P<message>(?:State )?'?(?:stop|final)[\w-]*'? timed out)",
    ),
    AnyProgram(
        HUNG, "Failed with result", rf"{_SERVICE}: (?P<message>Failed with result '(?:timeout|watchdog)')"
    ),
    _OutOfMemory("Failed with result", rf"{_SERVICE}: Failed with result 'oom-kill'"),
    AnyProgram(GAVE_UP, "Failed with result", rf"{_SERVICE}: (?P<message>Failed with result '[\w-]+')"),
    AnyProgram(GAVE_UP, "entered failed state", rf"{_SERVICE}:? (?:Unit )?entered failed state"),
    AnyProgram(GAVE_UP, "epeated too quickly", rf"{_SERVICE}: Start request repeated too quickly"),
    AnyProgram(
        GAVE_UP, "Failed to start", r"^(?:\[FAILED\] )?Failed to start (?P<unit>(?i:.*(?:slurm|condor)).*)"
    ),
    AnyProgram(GAVE_UP, "ependency failed for", r"(?P<message>Dependency failed) for (?P<unit>.+)"),
    AnyProgram(
        HUNG, "failed because", rf"Job for {_SERVICE} failed because (?P<message>a timeout was exceeded)"
    ),
    AnyProgram(GAVE_UP, "Job for ", rf"Job for {_SERVICE} failed(?: because (?P<message>[^.]+))?"),
    AnyProgram(HUNG, "Active: ", rf"^Active: failed \((?P<message>Result: (?:timeout|watchdog))\){_ABOVE}"),
    _OutOfMemory("Active: ", rf"^Active: failed \(Result: oom-kill\){_ABOVE}"),
    AnyProgram(
        GAVE_UP,
        "Active: ",
        rf"^Active: (?:failed|activating \(auto-restart\)) \((?P<message>Result: [\w-]+)\){_ABOVE}",
    ),
    AnyProgram(GAVE_UP, " failed ", rf"^\W*{_SERVICE}\s+loaded\s+failed\s+failed"),
    # Init scripts.
    AnyProgram(GAVE_UP, "dead but", rf"{_NAME} (?P<message>dead but (?:pid file exists|subsys locked))"),
    AnyProgram(GAVE_UP, "[FAILED]", r"Starting (?P<unit>[\w -]+).*\[FAILED\]"),
    AnyProgram(GAVE_UP, "[fail]", r"Starting (?P<unit>[\w -]+).*\[fail\]"),
    # supervisord and supervisorctl.
    AnyProgram(ENDED, "exited: ", rf"exited: {_NAME} \(exit status {_CODE}; not expected"),
    AnyProgram(ENDED, "exited: ", rf"exited: {_NAME} \(terminated by {DEADLY}"),
    AnyProgram(GAVE_UP, "gave up: ", rf"gave up: {_NAME} entered FATAL state"),
    *(
        AnyProgram(
            GAVE_UP, f" {state} ", rf"^{_NAME}\s+(?P<message>{state}\s+(?:Exited|can.t|[A-Z]\w\w \d\d).*)"
        )
        for state in ("EXITED", "FATAL", "BACKOFF")
    ),
    AnyProgram(GAVE_UP, "ERROR (", rf"^{_NAME}: ERROR \((?P<message>spawn error|abnormal termination)\)"),
    # Docker, Podman and Compose.
    AnyProgram(ENDED, "exited with code", rf"^(?:.*\bcontainer )?{_NAME}\s+exited with code {_CODE}"),
    AnyProgram(ENDED, " exited (", rf"\bcontainer {_NAME}\s+exited \({_CODE}\)"),
    *(
        AnyProgram(ENDED, f"{state} (", rf"^(?=(?P<unit>.*))(?:.*\s){state} \({_CODE}\) \w")
        for state in ("Exited", "Restarting")
    ),
    AnyProgram(ENDED, " Exit ", rf"^{_NAME}\s.*\s\sExit {_CODE}"),
    _OutOfMemory('"OOMKilled"', rf'"OOMKilled": true{_ABOVE}'),
    # Kubernetes.
    _OutOfMemory("OOMKilled", rf"^[Rr]eason: OOMKilled{_ABOVE}"),
    _OutOfMemory("OOMKilled", rf"{_NAME}\s+\d+/\d+\s+OOMKilled"),
    AnyProgram(ENDED, "Exit Code:", rf"^Exit Code: {_CODE}{_ABOVE}"),
    AnyProgram(ENDED, "exitCode:", rf"^exitCode: {_CODE}{_ABOVE}"),
    AnyProgram(GAVE_UP, "CrashLoopBackOff", rf"^[Rr]eason: (?P<message>CrashLoopBackOff){_ABOVE}"),
    *(
        AnyProgram(GAVE_UP, f"{state} ", rf"{_NAME}\s+\d+/\d+\s+(?P<message>[\w:]*{state})\s")
        for state in ("CrashLoopBackOff", "Error")
    ),
    AnyProgram(
        GAVE_UP,
        "restarting failed container",
        r"(?P<message>Back-off restarting failed container)(?P<unit>.*)",
    ),
    AnyProgram(HUNG, "probe, will be", rf"Container {_NAME} (?P<message>failed (?:liveness|startup) probe)"),
]
