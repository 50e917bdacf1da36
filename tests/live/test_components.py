"""Real work through each optional part of a pool. The cases are in fixtures/components."""

import signal
import time
from pathlib import Path

import pytest
from support import (
    ENGINE,
    ROOT,
    batchlab,
    finish,
    left_by,
    pytest_in,
    repro,
    skip_unless_sid_is_built,
    start,
    wait_for_progress,
)

from lab.runtime import inventory, labels

pytestmark = pytest.mark.engine

CASES = ROOT / "tests/fixtures/components"
EVERYTHING = """
    pool: {with: [accounting, rest, backup, shared-home], workers: 1}
    steps: [{repeat: 200, steps: [{partition: [ctl, all]}, {heal: all}]}]
"""
SLOW = ("slurm-resources", "htcondor-resources", "htcondor-partition", "submit-nodes")


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(path, id=path.stem, marks=[pytest.mark.slow] if path.stem in SLOW else [])
        for path in sorted(CASES.glob("*.yaml"))
    ],
)
def test_real_work_goes_through_it(case):
    result = repro(case)
    assert result["verdict"] == "clean", result["reason"]


@pytest.mark.slow
@pytest.mark.parametrize("suite", ["bullseye", "bookworm", "sid"])
def test_accounting_works_on_the_other_suites(suite):
    if suite == "sid":
        skip_unless_sid_is_built("slurm")
    result = repro(CASES / "accounting.yaml", "--release", f"debian:{suite}")
    assert result["verdict"] == "clean", result["reason"]


@pytest.mark.parametrize(
    "case", ["slurm-rest-group-name", "slurm-lua-missing-association", "job-router-schedd-name"]
)
def test_a_real_bug_in_a_component_is_reproduced(case):
    assert repro(case)["verdict"] == "reproduced"


def test_a_release_that_is_too_old_for_a_component_is_not_applicable():
    result = repro(CASES / "rest.yaml", "--release", "debian:bullseye")
    assert (result["verdict"], result["status"], result["trials"]) == ("not-applicable", 0, [])
    assert "rest needs slurm 21.08 or later" in result["reason"]


def test_an_unknown_package_is_refused_before_a_pool_starts(write_case, runs):
    ran = batchlab("repro", write_case("pool: {packages: [bc, no-such-package]}", "slurm"))
    assert (ran.status, runs.exists()) == (2, False)
    assert "has no package 'no-such-package'" in ran.err


def test_the_marker_takes_components(tmp_path):
    (tmp_path / "test_site.py").write_text(
        "import pytest\n"
        "@pytest.mark.batchlab('slurm', components=['accounting'], users=['bob'], workers=0)\n"
        "def test_it(batchlab_pool):\n"
        "    assert 'bob' in batchlab_pool.run('sacctmgr -n show user $USER', user='bob')\n"
    )
    ran = pytest_in(tmp_path)
    assert "1 passed" in ran.stdout, ran.stdout


def test_nodes_with_components_stay_isolated_and_a_partition_outlasts_the_command(write_case):
    options = ["--with", "accounting,rest,backup", "--with", "shared-home", "--gpus", "1", "--workers", "1"]
    name = batchlab("up", "--scheduler", "slurm", *options, "--json").json["pool"]
    reach_the_worker = ["shell", "--pool", name, "-c", "timeout 2 bash -c ': </dev/tcp/n1/6818'"]
    try:
        cut = write_case("steps: [{partition: [ctl, n1]}]", "slurm")
        batchlab("repro", cut, "--pool", name, "--until", "1")
        assert batchlab(*reach_the_worker).status == 124

        mine = {"label": f"{labels.POOL}={name}"}
        volumes = {volume.name for volume in ENGINE.client.volumes.list(filters=mine)}
        containers = ENGINE.client.containers.list(all=True, filters=mine)
        assert (len(volumes), len(containers)) == (2, 4)
        for container in containers:
            host = container.attrs["HostConfig"]
            assert not (host["Privileged"] or host["CapAdd"] or host["PortBindings"] or host["Devices"])
            assert {mount.get("Name") for mount in container.attrs["Mounts"]} <= volumes
            [network] = container.attrs["NetworkSettings"]["Networks"]
            assert ENGINE.client.networks.get(network).attrs["Internal"]
        script = (ROOT / "lab/node/agent/partition.py").read_text()
        by_itself = batchlab("shell", "--pool", name, "--root", "-c", "python3 - 2>&1", stdin=script)
        assert "Operation not permitted" in by_itself.out + by_itself.err

        batchlab("repro", write_case("steps: [{heal: all}]", "slurm"), "--pool", name, "--until", "1")
        assert batchlab(*reach_the_worker).status == 0
    finally:
        assert batchlab("down", name).status == 0
    assert inventory.parts_labelled(ENGINE, f"{labels.POOL}={name}") == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=lambda number: number.name)
def test_no_volume_or_helper_is_left_after_a_signal_in_the_middle_of_a_partition(write_case, number):
    process = start("repro", write_case(EVERYTHING, "slurm"))
    wait_for_progress(process, "1. partition")
    while not any("partition" in part.name for part in left_by(process.pid)):
        assert process.poll() is None
    process.send_signal(number)
    finish(process)
    if number == signal.SIGKILL:
        time.sleep(5)  # the engine may still be creating the container that it was last asked for
        inventory.sweep(ENGINE)
    assert left_by(process.pid) == []


def test_a_single_node_transfers_a_jobs_files_as_two_would(write_case):
    case = """
        pool: {single_node: true, clock: 4}
        steps: [{submit: job.sub.j2, vars: {executable: /bin/pwd, arguments: "", extra: {output: where.log}}}]
        witness: [{log: where.log, matches: ^/var/lib/condor/execute/}]
        invariants: all
    """
    result = repro(write_case(case))
    assert result["verdict"] == "clean", result["reason"]
    assert [node.name for node in Path(result["trials"][0]["run_dir"], "nodes").iterdir()] == ["ap"]
