"""Which repository, base and version a spec leads to, and how signatures are checked."""

import subprocess
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pysequoia import Tsk
from repositories import Signer
from support import batchlab

from lab import schedulers
from lab.case.schema import is_public
from lab.download import keys
from lab.errors import InputError, LabError
from lab.release import bootstrap, platforms, spec

ENGINE = SimpleNamespace(info=lambda: SimpleNamespace(architecture="x86_64"))
HTCONDOR, SLURM = schedulers.named("htcondor"), schedulers.named("slurm")
KEY, OTHER_KEY = (str(Tsk.generate(name).extract_certificate()) for name in ("ours", "another"))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BATCHLAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "key").write_text(KEY)


def addresses(source, **variables):
    """What the build's shell makes of a repository's definition."""
    script = f'{source.repository.definition}echo "$APT|$SUITE|$DNF"'
    return subprocess.run(
        ["/bin/bash", "-c", script], env=variables, capture_output=True, text=True
    ).stdout.strip()


@pytest.mark.parametrize(
    ("text", "base", "version"),
    [
        ("almalinux:9", "almalinux:9", ""),
        ("RockyLinux:10", "rockylinux/rockylinux:10", ""),
        ("epel:8,version=20.11", "almalinux:8", "20.11"),
        ("openhpc:2", "almalinux:8", ""),
        ("OpenHPC:4,version=25.05.7", "almalinux:10", "25.05.7"),
        ("htcondor:24.0", "debian:bookworm", ""),
        ("htcondor:24.12", "debian:bookworm", "24.12"),
        ("htcondor:24.0.7", "debian:bookworm", "24.0.7"),
    ],
)
def test_a_short_form_has_a_base_and_a_version_and_a_case_may_name_it(text, base, version):
    source = spec.parse(ENGINE, text, SLURM)
    assert (source.base(), source.version, is_public(text)) == (base, version, True)


@pytest.mark.parametrize(
    ("text", "base"),
    [
        ("apt:https://example.org/slurm,key=key", "debian:bookworm"),
        ("APT:https://example.org/slurm, Key=key, suite=noble", "ubuntu:24.04"),
        ("dnf:https://example.org/slurm/el8/$basearch,key=key", "almalinux:8"),
        ("dnf:https://example.org/OpenHPC/4/EL_10,key=key", "almalinux:10"),
        ("dnf:https://example.org/parallel8,key=key", "almalinux:9"),
    ],
)
def test_an_address_hints_at_its_base_and_only_the_user_may_name_it(text, base):
    assert (spec.parse(ENGINE, text, SLURM).base(), is_public(text)) == (base, False)


def test_htcondors_repository_is_laid_out_as_its_release_scripts_do(site):
    site.publish("25.0.2")
    site.publish("25.3.1")
    site.publish("25.3.1", channel="beta")
    with pytest.raises(InputError, match=r"there is no HTCondor 25\.x/beta"):
        spec.parse(ENGINE, "htcondor:25.x/beta", HTCONDOR)
    site.publish("25.4.0", channel="beta")
    stable, beta = (spec.parse(ENGINE, text, HTCONDOR) for text in ("htcondor:lts", "htcondor:25.x/beta"))
    base = {"ID": "ubuntu", "VERSION_ID": "9.6", "DOWNLOAD_SITE": "M"}
    assert addresses(stable, **base) == "M/repo/ubuntu/25.0||M/repo/25.0/el9/$basearch/release"
    assert addresses(beta, **base) == "M/repo/ubuntu/25.x-beta||M/repo/25.x/el9/$basearch/beta"
    assert addresses(stable, OFFLINE="1") == "||"
    assert site.url not in stable.repository.definition
    assert not stable.may_contain("slurm")


