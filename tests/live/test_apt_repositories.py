"""Releases from signed apt repositories on loopback, and bases whose own mirror has gone."""

import json
import re
import shutil

import official_image
import pytest
import repositories
from repositories import MARK, Signer, deb, index_apt
from support import ENGINE, batchlab, repro

from lab.doctor import TRIAL_BUILD
from lab.node.files import File
from lab.release import ansible, base, builder, host_mirrors, image
from lab.release.build_container import build_container
from lab.runtime.connection import connect
from lab.runtime.node import run_without_python

pytestmark = pytest.mark.engine


@pytest.fixture
def signer(tmp_path_factory):
    return Signer.new(tmp_path_factory.mktemp("keys") / "gpg")


def mark_of(result):
    with build_container(ENGINE, result["release"]["image"], {}) as node:
        return node.read(MARK).decode()


@pytest.fixture
def forget():
    specs = []
    yield specs.append
    for spec in specs:
        batchlab("clean", "--images", "--release", spec)


@pytest.fixture
def htcondor(site, signer, tmp_path):
    """HTCondor's own repository. Its condor needs pelican, and all of its versions are lower than Debian's."""
    folder = site.root / "repo/debian/23.x"
    [condor] = repositories.debian_packages("condor", tmp_path)
    deb(folder / "pool", "pelican", "7.15.1")
    for version in ("23.8.1", "23.8.10"):
        deb(folder / "pool", "condor", f"{version}-1", of=condor, depends="pelican (>= 7.15.1)", mark=version)
    index_apt(folder, "trixie", signer)
    (site.root / "repo/keys").mkdir()
    (site.root / "repo/keys/HTCondor-23.x-Key").write_bytes(signer.key)
    return folder


@pytest.mark.slow
def test_htcondors_repository_gives_the_wanted_version_and_pelican(htcondor, forget):
    forget("htcondor:23.8.1")
    result = repro("parallel-nonexistent", "--release", "htcondor:23.8.1", "--base", "debian:trixie")
    assert (result["verdict"], mark_of(result)) == ("reproduced", "23.8.1")


@pytest.mark.slow
def test_a_folder_of_htcondors_packages_gets_pelican_from_the_repository(htcondor, tmp_path, forget):
    (folder := tmp_path / "mine").mkdir()
    shutil.move(next(htcondor.glob("pool/condor_23.8.10-*")), folder)
    forget(folder)
    result = repro("parallel-nonexistent", "--release", folder)
    assert (result["verdict"], mark_of(result)) == ("reproduced", "23.8.10")


def test_a_wrong_key_version_or_suite_is_named(site, signer, tmp_path):
    deb(site.root / "pool", "slurm-smd-slurmctld", "24.11.50-1")
    index_apt(site.root, "trixie", signer)
    (site.root / "key").write_bytes(signer.key)
    (site.root / "other").write_bytes(Signer.new(tmp_path / "other").key)
    for options, cause in [
        (f"key={site.url}/other", "not signed with that key"),
        (f"key={site.url}/key,version=24.11.5", "has no version 24.11.5, only 24.11.50-1"),
        (f"key={site.url}/key,suite=forky", "no suite forky"),
    ]:
        spec = f"apt:{site.url},{options}"
        ran = batchlab("repro", "slurm-partition-bad-qos", "--release", spec, "--base", "debian:trixie")
        assert (ran.status, cause in ran.err) == (2, True), ran.err


@pytest.mark.slow
def test_a_sites_rebuild_wins_over_debians_package_of_that_version_and_is_followed(
    site, signer, tmp_path, forget
):
    packages = repositories.debian_packages(repositories.SLURM, tmp_path)

    def publish(suffix, mark):
        for file in packages:
            name, version, _ = file.name.split("_")
            deb(
                site.root / "pool",
                name,
                version + suffix,
                of=file,
                mark=mark if name == "slurmctld" else None,
            )
        index_apt(site.root, "trixie", signer)

    publish("", "the site's")
    (tmp_path / "key.txt").write_bytes(b"\xef\xbb\xbfOur key:\r\n\r\n" + signer.key.replace(b"\n", b"\r\n"))
    forget(spec := f"apt:{site.url}/,key={tmp_path}/key.txt,suite=trixie")
    result = repro("slurm-partition-bad-qos", "--release", spec)
    assert (result["verdict"], mark_of(result)) == ("reproduced", "the site's")
    publish("+site2", "its next")
    release = image.ensure_image(ENGINE, image.ImageRequest(spec, "slurm", refresh=True))
    assert mark_of({"release": {"image": release.image}}) == "its next"


