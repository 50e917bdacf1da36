"""Pulls from Debian's docker-registry on loopback."""

import io
import os
import tarfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import stand_ins
from support import ENGINE

from lab.errors import InputError, LabError
from lab.release import base
from lab.release.sources.existing import ExistingImage
from lab.runtime.connection import connect
from lab.runtime.labels import LABEL

pytestmark = pytest.mark.engine


@pytest.fixture
def registry(tmp_path, monkeypatch):
    if not ENGINE.address.startswith("unix://"):
        pytest.skip("the engine is not on this machine")
    monkeypatch.setenv("BATCHLAB_OFFLINE", "0")
    with stand_ins.registry(tmp_path) as address:
        yield f"{address}/lab"
    for each in ENGINE.list_images(f"{LABEL}.test={tmp_path.name}"):
        ENGINE.client.api.remove_image(each.id, force=True)


def push(repository, tmp_path, text, content=b""):
    """Put an image with one file into the registry, and leave the engine's tag as it was."""
    with tarfile.open(tmp_path / "root.tar", "w") as tar:
        entry = tarfile.TarInfo(text)
        entry.size = len(content)
        tar.addfile(entry, io.BytesIO(content))
    made = ENGINE.import_image(tmp_path / "root.tar", {LABEL: "1", f"{LABEL}.test": tmp_path.name})
    api, before = ENGINE.client.api, ENGINE.find_image(f"{repository}:lts")
    api.tag(made, repository, "lts")
    assert "error" not in api.push(repository, "lts")
    api.remove_image(made, force=True)
    if before:
        api.tag(before.id, repository, "lts")
    return made


def test_a_moving_tag_is_pulled_again_when_asked(registry, tmp_path):
    first, source = push(registry, tmp_path, "first"), ExistingImage(ENGINE, f"{registry}:lts", "sbatch")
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


@contextmanager
def faulty(registry, status, body, times):
    """Yield an image's name at a front of the registry, which answers so many requests for a manifest wrongly."""
    host, _, repository = registry.partition("/")
    left = [times]

    class Handler(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def do_GET(self):
            if is_fault := "/manifests/" in self.path and left[0] > 0:
                left[0] -= self.command == "GET"
            self.send_response(status if is_fault else 307)
            self.send_header("Location", f"http://{host}{self.path}")
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body if self.command == "GET" else b"")

        do_HEAD = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"127.0.0.1:{server.server_port}/{repository}:lts"
        server.shutdown()


def test_a_rate_limit_is_named_and_a_passing_error_is_retried(registry, tmp_path):
    made = push(registry, tmp_path, "first")
    limit = b'{"errors": [{"code": "TOOMANYREQUESTS", "message": "You have reached your pull rate limit."}]}'
    with faulty(registry, 429, limit, 99) as name, pytest.raises(LabError, match="docker login"):
        base.ensure_base(ENGINE, name)
    with faulty(registry, 503, b"", 2) as name:
        assert base.pull(ENGINE, name).id == made


def test_a_full_disk_is_named(registry, tmp_path):
    if os.geteuid():
        pytest.skip("only root can give an engine a small disk")
    push(registry.replace("/", "/library/"), tmp_path, "large", os.urandom(2**23))
    with stand_ins.rootless_podman(registry.partition("/")[0], disk="4m") as podman:
        ran = podman.batchlab(
            "repro", "job-segfault", "--release", "image:docker.io/lab:lts", BATCHLAB_OFFLINE="0"
        )
    assert (ran.status, "The engine's disk is full" in ran.err) == (125, True), ran.err