@pytest.mark.parametrize("text", ["htcondor:24.0", "openhpc:3"])
def test_offline_no_vendor_is_contacted(text, tmp_path):
    with pytest.raises(LabError, match="BATCHLAB_OFFLINE forbids"):
        spec.parse(ENGINE, text, SLURM).delivery(tmp_path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("apt:https://example.org/slurm", "must be signed"),
        ("apt:https://me:secret@example.org,key=key", "no user or password"),
        ("apt:example.org,key=key", "not the http or https address"),
        ("apt:https://example.org/a b,key=key", "not the http or https address"),
        ("apt:https://example.org,key=absent", "cannot read the key absent"),
        ("apt:https://example.org,key=/dev/zero", "no OpenPGP public key"),
        ("apt:https://example.org,key=key,version=1;id", "is no version"),
        ("dnf:https://example.org,key=key,suite=x", "has no option 'suite'"),
        ("apt:https://example.org,key=~nobody-at-all/k", "cannot read the key"),
        ("apt:https://example.org,key=http://example.org", "not the address of a file"),
        ("openhpc:1", "unknown OpenHPC series"),
        ("htcondor:24.0/gamma", "unknown channel"),
        ("25.05", "no official binaries"),
    ],
)
def test_a_mistake_in_a_spec_is_named(text, cause):
    with pytest.raises(InputError, match=cause) as raised:
        spec.parse(ENGINE, text, SLURM)
    assert "secret" not in str(raised.value)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["apt:", "dnf:", "apt:http://h/", "dnf:http://h,key=key,", "epel:9", "htcondor:2"]),
    st.text(),
)
def test_any_text_is_a_source_or_bad_input(start, rest):
    try:
        source = spec.parse(ENGINE, start + rest, SLURM)
    except InputError:
        return
    assert source.identity()


def test_a_key_is_read_however_it_was_saved_and_a_new_one_makes_a_new_image(tmp_path):
    before = spec.parse(ENGINE, "dnf:http://h,key=key", SLURM).identity()
    with_crlf = f"\ufeffOur key:\n\n{KEY}".replace("\n", " \r\n").encode()
    for saved in (with_crlf, f"\ufeff{KEY}".encode(), bytes(keys.read(tmp_path / "key")[0])):
        (tmp_path / "key").write_bytes(saved)
        assert spec.parse(ENGINE, "dnf:http://h,key=key", SLURM).identity() == before
    for damaged in ("", KEY[:300], "<html>Not found</html>"):
        with pytest.raises(InputError, match="is no OpenPGP public key"):
            keys.parse(damaged.encode(), "key")
    (tmp_path / "key").write_text(OTHER_KEY)
    assert spec.parse(ENGINE, "dnf:http://h,key=key", SLURM).identity() != before


def test_with_a_download_key_only_signed_checksums_count(site, tmp_path, monkeypatch):
    def download():
        return spec.parse(ENGINE, "24.0.7", HTCONDOR).delivery(None)[0].read_bytes()

    vendor, other = Signer.new(tmp_path / "vendor"), Signer.new(tmp_path / "other")
    (tmp_path / "key").write_bytes(vendor.key)
    monkeypatch.setenv("BATCHLAB_DOWNLOAD_KEY", "key")
    sums = site.publish("24.0.7", b"real").with_name("sha256sum.txt")
    for forge in (lambda: None, lambda: other.gpg("--sign", sums), lambda: vendor.gpg("--store", sums)):
        forge()
        with pytest.raises(LabError, match="is not signed with the key"):
            download()
    vendor.gpg("--sign", sums)
    assert download() == b"real"
    site.publish("24.0.7", b"replaced")
    assert download() == b"real"


@pytest.mark.parametrize("lists_folders", [True, False])
def test_a_minor_version_means_its_newest_patch_and_the_yearly_jump_is_found(site, lists_folders):
    for version in ("24.0.12", "24.11.1", "24.11.2", "24.12.4"):
        site.publish(version)
    site.publish("24.12.13", channel="beta")
    if not lists_folders:
        (site.root / "tarball/24.x/index.html").write_text("Nothing to see")
    names = [
        spec.parse(ENGINE, text, HTCONDOR).delivery(None)[0].name for text in ("24.11", "24.12", "24.x/beta")
    ]
    assert [name.split("-")[1] for name in names] == ["24.11.2", "24.12.4", "24.12.13"]


@pytest.mark.parametrize(
    ("name", "base"),
    [
        ("condor-25.15.1-x86_64_Ubuntu26-stripped.tar.gz", "ubuntu:26.04"),
        ("condor-25.0.1-1.amzn2023.x86_64.rpm", "amazonlinux:2023"),
        ("slurm-ohpc-22.05.10-2.1.ohpc.2.8.x86_64.rpm", "almalinux:8"),
        ("slurm-ohpc-24.11.5-340.ohpc.2.1.x86_64.rpm", "almalinux:9"),
        ("slurm-ohpc-25.05.7-410.ohpc.1.1.x86_64.rpm", "almalinux:10"),
    ],
)
def test_a_files_name_tells_its_base(name, base):
    assert platforms.base_for([name.encode()]) == base


