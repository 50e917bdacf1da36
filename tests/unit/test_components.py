"""Topologies, their config and their partitions, with no engine."""

import json
import re
import threading
from datetime import UTC, datetime, timedelta

import pytest
from fake_slurm import OK
from hypothesis import given
from hypothesis import strategies as st

from lab import schedulers
from lab.case import load
from lab.case.pool_spec import PoolSpec
from lab.case.verdict import Verdict
from lab.errors import InputError, LabError
from lab.judge.trial import judge
from lab.pool import topology
from lab.pool.pool import Pool
from lab.runfolder.folder import RunFolder
from lab.runtime import inventory
from lab.schedulers.layout import NodeSpec, links_between
from lab.schedulers.protocol import nodes_of
from lab.schedulers.release import Release
from lab.schedulers.topology import plain
from lab.trial.runner import LocalRunner
from lab.trial.series import run_series


@pytest.fixture
def make_case(tmp_path):
    def make(scheduler="slurm", **keys):
        content = {"title": "A test", "scheduler": scheduler, "witness": {"run": "true"}}
        return load.from_dict(tmp_path / "mine.yaml", content | keys)

    return make


@pytest.fixture
def unstarted(make_case):
    def make(scheduler, pool):
        spec = make_case(scheduler, pool=pool).definition.pool
        return Pool(None, plain(Release(scheduler, "s", "24.11.5", "", "i", "i"), spec.layout), spec)

    return make


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"pool": {"with": ["acounting"]}}, "no component 'acounting'.*accounting"),
        ({"pool": {"with": "credd"}}, "slurm has no component 'credd'"),
        ({"pool": {"submit_nodes": 2}}, "one submit node"),
        ({"pool": {"users": ["root"]}}, "system's own"),
        ({"pool": {"users": ["bob; reboot"]}}, "a user's name"),
        ({"pool": {"users": ["bob\nroot"]}}, "a user's name"),
        *(
            ({"pool": {"packages": [name]}}, "name alone")
            for name in ("-o", "a=1", "./x.deb", "x.rpm", "a b", "lib*")
        ),
        ({"pool": {"releases": {"worker": "/opt/mine"}}}, "--release-for"),
        ({"pool": {"releases": {"db": "debian:sid"}}}, "no node 'db'"),
        ({"pool": {"releases": {"all": "debian:sid"}}}, "none would run the release under test"),
        ({"pool": {"config": {"db": "DebugLevel=info"}}}, "no node 'db'"),
        ({"steps": {"run": "true", "user": "bob"}}, "no user 'bob'"),
        ({"checks": {"name": "x", "run": "true", "user": "bob"}}, "no user 'bob'"),
        ({"steps": {"partition": ["ctl", "n3"]}}, "no node 'n3'"),
        ({"steps": {"partition": ["ctl", "manager"]}}, "would cut nothing"),
        ({"steps": {"partition": "ctl"}}, "two sides or more"),
        ({"steps": {"heal": "db"}}, "no node 'db'"),
    ],
)
def test_what_a_pool_cannot_have_is_refused_when_the_case_is_read(make_case, keys, complaint):
    with pytest.raises(InputError, match=complaint):
        make_case(**keys)


def test_components_bring_their_nodes_and_daemons_in_any_order_and_letter_case(unstarted):
    nodes = unstarted("slurm", {"with": ["Backup", "rest", "ACCOUNTING", "rest"], "workers": 1}).specs()
    assert {node.name: node.daemons[1:] for node in nodes} == {
        "ctl": ("slurmctld", "slurmrestd"),
        "n1": ("slurmd",),
        "db": ("mariadbd", "slurmdbd"),
        "ctl2": ("slurmctld",),
    }


def test_settings_for_the_database_go_to_slurmdbd_alone(unstarted):
    pool = unstarted(
        "slurm", {"with": "accounting", "config": {"all": "KillWait=7", "db": "LogFile=/tmp/log"}}
    )
    database, controller = (pool.configs[name].files() for name in ("db", "ctl"))
    assert re.findall("LogFile.*|KillWait", database["/etc/slurm/slurmdbd.conf"].content) == [
        "LogFile=/tmp/log"
    ]
    assert "KillWait=7" in controller["/etc/slurm/slurm.conf"].content
    assert "/tmp/log" not in database["/etc/slurm/slurm.conf"].content


def test_each_pool_has_a_jwt_key_of_its_own_which_workers_and_run_folders_do_not_get(unstarted):
    path, pools = "/etc/slurm/jwt_hs256.key", [unstarted("slurm", {"with": "rest"}) for _ in range(2)]
    one, other = (pool.configs["ctl"].files()[path] for pool in pools)
    assert one != other and one.secret
    assert path not in pools[0].configs["n1"].files()


