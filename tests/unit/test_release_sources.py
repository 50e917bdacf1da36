import io
import tarfile
from types import SimpleNamespace

import pytest
from repositories import run
from support import batchlab

from lab import schedulers
from lab.case import load
from lab.case.schema import is_public
from lab.catalog import catalog
from lab.errors import InputError, LabError
from lab.nightly import run as nightly
from lab.release import choice, image, spec
from lab.release.sources import local
from lab.schedulers.htcondor import download_site

ENGINE = SimpleNamespace(info=lambda: SimpleNamespace(architecture="x86_64"))
HTCONDOR, SLURM = schedulers.named("htcondor"), schedulers.named("slurm")


def elf(text=b"", machine=62):
    return b"\x7fELF" + bytes(14) + machine.to_bytes(2, "little") + text


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BATCHLAB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def fetched(text, base=None):
    return spec.parse(ENGINE, text, HTCONDOR, base).delivery(None)[0]


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("24.0.7", "24.0/24.0.7/release"),
        ("24.0", "24.0/24.0.9/release"),
        ("25.x", "25.x/25.3.1/release"),
        ("9.12.0", "9.1/9.12.0/release"),
        ("9.x", "9.1/9.12.0/release"),
        ("LTS", "25.0/25.0.2/release"),
        ("latest", "25.x/25.3.1/release"),
        ("25.x/beta", "25.x/25.4.0/beta"),
        ("25.4.0/beta", "25.x/25.4.0/beta"),
    ],
)
def test_a_spec_leads_to_its_folder_on_the_site(site, text, path):
    for version in ("9.12.0", "24.0.7", "24.0.9", "24.12.1", "25.0.2", "25.3.1"):
        site.publish(version)
    site.publish("25.4.0", channel="beta")
    site.publish("25.5.0", channel="alpha")
    fetched(text)
    assert site.requests[-1] == f"/tarball/{path}/condor-{path.split('/')[1]}-x86_64_Debian12-stripped.tar.gz"


def test_only_series_9_x_has_another_name_on_the_site(site):
    site.publish("29.2.1")
    assert "29.2.1" in fetched("29.x").name


def test_a_pre_release_is_found_on_a_site_that_lists_no_folders(site):
    site.publish("25.3.1")
    site.publish("25.5.0", channel="beta")
    (site.root / "tarball/25.x/index.html").write_text("Nothing to see")
    assert "25.5.0" in fetched("25.x/beta").name


def test_the_tarball_and_the_base_fit_each_other(site):
    site.publish("24.0.7", platforms=["aarch64_Debian12", "x86_64_AlmaLinux9", "x86_64_Ubuntu22"])
    assert spec.parse(ENGINE, "24.0.7", HTCONDOR).base() == "ubuntu:22.04"
    assert "x86_64_AlmaLinux9" in fetched("24.0.7", base="almalinux:9").name


def test_a_download_is_cached_by_its_hash(site):
    site.publish("25.4.0", b"first", channel="beta")
    assert [fetched("25.x/beta").read_bytes() for _ in range(2)] == [b"first"] * 2
    assert sum(path.endswith(".gz") for path in site.requests) == 1
    site.publish("25.4.0", b"second", channel="beta")
    assert fetched("25.x/beta").read_bytes() == b"second"


def test_a_cut_off_download_is_tried_again_and_then_named(site, cache):
    site.publish("24.0.7", b"whole")
    site.cut_downloads = 4
    with pytest.raises(LabError, match="was cut off"):
        fetched("24.0.7")
    assert not list(cache.rglob("*.gz"))
    assert fetched("24.0.7").read_bytes() == b"whole"


def test_a_wrong_checksum_is_named_and_nothing_is_cached(site, cache):
    site.publish("24.0.7").write_bytes(b"tampered")
    with pytest.raises(LabError, match="wrong checksum"):
        fetched("24.0.7")
    assert not list(cache.rglob("*.gz"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("24.0.99", "there is no HTCondor 24.0.99"),
        ("24.0/gamma", "unknown channel"),
        ("24.0.7", "no tarball for this CPU"),
    ],
)
def test_what_the_site_lacks_is_bad_input(site, text, message):
    site.publish("24.0.7", platforms=["ppc64le_AlmaLinux8"])
    with pytest.raises(InputError, match=message):
        fetched(text)


def test_offline_the_vendors_site_is_not_contacted():
    with pytest.raises(LabError, match="BATCHLAB_OFFLINE forbids"):
        fetched("24.0.7")


