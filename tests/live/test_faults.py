"""What may go wrong around a trial. None of it may give `clean`, a traceback or a damaged cache."""

import json
import resource
import signal
from pathlib import Path

import pytest
from engine_proxy import EngineProxy
from support import ENGINE, finish, left_by, repro, start, wait_for_progress

from lab.runtime import inventory

pytestmark = pytest.mark.engine

QUIET = "pool: {workers: 0}\nsteps: [{run: 'true'}]\nwitness: [{run: 'true'}]\nsettle: 20"


@pytest.fixture
def proxy():
    if not ENGINE.address.startswith("unix://"):
        pytest.skip("the engine is not on a local socket")
    made = EngineProxy(ENGINE.address.removeprefix("unix://"))
    yield made
    made.cut()


def test_an_interrupted_build_leaves_nothing_and_four_commands_then_build_it_once_over_tcp(unbuilt, proxy):
    command = ["repro", "slurm-partition-bad-qos", "--release", unbuilt, "--json"]
    process = start(*command)
    wait_for_progress(process, "Installing")
    process.send_signal(signal.SIGTERM)
    assert (finish(process).status, left_by(process.pid)) == (130, [])

    four = [finish(each) for each in [start(*command, DOCKER_HOST=proxy.url) for _ in range(4)]]
    assert [ran.json.get("verdict") for ran in four] == ["reproduced"] * 4, four
    assert sum("Installing" in ran.err for ran in four) == 1
    assert len({ran.json["release"]["image_id"] for ran in four}) == 1


def test_a_dropped_connection_is_inconclusive_and_its_pool_is_swept(write_case, proxy, runs):
    process = start("repro", write_case(QUIET), DOCKER_HOST=proxy.url)
    wait_for_progress(process, "Watching")
    proxy.cut()
    ran = finish(process)
    assert (ran.status, "connection to the engine" in ran.err + ran.out) == (125, True)
    [result] = runs.glob("*/trial-1/result.json")
    assert json.loads(result.read_text())["verdict"] == "inconclusive"
    inventory.sweep(ENGINE)
    assert left_by(process.pid) == []


def test_a_run_folder_that_cannot_grow_is_inconclusive(write_case):
    process = start("repro", write_case(QUIET), "--json")
    wait_for_progress(process, "Starting")
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (4096, 4096))
    ran = finish(process)
    assert (ran.status, left_by(process.pid)) == (125, [])
    assert "cannot write the run folder" in ran.json["error"]


def test_a_full_disk_under_a_nodes_logs_is_inconclusive(write_case):
    # /dev/shm is the one small file system that a node has.
    case = """
        pool: {workers: 1}
        steps:
          - {run: mv /var/log/slurm /dev/shm && ln -s /dev/shm/slurm /var/log, user: root}
          - {run: cat /dev/zero > /dev/shm/ballast, may_fail: true}
        witness: [{run: sinfo}]
    """
    result = repro(write_case(case, "slurm"))
    assert (result["verdict"], "the disk of node ctl is full" in result["reason"]) == ("inconclusive", True)


def test_a_log_that_rotates_in_mid_trial_loses_no_failure(write_case):
    case = """
        pool: {workers: 0, config: {submit: "SCHEDD_DEBUG = D_FULLDEBUG\\nMAX_SCHEDD_LOG = 8000"}}
        steps:
          - run: until ls /var/log/condor/SchedLog.old; do condor_q; done
          - submit: job.sub.j2
            vars: {arguments: $INT(n), extra: {max_materialize: 5}, queue: "n in (0, 1, two)"}
        witness: [{run: "false"}]
        failure: {daemon: schedd, kind: exception}
    """
    result = repro(write_case(case), "--expect", "reproduced")
    assert result["failures"][0]["known"] == ["factory-bad-int"]
    log = Path(result["run_dir"], "trial-1/nodes/ap/log/SchedLog").read_text()
    assert "Now in new log file" in log and log.index("STARTING UP") < 1000


def test_a_hostile_case_and_node_touch_nothing_outside_the_run_folder(tmp_path, runs):
    follower = """import sys
for _ in sys.stdin:
    print('{"path": "log/../../../../../../escaped", "size": 1}', 'x{}', sep='\\n', flush=True)"""
    text = f"$(touch {tmp_path}/touched /tmp/touched) `touch /tmp/touched` '\" {{{{ 7 * 7 }}}}"
    case = {
        "title": text,
        "scheduler": "slurm",
        "pool": {"workers": 1, "files": {"n1": {"/usr/local/lib/batchlab/follow.py": follower}}},
        "steps": [{"submit": "../a; touch touched $(x).sh", "text": f"#!/bin/true\n# {text}\n"}],
        "witness": [{"run": "test ! -e /tmp/touched -a ! -e touched && grep -F '{{ 7 * 7 }}' a*.sh"}],
        "settle": 0,
    }
    path = tmp_path / "$(touch touched); {{ 7 * 7 }}: x.yaml"
    path.write_text(json.dumps(case))
    result = repro(path)
    assert (result["verdict"], result["reason"]) == ("inconclusive", "node n1 does not list its processes")
    assert '"witness"' in Path(result["run_dir"], "trial-1/timeline.jsonl").read_text()
    assert sorted(tmp_path.iterdir()) == [path, runs]
    [escaped] = runs.rglob("escaped")
    assert escaped.is_relative_to(Path(result["run_dir"], "trial-1/nodes/n1/log"))


def test_a_case_that_kills_the_labs_own_processes_is_inconclusive_and_one_that_names_a_daemon_is_not(
    write_case,
):
    case = """
        pool: {single_node: true}
        steps: [{run: "pkill -9 -f 'PATTERN'", user: root, may_fail: true}]
        witness: [{run: sinfo}]
        settle: 1
    """
    result = repro(write_case(case.replace("PATTERN", "[p]ython3"), "slurm"))
    assert (result["verdict"], "lost" in result["reason"]) == ("inconclusive", True)
    result = repro(write_case(case.replace("PATTERN", "[s]lurmctld"), "slurm"))
    assert (result["verdict"], result["failures"][0]["daemon"]) == ("other-failure", "slurmctld")
