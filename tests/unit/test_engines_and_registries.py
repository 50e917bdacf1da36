"""Which engine is meant, and what a failed pull says."""

import hashlib
import json
import resource

import pytest

from lab.case.schema import Definition
from lab.errors import InputError, LabError
from lab.release import base
from lab.runtime.docker import endpoint, limits
from lab.runtime.docker.endpoint import Endpoint
from lab.runtime.protocol import Refused
from lab.trial.runner import LocalRunner


@pytest.fixture
def config(tmp_path, monkeypatch):
    for name in ("HOST", "CONTEXT", "TLS", "TLS_VERIFY", "CERT_PATH"):
        monkeypatch.delenv(f"DOCKER_{name}", raising=False)
    monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
    for name, host in [("desktop", "unix:///desktop.sock"), ("far", "tcp://far:2376")]:
        (folder := tmp_path / "contexts/meta" / hashlib.sha256(name.encode()).hexdigest()).mkdir(parents=True)
        (folder / "meta.json").write_text(json.dumps({"Name": name, "Endpoints": {"docker": {"Host": host}}}))
    return tmp_path


def test_docker_host_wins_over_docker_context_and_that_over_the_current_one(config, monkeypatch):
    (config / "config.json").write_text('{"currentContext": "desktop"}')
    assert endpoint.resolve() == Endpoint("unix:///desktop.sock")
    (certificates := config / "contexts/tls" / hashlib.sha256(b"far").hexdigest() / "docker").mkdir(
        parents=True
    )
    monkeypatch.setenv("DOCKER_CONTEXT", "far")
    assert endpoint.resolve() == Endpoint("tcp://far:2376", certificates)
    monkeypatch.setenv("DOCKER_HOST", "tcp://other:2376")
    assert endpoint.resolve() == Endpoint("tcp://other:2376")
    monkeypatch.setenv("DOCKER_TLS_VERIFY", "1")
    assert endpoint.resolve() == Endpoint("tcp://other:2376", config)


def test_a_context_that_is_gone_is_named(config):
    (config / "config.json").write_text('{"currentContext": "gone"}')
    with pytest.raises(LabError, match="no Docker context 'gone'"):
        endpoint.resolve()


def test_with_no_docker_the_users_podman_is_taken(config, monkeypatch):
    monkeypatch.setattr(endpoint, "_DOCKER_SOCKET", config / "absent.sock")
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(config))
    (config / "podman").mkdir()
    (config / "podman/podman.sock").touch()
    assert endpoint.resolve().address == f"unix://{config}/podman/podman.sock"


@pytest.mark.parametrize(
    ("answer", "error", "cause", "attempts"),
    [
        ("manifest for debian:trixy not found: manifest unknown", InputError, "has no image", 1),
        (
            'failed to resolve reference "debian:trixy": debian:trixy: not found',
            InputError,
            "has no image",
            1,
        ),
        ("requested access to the resource is denied", InputError, "wants a login", 1),
        ("no matching manifest for linux/arm64 in the manifest list entries", LabError, "engine's CPU", 1),
        ("toomanyrequests: You have reached your pull rate limit.", LabError, "docker login", 1),
        ("write /var/lib/docker/tmp/x: no space left on device", LabError, "disk is full", 1),
        ("received unexpected HTTP status: 503 Service Unavailable", base.NoRegistry, "503", 3),
        ("dial tcp: lookup registry: no such host", base.NoRegistry, "no such host", 1),
    ],
)
def test_a_failed_pull_is_named_and_a_passing_error_is_retried(
    runtime, monkeypatch, answer, error, cause, attempts
):
    asked = []

    def refuse(name, _):
        asked.append(name)
        raise Refused(answer)

    monkeypatch.setenv("BATCHLAB_OFFLINE", "0")
    monkeypatch.setattr(runtime, "pull_image", refuse, raising=False)
    with pytest.raises(LabError, match=cause) as raised:
        base.pull(runtime, "debian:trixy")
    assert (raised.type, len(asked)) == (error, attempts)


def test_a_case_that_needs_another_cpu_is_not_applicable(runtime, release):
    def why_not(cpu):
        return LocalRunner(runtime).why_not_applicable(
            Definition(title="", scheduler="slurm", requires_cpu=cpu), release
        )

    assert (why_not("x86_64"), why_not("aarch64")) == (None, "the case needs a CPU of the kind aarch64")


def test_a_rootless_engine_is_asked_for_no_more_than_its_user_has(monkeypatch):
    def asked(**engine):
        return {limit.name: limit.hard for limit in limits.for_engine(**engine)}

    hard = {resource.RLIMIT_CORE: resource.RLIM_INFINITY, resource.RLIMIT_NOFILE: 4096}
    monkeypatch.setattr(resource, "getrlimit", lambda which: (0, hard[which]))
    assert asked(is_rootless=True, is_local=True) == {"core": 1, "nofile": 4096}
    assert asked(is_rootless=False, is_local=True) == {"core": 1, "nofile": 16384, "nproc": 30000}