@pytest.mark.parametrize(
    ("text", "version"), [("23.02.7", "23.02.7"), ("24.11", "VERSION"), ("lts", "VERSION")]
)
def test_a_slurm_version_gets_the_commands_that_build_it_and_no_promise_that_openhpc_has_it(text, version):
    with pytest.raises(InputError, match="no official binaries") as error:
        spec.parse(ENGINE, text, SLURM)
    said = str(error.value)
    assert f"/slurm-{version}.tar.bz2" in said and f"cd slurm-{version} && ./configure --prefix=" in said
    assert "only a few versions" in said and "openhpc:3,version" not in said


def tarball(path, files):
    with tarfile.open(path, "w:gz") as tar:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    return str(path)


@pytest.mark.parametrize(
    ("clue", "base"),
    [
        (b"$CondorPlatform: X86_64-Debian_13 $", "debian:trixie"),
        (b"$CondorPlatform: X86_64-Ubuntu_22.04 $", "ubuntu:22.04"),
        (b"$CondorPlatform: x86_64_AlmaLinux9 $", "almalinux:9"),
        (b"GLIBC_2.2.5\0GLIBC_2.38\0", "debian:trixie"),
        (b"libcrypto.so.1.1\0GLIBC_2.17", "debian:bullseye"),
        (b"GLIBC_2.4\0GLIBC_2.34\0", "debian:bookworm"),
    ],
)
def test_the_binaries_tell_which_base_fits(tmp_path, clue, base):
    build = tarball(tmp_path / "build.tgz", {"top/usr/sbin/condor_master": elf(clue)})
    assert spec.parse(ENGINE, build, HTCONDOR).base() == base


def test_a_tarball_that_cannot_work_is_named_as_such(tmp_path):
    def complaint(files, keep=None):
        path = tmp_path / "build.tar.gz"
        tarball(path, files)
        path.write_bytes(path.read_bytes()[:keep])
        with pytest.raises(InputError) as error:
            spec.parse(ENGINE, str(path), HTCONDOR).base()
        return str(error.value)

    assert "another CPU (aarch64)" in complaint({"top/sbin/condor_master": elf(machine=183)})
    assert "holds no daemons" in complaint({"top/bin/condor_q": elf()})
    assert "cut off" in complaint({"top/sbin/condor_master": elf(bytes(range(256)) * 999)}, keep=600)


def test_a_prefix_needs_daemons_and_is_rebuilt_when_it_changes(tmp_path):
    (tmp_path / "prefix/sbin").mkdir(parents=True)
    prefix = spec.parse(ENGINE, str(tmp_path / "prefix"), SLURM)
    with pytest.raises(InputError, match="holds no daemons"):
        prefix.identity()
    (tmp_path / "prefix/sbin/slurmctld").write_bytes(elf())
    before = prefix.identity()
    assert prefix.identity() == before
    (tmp_path / "prefix/sbin/slurmctld").write_bytes(elf(b"fixed"))
    assert prefix.identity() != before


@pytest.fixture
def choose(monkeypatch, tmp_path):
    """Choose a case's release from within tmp_path, and return its source instead of building it."""

    def resolve(runtime, request):
        return SimpleNamespace(version="1", source=spec.parse(runtime, request.spec, HTCONDOR))

    def choose(case, named=None):
        release, notes = choice.choose(ENGINE, case.definition, named)
        return release.source, notes

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(image, "ensure_image", resolve)
    return choose


@pytest.mark.parametrize("name", ["1.1/build", "24.10", "24.10/beta", "24.x.1", "debian:_"])
def test_only_the_user_can_name_a_folder_as_a_release(choose, write_case, tmp_path, name):
    (tmp_path / name).mkdir(parents=True)
    case = load.parse_file(write_case(f"releases: ['{name}']"))
    with pytest.raises(InputError, match="unknown release"):
        choose(case)
    assert isinstance(choose(case, name)[0], local.Prefix)
    assert not is_public(name)


def test_a_case_goes_on_from_a_version_that_names_no_tarball(choose, write_case, tmp_path):
    (tmp_path / "24.10").mkdir()
    source, notes = choose(load.load_validated(write_case("releases: [24.10, debian:trixie]")))
    assert source.identity() == "debian:trixie"
    assert notes[0].startswith("24.10 is not available: unknown release '24.10'")


