"""Real Slurm daemons, on Debian's stable releases."""

import json
from pathlib import Path

import pytest
from support import repro

pytestmark = pytest.mark.engine


@pytest.mark.parametrize(
    ("release", "verdict"), [("debian:bookworm", "reproduced"), ("debian:trixie", "clean")]
)
def test_one_case_on_an_affected_and_on_a_fixed_release(release, verdict):
    result = repro("slurm-delete-planned-node", "--release", release)
    assert (result["verdict"], result["expected"]) == (verdict, verdict), result["reason"]
    for failure in result["failures"]:
        assert failure["known"] == ["slurm-delete-planned-node"]
        assert failure["stack"][0].startswith("?? (sched_backfill.so+")
        assert failure["deaths"][0]["restarted"]


def test_debug_saves_a_full_backtrace():
    result = repro("slurm-partition-bad-qos", "--debug")
    assert result["verdict"] == "reproduced"
    [backtrace] = Path(result["run_dir"]).glob("trial-1/nodes/ctl/log/slurmctld-*.gdb")
    assert "update_part" in backtrace.read_text()
    assert backtrace.read_text().count("\nThread ") > 3


def test_jobs_run_across_what_steps_do_to_daemons(write_case):
    steps = [
        {"submit": "sleep.sbatch.j2", "vars": {"options": ["--nodes=2", "--ntasks=8"], "seconds": 4}},
        {"wait": {"run": "squeue -h -t R | grep -q ."}},
        {"restart": "slurmctld"},
        {"kill": "slurmd", "node": "n2", "signal": "SEGV"},
        {"reconfigure": "SlurmdDebug=verbose", "node": "worker"},
        {"reconfigure": "PartitionName=extra Nodes=n1"},
    ]
    witness = [{"run": "scontrol show job | grep COMPLETED"}, {"run": "srun -p extra hostname | grep -x n1"}]
    result = repro(write_case(f"steps: {json.dumps(steps)}\nwitness: {json.dumps(witness)}", "slurm"))
    assert (result["verdict"], result["failures"]) == ("clean", []), result["reason"]


def test_a_daemon_that_refuses_its_config_is_seen_to_loop(write_case):
    result = repro(
        write_case("pool: {config: {all: SelectType=select/nothing}}\nfailure: {signal: 11}", "slurm")
    )
    assert result["verdict"] == "other-failure"
    assert {(each["kind"], each["message"]) for each in result["failures"]} == {
        ("exception", "Can't find plugin for select/nothing")
    }
    assert any(each["loop"] and each["count"] >= 4 for each in result["failures"])


def test_a_step_daemons_crash_is_seen(write_case):
    case = """
        pool: {workers: 1}
        steps:
          - submit: sleep.sbatch.j2
          - wait: {run: pgrep -x sleep -u alice, node: n1}
          - {run: pkill -BUS slurmstepd, node: n1, user: root}
        failure: {daemon: slurmstepd, signal: 7}
    """
    assert repro(write_case(case, "slurm"))["verdict"] == "reproduced"
