"""Upgrades on the fake engine. Each check is shown to fail on a pool that breaks it."""

import json
import shutil

import pytest
from fake_slurm import OK
from fake_upgrade import NEW, OLD, failed, on_new
from support import batchlab

from lab import schedulers
from lab.errors import InputError
from lab.report import upgrade as report
from lab.upgrade.checkers.decision import decide
from lab.upgrade.checkers.workload_checks import missing_nodes
from lab.upgrade.record import Membership
from lab.upgrade.request import UpgradeOptions


def test_a_pool_that_survives_is_go_with_every_check_at_every_stage(upgrade, jobs_from):
    result = upgrade(jobs_from=jobs_from, rollback=True)
    assert (result.decision, result.status, failed(result)) == ("go", 0, []), result.reasons
    assert list(dict.fromkeys(check.stage for check in result.checks)) == [
        "before the upgrade",
        f"manager on {NEW}",
        f"worker on {NEW}",
        "after the upgrade",
        "after the rollback",
    ]
    assert [(change.setting, change.before, change.after) for change in result.config_changes] == [
        ("SLURM_VERSION", OLD, NEW)
    ]
    assert "jobs, machines and commands keep what the site uses" in [check.name for check in result.checks]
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
        (lambda pool: pool.jobs.pop("own-1-held-0"), "held jobs stay held"),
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
        (lambda pool: pool.nodes["n2"].crash("slurmd"), "no daemon or tool failed"),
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
        ("submit batch new", ("after the upgrade", "new jobs run")),
        ("submit_own", ("after the upgrade", "the site's jobs do as before")),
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
    def fail_once_the_workers_are_upgraded(node):
        return (1, "Socket timed out") if node.pool.nodes["n1"].version == NEW else None

    runtime.on("name %A %j", fail_once_the_workers_are_upgraded)
    result = upgrade()
    assert (result.decision, result.status) == ("inconclusive", 125)
    assert result.reasons == [
        "the queue could not be listed: listing the jobs exited with status 1: Socket timed out"
    ]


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
    assert ("after the upgrade", "new jobs run") in [(check.stage, check.name) for check in result.checks]


def test_a_release_that_never_starts_ends_the_upgrade_and_is_rolled_back(upgrade, runtime):
    runtime.on("starting slurmctld", on_new(lambda _: (1, "fatal: incompatible state")))
    result = upgrade(rollback=True)
    [reason] = result.reasons
    assert (result.decision, "does not start" in reason) == ("no-go", True)
    assert "ended at the manager stage" in str(result.warnings)
    assert {check.passed for check in result.checks if check.stage == "after the rollback"} == {True}


def test_what_fails_on_the_old_release_is_not_blamed_on_the_new_one(upgrade, runtime):
    runtime.on("submit batch", lambda _: (1, "Invalid job"))
    result = upgrade()
    [reason] = result.reasons
    assert (result.decision, f"does not run even on {OLD}" in reason) == ("inconclusive", True)
    runtime.on("starting slurmctld", refuses("ClusterName"))
    assert upgrade().reasons[0].startswith(f"even {OLD} does not start")
    runtime.on("starting slurmd", refuses("Typo"))
    runtime.handlers.pop(1)
    with pytest.raises(InputError, match=r"slurm\.conf:1: with this Typo"):
        upgrade(config="Typo=1\n")


def test_a_daemon_that_hangs_after_the_upgrade_is_no_go(upgrade, runtime):
    runtime.on("submit batch new", on_new(lambda node: node.silent.add("slurmctld")))
    assert failed(upgrade()) == [("after the upgrade", "no daemon or tool failed")]


def test_an_upgrade_is_judged_again_from_its_folder_alone(upgrade, tmp_path):
    result = upgrade()
    moved = shutil.move(result.run_dir, tmp_path / "elsewhere")
    assert decide(moved / "pool") == result.model_copy(update={"run_dir": moved})
    assert batchlab("show", moved).out.startswith(f"\nGO: slurm {OLD}")

    path = moved / "pool/rehearsal.json"
    record = json.loads(path.read_text())
    snapshot = record["stages"][2]["when_finished"]
    snapshot["jobs"] = [job for job in snapshot["jobs"] if job["name"] != record["held"][0]["name"]]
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


