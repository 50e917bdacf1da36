"""The example site, from one real version of HTCondor to another."""

import pytest
from packaging.version import Version
from support import ROOT, batchlab, left_by, skip_unless_sid_is_built

pytestmark = pytest.mark.engine

EXAMPLE = ROOT / "examples/htcondor"


def test_the_example_site_goes_from_trixies_htcondor_to_sids():
    skip_unless_sid_is_built("htcondor")
    releases = ["--from", "debian:trixie", "--to", "debian:sid"]
    site = ["--site", EXAMPLE / "site", "--jobs-from", EXAMPLE / "jobs"]
    ran = batchlab(
        "upgrade", "--no-vm", *releases, *site, "--case", "local-jobs-swapped", "--no-rollback", "--json"
    )
    assert (ran.status, ran.json.get("decision")) == (0, "go"), ran.out + ran.err
    old, new = (ran.json[side]["version"] for side in ("from", "to"))
    assert Version(old).major < Version(new).major
    stages = {check["stage"] for check in ran.json["checks"] if check["passed"]}
    assert {f"{role} on {new}" for role in ("manager", "submit", "worker")} <= stages
    assert ran.json["config_changes"], "the defaults of two major versions differ"
    assert left_by(ran.pid) == []
