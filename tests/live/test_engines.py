"""Rootless Podman, and the engine through a context, over TLS and over ssh. All are on this machine."""

import os
import sys
from contextlib import nullcontext

import official_image
import pytest
import stand_ins
from support import ENGINE, ROOT, batchlab

pytestmark = pytest.mark.engine


@pytest.fixture
def engine_socket():
    if not ENGINE.address.startswith("unix://"):
        pytest.skip("the engine is not on a local socket")
    return ENGINE.address.removeprefix("unix://")


@pytest.fixture
def hub(engine_socket, tmp_path):
    """A registry that has debian:trixie. That image's own mirror is out of reach, so a build must take the host's."""
    with stand_ins.registry(tmp_path) as address:
        with official_image.container("trixie") as node:
            official_image.push(node, f"{address}/library/debian:trixie", tmp_path)
        yield address


def assert_built_and_reproduced(ran):
    assert ran.json.get("verdict") == "reproduced", ran.out + ran.err
    assert "Installing htcondor from debian:trixie" in ran.err


@pytest.mark.slow
def test_an_ordinary_user_reproduces_a_bug_on_an_empty_rootless_podman_from_a_pulled_base(hub):
    with stand_ins.rootless_podman(hub) as podman:
        # Root's Docker is hidden from the user that it makes. Any other user names Podman in a context.
        chosen = {} if os.geteuid() == 0 else stand_ins.context(podman.home, f"unix://{podman.socket}")
        ran = podman.batchlab("repro", "parallel-nonexistent", "--json", BATCHLAB_OFFLINE="0", **chosen)
        assert_built_and_reproduced(ran)
        assert "Pulling debian:trixie" in ran.err and "Bootstrapping" not in ran.err
        doctor = podman.batchlab(
            "doctor", "--json", **stand_ins.context(podman.home / "other", f"unix://{podman.socket}")
        )
        assert doctor.json["ready"], doctor.out
        assert str(podman.socket) in doctor.json["checks"][0]["detail"]
        assert podman.batchlab("ps", "--json", **chosen).json["pools"] == []


def test_doctor_does_not_pass_a_podman_whose_containers_have_no_users(hub):
    if os.geteuid():
        pytest.skip("only root can make a user who has no subordinate ids")
    with stand_ins.rootless_podman(hub, subordinate_ids=False) as podman:
        doctor = podman.batchlab("doctor", BATCHLAB_OFFLINE="0")
    assert (doctor.status, "/etc/subuid" in doctor.out) == (125, True), doctor.out


@pytest.mark.slow
def test_doctor_names_a_systemd_run_that_keeps_podmans_resolver_from_starting(hub):
    if os.geteuid() and not os.path.isdir("/run/systemd/system"):
        pytest.skip("only root can make a machine seem to run systemd")
    plainly = "exec podman system service --time=0 unix://$XDG_RUNTIME_DIR/podman/podman.sock"
    with stand_ins.rootless_podman(hub, service=plainly) as podman:
        doctor = podman.batchlab("doctor", BATCHLAB_OFFLINE="0", DOCKER_HOST=f"unix://{podman.socket}")
    assert (doctor.status, "systemd-run" in doctor.out) == (125, True), doctor.out


@pytest.mark.slow
def test_the_tests_pull_their_base_on_a_host_that_has_no_debian_mirror_unless_it_is_offline(hub):
    needs_a_base = f"{ROOT}/tests/live/test_apt_repositories.py"
    with stand_ins.rootless_podman(hub) as podman:
        (podman.home / "bin/apt-get").symlink_to("/bin/true")
        command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--numprocesses", "1"]
        command += ["--basetemp", podman.home / "tmp", needs_a_base, "-k", "the_proxy_in_dockers_config"]
        offline, online = (
            podman.run(*command, BATCHLAB_OFFLINE=value, DOCKER_HOST=f"unix://{podman.socket}")
            for value in ("1", "")
        )
    assert (offline.status, "no debian mirror to bootstrap" in offline.out) == (1, True), offline.out
    assert (online.status, "1 passed" in online.out) == (0, True), online.out


@pytest.mark.slow
@pytest.mark.parametrize("way", ["context", "tls", "ssh"])
def test_a_bug_is_reproduced_on_a_distant_engine_with_an_empty_cache(hub, tmp_path, way):
    with stand_ins.rootless_podman(hub) as podman, way_to(way, tmp_path, podman.socket) as chosen:
        variables = chosen | {"BATCHLAB_OFFLINE": "0", "BATCHLAB_CACHE": str(tmp_path / "cache")}
        assert_built_and_reproduced(batchlab("repro", "parallel-nonexistent", "--json", **variables))


def way_to(way, folder, engine_socket):
    if way == "context":
        return nullcontext(stand_ins.context(folder, f"unix://{engine_socket}"))
    return getattr(stand_ins, way)(folder, engine_socket)


@pytest.mark.parametrize("way", ["tls", pytest.param("ssh", marks=pytest.mark.slow)])
def test_doctor_and_a_pool_work_on_a_distant_engine(engine_socket, tmp_path, way):
    with way_to(way, tmp_path, engine_socket) as chosen:
        doctor = batchlab("doctor", "--json", **chosen).json
        assert doctor["ready"], doctor
        assert "127.0.0.1" in doctor["checks"][0]["detail"]
        assert (
            batchlab("repro", "slurm-partition-bad-qos", "--json", **chosen).json["verdict"] == "reproduced"
        )


def test_a_certificate_that_cannot_be_trusted_is_named(engine_socket, tmp_path):
    with stand_ins.tls(tmp_path, engine_socket) as chosen:
        next(tmp_path.rglob("ca.pem")).unlink()
        ran = batchlab("ps", **chosen)
    assert (ran.status, "certificate verify failed" in ran.err) == (125, True), ran.err