def crash_of(program):
    return lambda node: node.record("tool", 900 + len(node.pool.commands), program=program, signal=11)


@pytest.mark.parametrize(("on_the_old", "decision"), [(None, "no-go"), ("sinfo", "no-go"), ("squeue", "go")])
def test_a_tool_that_crashes_is_no_go_unless_it_did_before(upgrade, runtime, on_the_old, decision):
    def outputs(node):
        if program := "squeue" if node.version == NEW else on_the_old:
            crash_of(program)(node)

    runtime.on("rehearsal outputs", outputs)
    result = upgrade()
    assert (result.decision, "squeue" in str(result.reasons)) == (decision, decision == "no-go")


def test_the_rollback_is_tried_unless_the_user_says_otherwise():
    assert UpgradeOptions(schedulers.named("slurm"), "a", "b").rollback
    assert "--no-rollback" in batchlab("upgrade", "--help").out


def test_a_jump_that_slurm_does_not_support_is_no_go_until_it_is_accepted(upgrade):
    [check] = [check for check in upgrade(new="debian:sid").checks if not check.passed]
    result = upgrade(new="debian:sid", accepted={check.id: "We drain first"})
    assert ("at most 3" in check.detail, result.decision) == (True, "go")
    assert "We drain first" in str(result.warnings)
    assert decide(result.run_dir / "pool").decision == "go"


def test_accepting_what_ended_the_rehearsal_gives_no_go_ahead(upgrade, runtime):
    runtime.on("starting slurmctld", on_new(lambda _: (1, "fatal: incompatible state")))
    ids = [check.id for check in upgrade().checks if not check.passed]
    assert upgrade(accepted=dict.fromkeys(ids, "so be it")).decision == "inconclusive"


def test_a_kind_of_job_that_cannot_run_is_left_out_with_the_schedulers_reason(upgrade, runtime):
    def never_starts(node):
        for name, job in node.pool.jobs.items():
            job.state = "queued" if name.startswith("idle-array") else job.state
        return

    runtime.on("rehearsal open_idle", never_starts)
    runtime.on("why_idle idle-array", lambda _: (0, "Slurm says: QOSMaxJobsPerUserLimit"))
    result = upgrade()
    [left_out, no_guest] = result.not_rehearsed
    assert no_guest.subject == "a worker with cgroups"
    assert (result.decision, left_out.subject, "QOSMaxJobs" in left_out.why) == ("go", "array jobs", True)
    runtime.on("submit multi-node", lambda _: (1, "Node count specification invalid"))
    assert upgrade().decision == "inconclusive"


def test_a_site_that_runs_none_of_the_labs_jobs_is_still_upgraded(upgrade, runtime):
    runtime.on("rehearsal submit ", lambda _: (1, "Invalid account"))
    runtime.on("starting slurmctld", on_new(refuses("FastSched")))
    result = upgrade(config="KillWait=5\nFastSched=1\n")
    assert (result.decision, "refuses FastSched" in result.reasons[0]) == ("no-go", True)
    assert [check.name for check in result.checks if check.passed and "jobs " in check.name] == []


def test_a_probe_that_shows_nothing_is_no_pass(upgrade, runtime):
    runtime.on("^cat /var/tmp/lab-probe", on_new(lambda _: OK))
    assert upgrade().decision == "no-go"
    runtime.on("^cat /var/tmp/lab-probe", lambda _: OK)
    assert upgrade().decision == "inconclusive"


def test_a_cached_release_is_asked_whether_it_has_moved_on(upgrade, runtime):
    asked = []
    runtime.on("wanted_version", lambda node: asked.append(node.version))
    upgrade()
    assert [("bookworm" in image, "trixie" in image) for image in asked] == [(True, False), (False, True)]


def test_a_job_that_is_held_after_the_change_has_the_schedulers_reason(upgrade, runtime):
    def hold(node):
        for name, job in node.pool.jobs.items():
            job.state = "held" if name.startswith("idle-array") else job.state

    runtime.on("rehearsal open_idle", on_new(hold))
    runtime.on("why_idle idle-array", lambda _: (0, "Slurm says: JobHeldAdmin"))
    result = upgrade()
    assert (result.decision, "is held; Slurm says: JobHeldAdmin" in result.reasons[0]) == ("no-go", True)
