"""HTCondor's own dnf repositories, repacked from Debian's package, on a base that stands in for AlmaLinux."""

from types import SimpleNamespace

import pytest
import repositories
from download_site import serving
from repositories import Signer, index_dnf, rpm
from support import ENGINE, batchlab, repro

from lab.case.pool_spec import PoolSpec
from lab.node.files import File
from lab.pool import topology
from lab.release import image
from lab.release.build_container import build_container
from lab.upgrade.install import packages

pytestmark = [pytest.mark.engine, pytest.mark.slow]

RELEASE, SNAPSHOT = "htcondor:23.x", "htcondor:23.10.0/daily"
CONFIG = "/etc/condor/config.d"


def publish(folder, version, condor, signer):
    """Fill a channel with packages that have config files, as upstream's do."""
    security = {f"{CONFIG}/00-security": "SEC_DEFAULT_ENCRYPTION = REQUIRED\n"}
    rpm(folder, "condor", version, of=[condor], files=security, requires=["pelican"])
    credmon = {f"{CONFIG}/40-oauth-credmon.conf": "DAEMON_LIST = $(DAEMON_LIST) CREDD CREDMON_OAUTH\n"}
    rpm(folder, "condor-credmon-local", version, files=credmon, requires=[f"condor = {version}"])
    index_dnf(folder, signer)


@pytest.fixture(scope="module")
def mirrors(tmp_path_factory):
    """A release channel that alone has pelican, and a daily one with a key of its own."""
    folder, cpu = tmp_path_factory.mktemp("dnf"), ENGINE.info().architecture
    distribution, release, daily = (Signer.new(folder / name) for name in ("base", "release", "daily"))
    tag, debs = repositories.enterprise_linux(distribution, folder, "condor")
    repositories.almalinux_mirror(root := folder / "root", debs, distribution, cpu)
    rpm(epel := root / f"epel/9/Everything/{cpu}", "python3-jwt", "1-1.el9")
    index_dnf(epel, distribution)
    channels = root / f"repo/23.x/el9/{cpu}"
    rpm(channels / "release", "pelican", "7.15.1-1")
    publish(channels / "release", "23.9.6-1.el9", debs["condor"], release)
    publish(channels / "daily", "23.10.0-0.1.el9", debs["condor"], daily)
    (root / "repo/keys").mkdir()
    (root / "repo/keys/HTCondor-23.x-Key").write_bytes(release.key)
    (root / "repo/keys/HTCondor-23.x-Daily-Key").write_bytes(daily.key)
    with serving(root) as site, pytest.MonkeyPatch.context() as patch:
        site.publish("23.10.0", channel="daily")
        patch.setenv("BATCHLAB_DOWNLOAD_SITE", site.url)
        for name in ("almalinux", "epel"):
            patch.setenv(f"BATCHLAB_{name.upper()}_MIRROR", f"{site.url}/{name}")
        yield SimpleNamespace(base=tag)
    for spec in (RELEASE, SNAPSHOT):
        batchlab("clean", "--images", "--release", spec)
    ENGINE.remove_image(tag)


def build_with_a_credd(spec, mirrors):
    release = image.ensure_image(ENGINE, image.ImageRequest(spec, "htcondor", mirrors.base))
    [build] = topology.resolve(ENGINE, release, PoolSpec(**{"with": ["credd"]})).builds
    return build


def test_a_pre_release_gets_pelican_from_the_release_channel(mirrors):
    release = image.ensure_image(ENGINE, image.ImageRequest(SNAPSHOT, "htcondor", mirrors.base))
    with build_container(ENGINE, release.image, {}) as node:
        installed = node.run("rpm --query --queryformat '%{VERSION} ' condor pelican").check("rpm")
    assert installed.split() == ["23.10.0", "7.15.1"]


def test_neither_a_layer_nor_an_upgrade_brings_a_packages_config_in(mirrors, tmp_path):
    old, new = (build_with_a_credd(spec, mirrors) for spec in (RELEASE, SNAPSHOT))
    config = {
        "/etc/condor/condor_config": File(f"LOCAL_CONFIG_DIR = {CONFIG}\nDAEMON_LIST = MASTER\n"),
        f"{CONFIG}/50-site.conf": File("MAX_JOBS_RUNNING = 7\n"),
    }
    dump = "condor_config_val -dump | grep -vE '^(P?PID|DETECTED_)'"
    with build_container(ENGINE, old.image_id, {}) as node:
        node.put(config)
        before = node.run(f"mkdir /run/batchlab && {dump}").check("condor_config_val")
        packages.install(ENGINE, [node], packages.download(ENGINE, old, new, tmp_path), "condor")
        assert "23.10.0" in node.run("rpm --query condor-credmon-local").check("rpm")
        assert node.run(dump).check("condor_config_val") == before
    assert {"DAEMON_LIST = MASTER", "MAX_JOBS_RUNNING = 7"} <= set(before.splitlines())


@pytest.mark.parametrize("case", ["schedd-cron-fast-shutdown", "starter-vacate-transfer"])
def test_a_case_finds_its_sleep_where_coreutils_is_one_program(mirrors, case):
    result = repro(case, "--release", RELEASE, "--base", mirrors.base)
    assert result["verdict"] == repro(case, "--release", "debian:trixie")["verdict"], result["reason"]
    assert result["verdict"] != "inconclusive"


def test_a_time_limit_is_in_real_time_where_coreutils_is_one_program(mirrors, write_case):
    case = write_case(
        """
        pool: {workers: 0, clock: 10}
        witness: [{run: "timeout 3 env BATCHLAB_REAL_TIME=1 sleep 1", timeout: 20}]
        settle: 0
        """
    )
    result = repro(case, "--release", RELEASE, "--base", mirrors.base)
    assert (result["verdict"], len(result["trials"])) == ("clean", 1), result["reason"]
    assert "real time" not in str(result)
