"""A pool of 40 execution points against one of 4, and what it costs to watch the large one."""

import os
import re
import sys
import tempfile
import time
from pathlib import Path

from common import BATCHLAB, Targets, running

WATCHED = 30
# A job ends about every second, so that the logs grow.
CASE = """
title: A pool at work
scheduler: htcondor
pool: {{workers: {workers}}}
steps:
  - sleep: 0
  - run: (while sleep 1; do condor_submit executable=/bin/true log=job.log -queue 1; done) </dev/null >/dev/null 2>&1 &
witness: {{log: job.log, matches: Job terminated}}
settle: {settle}
"""


def proc(pid: int, file: str, key: str) -> int:
    return int(re.findall(rf"{key}:\s*(\d+)", Path(f"/proc/{pid}/{file}").read_text())[0])


def counters(pid: int, runs: Path) -> tuple[float, int, int]:
    """Seconds of CPU, bytes read from files, and the size of the logs."""
    ticks = sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]))
    logs = sum(path.stat().st_size for path in runs.glob("*/*/nodes/*/*/*"))
    return ticks / os.sysconf("SC_CLK_TCK"), proc(pid, "io", "rchar"), logs


def main() -> None:
    targets = Targets()
    with tempfile.TemporaryDirectory() as scratch:
        case, runs = Path(scratch, "busy.yaml"), Path(scratch, "large")
        case.write_text(CASE.format(workers=4, settle=0))
        with running([*BATCHLAB, "repro", case, "--out", scratch]) as process:
            small = process.until("1. sleep")
        case.write_text(CASE.format(workers=40, settle=WATCHED + 2))
        with running([*BATCHLAB, "repro", case, "--out", runs]) as process:
            large = process.until("1. sleep")
            process.until("Watching for")
            before = counters(process.pid, runs)
            time.sleep(WATCHED)
            cpu, read, logged = (
                now - then for now, then in zip(counters(process.pid, runs), before, strict=True)
            )
            peak = proc(process.pid, "status", "VmHWM") / 1024
    print(
        f"ready: 4 EPs in {small:.1f} s, 40 in {large:.1f} s; logs of {before[2]:,} bytes grew by {logged:,}"
    )
    targets.at_most("40 EPs / 4 EPs", large / small, 10)
    targets.at_most("percent of a core while watching 40 EPs", 100 * cpu / WATCHED, 5)
    targets.at_most("peak memory in MB", peak, 150)
    targets.at_most("bytes read from logs / bytes logged", read / logged, 1.1)
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
