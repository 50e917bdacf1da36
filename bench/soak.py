"""The catalog on every suite, with every core kept busy: how often is a verdict wrong, or missing?"""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from common import BATCHLAB, Targets

SUITES = ("bullseye", "bookworm", "trixie", "sid")
MATRIX = ["matrix", *(f"--release=debian:{suite}" for suite in SUITES), "--no-resume"]


@contextmanager
def busy_cores() -> Iterator[None]:
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(os.cpu_count() or 1)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def grade(cell: dict[str, Any], trial: dict[str, Any]) -> str:
    verdict, expected = trial["verdict"], cell["expected"]
    if verdict == "clean" and expected == "reproduced":
        return "missed by chance" if cell["by_chance"] else "false clean"
    if verdict == "other-failure" or (verdict == "reproduced" and expected == "clean"):
        return "false failure"
    return "inconclusive" if verdict == "inconclusive" else "right"


def main() -> None:
    with busy_cores():
        ran = subprocess.run([*BATCHLAB, *MATRIX, *sys.argv[1:], "--json"], stdout=subprocess.PIPE)
    grades, in_doubt = Counter[str](), 0
    for cell in json.loads(ran.stdout).get("cells", ()):
        # A trial that the matrix ran again counts here all the same, unless that was for its fast clock.
        in_doubt += sum(trial["clock"] > 1 for trial in cell["retried"])
        for trial in cell["trials"] + [trial for trial in cell["retried"] if trial["clock"] == 1]:
            grades[found := grade(cell, trial)] += 1
            if found != "right":
                print(f"{found}: {cell['case']} on {cell['version']}: {trial['reason']} ({trial['run_dir']})")
    print(f"{dict(grades)}; {in_doubt} more were run again in real time")
    targets = Targets()
    targets.at_least("trials", grades.total(), 200)
    targets.at_most("false clean", grades["false clean"], 0)
    targets.at_most("false failure", grades["false failure"], 0)
    targets.at_most("percent inconclusive", 100 * grades["inconclusive"] / max(1, grades.total()), 2)
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
