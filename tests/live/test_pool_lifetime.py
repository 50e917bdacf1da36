import json
import signal
import socket
from ipaddress import ip_network

import pytest
from support import ENGINE, batchlab, finish, left_by, repro, start, wait_for_progress

from lab.runtime import inventory, labels

pytestmark = pytest.mark.engine

ENDLESS = "pool: {workers: 1}\nsteps: [{run: sleep 600, timeout: 600}]\nwitness: [{run: 'true'}]"


@pytest.mark.parametrize(("number", "stage"), [(signal.SIGINT, "1. run"), (signal.SIGTERM, "Starting cm")])
def test_an_interrupt_removes_the_pool_and_keeps_the_evidence(write_case, runs, number, stage):
    process = start("repro", write_case(ENDLESS), "--keep" if number == signal.SIGTERM else "--json")
    wait_for_progress(process, stage)
    process.send_signal(number)
    assert finish(process).status == 130
    first = json.loads(next(runs.glob("*/trial-1/timeline.jsonl")).read_text().splitlines()[0])
    assert first["text"] not in [pool.name for pool in inventory.pools(ENGINE)]
    [result] = [json.loads(path.read_text()) for path in runs.glob("*/trial-1/result.json")]
    assert (result["verdict"], result["reason"]) == ("inconclusive", "interrupted")
    assert list(runs.glob("*/trial-1/nodes/ap/config/condor_config"))


def test_a_node_removed_from_outside_is_inconclusive(write_case):
    process = start("repro", write_case(ENDLESS), "--json")
    wait_for_progress(process, "1. run")
    [worker] = [part for part in left_by(process.pid) if part.labels.get(labels.NODE) == "ep1"]
    ENGINE.remove_container(worker)
    ran = finish(process)
    assert (ran.status, ran.json["verdict"]) == (125, "inconclusive")
    assert "node ep1 was lost" in ran.json["reason"]
    assert left_by(process.pid) == []


def test_a_pool_whose_owner_was_killed_is_swept_by_the_next_trial(write_case):
    process = start("repro", write_case(ENDLESS))
    wait_for_progress(process, "1. run")
    inventory.sweep(ENGINE)
    assert len(left_by(process.pid)) == 4
    process.kill()
    finish(process)
    assert repro(write_case("pool: {workers: 0}"))["reason"].startswith("the case has no witness")
    assert left_by(process.pid) == []


def test_an_up_that_is_killed_while_it_starts_is_swept():
    def its_parts():
        parts = inventory.parts_labelled(ENGINE, labels.STARTER)
        return [part for part in parts if part.labels[labels.STARTER].startswith(f"{process.pid}@")]

    process = start("up", "--workers", "0")
    while len(its_parts()) < 3:
        assert process.poll() is None
    process.kill()
    finish(process)
    inventory.sweep(ENGINE)
    assert its_parts() == []


def test_a_closed_pipe_ends_a_trial_with_141_and_leaves_no_pool(write_case):
    process = start("repro", write_case(ENDLESS, "slurm"))
    wait_for_progress(process, "Starting")
    process.stderr.close()
    assert (process.wait(), left_by(process.pid)) == (141, [])


def test_a_pool_that_is_left_up_is_isolated_and_can_be_entered_and_removed():
    name = batchlab("up", "--workers", "3", "--json").json["pool"]
    try:
        inventory.sweep(ENGINE)
        [listed] = [pool for pool in batchlab("ps", "--json").json["pools"] if pool["name"] == name]
        assert [node["name"] for node in listed["nodes"]] == ["cm", "ap", "ep1", "ep2", "ep3"]

        ran = batchlab("shell", "--pool", name, stdin="whoami; condor_status -af Cpus; exit 7")
        assert (ran.status, ran.out.split()) == (7, ["alice", "4", "4", "4"])
        assert batchlab("shell", "ep3", "--pool", name, "--root", "-c", "hostname; id -u").out.split() == [
            "ep3",
            "0",
        ]

        mine = {"label": f"{labels.POOL}={name}"}
        [network] = ENGINE.client.networks.list(filters=mine)
        assert network.attrs["Internal"]
        # The host has no address in the pool's subnet, so a node has nobody to route through.
        first_address = next(ip_network(network.attrs["IPAM"]["Config"][0]["Subnet"]).hosts())
        with socket.socket() as probe, pytest.raises(OSError, match="Cannot assign requested address"):
            probe.bind((str(first_address), 0))
        for container in ENGINE.client.containers.list(filters=mine):
            host = container.attrs["HostConfig"]
            assert not (host["Privileged"] or host["CapAdd"] or host["PortBindings"])
            assert container.attrs["Mounts"] == []
            assert list(container.attrs["NetworkSettings"]["Networks"]) == [network.name]
    finally:
        assert batchlab("down", name).status == 0
    assert name not in [pool.name for pool in inventory.pools(ENGINE)]


def test_a_suite_that_does_not_exist_is_bad_input():
    ran = batchlab("repro", "job-segfault", "--release", "debian:trixi")
    assert ran.status == 2
    assert "unknown release debian:trixi" in ran.err


def test_a_name_outside_the_pool_is_denied_and_not_left_unanswered(write_case):
    case = write_case(
        """
        pool: {single_node: true}
        settle: 0
        witness:
          - run: python3 -c 'import socket; socket.getaddrinfo("jobs.invalid", 1)' 2>&1 | grep 'Errno -2'
            timeout: 10
        """,
        "slurm",
    )
    assert batchlab("repro", case, "--json").json["verdict"] == "clean"