@pytest.mark.parametrize("name", ["debian:sid", "Ubuntu:22.04", "LTS", "24.0", "25.x/beta", "24.10.1"])
def test_a_folder_never_hides_a_public_release(choose, write_case, tmp_path, name):
    (tmp_path / name).mkdir(parents=True)
    source, _ = choose(load.load_validated(write_case(f"releases: ['{name}']")))
    assert is_public(name) and not isinstance(source, local.Prefix)


@pytest.mark.parametrize("leftover", ["25.12.1", "24.12.23", "25.13.2"])
def test_a_beta_that_is_not_newer_than_latest_is_a_note_of_the_night(site, leftover):
    site.publish("24.12.22")
    site.publish("25.13.2")
    site.publish(leftover, channel="beta")
    specs, [note] = nightly.default_specs(catalog.cases())
    assert ("latest/beta" in specs, "latest" in specs, "No beta" in note) == (False, True, True)
    site.publish("25.14.0", channel="beta")
    assert "latest/beta" in nightly.default_specs(catalog.cases())[0]


@pytest.mark.parametrize(
    ("base", "platform"),
    [
        ("rockylinux:9", "AlmaLinux9"),
        ("rockylinux/rockylinux:8-minimal", "AlmaLinux8"),
        ("almalinux:9.4", "AlmaLinux9"),
        ("registry.example.org:5000/ubi9/ubi9:latest", "AlmaLinux9"),
        ("ubuntu:jammy", "Ubuntu22"),
        ("ubuntu:26.04", "Ubuntu26"),
        ("debian:13.1-slim", "Debian13"),
    ],
)
def test_a_variant_or_a_rebuild_of_a_base_gets_that_bases_tarball(site, base, platform):
    systems = ["Debian12", "Debian13", "Ubuntu22", "Ubuntu26", "AlmaLinux8", "AlmaLinux9"]
    site.publish("24.0.7", platforms=[f"x86_64_{system}" for system in systems])
    assert f"x86_64_{platform}-" in fetched("24.0.7", base=base).name


@pytest.mark.parametrize(("version", "series"), [("8.8.17", "8.8"), ("9.12.0", "9.1"), ("24.12.4", "24.x")])
def test_each_version_has_its_series_folder(version, series):
    assert download_site.series_of(version) == series


@pytest.mark.parametrize(
    ("packer", "version", "depends", "base"),
    [
        ("zstd", "24.11.5-1", "libc6 (>= 2.34), libhdf5-103-1", "ubuntu:22.04"),
        ("zstd", "24.11.5-1", "libc6 (>= 2.38), libhdf5-103-1t64", "ubuntu:24.04"),
        ("zstd", "24.11.5-1", "libc6 (>= 2.38), libcurl4t64, libhdf5-310", "ubuntu:26.04"),
        ("zstd", "24.11.5-1+deb13", "libc6 (>= 2.38)", "debian:trixie"),
        ("xz", "24.11.5-1", "libc6 (>= 2.38), libhdf5-310", "debian:trixie"),
        ("xz", "24.11.5-1", "libc6 (>= 2.34), libhdf5-103-1", "debian:bookworm"),
    ],
)
def test_a_debs_packing_and_dependencies_tell_its_base(tmp_path, packer, version, depends, base):
    (tmp_path / "tree/DEBIAN").mkdir(parents=True)
    for name, needs in [("slurm-smd", depends), ("slurm-smd-client", "libc6 (>= 2.34), slurm-smd")]:
        (tmp_path / "tree/DEBIAN/control").write_text(
            f"Package: {name}\nVersion: {version}\nArchitecture: all\nDepends: {needs}\n"
            "Maintainer: A test\nDescription: A test\n"
        )
        run("dpkg-deb", f"-Z{packer}", "--build", tmp_path / "tree", tmp_path)
    assert spec.parse(ENGINE, str(tmp_path), SLURM).base() == base


@pytest.mark.parametrize(
    "command",
    [
        "matrix --release debian:sid",
        "nightly",
        "bisect parallel-nonexistent --release debian:trixie --release debian:sid",
        "hunt",
        "shrink parallel-nonexistent",
        "upgrade --from debian:trixie --to debian:sid",
    ],
)
def test_each_command_takes_a_base_and_refuses_one_that_it_would_not_use(command):
    ran = batchlab(*command.split(), "--base", "almalinux:9", DOCKER_HOST="unix:///nowhere")
    assert (ran.status, "is its own base" in ran.err) == (2, True), ran.err


def test_among_several_releases_the_base_is_for_those_that_need_one():
    assert [spec.base_for(each, "almalinux:9") for each in ("lts", "debian:sid")] == [
        "almalinux:9",
        None,
    ]
