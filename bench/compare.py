"""What a scenario costs in a comparison, against a pool for each, and how steady the suite is."""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from common import BATCHLAB, Targets, cost

from lab.case import document
from lab.schedulers import SCHEDULERS
from lab.suite import scenarios

RELEASE = "debian:trixie"
# A pool for every scenario would take an hour, so that yardstick is taken from every so many.
SAMPLE_STEP = 12


def seconds_for_each(scheduler: str, out: Path, *options: object) -> tuple[float, dict[str, Any]]:
    """Compare a release with itself, and return the seconds for one scenario on one side, and the result."""
    sides = ["--scheduler", scheduler, "--from", RELEASE, "--to", RELEASE]
    ran = cost([*BATCHLAB, "compare", *sides, "--out", out, "--json", *options])
    result = json.loads(ran.output)
    if not result.get("scenarios"):
        sys.exit(f"nothing was compared: {ran.output}")
    return ran.seconds / (2 * len(result["scenarios"])), result


def sample_with_own_pools(scheduler: str, folder: Path) -> Path:
    """Write a sample of the suite in which no scenario shares its pool."""
    folder.mkdir()
    for name, path in list(scenarios.files(scheduler).items())[::SAMPLE_STEP]:
        content = document.parse(path, document.read(path)).data | {"sharing": "none"}
        (folder / f"{name.replace('/', '-')}.yaml").write_bytes(document.dump(content))
    return folder


def main() -> None:
    """Measure the schedulers that are named, or both."""
    targets = Targets()
    for scheduler in sys.argv[1:] or SCHEDULERS:
        with tempfile.TemporaryDirectory() as scratch:
            sample = sample_with_own_pools(scheduler, Path(scratch, "sample"))
            shared, result = seconds_for_each(scheduler, Path(scratch))
            alone, _ = seconds_for_each(scheduler, Path(scratch), "--case", sample)
        print(f"{scheduler}: {len(result['scenarios'])} scenarios, {result['compared']} observations")
        targets.at_most("the status", result["status"], 0)
        targets.at_most("differences from itself", len(result["differences"]), 0)
        targets.at_most("unstable, in percent", 100 * len(result["unstable"]) / result["compared"], 2)
        targets.at_most("seconds for a scenario and release", shared, 1.5)
        targets.at_least("a pool for each / shared pools", alone / shared, 5)
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
