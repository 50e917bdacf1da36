"""Has a guest's systemd run the node's services. At the first boot it is given them as JSON, and later it knows them.

A daemon runs under its package's own unit, with a drop-in that changes nothing of how it is started, stopped or
restarted. One that has no unit gets one that treats it as a container's supervisor would.
"""

import json
import os
import re
import sys
import time
from typing import Any

from lab.node.agent import supervise
from lab.node.guest.setup import ENVIRONMENT, SERVICES, write
from lab.node.paths import UNITS

_PACKAGED = ("/usr/lib/systemd/system", "/lib/systemd/system", "/etc/systemd/system")
# Like the daemons' own, this record must be in the ledger by the time that systemd goes on.
_AT_THE_END = """[ "$SERVICE_RESULT" = success ] || printf \
'{"what":"unit","time":%s,"pid":1,"program":"%s","unit":"%s","result":"%s"}\\n' \
"$EPOCHREALTIME" "$1" "$2" "$SERVICE_RESULT" >> /var/log/batchlab/ledger.jsonl
"""


def environment() -> dict[str, str]:
    """Return the variables that every process of the node has."""
    with open(ENVIRONMENT) as file:
        return dict(entry.split("=", 1) for entry in file.read().split("\0") if entry)


def quoted(word: str) -> str:
    """Return a word as a unit file must have it, so that nothing in it is taken for more than text."""
    return (
        '"'
        + re.sub(r'[\x00-\x1f"\\]', lambda found: f"\\x{ord(found[0]):02x}", word).replace("%", "%%")
        + '"'
    )


def unit_files(service: dict[str, Any], is_packaged: bool, variables: dict[str, str]) -> dict[str, str]:
    """Return the files that a service needs in /etc/systemd/system, by their paths there."""
    name = service["name"]
    unit = f"{service['unit'] if is_packaged else 'batchlab-' + name}.service"
    assignments = (
        quoted(f"{key}={value}") for key, value in {**variables, "BATCHLAB_SUPERVISED": "1"}.items()
    )
    files = {
        f"{unit}.d/batchlab.conf": f"[Unit]\nConditionPathExists=!{supervise.STATE}/{name}.off\n[Service]\n"
        f"Environment={' '.join(assignments)}\n"
        f"StandardOutput=append:{supervise.LOGS}/{name}.out\nStandardError=inherit\n"
        f"ExecStopPost=+/bin/bash {UNITS}/at-the-end.sh {name} %n\n"
    }
    if not is_packaged:
        words = (quoted(word.replace("$", "$$")) for word in ["env", *service["wrapper"], *service["argv"]])
        files[unit] = (
            f"[Unit]\nStartLimitIntervalSec=0\n[Service]\nExecStart={' '.join(words)}\n"
            "Restart=on-failure\nRestartSec=1\nSuccessExitStatus=99\nDelegate=yes\nOOMPolicy=continue\n"
            f"KillMode={'mixed' if service['kill_orphans'] else 'process'}\n"
        )
    return files


def install(services: list[dict[str, Any]]) -> None:
    """Write the services' units. systemd has not loaded any of them yet, so it need not be reloaded."""
    os.makedirs(UNITS)
    write(f"{UNITS}/at-the-end.sh", _AT_THE_END)
    for service in services:
        is_packaged = any(os.path.exists(f"{folder}/{service['unit']}.service") for folder in _PACKAGED)
        files = unit_files(service, is_packaged, environment())
        for path, text in files.items():
            os.makedirs(os.path.dirname(f"/etc/systemd/system/{path}"), exist_ok=True)
            write(f"/etc/systemd/system/{path}", text)
        write(f"{UNITS}/{service['name']}", next(iter(files)).partition(".d/")[0])


def continue_the_ledger() -> None:
    """Record a boot. A cut of the power may have torn the last record, and no pid may come up a second time."""
    with open(supervise.LEDGER, "a+b") as ledger:
        ledger.seek(0)
        records = ledger.read()
        ledger.truncate(records.rfind(b"\n") + 1)
    if pids := re.findall(rb'"pid": ?(\d+)', records):
        write("/proc/sys/kernel/ns_last_pid", str(max(map(int, pids)) + 1000))
    os.makedirs(supervise.STATE, exist_ok=True)
    os.makedirs(supervise.WATCHED, exist_ok=True)
    os.chmod(supervise.WATCHED, 0o777)
    os.chmod(supervise.LEDGER, 0o666)
    supervise.record("boot", 1, program="systemd")


def start_and_watch(services: list[dict[str, Any]]) -> None:
    """Start each unit once its condition holds, and then record the kernel's kills for memory, for ever."""
    waiting, kills = list(services), 0
    while True:
        for service in list(waiting):
            with open(f"{UNITS}/{service['name']}") as unit:
                start = f"systemctl start --no-block {unit.read()}"
            if supervise.succeeds(f"{{ {service['after'] or 'true'}; }} && {start}"):
                waiting.remove(service)
                os.remove(f"{supervise.STATE}/{service['name']}.due")
        with open("/proc/vmstat") as counters:
            now = int(counters.read().partition("\noom_kill ")[2].split()[0])
        for _ in range(kills, now):
            supervise.record("oom", 1)
        kills = now
        time.sleep(0.2 if waiting else 1)


def boot(is_first: bool) -> None:
    """Begin the node's work after a boot. What takes time goes on in the background."""
    continue_the_ledger()
    os.environ.update(environment())
    if is_first:
        supervise.run_boot_scripts()
    with open(SERVICES) as file:
        services = json.load(file)
    for service in services:
        write(f"{supervise.STATE}/{service['name']}.due", "")
    if not os.fork():
        os.setsid()
        nothing = os.open(os.devnull, os.O_RDWR)
        for descriptor in range(3):
            os.dup2(nothing, descriptor)
        start_and_watch(services)


if __name__ == "__main__":
    if given := sys.argv[1:]:
        install(json.loads(given[0]))
        write(SERVICES, given[0])
    boot(is_first=bool(given))
    os.sync()
