"""The first release's 22 cases on trixie and sid: with that release, with this one, and with this one on a cluster.

That release is taken from git, and installed once into batchlab's cache.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from common import BATCHLAB, Targets, cost

from lab import settings

FIRST_RELEASE = "769fdd3"
MATRIX = ["matrix", "--release", "debian:trixie", "--release", "debian:sid", "--no-resume", "--json"]
QUICK_CASES = ["--case", "job-segfault", "--case", "slurm-partition-bad-qos"]


def install_first_release() -> Path:
    folder = settings.cache_dir(f"batchlab-{FIRST_RELEASE}")
    if not (folder / "Makefile").exists():
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=Path(__file__).parent.parent)
        subprocess.run(["tar", "-xC", folder], input=archive, check=True)
    subprocess.run(["make", "-sC", folder, "install", f"PYTHON={sys.executable}"], check=True)
    return folder


def run_matrix(
    command: Sequence[object], cases: Sequence[str], *options: object
) -> tuple[float, dict[tuple[str, str], str]]:
    """Return the seconds that a matrix takes with its images built, and its verdicts."""
    cost([*command, *MATRIX, *QUICK_CASES, *options])
    took = cost([*command, *MATRIX, *cases, *options])
    cells = json.loads(took.output)["cells"]
    print(f"{took.seconds:.0f} s, {sum(len(cell['retried']) for cell in cells)} trials run again", flush=True)
    return took.seconds, {(cell["case"], cell["spec"]): cell["verdict"] for cell in cells}


@contextmanager
def one_worker(scratch: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    roles = [
        ["scheduler", "--port", str(port)],
        ["worker", f"tcp://127.0.0.1:{port}", "--local-directory", scratch],
    ]
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *role, *local], stderr=subprocess.DEVNULL)
        for role in roles
    ]
    try:
        yield f"tcp://127.0.0.1:{port}"
    finally:
        for process in reversed(processes):
            process.terminate()
            process.wait()


def main() -> None:
    targets, old = Targets(), install_first_release()
    os.environ.pop("PYTHONPATH", None)
    cases = [f"--case={path.stem}" for path in sorted(old.glob("cases/*.yaml"))]
    with tempfile.TemporaryDirectory() as out:
        before, verdicts = run_matrix([old / ".venv/bin/batchlab"], cases, "--out", out)
        now, ours = run_matrix(BATCHLAB, cases, "--out", out)
        with one_worker(out) as address:
            clustered, theirs = run_matrix(BATCHLAB, cases, "--cluster", address, "--out", out)
    differing = [key for key in verdicts if not verdicts[key] == ours[key] == theirs[key]]
    for key in differing:
        print(*key, verdicts[key], ours[key], theirs[key])
    targets.at_most("cells whose verdicts differ", len(differing), 0)
    targets.at_most(f"this release / {FIRST_RELEASE}", now / before, 0.5)
    targets.at_most("on a cluster of one worker / without", clustered / now, 1.15)
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