@pytest.mark.parametrize(
    ("name", "distribution"),
    [
        ("condor-23.0.4-1.el7.x86_64.rpm", "Enterprise Linux 7"),
        ("condor-23.0.4-1.el7_9.x86_64.rpm", "Enterprise Linux 7"),
        ("condor-23.0.4-1.amzn2.x86_64.rpm", "Amazon Linux 2"),
        ("condor-25.0.1-1.leap15.x86_64.rpm", "SUSE"),
        ("condor-25.0.1-1.sles15sp5.x86_64.rpm", "SUSE"),
    ],
)
def test_rpms_for_a_distribution_without_dnf_are_refused_by_name(tmp_path, name, distribution):
    (tmp_path / name).touch()
    with pytest.raises(InputError, match=f"{name} is for {distribution}"):
        spec.parse(ENGINE, str(tmp_path), HTCONDOR).base()


def test_rpms_for_a_later_amazon_linux_are_taken(tmp_path):
    (tmp_path / "condor-25.0.1-1.amzn2023.x86_64.rpm").touch()
    assert spec.parse(ENGINE, str(tmp_path), HTCONDOR).base() == "amazonlinux:2023"


def test_of_all_rpms_of_a_release_those_that_conflict_are_left_out_and_pelican_has_a_source(site, tmp_path):
    (site.root / "repo/keys").mkdir(parents=True)
    (site.root / "repo/keys/HTCondor-25.0-Key").write_text(KEY)
    (rpms := tmp_path / "rpms").mkdir()
    for part in ("", "-credmon-local", "-credmon-vault", "-credmon-multi", "-devel", "-tarball"):
        (rpms / f"condor{part}-25.0.1-1.el9.x86_64.rpm").write_bytes(b"\0pelican-osdf-compat\0")

    for name in ("minicondor", "condor-ap", "condor-ep", "condor-annex-ec2"):
        (rpms / f"{name}-25.0.1-1.el9.x86_64.rpm").touch()

    def delivered():
        return [
            file.name.partition("-25")[0] for file in spec.parse(ENGINE, "rpms", HTCONDOR).delivery(tmp_path)
        ]

    assert delivered() == ["condor", "condor-credmon-local", "repository.env", "key.gpg", "key.asc"]
    (rpms / "pelican-25.rpm").touch()
    assert delivered() == ["condor", "condor-credmon-local", "pelican"]


def test_a_bootstrap_checks_signatures_with_the_retired_keys_too(tmp_path, monkeypatch):
    monkeypatch.setattr(bootstrap, "_KEYRINGS", tmp_path)
    (tmp_path / "ubuntu-archive-keyring.gpg").write_text("current ")
    (tmp_path / "ubuntu-archive-removed-keys.gpg").write_text("retired")
    assert bootstrap._keyring(tmp_path, "ubuntu").read_text() == "current retired"


@pytest.mark.parametrize("command", ["matrix", "nightly"])
def test_a_spec_with_a_password_is_refused_before_anything_is_stored(command, runs):
    ran = batchlab(command, "--release", "dnf:http://bob:hunter2@127.0.0.1:9/el9,key=key")
    assert (ran.status, "hunter2" in ran.err, runs.exists()) == (2, False, False)


def test_every_key_of_a_file_is_given_to_apt_and_dnf_in_a_form_that_gpg_reads(tmp_path):
    one, other = Signer.new(tmp_path / "one"), Signer.new(tmp_path / "other")
    for name, content in keys.exported(keys.parse(one.key + b"\nand\n" + other.key, "key")).items():
        (tmp_path / name).write_bytes(content)
        assert one.gpg("--show-keys", "--with-colons", tmp_path / name).count(b"pub:") == 2


@pytest.mark.parametrize("content", [b"", b"!<arch>\n", b"!<arch>\n" + b"x" * 200, b"<html>"])
def test_a_damaged_deb_gets_the_usual_base_in_which_it_is_then_refused(tmp_path, content):
    (tmp_path / "slurm_1_amd64.deb").write_bytes(content)
    assert spec.parse(ENGINE, str(tmp_path), SLURM).base() == "debian:bookworm"
