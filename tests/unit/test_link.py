"""Both ends of a node's link, with a local process for the container and a thread for the engine."""

import os
import pwd
import random
import socket
import struct
import subprocess
import sys
import threading
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from support import pythons_of_nodes

from lab.errors import LabError
from lab.node.agent.link import WINDOW
from lab.node.files import File
from lab.runtime.docker.streams import DockerStreams
from lab.runtime.link import COMMAND, Link
from lab.runtime.node import Node
from lab.runtime.protocol import Program

ME = pwd.getpwuid(os.getuid())
# In a node the link is root's. Only root can act as another user.
OTHER = ME if ME.pw_uid else pwd.getpwnam("nobody")

pytestmark = pytest.mark.parametrize("python", pythons_of_nodes())


@contextmanager
def linked(files=None, python=sys.executable, is_first_process=True):
    ours, engines = socket.socketpair()
    pipes = {"stdin": engines, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    sending = threading.Lock()

    def pass_on(number, pipe):
        with suppress(OSError, ValueError):
            while data := pipe.read1(1000):  # an engine cuts frames anywhere
                with sending:
                    engines.sendall(struct.pack(">BxxxL", number, len(data)) + data)
            if number == 2:
                engines.shutdown(socket.SHUT_RDWR)

    command = [python, *COMMAND[1:]]
    with (
        engines,
        TemporaryDirectory() as scratch,
        subprocess.Popen(command, env={"OWN": "1", "BATCHLAB_REAL_TIME": "1"}, **pipes) as container,
    ):
        for stream in [(1, container.stdout), (2, container.stderr)]:
            threading.Thread(target=pass_on, args=stream, daemon=True).start()
        (script := Path(scratch, "idle.py")).write_text("import time; time.sleep(600)")
        try:
            first = ["python3", "-IS", str(script)] if is_first_process else []
            link = Link("n1", DockerStreams(ours), first, files or {})
            link.wait_until_ready()
            yield link
        finally:
            container.kill()
            with suppress(OSError):
                engines.shutdown(socket.SHUT_RDWR)


def shell(link, command, user=ME.pw_name, timeout=30):
    return link.open_channel(Program(["/bin/sh", "-c", command], user, "/", {"MORE": "2"}), timeout)


def test_files_arrive_with_their_modes_and_owners(python, tmp_path):
    key, empty, content = tmp_path / "new/key", tmp_path / "empty", b"\0\n" * 99_999
    with linked({str(key): File(content, 0o600, OTHER.pw_uid), str(empty): File("", uid=ME.pw_uid)}, python):
        assert (key.read_bytes(), empty.read_text()) == (content, "")
        assert (key.stat().st_mode & 0o777, key.stat().st_uid) == (0o600, OTHER.pw_uid)


def test_a_file_that_cannot_be_written_is_named(python):
    with (
        pytest.raises(LabError, match=r"node n1 was lost as it started: .*/dev/null"),
        linked({"/dev/null/x": File("")}, python),
    ):
        pass


def test_programs_run_side_by_side_as_their_users_with_the_nodes_environment(python):
    with linked(python=python) as link:
        echo, asker = (
            shell(link, "/bin/cat"),
            shell(
                link, "echo $OWN $MORE $HOME $LC_CTYPE $BATCHLAB_REAL_TIME; /usr/bin/id -un", OTHER.pw_name
            ),
        )
        assert asker.output.read() == f"1 2 {OTHER.pw_dir}\n{OTHER.pw_name}\n".encode()
        echo.send(b"still here\n")
        assert echo.output.readline() == b"still here\n"
        assert shell(link, "echo ran", "no-such-user").output.read() == b""


def test_a_flood_that_nobody_reads_is_held_up_and_holds_up_no_other(python, tmp_path):
    with linked(python=python) as link:
        flood = shell(link, f"/usr/bin/head -c {2 * WINDOW} /dev/zero; : > {tmp_path}/done")
        time.sleep(1)
        assert shell(link, "echo other").output.read() == b"other\n"
        assert not (tmp_path / "done").exists()
        assert len(flood.output.read()) == 2 * WINDOW


def sending(channel, data):
    thread = threading.Thread(target=channel.send, args=(data,), daemon=True)
    thread.start()
    return thread


def test_input_that_nobody_reads_is_held_up_and_holds_up_no_other(python, tmp_path):
    data = random.Random(0).randbytes(2 * WINDOW + 1)
    os.mkfifo(gate := tmp_path / "gate")
    with linked(python=python) as link:
        slow = shell(link, f": < {gate}; /usr/bin/head -c {len(data)} > {tmp_path}/got")
        (sender := sending(slow, data)).join(1)
        assert shell(link, "echo other").output.read() == b"other\n"
        assert sender.is_alive()
        gate.write_text("")
        slow.output.read()
        assert zlib.crc32((tmp_path / "got").read_bytes()) == zlib.crc32(data)


@pytest.mark.parametrize("then", ["exit", "exec <&-; /bin/sleep 5", "kill -KILL $PPID", None])
def test_a_sender_is_freed_when_nobody_will_ever_read(python, then):
    with linked(python=python) as link:
        channel = shell(link, f"/bin/sleep 0.5; {then or '/bin/sleep 5'}")
        sender = sending(channel, bytes(3 * WINDOW))
        if not then:
            sender.join(0.5)
            channel.close()
        sender.join(30)
        assert not sender.is_alive()


def test_a_silent_program_times_out_and_a_killed_link_ends_every_channel(python):
    with linked(python=python) as link:
        with pytest.raises(TimeoutError):
            shell(link, "/bin/cat", timeout=0.1).output.read()
        waiting = shell(link, "/bin/cat")
        shell(link, "kill -KILL $PPID")
        assert waiting.output.read() == b""
        assert shell(link, "echo late").output.read() == b""


@pytest.fixture(params=[True, False], ids=["attached", "by an exec"])
def run(python, request, monkeypatch):
    monkeypatch.setattr("lab.runtime.node.home_of", lambda user: "/")
    with linked(python=python, is_first_process=request.param) as link:
        node = Node("n1", link, {"PATH": os.environ["PATH"]})
        yield lambda command, user=ME.pw_name, **options: node.run(command, user=user, **options)


def test_a_command_gives_its_status_and_its_output_with_the_errors_in_it_or_apart(run):
    command = "cat; echo é$WORD; echo two > /dev/stderr; echo three; exit 3"
    together = run(command, environment={"WORD": "ü"}, user=OTHER.pw_name)
    assert (together.status, together.output, together.errors) == (3, "éü\ntwo\nthree\n", "")
    apart = run(command, apart=True)
    assert (apart.status, apart.output, apart.errors) == (3, "é\nthree\n", "two\n")
    assert run("kill -SEGV $$").status == 139
    assert "no-such-user" in run("true", user="no-such-user").output
    assert not run("true" + " " * 2**20).ok


def test_each_stream_keeps_its_end_up_to_the_limit(run):
    short = run("seq 100000; seq 200000 >&2", apart=True, limit=7)
    assert (short.output, short.errors) == ("100000\n", "200000\n")
    assert len(run(f"head -c {3 * WINDOW} /dev/zero", limit=4 * WINDOW).output) == 3 * WINDOW


def test_a_command_is_ended_at_its_timeout_even_if_it_floods_or_has_closed_its_output(run):
    assert run("yes", timeout=0.3).timed_out
    assert run("exec >&- 2>&-; sleep 600", timeout=0.3).timed_out
    assert not run("exit 124").timed_out


def test_what_a_command_leaves_behind_is_not_waited_for_and_may_go_on_printing(run, tmp_path):
    os.mkfifo(gate := tmp_path / "gate")
    assert run(f"(: < {gate}; seq 100000 && : > {tmp_path}/done) & echo left").output == "left\n"
    assert run(f": > {gate}; until [ -e {tmp_path}/done ]; do sleep 0.1; done; echo next").output == "next\n"


def test_many_threads_get_each_their_own_answer(run):
    with ThreadPoolExecutor(24) as threads:
        results = threads.map(lambda number: run(f"echo {number}; exit {number}"), range(200))
        assert [(each.status, each.output) for each in results] == [(n, f"{n}\n") for n in range(200)]


def test_a_command_whose_answer_never_comes_is_an_error_and_no_result(run):
    with pytest.raises(LabError, match="node n1 was lost"):
        run("kill -KILL $(cut -d' ' -f4 /proc/$PPID/stat)")
