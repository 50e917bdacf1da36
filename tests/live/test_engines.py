"""The engine through a context, over TLS and over ssh, and pulls from a registry. All are on loopback."""

import getpass
import hashlib
import io
import json
import os
import shutil
import socket
import subprocess
import tarfile
import time
from contextlib import contextmanager

import pytest
from support import ENGINE, batchlab

from lab.errors import InputError, LabError
from lab.release import ansible, base, image
from lab.release.build_container import build_container
from lab.release.sources.existing import ExistingImage
from lab.runtime.connection import connect
from lab.runtime.labels import LABEL

pytestmark = pytest.mark.engine

PLAYBOOK = "- {hosts: all, gather_facts: false, tasks: [{copy: {content: played, dest: /tmp/mark}}]}"


def program(name):
    if not (path := shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")):
        # CI is given no ssh server, whose package would let anybody try to log in.
        is_needed = os.environ.get("CI") == "true" and not name.startswith("ssh")
        (pytest.fail if is_needed else pytest.skip)(f"{name} is not installed")
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(port, *command):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(300):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield
        finally:
            server.terminate()


@pytest.fixture
def engine_socket():
    if not ENGINE.address.startswith("unix://"):
        pytest.skip("the engine is not on a local socket")
    return ENGINE.address.removeprefix("unix://")


@pytest.fixture
def tls(engine_socket, tmp_path):
    """A context that leads to the engine over TLS, with one self-signed certificate for both sides."""
    port, key = free_port(), hashlib.sha256(b"far").hexdigest()
    (folder := tmp_path / "contexts/tls" / key / "docker").mkdir(parents=True)
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=lab -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        ["openssl", *request.split(), "-keyout", "key.pem", "-out", "cert.pem"], cwd=folder, check=True
    )
    shutil.copy(folder / "cert.pem", folder / "ca.pem")
    (meta := tmp_path / "contexts/meta" / key).mkdir(parents=True)
    (meta / "meta.json").write_text(
        json.dumps({"Endpoints": {"docker": {"Host": f"tcp://127.0.0.1:{port}"}}})
    )
    listen = f"OPENSSL-LISTEN:{port},bind=127.0.0.1,fork,backlog=128,nodelay"
    files = f"cert={folder}/cert.pem,key={folder}/key.pem,cafile={folder}/ca.pem"
    with serving(port, program("socat"), "-t600", f"{listen},{files}", f"UNIX-CONNECT:{engine_socket}"):
        yield {"DOCKER_HOST": "", "DOCKER_CONFIG": str(tmp_path), "DOCKER_CONTEXT": "far"}


@pytest.fixture
def ssh(engine_socket, tmp_path):
    port = free_port()
    subprocess.run(
        [program("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / "key"], check=True
    )
    (tmp_path / "ssh").write_text(
        f"#!/bin/sh\nexec {program('ssh')} -F /dev/null -i {tmp_path}/key -o StrictHostKeyChecking=no "
        f'-o UserKnownHostsFile={tmp_path}/known "$@"\n'
    )
    (tmp_path / "ssh").chmod(0o755)
    if os.geteuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)
    options = [
        *(
            f"ListenAddress=127.0.0.1:{port}",
            f"HostKey={tmp_path}/key",
            f"AuthorizedKeysFile={tmp_path}/key.pub",
        ),
        *("StrictModes=no", "PidFile=none", "MaxStartups=100", f"SetEnv=DOCKER_HOST=unix://{engine_socket}"),
    ]
    with serving(port, program("sshd"), "-D", "-f", "/dev/null", *(f"-o{option}" for option in options)):
        address = f"ssh://{getpass.getuser()}@127.0.0.1:{port}"
        yield {"DOCKER_HOST": address, "PATH": f"{tmp_path}:{os.environ['PATH']}"}


@pytest.mark.parametrize("way", ["tls", "ssh"])
def test_ansible_and_a_pool_work_on_a_distant_engine(request, monkeypatch, tmp_path, way):
    release = image.ensure_image(ENGINE, image.ImageRequest("debian:trixie", "slurm"))
    for name, value in request.getfixturevalue(way).items():
        monkeypatch.setenv(name, value)
    distant = connect()
    assert "127.0.0.1" in distant.address
    (tmp_path / "play.yml").write_text(PLAYBOOK)
    with build_container(distant, release.image, {}) as node:
        ansible.play(distant, tmp_path / "play.yml", node, {})
        assert node.read("/tmp/mark") == b"played"
    doctor = batchlab("doctor")
    assert "Ansible reaches it" in doctor.out, doctor.out
    assert batchlab("repro", "slurm-partition-bad-qos", "--json").json["verdict"] == "reproduced"


def test_a_certificate_that_cannot_be_trusted_is_named(tls, tmp_path):
    next(tmp_path.rglob("ca.pem")).unlink()
    ran = batchlab("ps", **tls)
    assert (ran.status, "certificate verify failed" in ran.err) == (125, True), ran.err


@pytest.fixture
def registry(engine_socket, tmp_path, monkeypatch):
    port = free_port()
    config = {"version": 0.1, "storage": {"filesystem": {"rootdirectory": str(tmp_path / "registry")}}}
    (tmp_path / "registry.yml").write_text(json.dumps(config | {"http": {"addr": f"127.0.0.1:{port}"}}))
    monkeypatch.setenv("BATCHLAB_OFFLINE", "0")
    with serving(port, program("docker-registry"), "serve", tmp_path / "registry.yml"):
        yield f"127.0.0.1:{port}/lab"
    for each in ENGINE.list_images(f"{LABEL}.test={tmp_path.name}"):
        ENGINE.client.api.remove_image(each.id, force=True)


def push(repository, tmp_path, text):
    """Put an image with one file into the registry, and leave the engine's tag as it was."""
    with tarfile.open(tmp_path / "root.tar", "w") as tar:
        tar.addfile(tarfile.TarInfo(text), io.BytesIO())
    made = ENGINE.import_image(tmp_path / "root.tar", {LABEL: "1", f"{LABEL}.test": tmp_path.name})
    api, before = ENGINE.client.api, ENGINE.find_image(f"{repository}:lts")
    api.tag(made, repository, "lts")
    assert "error" not in api.push(repository, "lts")
    api.remove_image(made, force=True)
    if before:
        api.tag(before.id, repository, "lts")
    return made


def test_a_moving_tag_is_pulled_again_when_asked(registry, tmp_path):
    first, source = push(registry, tmp_path, "first"), ExistingImage(ENGINE, f"{registry}:lts")
    assert source.identity() == first
    second = push(registry, tmp_path, "second")
    assert source.identity() == first
    source.pull_again()
    assert source.identity() == second


def test_a_wrong_tag_and_a_missing_credential_helper_are_named(registry, tmp_path, monkeypatch):
    push(registry, tmp_path, "first")
    with pytest.raises(InputError, match="the registry has no image"):
        base.ensure_base(ENGINE, f"{registry}:ltz")
    monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
    monkeypatch.setenv("DOCKER_HOST", ENGINE.address)
    (tmp_path / "config.json").write_text('{"credsStore": "absent"}')
    with pytest.raises(LabError, match=r"docker-credential-absent.*credsStore"):
        base.ensure_base(connect(), f"{registry}:lts")
