"""How a cluster's workers are given pools and files. tests/live/test_cluster.py has real workers."""

import json
import pickle
import subprocess
import sys
import threading
from contextlib import ExitStack
from unittest.mock import Mock

import pytest
from support import batchlab

from lab import interrupt
from lab.case import load, templates
from lab.cluster import dask_link, uploads
from lab.cluster.dask_link import DaskLink
from lab.cluster.slots import Slots
from lab.cluster.worker import Capacity
from lab.errors import InputError, LabError


class Full(Exception):
    pass


def give_up():
    raise Full


def test_an_engine_gets_what_it_bears_however_many_workers_share_it():
    slots = Slots()
    large, small = (
        Capacity(engine, {"fast": pools, "memcheck": 1}) for engine, pools in [("a", 4), ("b", 2)]
    )
    for worker, capacity in {"a1": large, "a2": large, "b": small}.items():
        slots.add(worker, capacity)
    assert (slots.capacity("fast"), slots.capacity("memcheck")) == (6, 2)
    with ExitStack() as stack:
        given = [stack.enter_context(slots.room("fast", give_up)) for _ in range(6)]
        assert sorted(given) == ["a1", "a1", "a2", "a2", "b", "b"]
        with pytest.raises(Full):
            stack.enter_context(slots.room("fast", give_up))
    slots.remove("b")
    with slots.room("memcheck", give_up), pytest.raises(Full), slots.room("fast", give_up):
        pass


@pytest.mark.parametrize(
    ("spec", "path"),
    [
        ("build", "build"),
        ("24.10", "24.10"),
        ("apt:http://h,key=build/sbin/x, version=1", "build/sbin/x"),
        ("lts", None),
        ("image:build", None),
        ("dnf:http://h,key=http://h/key", None),
        ("absent", None),
    ],
)
def test_a_worker_is_sent_the_files_that_a_spec_names(tmp_path, monkeypatch, spec, path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BATCHLAB_CACHE", "cache")
    for folder in ("build/sbin", "24.10/sbin", "lts/sbin", "image:build/sbin"):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "x").write_text("content")
    upload = uploads.upload_for(spec)
    assert (upload and upload.path) == (path and tmp_path / path)
    if upload:
        data = upload.pack(tmp_path).read_bytes()
        for offset, piece in [(0, data[:700]), (700, data[700:]), (len(data), b"")]:
            assert not upload.has_arrived()
            upload.receive(offset, piece)
        copy = uploads.upload_for(upload.spec()).path
        assert copy.is_relative_to(tmp_path / "cache")
        assert (copy if copy.is_file() else copy / "sbin/x").read_text() == "content"
        (upload.path if upload.path.is_file() else upload.path / "sbin/x").write_text("rebuilt!")
        assert not uploads.upload_for(spec).has_arrived()


def test_stopping_one_command_on_a_worker_leaves_the_others():
    stop, seen = threading.Event(), []
    stop.set()
    with interrupt.also_when(stop):
        other = threading.Thread(target=lambda: seen.append(interrupt.requested()))
        other.start()
        other.join()
        seen.append(interrupt.requested())
    assert [*seen, interrupt.requested()] == [False, True, False]


def test_without_the_flag_dask_is_not_imported():
    command = [sys.executable, "-X", "importtime", "-m", "lab", "matrix", "--case", "job-segfault"]
    ran = subprocess.run(["env", "DOCKER_HOST=unix:///nowhere", *command], capture_output=True, text=True)
    assert "lab.campaign.matrix" in ran.stderr
    assert "dask" not in ran.stderr and "distributed" not in ran.stderr


def test_an_address_that_is_none_is_bad_input():
    ran = batchlab("hunt", "--cluster", "my cluster")
    assert (ran.status, "tls://HOST:8786" in ran.err) == (2, True), ran.err


@pytest.mark.parametrize(
    "content", ["", "garbage", "{}", "[1]", '{"address": 5}', '{"address": "tcp://127.0.0.1:99999"}']
)
def test_a_scheduler_file_with_no_address_is_bad_input(tmp_path, content):
    (tmp_path / "scheduler.json").write_text(content)
    with pytest.raises(InputError, match="scheduler file"):
        DaskLink(str(tmp_path / "scheduler.json"))


@pytest.fixture
def client(monkeypatch):
    """Stands in for Dask's client, so that nothing is connected to."""
    monkeypatch.setattr(dask_link, "_Client", client := Mock())
    return client


@pytest.mark.parametrize(
    "address",
    [
        "tcp://lab.example:8786",
        "lab.example:8786",
        "ws://192.0.2.1:8786",
        "tcp://0.0.0.0:8786",
        "tcp://[2001:db8::1]:8786",
        "tcp://127.0.0.1.example:8786",
        "tcp://localhost.example:8786",
    ],
)
def test_a_scheduler_beyond_loopback_is_refused_without_tls(client, tmp_path, address):
    (tmp_path / "scheduler.json").write_text(json.dumps({"address": address}))
    for given in (address, str(tmp_path / "scheduler.json")):
        with pytest.raises(InputError, match="has no TLS"):
            DaskLink(given)
    client.assert_not_called()


@pytest.mark.parametrize(
    "address", ["tls://lab.example:8786", "tcp://127.0.0.1:8786", "localhost:8786", "tcp://[::1]:8786/"]
)
def test_tls_and_loopback_are_taken(client, address):
    DaskLink(address)
    assert client.call_args.args == (address,)


def test_nothing_is_sent_to_a_worker_beyond_loopback_without_tls(client):
    with pytest.raises(LabError, match="has no TLS"):
        DaskLink("tcp://127.0.0.1:8786").call("tcp://192.0.2.1:40000", print)
    client.return_value.submit.assert_not_called()


def test_a_case_takes_its_job_files_along_however_it_names_them(write_case, tmp_path):
    (tmp_path / "job.sub.j2").write_text("arguments = {{ n }}")
    names = ["job.sub.j2", f"../{tmp_path.name}/job.sub.j2", tmp_path / "job.sub.j2"]
    steps = ", ".join(f"{{submit: {name}, vars: {{n: {n}}}}}" for n, name in enumerate(names))
    sent = pickle.dumps(templates.with_job_files(load.load_validated(write_case(f"steps: [{steps}]"))))
    (tmp_path / "job.sub.j2").unlink()
    case = pickle.loads(sent)
    assert [templates.job_file(case, step) for step in case.definition.steps] == [
        ("job.sub", f"arguments = {n}") for n in range(3)
    ]
