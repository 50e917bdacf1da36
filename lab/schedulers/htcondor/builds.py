"""HTCondor's builds: its tarballs, and its own repositories with what they are signed with."""

import re
from pathlib import Path

from lab.download import keys
from lab.schedulers.builds import USUAL_APT_BASE, USUAL_DNF_BASE, Builds, Repository, RepositoryPackages
from lab.schedulers.htcondor.download_site import SITE, between, series_of, tarballs


def _packages(target: str, version: str, cpu: str) -> RepositoryPackages:
    name, _, channel = target.partition("/")
    if channel not in ("", "release"):  # a pre-release's repository stays when a later version is released
        name = tarballs(target)[0].version
    elif name in ("lts", "latest"):
        name = series_of(tarballs(target)[0].version)
    is_series = bool(re.fullmatch(r"\d+\.[x0]", name))
    series = name if is_series else series_of(name)
    # Of the bases that it is built for, only Enterprise Linux has had every CPU.
    base = USUAL_APT_BASE if cpu == "x86_64" else USUAL_DNF_BASE
    repository = _repository(series, channel or "release")
    return RepositoryPackages("htcondor", base, "" if is_series else name, repository, scheduler="htcondor")


def _repository(series: str, channel: str) -> Repository:
    """Return HTCondor's own repository of a series, for whichever distribution the base turns out to be."""
    suffix = "" if channel == "release" else f"-{channel}"
    # The mirror's address stays out of the image, as it may hold a password.
    definition = f"""site=${{DOWNLOAD_SITE:-{SITE.vendor}}}
APT=$site/repo/$ID/{series}{suffix} SUITE= COMPONENT=
DNF=$site/repo/{series}/el${{VERSION_ID%%.*}}/\\$basearch/{channel}
[ -z "$OFFLINE" ] || [ -n "$DOWNLOAD_SITE" ] || APT= DNF=
"""
    if channel != "release":
        # Every apt channel has pelican, which HTCondor needs. Of the dnf channels only the release one is sure to.
        definition += (
            f"DEPENDENCIES=${{DNF%/*}}/release DEPENDENCIES_KEY=$site/repo/keys/HTCondor-{series}-Key\n"
        )
    path = f"repo/keys/HTCondor-{series}{'-Daily' if channel in ('snapshot', 'daily') else ''}-Key"
    return Repository(definition, path, lambda: keys.fetch(SITE, path))


def _for_pelican(packages: dict[str, bytes]) -> Repository | None:
    """Return HTCondor's repository if these packages need its pelican, and do not bring that."""
    if not any(name.startswith("pelican") for name in packages):
        for name, header in packages.items():
            if (named := re.match(r"condor[-_](\d+\.\d+\.\d+)-", name)) and b"pelican" in header:
                return _repository(series_of(named[1]), "release")
    return None


BUILDS = Builds(
    recipe=Path(__file__).parent / "image/release.yml",
    main_program="condor_master",
    package_word="condor",
    vendor="htcondor",
    repository=_packages,
    tarballs=tarballs,
    between=between,
    platform_library=r"libcondor_utils[^/]*\.so",
    # The credmons conflict with each other, and the lab uses the local one. It also gives each node its role itself.
    unneeded_packages=r"(-credmon-(vault|multi)|^mini(ht)?condor|^condor-(ap|ep|annex-ec2))[-_]\d",
    repository_for=_for_pelican,
)
