"""Each kind of release spec, made from Debian's own packages and run as a real pool."""

import subprocess

import pytest
from download_site import repack
from repositories import REST, SLURM, debian_packages, slurm_prefix
from support import ROOT, batchlab, repro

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


def test_an_official_tarball_is_downloaded_and_tells_its_version_and_has_python_bindings(site, tarball):
    site.publish("25.0.99", tarball.read_bytes(), [tarball.name.split("-")[2]])
    assert {"scheduler": "htcondor", "spec": "lts", "version": "25.0.99"} in batchlab(
        "releases", "--json"
    ).json["on_offer"]
    assert check_and_remove("lts", "python-act-cluster-id")["version"] == tarball.name.split("-")[1]


@pytest.mark.slow
def test_a_tarballs_credmon_signs_a_token(tarball):
    try:
        result = repro(ROOT / "tests/fixtures/components/credd.yaml", "--release", tarball)
    finally:
        batchlab("clean", "--images", "--release", tarball)
    assert result["verdict"] == "clean", result["reason"]


@pytest.mark.slow
def test_a_site_that_allows_only_ssl_is_rehearsed_with_it_between_tarballs(tarball, prefix, tmp_path):
    (site := tmp_path / "config.d").mkdir()
    (site / "10-ssl.conf").write_text(
        "SEC_DEFAULT_AUTHENTICATION_METHODS = FS, SSL\nSEC_DAEMON_AUTHENTICATION_METHODS = SSL\n"
        "AUTH_SSL_SERVER_CAFILE = /etc/site/ca.pem\nAUTH_SSL_CLIENT_CAFILE = /etc/site/ca.pem\n"
        "AUTH_SSL_SERVER_CERTFILE = /etc/site/host.pem\nAUTH_SSL_SERVER_KEYFILE = /etc/site/host.key\n"
        "AUTH_SSL_CLIENT_CERTFILE = /etc/site/host.pem\nAUTH_SSL_CLIENT_KEYFILE = /etc/site/host.key\n"
    )
    try:
        ran = batchlab(
            "upgrade",
            "--no-vm",
            "--from",
            tarball,
            "--to",
            prefix,
            "--site",
            site,
            "--case",
            "job-segfault",
            "--json",
        )
    finally:
        for spec in (tarball, prefix):
            batchlab("clean", "--images", "--release", spec)
    assert ran.json.get("decision") == "go", ran.out + ran.err
    assert "security" not in str([ran.json["warnings"], ran.json["not_rehearsed"]])


@pytest.mark.slow
def test_a_slurm_prefix_gets_the_libraries_of_its_plugins(tmp_path):
    packages = debian_packages(f"{SLURM} {REST} slurmdbd slurm-wlm-mysql-plugin", tmp_path)
    prefix = slurm_prefix(packages, tmp_path / "prefix")
    try:
        for case in ("slurm-rest-wckeys", "slurm-lua-missing-association"):
            result = repro(case, "--release", prefix)
            assert result["verdict"] == "reproduced", result["reason"]
    finally:
        batchlab("clean", "--images", "--release", prefix)


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_folder_of_debs(tmp_path):
    debian_packages(SLURM, tmp_path)
    check_and_remove(tmp_path / "debs", "slurm-partition-bad-qos")


@pytest.mark.slow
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
