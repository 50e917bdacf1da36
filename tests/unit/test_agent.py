import ast
import json
import os
import subprocess
import sys

import pytest
from support import pythons_of_nodes

from lab import settings

AGENT = settings.PACKAGE / "node/agent"


@pytest.mark.parametrize("script", sorted(AGENT.glob("*.py")), ids=lambda path: path.name)
def test_the_agent_uses_no_syntax_newer_than_python_3_5(script):
    tree = ast.parse(script.read_text(), feature_version=(3, 5))
    assert not any(isinstance(node, ast.JoinedStr | ast.AnnAssign) for node in ast.walk(tree))


@pytest.mark.parametrize("python", pythons_of_nodes())
def test_every_script_of_the_agent_loads(python):
    load = "import runpy, sys; [runpy.run_path(script) for script in sys.argv[1:]]"
    ran = subprocess.run([python, "-IS", "-c", load, *AGENT.glob("*.py")], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")


@pytest.fixture
def poll(tmp_path):
    command = [sys.executable, AGENT / "follow.py"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as follower:

        def ask(**more):
            wanted = [["log", str(tmp_path), "*Log*", 2**30], ["home", str(tmp_path), "*.out", 2**30]]
            follower.stdin.write(json.dumps({"follow": wanted} | more).encode() + b"\n")
            follower.stdin.flush()
            pieces = []
            while "path" in (header := json.loads(follower.stdout.readline())):
                pieces.append((header["path"], follower.stdout.read(header["size"])))
            return pieces

        yield ask


def test_the_follower_sends_only_new_bytes(tmp_path, poll):
    with (tmp_path / "SchedLog").open("wb", buffering=0) as log:
        log.write(b"one\n")
        assert poll() == [("log/SchedLog", b"one\n")]
        assert poll() == []
        log.write(b"two\n")
        assert poll() == [("log/SchedLog", b"two\n")]


def test_rotation_between_two_looks_loses_nothing(tmp_path, poll):
    log = tmp_path / "SchedLog"
    log.write_text("one\n")
    poll()
    with log.open("a") as file:
        file.write("two\n")
    for text in ("three\n", "four\n"):
        log.replace(tmp_path / "SchedLog.old")
        log.write_text(text)
    assert poll() == [("log/SchedLog", text) for text in (b"two\n", b"three\n", b"four\n")]


def test_a_log_is_found_in_a_folder_that_had_long_been_unchanged(tmp_path, poll):
    os.utime(tmp_path, (0, 0))
    assert poll() == poll() == []
    (tmp_path / "SchedLog").write_text("one\n")
    assert poll() == [("log/SchedLog", b"one\n")]


@pytest.mark.parametrize("text", ["FATAL\n", "FATAL too\n", "FATAL, and some more\n"])
@pytest.mark.parametrize("padding", [0, 2**20])
def test_an_overwritten_file_is_sent_anew_whatever_its_size(tmp_path, poll, text, padding):
    (tmp_path / "job.out").write_text("all fine!\n" + "\n" * padding)
    poll()
    (tmp_path / "job.out").write_text(text + "\n" * padding)
    assert b"".join(piece for _, piece in poll(recheck=True)) == (text + "\n" * padding).encode()
    assert poll(recheck=True) == []


def test_a_new_text_does_not_continue_the_old_ones_last_line(tmp_path, poll):
    (tmp_path / "job.out").write_text("fine")
    poll()
    (tmp_path / "job.out").write_text("FATAL")
    assert poll() == [("home/job.out", b"\n"), ("home/job.out", b"FATAL")]


def test_a_recheck_finds_a_jobs_file_under_its_new_name_and_none_of_a_skipped_past(tmp_path, poll):
    (tmp_path / "SchedLog").write_text("before the trial\n")
    poll(skip=True)
    (tmp_path / "draft.out").write_text("FATAL\n")
    poll()
    (tmp_path / "draft.out").replace(tmp_path / "job.out")
    assert poll(recheck=True) == [("home/job.out", b"FATAL\n")]
