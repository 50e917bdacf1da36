"""Upgrades on the fake engine. Each check is shown to fail on a pool that breaks it."""

import json
import shutil
from dataclasses import replace

import pytest
from fake_slurm import OK
from fake_upgrade import NEW, OLD, failed, on_new
from support import batchlab

from lab.case import catalog, load
from lab.errors import InputError
from lab.report import upgrade as report
from lab.upgrade.checks import missing_nodes
from lab.upgrade.decision import decide
from lab.upgrade.record import Membership


def test_a_pool_that_survives_is_go_with_every_check_at_every_stage(upgrade, jobs_from):
    result = upgrade(jobs_from=jobs_from, rollback=True)
    assert (result.decision, result.status, failed(result)) == ("go", 0, []), result.reasons
    assert list(dict.fromkeys(check.stage for check in result.checks)) == [
        "before the move",
        f"manager on {NEW}",
        f"worker on {NEW}",
        "after the move",
        "after the way back",
        "known bugs",
    ]
    assert [(change.setting, change.before, change.after) for change in result.config_changes] == [
        ("SLURM_VERSION", OLD, NEW)
    ]
    assert "every node came back" in report.page(result)


def test_the_order_of_the_roles_can_be_chosen(upgrade):
    stages = [check.stage for check in upgrade(order=["worker", "manager"]).checks]
    assert stages.index(f"worker on {NEW}") < stages.index(f"manager on {NEW}")
    with pytest.raises(InputError, match="must name each of"):
        upgrade(order=["worker"])


def job(pool, prefix):
    return [name for name in pool.jobs if name.startswith(prefix)][-1]


@pytest.mark.parametrize(
    ("damage", "check"),
    [
        (lambda pool: pool.jobs.pop(job(pool, "idle-batch")), "no job is lost or duplicated"),
        (
            lambda pool: setattr(pool.jobs[job(pool, "idle-array")], "records", 3),
            "no job is lost or duplicated",
        ),
        (lambda pool: setattr(pool.jobs[job(pool, "held-batch")], "state", "idle"), "held jobs stay held"),
        (lambda pool: pool.jobs.pop(job(pool, "own")), "held jobs stay held"),
        (
            lambda pool: pool.jobs.pop(next(n for n in pool.jobs if n.startswith("running"))),
            "the history is intact",
        ),
        (lambda pool: setattr(pool.jobs[job(pool, "idle-batch")], "state", "queued"), "idle jobs start"),
        (
            lambda pool: pool.start_job(job(pool, "running-batch"), "running"),
            "running jobs are not lost or needlessly run again",
        ),
        (
            lambda pool: setattr(pool.jobs[job(pool, "running-multi")], "state", "failed"),
            "running jobs are not lost or needlessly run again",
        ),
        (lambda pool: pool.nodes["n2"].crash("slurmd"), "no daemon failed"),
    ],
)
def test_damage_that_comes_with_the_new_controller_is_no_go(upgrade, runtime, jobs_from, damage, check):
    runtime.on("starting slurmctld", on_new(lambda node: damage(node.pool) and None))
    result = upgrade(jobs_from=jobs_from)
    assert (result.decision, result.status) == ("no-go", 1)
    assert (f"manager on {NEW}", check) in failed(result)


@pytest.mark.parametrize(
    ("command", "check"),
    [
        ("submit batch running", (f"worker on {NEW}", "jobs start beforehand")),
        ("submit batch new", ("after the move", "new jobs run")),
        ("submit_own", ("after the move", "the site's jobs do as before")),
        ("rehearsal versions", (f"manager on {NEW}", "every node came back")),
        ("--oneliner show nodes", (f"manager on {NEW}", "every node came back")),
    ],
)
def test_a_request_that_the_new_release_refuses_is_no_go(upgrade, runtime, jobs_from, command, check):
    runtime.on(command, on_new(lambda _: (1, "refused, with password=hunter2")))
    result = upgrade(jobs_from=jobs_from)
    assert (result.decision, failed(result)) == ("no-go", [check])
    assert not [path for path in result.run_dir.rglob("*.json") if "hunter2" in path.read_text()]


