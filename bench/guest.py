"""From the command to the first finished job, with a worker that is a virtual machine and with one that is not."""

import statistics
import sys
import tempfile
from pathlib import Path

from common import BATCHLAB, Targets, running

ROUNDS = 3
CASES = {
    "htcondor": """
steps: [{submit: job.sub.j2, vars: {arguments: 0}}]
witness: {log: job.log, matches: Job terminated}
""",
    "slurm": """
steps: [{run: sbatch --wrap true}]
witness: {run: scontrol show job 1 | grep JobState=COMPLETED}
""",
}


def seconds_until_the_job_ends(case: Path, *options: str) -> float:
    with running([*BATCHLAB, "repro", case, "--out", case.parent, *options]) as process:
        return process.until("Watching for")


def main() -> None:
    targets = Targets()
    with tempfile.TemporaryDirectory() as scratch:
        for scheduler, body in CASES.items():
            case = Path(scratch, f"{scheduler}.yaml")
            case.write_text(f"title: One job\nscheduler: {scheduler}\npool: {{workers: 1}}\nsettle: 0{body}")
            seconds_until_the_job_ends(case, "--vm")  # it may have to take the snapshot
            pairs = [
                (seconds_until_the_job_ends(case, "--vm"), seconds_until_the_job_ends(case))
                for _ in range(ROUNDS)
            ]
            guest, plain = map(statistics.median, zip(*pairs, strict=True))
            targets.at_most(
                f"{scheduler}: guest / container ({guest:.1f} s, {plain:.1f} s)", guest / plain, 4
            )
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