def test_a_file_belongs_to_the_user_in_whose_home_it_lies(unstarted):
    paths = ["/home/alice/x", "/home/bob/x", "/home/bobby/x"]
    pool = unstarted("htcondor", {"users": ["alice", "bob"], "files": {"ap": dict.fromkeys(paths, "")}})
    assert [pool.configs["ap"].files()[path].uid for path in paths] == [1500, 1501, 0]


NODES = [NodeSpec("ctl", ("manager",), ()), *(NodeSpec(name, ("worker",), ()) for name in ("n1", "n2"))]
SIDE = st.lists(st.sampled_from(["ctl", "n1", "n2", "worker", "all"]), min_size=1, max_size=2)


@given(SIDE, SIDE)
def test_a_link_is_cut_exactly_if_its_ends_are_on_different_sides(one, other):
    def crosses(a, b):
        return any(map(a.matches, one)) and any(map(b.matches, other))

    expected = {
        (a.name, b.name) for a in NODES for b in NODES if a.name < b.name and (crosses(a, b) or crosses(b, a))
    }
    assert links_between(NODES, [one, other]) == expected


def test_both_ends_are_cut_and_what_a_case_leaves_cut_is_healed_and_watched(runtime, run_case):
    trial = run_case({"partition": ["ctl", "worker"]}, {"heal": "n2"})
    told = [(node, sorted(hosts)) for node, hosts in runtime.cuts]
    assert sorted(told[:3]) == [("ctl", ["n1", "n2"]), ("n1", ["ctl"]), ("n2", ["ctl"])]
    assert sorted(told[3:5]) == [("ctl", ["n1"]), ("n2", [])]
    assert sorted(told[5:]) == [("ctl", []), ("n1", [])]
    healed, settled = (
        [event for event in trial.events if event.what == what][-1] for what in ("network", "settled")
    )
    assert (trial.verdict, healed.cuts, runtime.containers) == (Verdict.CLEAN, (), {})
    assert round(settled.seconds - healed.seconds, 3) >= 5


def test_a_partition_that_cannot_be_made_is_inconclusive(runtime, run_case):
    def refuse(container, hosts):
        raise LabError("changing the network of ctl exited with status 1")

    runtime.cut = refuse
    trial = run_case({"partition": ["ctl", "n1"]})
    assert trial.verdict is Verdict.INCONCLUSIVE
    assert "changing the network" in trial.reason


@pytest.mark.parametrize(
    ("before", "message", "verdict"),
    [
        ({"partition": ["ctl", "ctl2"]}, "slurmdbd must be up at slurmctld start time", Verdict.CLEAN),
        ({"lose": "ctl2"}, "slurmdbd must be up at slurmctld start time", Verdict.CLEAN),
        ({"partition": ["ctl", "n1"]}, "slurmdbd must be up at slurmctld start time", Verdict.OTHER_FAILURE),
        ({"restart": "slurmd"}, "slurmdbd must be up at slurmctld start time", Verdict.OTHER_FAILURE),
        ({"partition": ["ctl", "ctl2"]}, "assoc hash error", Verdict.OTHER_FAILURE),
    ],
)
def test_giving_up_on_a_peer_is_excused_only_if_one_was_put_out_of_reach(
    runtime, run_case, before, message, verdict
):
    def give_up(node):
        stamp = f"{datetime.now(UTC) + timedelta(seconds=1):%Y-%m-%dT%H:%M:%S}"
        node.log("/var/log/slurm/slurmctld.log", f"fatal: {message}", f"[{stamp}.000]")
        node.end("slurmctld", status=1, stamp=stamp)
        node.start("slurmctld")
        threading.Event().wait(1.1)  # until the stamp, which has whole seconds, has passed in real time
        return OK

    runtime.on("give up", give_up)
    trial = run_case(before, {"run": "give up"}, options={"stop_at_failure": False}, pool={"with": "backup"})
    assert trial.verdict is verdict


def test_a_layer_is_built_once_and_a_plain_pool_has_none(runtime, release, make_case):
    built = []
    runtime.on("^recipe ", built.append)
    topology.resolve(runtime, release, make_case().definition.pool)
    assert built == []
    for packages in (["bc", "curl"], ["curl", "bc"]):
        topology.resolve(runtime, release, make_case(pool={"packages": packages}).definition.pool)
    assert len(built) == 1