def test_a_queue_that_cannot_be_listed_is_not_judged_by_the_listing_before(upgrade, runtime):
    listings = []

    def fail_after_the_jobs_have_finished(node):
        if node.pool.nodes["n1"].version == NEW and not any(
            name.startswith("new") for name in node.pool.jobs
        ):
            listings.append(node)
            return (1, "Socket timed out") if len(listings) > 1 else None
        return None

    runtime.on("rehearsal jobs", fail_after_the_jobs_have_finished)
    result = upgrade()
    assert (result.decision, result.status) == ("inconclusive", 125)
    assert result.reasons == [f"worker on {NEW}: the queue could not be listed: Socket timed out"]


@pytest.mark.parametrize(
    ("reported", "back"),
    [
        ("24.0.14", True),
        ("24.0.14-0rc1", True),
        ("24.0", True),
        ("24.0.1", False),
        ("24", False),
        ("", False),
    ],
)
def test_a_node_is_back_only_with_the_version_that_it_was_given(reported, back):
    membership = Membership(installed={"n1": "24.0.14"}, reported={"n1": reported})
    assert (missing_nodes(membership) == []) is back


def test_a_death_with_an_earlier_stamp_belongs_to_the_stage_in_which_it_came(upgrade, runtime):
    def crash_once(daemon, stamp):
        def handler(node):
            if not getattr(node, "has_crashed", False):
                node.has_crashed = True
                node.crash(daemon, stamp=stamp)

        return on_new(handler)

    runtime.on("rehearsal versions", crash_once("munged", "2026-01-02T12:00:00"))
    runtime.on("^cat /var/tmp", crash_once("slurmd", "2026-01-02T09:00:00"))
    details = [(check.stage, check.detail[:10]) for check in upgrade().checks if not check.passed]
    assert details == [(f"manager on {NEW}", "the munged"), (f"worker on {NEW}", "the slurmd")]


def refuses(word):
    def handler(node):
        return (1, f"fatal: {word} is unknown") if word in node.files["/etc/slurm/slurm.conf"] else None

    return handler


def test_a_refused_setting_is_named_and_set_aside_to_see_what_lies_behind_it(upgrade, runtime):
    runtime.on("starting slurmctld", on_new(refuses("FastSched")))
    result = upgrade(config="KillWait=5\nFastSched=1\n")
    [reason] = result.reasons
    assert (result.decision, "refuses FastSched" in reason, "slurm.conf:2" in reason) == ("no-go", True, True)
    assert ("after the move", "new jobs run") in [(check.stage, check.name) for check in result.checks]


def test_a_release_that_never_starts_ends_the_upgrade_and_is_rolled_back(upgrade, runtime):
    runtime.on("starting slurmctld", on_new(lambda _: (1, "fatal: incompatible state")))
    result = upgrade(rollback=True)
    [reason] = result.reasons
    assert (result.decision, "does not start" in reason) == ("no-go", True)
    assert "ended at the manager stage" in str(result.warnings)
    assert {check.passed for check in result.checks if check.stage == "after the way back"} == {True}


def test_what_fails_on_the_old_release_is_not_blamed_on_the_new_one(upgrade, runtime):
    runtime.on("submit batch", lambda _: (1, "Invalid job"))
    result = upgrade()
    assert (result.decision, result.reasons[0][:38]) == (
        "inconclusive",
        "the workload does not work on 22.05.8,",
    )
    runtime.on("starting slurmctld", refuses("ClusterName"))
    assert upgrade().reasons[0].startswith(f"even {OLD} does not start")
    runtime.on("starting slurmd", refuses("Typo"))
    runtime.handlers.pop(1)
    with pytest.raises(InputError, match=r"slurm\.conf:1: with this Typo"):
        upgrade(config="Typo=1\n")


def test_a_daemon_that_hangs_after_the_upgrade_is_no_go(upgrade, runtime):
    runtime.on("submit batch new", on_new(lambda node: node.silent.add("slurmctld")))
    assert failed(upgrade()) == [("after the move", "no daemon failed")]


