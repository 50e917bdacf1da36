"""What a fast clock gains: on cases that wait for a timer, and on a first job under the scheduler's stock timers."""

import json
import statistics
import sys
import tempfile
from pathlib import Path

from common import BATCHLAB, Targets, cost, running

WAITING = ("parallel-reconnect-assert", "parallel-reconnect-removed", "slurm-signal-ends-extern-step")
FIRST_JOB = Path(__file__).with_name("first-job.yaml")
ROUNDS = 5


def seconds_to_verdict(case: str, *options: object) -> float:
    took = cost([*BATCHLAB, "repro", case, "--release", "debian:trixie", "--json", *options])
    if json.loads(took.output)["status"]:
        sys.exit(f"{case} is not as expected: {took.output}")
    return took.seconds


def seconds_to_first_job(case: Path, out: str) -> float:
    with running([*BATCHLAB, "repro", case, "--out", out]) as process:
        return process.until("Watching for")


def main() -> None:
    targets = Targets()
    with tempfile.TemporaryDirectory() as out:
        for case in WAITING:
            # The median also leaves out a first run that has to build an image.
            fast = statistics.median(seconds_to_verdict(case, "--out", out) for _ in range(3))
            real = seconds_to_verdict(case, "--out", out, "--real-time")
            targets.at_least(f"{case}, real time / fast clock ({real:.1f} s, {fast:.1f} s)", real / fast, 4)
        stock = Path(out, "stock.yaml")
        stock.write_text(f"{FIRST_JOB.read_text()}pool: {{clock: 10, timers: stock}}\n")
        pairs = [[seconds_to_first_job(case, out) for case in (stock, FIRST_JOB)] for _ in range(ROUNDS)]
    fast, short = map(statistics.median, zip(*pairs, strict=True))
    targets.at_most(
        f"a first job, stock timers at x10 / short timers ({fast:.1f} s, {short:.1f} s)", fast / short, 1.5
    )
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
