"""What a cluster adds: one matrix by itself, and on a Dask scheduler and worker that share this machine's cores."""

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from catalog import first_cases, run_matrix
from common import BATCHLAB, Targets

# docs/cluster.md recommends these.
SETTINGS = {
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "500ms",
}


@contextmanager
def one_worker(scratch: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    roles = [
        ["scheduler", "--port", str(port)],
        ["worker", f"tcp://127.0.0.1:{port}", "--local-directory", scratch, "--no-nanny"],
    ]
    processes = [
        subprocess.Popen(
            [sys.executable, "-m", "dask", *role, *local],
            env=os.environ | SETTINGS,
            stderr=subprocess.DEVNULL,
        )
        for role in roles
    ]
    try:
        yield f"tcp://127.0.0.1:{port}"
    finally:
        for process in reversed(processes):
            process.terminate()
            process.wait()


def main() -> None:
    targets, cases = Targets(), first_cases()
    with tempfile.TemporaryDirectory() as out:
        alone, ours = run_matrix(BATCHLAB, cases, "--out", out)
        with one_worker(out) as address:
            clustered, theirs = run_matrix(BATCHLAB, cases, "--cluster", address, "--out", out)
    targets.at_most("cells whose verdicts differ", sum(ours[key] != theirs[key] for key in ours), 0)
    targets.at_most("on a cluster of one worker / without", clustered / alone, 1.15)
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