@pytest.mark.parametrize(
    ("ranges", "config", "move", "decision"),
    [
        ({"affected": [">=24"]}, "MaxArraySize=5", "brings in", "no-go"),
        ({"affected": [">=24"]}, "KillWait=5", "brings in", "go"),
        ({"affected": ["<24"]}, "MaxArraySize=5", "fixes", "go"),
        ({"affected": [">=20"]}, "MaxArraySize=5", "leaves", "go"),
        ({"affected": [">=24"], "unknown": ["<24"]}, "MaxArraySize=5", "brings in", "no-go"),
    ],
)
def test_only_a_bug_that_is_brought_in_where_the_site_is_exposed_blocks(
    upgrade, tmp_path, ranges, config, move, decision
):
    content = {
        "title": "A bug",
        "scheduler": "slurm",
        "preconditions": {"says": "arrays are limited", "setting": "MaxArraySize"},
        "witness": {"run": "true"},
        "failure": {"signal": 11},
    }
    result = upgrade(config=config, cases=[load.from_dict(tmp_path / "a-bug.yaml", content | ranges)])
    assert ([bug.move for bug in result.bugs], result.decision) == ([move], decision)


@pytest.mark.parametrize(
    ("keys", "options", "decision", "said"),
    [
        ({}, {}, "no-go", "add --accept a-bug"),
        ({}, {"accepted_bugs": ["a-bug"]}, "go", "It was accepted with --accept."),
        ({"only_when": "srun is given -r"}, {}, "go", "It strikes only when srun is given -r."),
        ({"only_when": "srun is given -r"}, {"cases_were_named": True}, "no-go", "brings in a-bug"),
    ],
)
def test_a_bug_that_is_accepted_or_needs_a_rare_trigger_is_a_warning(
    upgrade, tmp_path, keys, options, decision, said
):
    content = {
        "title": "A bug",
        "scheduler": "slurm",
        "affected": ">=24",
        "witness": {"run": "true"},
        "failure": {"signal": 11},
    }
    result = upgrade(cases=[load.from_dict(tmp_path / "a-bug.yaml", content | keys)], **options)
    assert (result.decision, [bug.move for bug in result.bugs]) == (decision, ["brings in"])
    assert said in str(result.warnings if decision == "go" else result.reasons)
    assert ("the other known bugs" in str(result.not_tried)) == ("cases_were_named" in options)
    assert decide(result.run_dir / "pool").decision == decision


def test_a_mistyped_case_cannot_be_accepted(upgrade):
    with pytest.raises(InputError, match=r"no case 'slurm-srun-relativ'.*slurm-srun-relative"):
        upgrade(cases=catalog.cases(), accepted_bugs=["slurm-srun-relativ"])


def test_an_upgrade_is_judged_again_from_its_folder_alone(upgrade, tmp_path):
    result = upgrade()
    moved = shutil.move(result.run_dir, tmp_path / "elsewhere")
    (moved / "upgrade.json").unlink()
    assert decide(moved / "pool") == result.model_copy(update={"run_dir": moved})
    assert batchlab("show", moved).out.startswith(f"\nGO: slurm {OLD}")

    path = moved / "pool/rehearsal.json"
    record = json.loads(path.read_text())
    del record["stages"][2]["when_finished"]["records"][record["held"][0]["name"]]
    path.write_text(json.dumps(record))
    ran = batchlab("show", moved, "--json")
    assert (ran.status, ran.json["decision"]) == (1, "no-go")


def test_an_interrupted_rehearsal_is_never_go(upgrade, runtime, tmp_path):
    def interrupt(_):
        raise KeyboardInterrupt

    runtime.on("submit batch new", interrupt)
    with pytest.raises(KeyboardInterrupt):
        upgrade()
    [pool] = tmp_path.glob("runs/*/pool")
    assert (decide(pool).decision, runtime.containers) == ("inconclusive", {})


def test_upstreams_advice_is_a_warning(upgrade, runtime):
    runtime.on("rehearsal advice", lambda node: (0, "mind the\n gap") if node.version == NEW else OK)
    assert f"On {NEW}, mind the gap" in upgrade().warnings


