"""The dnf branches of the playbooks, with Debian's dnf and rpm, on a base that stands in for AlmaLinux."""

from types import SimpleNamespace

import pytest
import repositories
from download_site import serving
from repositories import MARK, REST, SLURM, Signer, index_dnf, rpm, slurm_rpms
from support import ENGINE, batchlab, repro

from lab.release.build_container import build_container

pytestmark = pytest.mark.engine

CASE = "slurm-partition-bad-qos"


@pytest.fixture(scope="module")
def mirrors(tmp_path_factory):
    """The base's own repositories, and an EPEL that has Slurm."""
    folder, cpu = tmp_path_factory.mktemp("dnf"), ENGINE.info().architecture
    signer = Signer.new(folder / "gpg")
    tag, debs = repositories.enterprise_linux(signer, folder, f"{SLURM} {REST}")
    repositories.almalinux_mirror(root := folder / "root", debs, signer, cpu)
    slurm_rpms(epel := root / f"epel/9/Everything/{cpu}", debs, "24.11.7-1.el9", "EPEL's")
    index_dnf(epel, signer)
    (root / "key").write_bytes(signer.key)
    with serving(root) as site, pytest.MonkeyPatch.context() as patch:
        for name in ("almalinux", "epel", "OpenHPC"):
            patch.setenv(f"BATCHLAB_{name.upper()}_MIRROR", f"{site.url}/{name}")
        yield SimpleNamespace(base=tag, debs=debs, signer=signer, root=root, url=site.url, cpu=cpu)
    ENGINE.remove_image(tag)


def installed_by(spec, mirrors, case=CASE, verdict="reproduced"):
    """Run a case on a release, and return the mark of the packages that it had."""
    try:
        result = repro(case, "--release", spec, "--base", mirrors.base)
        assert result["verdict"] == verdict, result["reason"]
        with build_container(ENGINE, result["release"]["image"], {}) as node:
            return node.read(MARK).decode()
    finally:
        batchlab("clean", "--images", "--release", spec)


@pytest.mark.slow
def test_openhpcs_slurm_is_installed_in_the_wanted_version_with_slurmrestd_and_what_crb_has(
    mirrors, tmp_path, write_case
):
    vendor, folder = Signer.new(tmp_path / "gpg"), mirrors.root / "OpenHPC/3/EL_9"
    own = repositories.repo_file("OpenHPC", "OpenHPC/3/EL_9", "file:///etc/pki/ohpc")
    files = {"/etc/yum.repos.d/OpenHPC.repo": own, "/etc/pki/ohpc": vendor.key}
    rpm(folder / mirrors.cpu, "ohpc-release", "3-1.el9", files=files, requires=["epel-release"])
    for version in ("24.11.5", "24.11.50"):
        slurm_rpms(folder, mirrors.debs, f"{version}-340.ohpc.1.1", f"OpenHPC's {version}", "-ohpc")
        rest = [mirrors.debs[name] for name in REST.split()]
        rpm(folder, "slurm-ohpc-slurmrestd", f"{version}-340.ohpc.1.1", of=rest)
    index_dnf(folder, vendor)
    ping = "pool: {with: rest, workers: 1}\nwitness: {run: slurm-api GET slurm/ping}\nsettle: 0"
    case = write_case(ping, "slurm")
    assert installed_by("openhpc:3,version=24.11.5", mirrors, case, "clean") == "OpenHPC's 24.11.5"


@pytest.mark.slow
def test_epels_slurm_is_installed(mirrors):
    assert installed_by("epel:9", mirrors) == "EPEL's"


@pytest.mark.slow
def test_a_folder_of_rpms_is_installed(mirrors, tmp_path):
    slurm_rpms(tmp_path / "rpms", mirrors.debs, "24.11.5-1.el9", "mine")
    assert installed_by(tmp_path / "rpms", mirrors) == "mine"


@pytest.mark.slow
@pytest.mark.parametrize("is_signed", [True, False])
def test_packages_that_the_named_key_has_not_signed_are_refused(mirrors, tmp_path, is_signed):
    folder = mirrors.root / f"forged-{is_signed}"
    for name in ("slurm", "slurm-slurmctld", "slurm-slurmd"):
        rpm(folder, name, "24.11.5-1")
    index_dnf(folder, Signer.new(tmp_path / "gpg") if is_signed else None)
    spec = f"dnf:{mirrors.url}/{folder.name},key={mirrors.url}/key"
    ran = batchlab("repro", CASE, "--release", spec, "--base", mirrors.base)
    assert (ran.status, "not signed with its repository's key" in ran.err) == (2, True), ran.err


@pytest.mark.slow
def test_a_site_upgrades_with_rpm_to_its_own_rebuild_of_the_same_version(mirrors, tmp_path):
    vendor = Signer.new(tmp_path / "gpg")
    for name in ("plain", "patched"):
        slurm_rpms(mirrors.root / name, mirrors.debs, "24.11.5-1.el9", name)
        index_dnf(mirrors.root / name, vendor)
    (tmp_path / "key").write_bytes(vendor.key)
    old, new = (f"dnf:{mirrors.url}/{name},key={tmp_path}/key" for name in ("plain", "patched"))
    try:
        releases = ["--scheduler", "slurm", "--from", old, "--to", new, "--base", mirrors.base]
        ran = batchlab("upgrade", "--no-vm", *releases, "--case", "slurm-reservation-comma", "--json")
        assert (ran.json.get("decision"), ran.json.get("method")) == ("go", "packages"), ran.out + ran.err
    finally:
        for spec in (old, new):
            batchlab("clean", "--images", "--release", spec)
