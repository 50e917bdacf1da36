"""Slurm's builds. Its makers publish no binaries, but OpenHPC has some."""

from pathlib import Path

from lab.download.server import DownloadServer
from lab.errors import InputError
from lab.schedulers.builds import Builds, RepositoryPackages

OPENHPC = DownloadServer("https://repos.openhpc.community/OpenHPC", "BATCHLAB_OPENHPC_MIRROR")
# Each series of OpenHPC is built for one Enterprise Linux, and has a folder for it.
_OPENHPC_SERIES = {"2": (8, "CentOS_8"), "3": (9, "EL_9"), "4": (10, "EL_10")}


def _openhpc(series: str, version: str, cpu: str) -> RepositoryPackages:
    if series not in _OPENHPC_SERIES:
        raise InputError(f"unknown OpenHPC series {series}; choose from {', '.join(_OPENHPC_SERIES)}")
    major, folder = _OPENHPC_SERIES[series]

    def fetch(scratch: Path) -> Path:
        name = f"ohpc-release-{series}-1.el{major}.{cpu}.rpm"
        if (content := OPENHPC.content(f"{series}/{folder}/{cpu}/{name}")) is None:
            raise InputError(f"{OPENHPC.name} has no {name}")
        (scratch / name).write_bytes(content)
        return scratch / name

    return RepositoryPackages(
        f"openhpc:{series}",
        f"almalinux:{major}",
        version,
        release_package=fetch,
        scheduler="slurm",
        enterprise_linux=str(major),
    )


def _how_to_get(version: str) -> str:
    name = f"slurm-{version}"
    return (
        f"slurm has no official binaries. Name your site's repository (dnf:ADDRESS,key=FILE,version={version}), a "
        "folder of its packages, or a distribution. OpenHPC (openhpc:3) has only a few versions. Any version can be "
        "built from SchedMD's source, on a machine with a C compiler and munge's headers:\n"
        f"  curl -fL https://download.schedmd.com/slurm/{name}.tar.bz2 | tar -xj\n"
        f'  (cd {name} && ./configure --prefix="$PWD/prefix" && make -j4 install)\n'
        f"The release is then {name}/prefix."
    )


BUILDS = Builds(
    recipe=Path(__file__).parent / "image/release.yml",
    main_program="slurmctld",
    package_word="slurm",
    vendor="openhpc",
    repository=_openhpc,
    how_to_get=_how_to_get,
)
