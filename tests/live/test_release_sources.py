"""Each kind of release spec, made from Debian's own packages and run as a real pool."""

import subprocess

import pytest
from download_site import repack
from repositories import SLURM, debian_packages
from support import batchlab, repro

pytestmark = pytest.mark.engine


@pytest.fixture(scope="module")
def tarball(tmp_path_factory):
    return repack("debian:trixie", tmp_path_factory.mktemp("repacked"))


@pytest.fixture
def prefix(tarball, tmp_path):
    (tmp_path / "prefix").mkdir()
    subprocess.run(["tar", "-xf", tarball, "--strip-components=1", "-C", tmp_path / "prefix"], check=True)
    return tmp_path / "prefix"


def cached():
    return [release["spec"] for release in batchlab("releases", "--json").json["cached"]]


def check_and_remove(spec, case="parallel-nonexistent"):
    try:
        result = repro(case, "--release", spec)
        assert result["verdict"] == "reproduced", result["reason"]
        assert str(spec) in cached()
    finally:
        batchlab("clean", "--images", "--release", spec)
    assert str(spec) not in cached()
    return result


def test_an_official_tarball_is_downloaded_and_its_binaries_tell_the_version(site, tarball):
    site.publish("25.0.99", tarball.read_bytes(), [tarball.name.split("-")[2]])
    assert {"scheduler": "htcondor", "spec": "lts", "version": "25.0.99"} in batchlab(
        "releases", "--json"
    ).json["on_offer"]
    assert check_and_remove("lts")["version"] == tarball.name.split("-")[1]


def test_an_install_prefix_gets_the_libraries_of_its_transfer_plugin(prefix, write_case):
    case = write_case(
        """
        pool: {workers: 0}
        witness: [{run: "$(condor_config_val LIBEXEC)/curl_plugin -classad | grep SupportedMethods"}]
        settle: 0
        """
    )
    assert repro(case, "--release", prefix)["verdict"] == "clean"
    check_and_remove(prefix)


def test_a_build_that_lacks_a_library_is_named_and_not_cached(prefix):
    for library in prefix.glob("usr/lib/libcondor_utils*"):
        library.unlink()
    ran = batchlab("repro", "job-segfault", "--release", prefix, "--base", "debian:trixie")
    assert ran.status == 2
    assert "it needs the library libcondor_utils" in ran.err
    assert str(prefix) not in cached()


def test_a_folder_of_debs(tmp_path):
    debian_packages(SLURM, tmp_path)
    check_and_remove(tmp_path / "debs", "slurm-partition-bad-qos")


def test_an_existing_image(unbuilt):
    check_and_remove(unbuilt, "slurm-partition-bad-qos")


def test_a_case_falls_back_and_says_so_but_a_named_release_does_not():
    result = repro("offline-ep")
    assert (result["verdict"], result["release"]["spec"]) == ("clean", "debian:trixie"), result["reason"]
    assert "24.0.2 is not available" in result["notes"][0]
    assert "does not show the bug" in result["notes"][1]
    named = batchlab("repro", "offline-ep", "--release", "24.0.2", "--json")
    assert named.status == 125
    assert "BATCHLAB_OFFLINE" in named.json["error"]
