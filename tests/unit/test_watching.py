"""Checks whose commands really run, through the agent's watch, with scripts in the place of the scheduler's tools."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support import pythons_of_nodes

from lab import schedulers
from lab.case.checks import CommandCheck
from lab.checkers.rules import check_results, watched_programs
from lab.node.paths import AGENT
from lab.pool.config import agent_files
from lab.runfolder.timeline import Event, signal_in

PROGRAMS = {
    "squeue": "echo 1 RUNNING; echo 2 PENDING",
    "sinfo": "yes idle",
    "sacct": "echo Slurm accounting storage is disabled >&2; exit 1",
    "sshare": "echo 'sshare: error: Invalid user: bob' >&2",
    "srun": 'echo "srun: job 3 queued and waiting for resources" >&2; "$@"',
    "scancel": "echo 'scancel: error: Unable to contact slurm controller' >&2; exit 1",
    "sprio": "echo 'Invalid format specification: ?' >&2",
    "sbatch": "echo 'sbatch: warning: no time limit' >&2; echo Submitted batch job 1",
    "helper": "sacct 2> /dev/null | sort",
}


@pytest.fixture
def ask(tmp_path):
    for path, file in agent_files().items():
        (script := tmp_path / Path(path).name).write_bytes(file.data)
        script.chmod(file.mode)
    (tmp_path / "bin").mkdir()
    for name, text in PROGRAMS.items():
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{text}\n")
        (tmp_path / "bin" / name).chmod(0o755)

    def run(command, python=sys.executable, **keys):
        check = CommandCheck(name="mine", run=command, **keys)
        _, *arguments = shlex.split(watched_programs.watched(command).replace(AGENT, str(tmp_path)))
        ran = subprocess.run(
            [python, *arguments],
            cwd=tmp_path,
            env={"PATH": f"{tmp_path}/bin:/usr/bin:/bin", "HOME": str(tmp_path)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        ending = {"status": ran.returncode, "signal": signal_in(ran.returncode), "output": ran.stdout}
        event = Event(what="check", time=0, seconds=0, node="ctl", **ending)
        return check_results.of_command(check, event, schedulers.named("slurm").unreachable)

    return run


@pytest.mark.parametrize(
    ("command", "keys", "named"),
    [
        ("sacct | sort", {"absent": "FAILED"}, "sacct"),
        ("sacct | head -1", {"matches": r"\w+"}, "sacct"),
        ("sacct 2>/dev/null | grep -c FAILED", {"matches": "^0$"}, "sacct"),
        ("sacct | grep FAILED", {"status": 1}, "sacct"),
        ("sacct > out; grep FAILED out", {"status": 1}, "sacct"),
        ("! sacct | grep -q FAILED", {}, "sacct"),
        ("! sacct", {}, "sacct"),
        ("sacct &> /dev/null || true", {"absent": "FAILED"}, "sacct"),
        ('test -z "$(sacct 2>&-)"', {}, "sacct"),
        ('test -n "$(sacct)"', {"status": 1}, "sacct"),
        ("for job in `sacct`; do exit 1; done", {}, "sacct"),
        ("wc -l < <(sacct)", {"matches": "^0$"}, "sacct"),
        ("sh -c 'sacct | sort'", {"absent": "FAILED"}, "sacct"),
        ("helper", {"absent": "FAILED"}, "sacct"),
        ("tool=sacct; command $tool | sort", {"absent": "FAILED"}, "sacct"),
        ("$PWD/bin/helper", {"absent": "FAILED"}, "sacct"),
        ("$(which sacct) | sort", {"absent": "FAILED"}, "sacct"),
        ("bin/sacct | sort", {"absent": "FAILED"}, "sacct"),
        ("~/bin/sacct | sort", {"absent": "FAILED"}, "sacct"),
        ("./no-such.sh 2>/dev/null | wc -l", {"matches": "^0$"}, "no-such.sh"),
        ("squeeue 2>/dev/null | wc -l", {"matches": "^0$"}, "squeeue"),
        ("squeeue | head -1", {"matches": r"\d+"}, "squeeue"),
        ("cat no.log 2>/dev/null | sort", {"absent": "FATAL"}, "cat"),
        ("! grep -qs FATAL no.log", {}, "grep"),
        ("! grep -q FATAL < no.log", {}, "no.log"),
        ("squeue | awk '{' 2>/dev/null | sort", {"absent": "RUNNING"}, "awk"),
        ("sshare 2>/dev/null", {"absent": "bob"}, "Invalid user"),
        ("sprio", {"matches": r"\w"}, "Invalid format"),
        ("sprio 2>/dev/null", {"absent": "PD"}, "Invalid format"),
        ("sprio | wc -l", {"matches": "^0$"}, "Invalid format"),
        ("sshare", {"matches": "bob"}, "Invalid user"),
        ("scancel 1", {"matches": r"\w+", "status": 1}, "Unable to contact"),
        ("scancel 1 2>/dev/null", {"status": 1}, "Unable to contact"),
        ("sacct", {"matches": "disabled"}, "give `status`"),
    ],
)
def test_a_check_does_not_hold_on_a_refusal_wherever_that_is(ask, command, keys, named):
    assert named in ask(command, **keys).reason


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        ("squeue | grep -c FAILED", {"matches": "^0$"}),
        ("squeue | grep FAILED", {"absent": "FAILED"}),
        ("squeue | grep FAILED", {"status": 1}),
        ("! squeue | grep -q FAILED", {}),
        ("sinfo | head -1", {"matches": "^idle$"}),
        ('test "$(squeue | wc -l)" = 2 && ! /usr/bin/test -e none', {}),
        ("sacct", {"matches": "disabled", "status": 1}),
        ("cd / && timeout 5 sacct > /dev/null", {"status": 1}),
        ("scancel 1", {"matches": "Unable to contact", "status": 1}),
        ("sshare", {"matches": "error: Invalid user"}),
        ("sbatch", {"matches": "Submitted"}),
        ("sbatch", {"matches": "no time limit"}),
        ("sbatch", {"absent": "error"}),
        ("sbatch > /dev/null", {}),
        ("srun echo fine | cat", {"matches": "^fine$"}),
        ("srun sh -c '! cat none 2>&-; env'", {"absent": "/dev/shm"}),
        ("timeout 0.3 sleep 60", {"status": 124}),
        ("sleep 60 & sleep 0.3; kill $!; wait", {}),
        ("printf 'no end'", {"matches": "^no end$"}),
        ("echo 'batchlab-watch []'; echo a/b 'c d' | xargs -n1", {"matches": r"\]\na/b\nc\nd$"}),
    ],
)
def test_a_check_holds_on_an_answer(ask, command, keys):
    assert ask(command, **keys) is None


@pytest.mark.parametrize("python", pythons_of_nodes())
def test_a_check_that_fails_shows_only_its_own_output(ask, python):
    assert ask("squeue | head -1; sshare", python, matches="FAILED") == check_results.No(
        "1 RUNNING\nsshare: error: Invalid user: bob", "ctl"
    )
