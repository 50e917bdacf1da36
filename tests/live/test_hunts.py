import json

import pytest
import yaml
from support import ENGINE, batchlab, left_by, repro

from lab.hunt import grammar, hunt
from lab.release import image
from lab.trial.runner import LocalRunner

pytestmark = pytest.mark.engine


def test_a_short_hunt_runs_jobs_and_counts_what_was_accepted():
    ran = batchlab(
        "hunt",
        "--scheduler",
        "slurm",
        "--minutes",
        "0.7",
        "--seed",
        "5",
        "-j",
        "2",
        "--shrink-minutes",
        "0",
        "--json",
    )
    counts = ran.json["operations"].values()
    assert sum(each["tried"] for each in counts) > sum(each["accepted"] for each in counts) > 0
    assert {type(count) for each in counts for count in each.values()} == {int}
    assert (ran.json["doubt"], left_by(ran.pid)) == (None, [])


def test_a_hunt_that_meets_a_real_crash_writes_a_case_file_that_reproduces_it(monkeypatch, tmp_path):
    trigger = {"run": "scontrol update PartitionName=debug QOS=nosuch", "user": "root", "may_fail": True}
    content = {"title": "A round", "scheduler": "slurm", "pool": {"workers": 1, "config": {}}, "settle": 2}
    drawn = grammar.Round(content | {"steps": [{"run": "sinfo"}, trigger]}, ["query", "partitions"])
    monkeypatch.setattr(grammar, "draw", lambda *_: drawn)
    release = image.ensure_image(ENGINE, image.ImageRequest("debian:trixie", "slurm"))
    [finding] = hunt.run_hunt(
        LocalRunner(ENGINE), release, tmp_path / "hunt", hunt.HuntOptions(1, 0.3, 0, 1)
    ).findings
    assert (finding.failure.known, finding.new) == (["slurm-partition-bad-qos"], False)
    assert repro(finding.case_file)["verdict"] == "reproduced"


@pytest.mark.slow
def test_shrink_leaves_the_trigger_alone(write_case):
    trigger = {
        "run": "scontrol update PartitionName=debug MaxTime=5 QOS=nosuch",
        "user": "root",
        "may_fail": True,
    }
    steps = json.dumps([{"run": "sinfo"}, trigger])
    case = write_case(
        f"pool: {{workers: 1, config: {{all: KillWait=5}}}}\nsettle: 1\nsteps: {steps}", "slurm"
    )
    found = batchlab("shrink", case, "-j", "3", "--json").json
    with open(found["case_file"]) as file:
        shrunk = yaml.safe_load(file)
    assert [step["run"] for step in shrunk["steps"]] == ["scontrol update PartitionName=debug QOS=nosuch"]
    assert (shrunk["pool"], found["hits"]) == ({"workers": 1}, 3)
    assert repro(found["case_file"])["verdict"] == "reproduced"
