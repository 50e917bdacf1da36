"""A node's main process: starts its services, records how each one ends, and starts it again.

A file /run/batchlab/NAME.off keeps a service down once it has ended, until a file NAME.on appears. A service
that ends in good order is left down too, as under systemd's Restart=on-failure.
"""

import json
import os
import subprocess
import sys
import time
from typing import cast

LOGS = "/var/log/batchlab"
STATE = "/run/batchlab"
RESTART_DELAY = 1.0
ORDERLY = (0, 99)
OOM_COUNTERS = ("/sys/fs/cgroup/memory.events", "/sys/fs/cgroup/memory/memory.oom_control")


def record(text: str) -> None:
    stamp = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime())
    try:
        with open(LOGS + "/supervisor.log", "a", errors="replace") as log:
            log.write("{} supervisor: {}\n".format(stamp, text))
    except OSError:
        pass  # the disk is full, which the follower reports


def oom_kills() -> int:
    for path in filter(os.path.exists, OOM_COUNTERS):
        with open(path) as counters:
            return int(dict(line.split() for line in counters).get("oom_kill", 0))
    return 0


def succeeds(command: str) -> bool:
    return not command or subprocess.call(["bash", "-c", command], stderr=subprocess.DEVNULL) == 0


class Service:
    def __init__(self, name: str, argv: "list[str]", after: str, clean_up: str) -> None:
        self.name, self.argv, self.after, self.clean_up = name, argv, after, clean_up
        self.off = "{}/{}.off".format(STATE, name)
        self.on = "{}/{}.on".format(STATE, name)
        self.output = "{}/{}.out".format(LOGS, name)
        self.running = cast("subprocess.Popen[bytes] | None", None)
        self.not_before = 0.0
        self.printed = 0

    def tend(self) -> None:
        if self.running and self.running.poll() is not None:
            self.ended(self.running.pid, self.running.returncode)
            self.running = None
            succeeds(self.clean_up)
        if os.path.exists(self.on) and not (self.running and os.path.exists(self.off)):
            for flag in filter(os.path.exists, (self.off, self.on)):
                os.remove(flag)
            self.not_before = 0.0
        due = not self.running and time.monotonic() >= self.not_before and not os.path.exists(self.off)
        if due and succeeds(self.after):
            self.start()

    def start(self) -> None:
        self.after = ""
        with open(self.output, "ab") as output:
            self.printed = output.tell()
            self.running = subprocess.Popen(self.argv, stdout=output, stderr=output, start_new_session=True)
        record("{} (pid {}) started".format(self.name, self.running.pid))

    def ended(self, pid: int, status: int) -> None:
        self.not_before = time.monotonic() + RESTART_DELAY
        if status in ORDERLY:
            open(self.off, "w").close()
        how = (
            "was killed by signal {}".format(-status)
            if status < 0
            else "exited with status {}".format(status)
        )
        said = self.last_words() if status > 0 else ""
        record("{} (pid {}) {}{}".format(self.name, pid, how, ": " + said if said else ""))

    def last_words(self) -> str:
        with open(self.output, "rb") as output:
            output.seek(max(self.printed, os.path.getsize(self.output) - 4096))
            lines = output.read().decode(errors="replace").strip().splitlines()
        return " | ".join(line.strip() for line in lines[-2:])


def main() -> None:
    os.makedirs(STATE, exist_ok=True)
    services = [Service(**entry) for entry in json.loads(sys.argv[1])]
    killed = oom_kills()
    while True:
        for _ in range(killed, oom_kills()):
            record("the kernel killed a process at the memory limit")
            killed += 1
        for service in services:
            service.tend()
        time.sleep(0.02 if any(service.after for service in services) else 0.2)


if __name__ == "__main__":
    main()
