"""Upgrades through the package manager, on real daemons. incidents.md numbers the incidents."""

import pytest
from support import batchlab
from upgrade_inputs import rebuilt_packages

pytestmark = pytest.mark.engine

SLURM = "slurmctld slurmd slurm-client slurm-wlm-basic-plugins"


def upgrade(scheduler, packages, case, *arguments):
    releases = ["--scheduler", scheduler, "--from", "debian:trixie", "--to", packages]
    try:
        result = batchlab("upgrade", "--no-vm", *releases, "--case", case, *arguments, "--json").json
    finally:
        batchlab("clean", "--images", "--release", packages)
    assert (result.get("decision"), result.get("method")) == ("go", "packages"), result.get("reasons", result)
    return result


@pytest.mark.slow
def test_each_master_restarts_by_itself_on_its_changed_binary(tmp_path):
    result = upgrade(
        "htcondor", rebuilt_packages("htcondor", "condor", tmp_path), "local-jobs-swapped", "--no-rollback"
    )
    assert ["restarts by itself" in step["action"] for step in result["steps"]] == [True] * 3


@pytest.mark.slow
def test_incident_15_packages_that_do_not_restart_the_daemons(tmp_path):
    only_slurmd_restarts = r"s/^\s*\(invoke-rc.d\|deb-systemd-invoke\).*slurmctld.*/true/"
    packages = rebuilt_packages("slurm", SLURM, tmp_path, only_slurmd_restarts)
    result = upgrade("slurm", packages, "slurm-reservation-comma", "--rollback")
    [warning] = [warning for warning in result["warnings"] if "do not restart" in warning]
    assert ("manager" in warning, "their scripts restart" in result["steps"][1]["action"]) == (True, True)