def test_the_workers_are_all_told_to_stop_before_any_is_waited_for(upgrade, runtime):
    upgrade()
    commands = [(node, text) for node, text in runtime.pools[0].commands if "ps -o stat" in text]
    assert [(node, "kill" in text) for node, text in commands[-4:]] == [
        ("n1", True),
        ("n2", True),
        ("n1", False),
        ("n2", False),
    ]


@pytest.fixture
def catalog_case(tmp_path):
    def make(**keys):
        content = {
            "title": "A bug",
            "scheduler": "slurm",
            "steps": {"run": "trigger"},
            "witness": {"run": "true"},
            "affected": f"=={OLD}",
        }
        return [load.from_dict(tmp_path / "a-bug.yaml", content | {"failure": {"signal": 6}} | keys)]

    return make


def test_a_catalog_that_shows_nothing_is_not_go(upgrade, runtime, catalog_case):
    runtime.on("^trigger$", lambda _: (1, "refused"))
    result = upgrade(cases=catalog_case())
    assert (result.decision, "a-bug is inconclusive" in result.reasons[0]) == ("inconclusive", True)
    assert "known bugs" not in [check.stage for check in result.checks]
    not_exposed = catalog_case(preconditions={"says": "arrays are limited", "setting": "MaxArraySize"})
    named, unnamed = upgrade(cases=not_exposed, cases_were_named=True), upgrade(cases=not_exposed)
    assert (named.decision, "is inconclusive" in str(named.warnings)) == ("go", True)
    assert (unnamed.decision, (unnamed.run_dir / "catalog-new").exists()) == ("go", False)


@pytest.mark.parametrize(
    ("ranges", "decision"), [({}, "go"), ({"affected": [], "unknown": f"=={NEW}"}, "inconclusive")]
)
def test_one_case_of_several_may_show_nothing_if_the_old_release_has_its_bug(
    upgrade, runtime, catalog_case, ranges, decision
):
    runtime.on("^trigger$", lambda _: (1, "refused"))
    others = [replace(catalog_case(steps=[])[0], name=name) for name in ("second", "third")]
    others = [replace(case, path=case.path.with_stem(case.name)) for case in others]
    result = upgrade(cases=catalog_case(**ranges) + others)
    assert (result.decision, "a-bug is inconclusive" in str(result.reasons + result.warnings)) == (
        decision,
        True,
    )


@pytest.mark.parametrize(
    ("on_the_old", "decision"), [(OK, "no-go"), ("crash", "go"), ((1, "refused"), "inconclusive")]
)
def test_an_unknown_crash_in_the_catalog_blocks_unless_the_old_release_has_it(
    upgrade, runtime, catalog_case, on_the_old, decision
):
    def trigger(node):
        if node.version == NEW or on_the_old == "crash":
            return node.crash("slurmctld") or OK
        return on_the_old

    runtime.on("^trigger$", trigger)
    assert upgrade(cases=catalog_case()).decision == decision


def test_an_unknown_crash_blocks_if_the_old_release_has_only_another(upgrade, runtime, catalog_case):
    runtime.on("^trigger$", lambda node: node.crash("slurmctld" if node.version == NEW else "munged") or OK)
    assert upgrade(cases=catalog_case()).decision == "no-go"


@pytest.mark.parametrize(
    ("ranges", "is_run"),
    [
        ({"affected": f"=={OLD}"}, True),
        ({"affected": f"=={NEW}"}, True),
        ({"affected": [], "unknown": f"=={NEW}"}, True),
        ({"affected": ">=1", "requires": f">={NEW}"}, True),
        ({"affected": ">=1"}, False),
        ({"affected": "<20"}, False),
    ],
)
def test_a_case_is_run_only_if_the_releases_may_differ_in_it(upgrade, runtime, catalog_case, ranges, is_run):
    runtime.on("^trigger$", lambda _: OK)
    unnamed, named = (upgrade(cases=catalog_case(**ranges), cases_were_named=flag) for flag in (False, True))
    assert ((unnamed.run_dir / "catalog-new").exists(), (named.run_dir / "catalog-new").exists()) == (
        is_run,
        True,
    )
