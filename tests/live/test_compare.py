"""Comparisons on real pools, with a fixed sample of the suite."""

import pytest
from support import batchlab, left_by, skip_unless_sid_is_built

from lab.suite import scenarios

pytestmark = pytest.mark.engine

ITSELF = ["--from", "debian:trixie", "--to", "debian:trixie"]
SMALL_JOB = """
    steps: [{run: condor_submit /dev/null executable=/bin/true hold=true -queue 1}]
    witness: {run: condor_q alice -af JobStatus | grep 5}
    observe:
      - {name: the job, run: "condor_q alice -af:ln ClusterId QDate RequestMemory"}
"""


@pytest.mark.parametrize("scheduler", ["htcondor", "slurm"])
def test_a_sample_of_the_suite_is_the_same_on_one_release(scheduler):
    suite = scenarios.chosen(scheduler, (), ())
    busy = [each for each in suite if each.sharing == "busy"]
    pools = [each.case.definition.pool for each in busy]
    usual = max(pools, key=pools.count)
    sample = [each.argument for each in busy if each.case.definition.pool == usual]
    sample = sample[:: len(sample) // 8]
    ran = batchlab(
        "compare", "--scheduler", scheduler, *ITSELF, *(f"--case={name}" for name in sample), "--json"
    )
    assert (ran.status, ran.json.get("differences")) == (0, []), ran.out + ran.err
    assert sorted(ran.json["scenarios"]) == sorted(sample)
    assert left_by(ran.pid) == []


def test_a_changed_setting_is_one_difference_until_it_is_accepted(write_case, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/50-memory.conf").write_text("JOB_DEFAULT_REQUESTMEMORY = 321\n")
    options = ["compare", *ITSELF, "--case", write_case(SMALL_JOB), "--new-site", tmp_path / "site", "--json"]
    ran = batchlab(*options)
    assert ran.status == 1, ran.out + ran.err
    [difference] = ran.json["differences"]
    assert (difference["kind"], difference["after"]) == ("changed", "RequestMemory = 321")
    assert batchlab("show", ran.json["run_dir"]).status == 1

    (tmp_path / "accepted.yaml").write_text(f"- {{id: {difference['id']}, reason: We meant it}}\n")
    again = batchlab(*options, "--accepted", tmp_path / "accepted.yaml")
    assert (again.status, again.json["differences"][0]["accepted"]) == (0, "We meant it")


@pytest.mark.slow
def test_a_change_between_two_releases_becomes_a_case_that_tells_them_apart(write_case):
    skip_unless_sid_is_built("htcondor")
    releases = ["--from", "debian:trixie", "--to", "debian:sid"]
    ran = batchlab("compare", *releases, "--case", write_case(SMALL_JOB), "--json")
    assert ran.status == 1, ran.out + ran.err
    difference = next(each for each in ran.json["differences"] if each["field"] == "RequestMemory")
    case = f"{ran.json['run_dir']}/{difference['case']}"
    verdicts = [
        batchlab("repro", case, "--release", spec, "--json").json["verdict"] for spec in releases[1::2]
    ]
    assert verdicts == ["clean", "reproduced"]
