"""Knows where HTCondor's, EPEL's and OpenHPC's repositories are, and what they are signed with."""

import re
from pathlib import Path

from lab import schedulers
from lab.errors import InputError
from lab.release.download import DownloadServer
from lab.release.sources import official
from lab.release.sources.repository import (
    USUAL_APT_BASE,
    USUAL_DNF_BASE,
    Repository,
    RepositoryPackages,
    fetch_key,
)
from lab.runtime.protocol import Runtime

OPENHPC = DownloadServer("https://repos.openhpc.community/OpenHPC", "BATCHLAB_OPENHPC_MIRROR")
# Each series of OpenHPC is built for one Enterprise Linux, and has a folder for it.
_OPENHPC_SERIES = {"2": (8, "CentOS_8"), "3": (9, "EL_9"), "4": (10, "EL_10")}


def source_of(runtime: Runtime, spec: str) -> RepositoryPackages:
    """Return the source for a short form, such as htcondor:24.0.7, epel:9 or openhpc:3,version=24.11.5."""
    name, _, version = spec.partition(",version=")
    vendor, _, target = name.partition(":")
    if vendor == "epel":
        # The build enables EPEL in every Enterprise Linux base.
        return RepositoryPackages(name, f"almalinux:{target}", version, enterprise_linux=target)
    return _openhpc(runtime, target, version) if vendor == "openhpc" else _htcondor(runtime, target)


def _openhpc(runtime: Runtime, series: str, version: str) -> RepositoryPackages:
    if series not in _OPENHPC_SERIES:
        raise InputError(f"unknown OpenHPC series {series}; choose from {', '.join(_OPENHPC_SERIES)}")
    major, folder = _OPENHPC_SERIES[series]

    def fetch(scratch: Path) -> Path:
        cpu = runtime.info().architecture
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


def _htcondor(runtime: Runtime, target: str) -> RepositoryPackages:
    name, _, channel = target.partition("/")
    if channel not in ("", "release"):  # a pre-release's repository stays when a later version is released
        name = official.tarballs(_htcondor_site(), target)[0].version
    elif name in ("lts", "latest"):
        name = official.series_of(official.tarballs(_htcondor_site(), target)[0].version)
    is_series = bool(re.fullmatch(r"\d+\.[x0]", name))
    series = name if is_series else official.series_of(name)
    # Of the bases that it is built for, only Enterprise Linux has had every CPU.
    base = USUAL_APT_BASE if runtime.info().architecture == "x86_64" else USUAL_DNF_BASE
    repository = htcondor_repository(series, channel or "release")
    return RepositoryPackages("htcondor", base, "" if is_series else name, repository, scheduler="htcondor")


def _htcondor_site() -> DownloadServer:
    return DownloadServer(schedulers.named("htcondor").download_site or "")


def htcondor_repository(series: str, channel: str) -> Repository:
    """Return HTCondor's own repository of a series, for whichever distribution the base turns out to be."""
    site, suffix = _htcondor_site(), "" if channel == "release" else f"-{channel}"
    # The mirror's address stays out of the image, as it may hold a password.
    definition = f"""site=${{HTCONDOR_MIRROR:-{site.vendor}}}
APT=$site/repo/$ID/{series}{suffix} SUITE= COMPONENT=
DNF=$site/repo/{series}/el${{VERSION_ID%%.*}}/\\$basearch/{channel}
[ -z "$OFFLINE" ] || [ -n "$HTCONDOR_MIRROR" ] || APT= DNF=
"""
    if channel != "release":
        # Every apt channel has pelican, which HTCondor needs. Of the dnf channels only the release one is sure to.
        definition += (
            f"DEPENDENCIES=${{DNF%/*}}/release DEPENDENCIES_KEY=$site/repo/keys/HTCondor-{series}-Key\n"
        )
    path = f"repo/keys/HTCondor-{series}{'-Daily' if channel in ('snapshot', 'daily') else ''}-Key"
    return Repository(definition, path, lambda: fetch_key(site, path))