@pytest.mark.parametrize("suite", ["bullseye", "trixie"])
@pytest.mark.parametrize("fault", ["expired", "emptied", "forged"])
def test_a_suite_past_its_end_of_life_installs_from_a_signed_snapshot(site, signer, tmp_path, suite, fault):
    """Both forms of the official image's sources are tried, each on trixie's apt."""
    past = "Mon, 07 Sep 2026 00:00:00 UTC"
    snapshots_signer = Signer.new(tmp_path / "gpg") if fault == "forged" else signer
    for archive, name in [
        ("debian", suite),
        ("debian", f"{suite}-updates"),
        ("debian-security", f"{suite}-security"),
    ]:
        live, snapshot = site.root / archive, site.root / f"archive/{archive}/20260824T000000Z"
        for folder in (live, snapshot):
            if not (folder / "pool").exists():
                deb(folder / "pool", "file", "1", mark=folder.name)
        index_apt(live, name, signer, None if fault == "emptied" else past)
        index_apt(snapshot, name, snapshots_signer, past)
        shutil.rmtree(live / "pool")
    sources = official_image.sources(suite, site.url, site.url)
    files = {path: re.sub("Signed-By.*\n", "", text) for path, text in sources.items()}
    files |= {"/etc/apt/trusted.gpg.d/test.asc": signer.key}
    with official_image.container("trixie") as node:
        run_without_python(node.container, "rm /etc/apt/sources.list.d/*")
        node.put({path: File(content) for path, content in files.items()})
        if fault == "forged":
            with pytest.raises(ansible.PlaybookError, match="No mirror of Debian"):
                builder.apply(ENGINE, TRIAL_BUILD, node)
        else:
            builder.apply(ENGINE, TRIAL_BUILD, node)
            assert node.read(MARK) == b"20260824T000000Z"


def test_a_mirror_without_the_security_archive_is_enough_and_its_password_is_forgotten(
    site, signer, monkeypatch
):
    deb(site.root / "mine/pool", "file", "1", mark="mine")
    for name in ("trixie", "trixie-updates"):
        index_apt(site.root / "mine", name, signer)
    monkeypatch.setenv("BATCHLAB_DEBIAN_MIRROR", site.url.replace("//", "//me:hunter2@") + "/mine/")
    with official_image.container("trixie") as node:
        node.put(
            host_mirrors.build_files()
            | {"/usr/share/keyrings/debian-archive-keyring.gpg": File(signer.gpg("--export"))}
        )
        builder.apply(ENGINE, TRIAL_BUILD, node)
        assert node.read(MARK) == b"mine"
        assert run_without_python(node.container, "grep -rl hunter2 /etc /var").output == ""


def test_a_base_that_would_give_another_build_than_the_named_one_is_refused(unbuilt, signer, tmp_path):
    (tmp_path / "key").write_bytes(signer.key)
    for spec, on, cause in [
        ("epel:9", "debian:trixie", "it is for Enterprise Linux 9"),
        (f"apt:http://127.0.0.1:9,key={tmp_path}/key", unbuilt.removeprefix("image:"), "slurmctld already"),
    ]:
        ran = batchlab("repro", "slurm-partition-bad-qos", "--release", spec, "--base", on)
        assert (ran.status, cause in ran.err) == (2, True), ran.err


def test_the_proxy_in_dockers_config_is_for_builds_and_is_saved_in_no_container(tmp_path, monkeypatch):
    proxy = "http://bob:hunter2@127.0.0.1:9"
    (tmp_path / "config.json").write_text(json.dumps({"proxies": {"default": {"httpsProxy": proxy}}}))
    monkeypatch.setenv("DOCKER_HOST", ENGINE.address)
    monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
    for name in ("https_proxy", "HTTPS_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(host_mirrors, "_transport_settings", dict)
    assert host_mirrors.proxy_environment()["https_proxy"] == proxy
    with build_container(connect(), base.ensure_base(ENGINE, "debian:trixie"), {}) as node:
        assert "hunter2" not in str(ENGINE.client.api.inspect_container(node.container.id))