def test_a_component_that_the_release_lacks_makes_the_case_not_applicable(runtime, release, make_case, runs):
    runtime.on("^recipe ", lambda _: (1, "slurmrestd"))
    result = run_series(LocalRunner(runtime), make_case(pool={"with": "rest"}), release, runs)
    assert (result.verdict, result.status, runtime.pools, runtime.layers) == (
        Verdict.NOT_APPLICABLE,
        0,
        [],
        {},
    )
    assert result.reason == "slurm 24.11.5 (debian:trixie) lacks slurmrestd"


def test_a_layer_that_fails_otherwise_is_an_error_and_no_verdict(runtime, release, make_case, runs):
    runtime.on("^recipe ", lambda _: (100, "Temporary failure resolving the mirror"))
    with pytest.raises(Exception, match=r"(?s)adding slurmrestd .* Temporary failure") as raised:
        run_series(LocalRunner(runtime), make_case(pool={"with": "rest"}), release, runs)
    assert raised.value.status == 125


def test_the_run_folder_says_which_node_ran_what_and_the_release_under_test_sets_the_expectation(
    runtime, release, make_case, runs
):
    case = make_case(
        pool={"releases": {"n2": "debian:bookworm"}}, affected="<23", failure={"daemon": "slurmd"}
    )
    result = run_series(LocalRunner(runtime), case, release, runs)
    assert [node.version for node in runtime.pools[0].nodes.values() if node.name == "n2"] == ["22.05.8"]
    assert (result.verdict, result.expected, result.version) == ("clean", "clean", "24.11.5")
    folder = result.trials[0].run_dir
    builds = json.loads((folder / "topology.json").read_text())["builds"]
    assert {build["release"]["version"]: build["nodes"] for build in builds} == {
        "24.11.5": ["ctl", "n1"],
        "22.05.8": ["n2"],
    }
    assert "n2 ran 22.05.8" in judge(RunFolder.open(folder)).notes[0]


def test_a_shared_home_is_one_volume_that_goes_with_the_pool(runtime, release, make_case):
    spec = make_case(pool={"with": "shared-home"}).definition.pool
    with Pool(runtime, topology.resolve(runtime, release, spec), spec) as pool:
        pool.start()
        [volume] = runtime.volumes
        assert [container.spec.volumes for container in runtime.containers.values()] == [
            {volume: "/home"}
        ] * 3
    assert inventory.pools(runtime) == []


def test_a_line_in_a_shared_home_counts_once(runtime, run_case):
    def write(node):
        for each in node.pool.nodes.values():
            each.log("/home/alice/job.log", "done")
        return OK

    runtime.on("^write$", write)
    for count, verdict in [(1, Verdict.CLEAN), (2, Verdict.INCONCLUSIVE)]:
        witness = {"log": "job.log", "matches": "done", "count": count, "node": "worker"}
        assert run_case({"run": "write"}, pool={"with": "shared-home"}, witness=witness).verdict is verdict


def test_a_case_that_looks_for_a_daemon_which_its_pool_lacks_is_not_clean(run_case):
    trial = run_case(failure={"daemon": "slurmrestd"})
    assert (trial.verdict, "slurmrestd, and none ran" in trial.reason) == (Verdict.INCONCLUSIVE, True)
    assert run_case(failure=[{"daemon": "slurmrestd"}, {"daemon": "slurmd"}]).verdict is Verdict.CLEAN


def test_invariants_name_the_queue_that_was_lost(run_case):
    trial = run_case({"lose": "ctl"}, witness={"run": "true", "node": "n1"}, invariants="all")
    assert (trial.verdict, trial.reason[:26]) == (Verdict.INCONCLUSIVE, "ctl is lost with its queue")


@pytest.mark.parametrize(
    ("keys", "names"),
    [
        ({}, ["ap"]),
        ({"workers": 0, "with": "credd"}, ["ap"]),
        ({"workers": 2}, ["cm", "ap", "ep1", "ep2"]),
        ({"submit_nodes": 2}, ["cm", "ap", "ap2", "ep1"]),
        ({"releases": {"worker": "debian:sid"}}, ["cm", "ap", "ep1"]),
    ],
)
def test_a_single_node_has_every_role_unless_the_pool_needs_more(keys, names):
    layout = PoolSpec.model_validate({"single_node": True} | keys).layout
    nodes = nodes_of(schedulers.named("htcondor"), layout)
    assert [node.name for node in nodes] == names
    assert {"master", "collector", "negotiator", "schedd"} <= {
        name for node in nodes for name in node.daemons
    }
    assert any(node.matches("worker") for node in nodes) == bool(layout.workers)
