"""Both ends of a node's link, with a local process for the container and a thread for the engine."""

import getpass
import socket
import struct
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest

from lab.agent.link import WINDOW
from lab.errors import LabError
from lab.runtime.docker.link import COMMAND, Link
from lab.runtime.files import File
from lab.runtime.protocol import Program

pytestmark = pytest.mark.skipif(getpass.getuser() != "root", reason="a node's first process is root's")


@contextmanager
def linked(files=None):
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

    command = [sys.executable, *COMMAND[1:]]
    with (
        engines,
        TemporaryDirectory() as scratch,
        subprocess.Popen(command, env={"OWN": "1"}, **pipes) as container,
    ):
        for stream in [(1, container.stdout), (2, container.stderr)]:
            threading.Thread(target=pass_on, args=stream, daemon=True).start()
        (script := Path(scratch, "idle.py")).write_text("import time; time.sleep(600)")
        link = Link("n1", ["python3", "-IS", str(script)], files or {})
        try:
            link.attach(SimpleNamespace(attach_socket=lambda *_: ours), "id")
            link.wait_until_ready()
            yield link
        finally:
            container.kill()
            with suppress(OSError):
                engines.shutdown(socket.SHUT_RDWR)


def shell(link, command, user="root", timeout=30):
    return link.open_channel(Program(["/bin/sh", "-c", command], user, "/", {"MORE": "2"}), timeout)


def test_files_arrive_with_their_modes_and_owners(tmp_path):
    with linked({f"{tmp_path}/new/key": File(b"\0\n" * 99_999, 0o600, 1500), f"{tmp_path}/empty": File("")}):
        key = tmp_path / "new/key"
        assert (key.read_bytes(), key.stat().st_mode & 0o777, key.stat().st_uid) == (
            b"\0\n" * 99_999,
            0o600,
            1500,
        )
        assert (tmp_path / "empty").read_text() == ""


def test_a_file_that_cannot_be_written_is_named():
    with (
        pytest.raises(LabError, match=r"node n1 was lost as it started: .*/dev/null"),
        linked({"/dev/null/x": File("")}),
    ):
        pass


def test_programs_run_side_by_side_as_their_users_with_the_nodes_environment():
    with linked() as link:
        echo, asker = (
            shell(link, "/bin/cat"),
            shell(link, "echo $OWN $MORE $HOME $LC_CTYPE; /usr/bin/id -un", "nobody"),
        )
        assert asker.output.read() == b"1 2 /nonexistent\nnobody\n"
        echo.send(b"still here\n")
        assert echo.output.readline() == b"still here\n"
        assert shell(link, "echo ran", "no-such-user").output.read() == b""


def test_a_flood_that_nobody_reads_is_held_up_and_holds_up_no_other(tmp_path):
    with linked() as link:
        flood = shell(link, f"/usr/bin/head -c {2 * WINDOW} /dev/zero; : > {tmp_path}/done")
        time.sleep(1)
        assert shell(link, "echo other").output.read() == b"other\n"
        assert not (tmp_path / "done").exists()
        assert len(flood.output.read()) == 2 * WINDOW


def test_a_silent_program_times_out_and_a_killed_link_ends_every_channel():
    with linked() as link:
        with pytest.raises(TimeoutError):
            shell(link, "/bin/cat", timeout=0.1).output.read()
        waiting = shell(link, "/bin/cat")
        shell(link, "kill -KILL $PPID")
        assert waiting.output.read() == b""
        assert shell(link, "echo late").output.read() == b""
