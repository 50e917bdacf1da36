"""Running batchlab as users do, and reading logs as the detector does."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from lab import schedulers
from lab.logparse import survey
from lab.logparse.reader import Reader
from lab.runtime import inventory, labels
from lab.runtime.connection import connect

ROOT = Path(__file__).parent.parent
LOGS = ROOT / "tests/fixtures/logs"
COMMAND = [sys.executable, "-m", "lab"]
ENGINE = connect()


def pythons_of_nodes():
    """The tests' own Python, and that of Ubuntu 16.04, which is the oldest that a node may have."""
    oldest = ROOT / ".venv/python3.5/bin/python3"
    how = "micromamba create --prefix .venv/python3.5 --channel conda-forge python=3.5.2"
    missing = pytest.mark.skipif(not oldest.exists(), reason=f"Python 3.5.2 is not installed: {how}")
    return [pytest.param(sys.executable, id="newest"), pytest.param(str(oldest), id="3.5.2", marks=missing)]


@dataclass
class Ran:
    status: int
    out: str
    err: str
    pid: int

    @property
    def json(self):
        return json.loads(self.out)


def start(*arguments, **environment):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(
        [*COMMAND, *map(str, arguments)], text=True, env=os.environ | environment, **pipes
    )


def finish(process, stdin=""):
    out, err = process.communicate(stdin, timeout=1200)
    assert "Traceback" not in err, err
    return Ran(process.returncode, out, err, process.pid)


def batchlab(*arguments, stdin="", **environment):
    return finish(start(*arguments, **environment), stdin)


def wait_for_progress(process, text):
    for line in process.stderr:
        if text in line:
            return
    raise AssertionError(f"batchlab ended before it said {text!r}")


def left_by(pid):
    """The containers, networks and volumes that the process with this pid owns."""
    parts = inventory.parts_labelled(ENGINE, labels.OWNER)
    return [part for part in parts if part.labels[labels.OWNER].startswith(f"{pid}@")]


def repro(case, *arguments, **environment):
    ran = batchlab("repro", case, "--json", *arguments, **environment)
    assert left_by(ran.pid) == []
    assert "verdict" in ran.json, ran.err
    assert ran.json["status"] == ran.status
    return ran.json


def deaths_in(**logs):
    """For logs of one node, given as file name and text."""
    readers = [Reader("ap", name, schedulers.LOGS) for name in logs]
    for reader, text in zip(readers, logs.values(), strict=True):
        for line in text.splitlines():
            reader.feed(line)
    return survey.find_failures(readers)


def stored_run(folder):
    """The deaths in a folder of fixtures. Each holds at most one node's log of any one name."""
    return deaths_in(
        **{str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*") if path.is_file()}
    )


def pytest_in(folder, *arguments):
    """As a site would run its own tests, outside this repository."""
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)


def without_a_ledger(folder):
    """Make a run folder one of format 1, which is judged from its logs."""
    path = folder.path / "trial.json"
    header = json.loads(path.read_text())
    del header["has_ledger"]
    path.write_text(json.dumps(header | {"format": 1}))


def skip_unless_sid_is_built(scheduler):
    """CI builds it, as any other image, when a test first needs it."""
    if os.environ.get("CI") == "true":
        return
    cached = batchlab("releases", "--scheduler", scheduler, "--json").json["cached"]
    if "debian:sid" not in [release["spec"] for release in cached]:
        pytest.skip(
            "sid moves, so outside CI it is tested only where its image has been built, as by `make nightly`"
        )
