"""The first release's 22 cases on trixie and sid: with that release, and with this one.

That release is taken from git, and installed once into batchlab's cache.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from common import BATCHLAB, Targets, cost

from lab import settings

ROOT = Path(__file__).parent.parent
FIRST_RELEASE = "769fdd3"
MATRIX = ["matrix", "--release", "debian:trixie", "--release", "debian:sid", "--no-resume", "--json"]
QUICK_CASES = ["--case", "job-segfault", "--case", "slurm-partition-bad-qos"]


def install_first_release() -> Path:
    folder = settings.cache_dir(f"batchlab-{FIRST_RELEASE}")
    if not (folder / "Makefile").exists():
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-xC", folder], input=archive, check=True)
    subprocess.run(["make", "-sC", folder, "install", f"PYTHON={sys.executable}"], check=True)
    return folder


def first_cases() -> list[str]:
    """Return the options that choose the first release's cases."""
    files = subprocess.check_output(
        ["git", "ls-tree", "--name-only", FIRST_RELEASE, "cases/"], cwd=ROOT, text=True
    )
    return [f"--case={Path(name).stem}" for name in files.split() if name.endswith(".yaml")]


def run_matrix(
    command: Sequence[object], cases: Sequence[str], *options: object
) -> tuple[float, dict[tuple[str, str], str]]:
    """Return the seconds that a matrix takes with its images built, and its verdicts."""
    cost([*command, *MATRIX, *QUICK_CASES, *options])
    took = cost([*command, *MATRIX, *cases, *options])
    cells = json.loads(took.output)["cells"]
    print(f"{took.seconds:.0f} s, {sum(len(cell['retried']) for cell in cells)} trials run again", flush=True)
    return took.seconds, {(cell["case"], cell["spec"]): cell["verdict"] for cell in cells}


def main() -> None:
    targets, old = Targets(), install_first_release()
    os.environ.pop("PYTHONPATH", None)
    cases = first_cases()
    with tempfile.TemporaryDirectory() as out:
        before, verdicts = run_matrix([old / ".venv/bin/batchlab"], cases, "--out", out)
        now, ours = run_matrix(BATCHLAB, cases, "--out", out)
    differing = [key for key in verdicts if verdicts[key] != ours[key]]
    for key in differing:
        print(*key, verdicts[key], ours[key])
    targets.at_most("cells whose verdicts differ", len(differing), 0)
    targets.at_most(f"this release / {FIRST_RELEASE}", now / before, 0.5)
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
