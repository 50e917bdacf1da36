"""Real HTCondor daemons, on Debian's stable release."""

import json
from pathlib import Path

import pytest
from support import repro

from lab.judge.trial import judge
from lab.runfolder.folder import RunFolder

pytestmark = pytest.mark.engine

ONE_WORKER = "pool: {workers: 1}\nsettle: 1\n"
RUNNING_JOB = "- submit: job.sub.j2\n- wait: {log: job.log, matches: Job executing}\n"
QUEUE_ANSWERS = "witness: [{run: condor_q}]\n"


def seen(result):
    return {(failure["daemon"], failure["kind"], failure["signal"]) for failure in result["failures"]}


def test_parallel_nonexistent_crashes_the_schedd_and_leaves_the_evidence():
    result = repro("parallel-nonexistent")
    assert (result["verdict"], result["expected"], result["status"]) == ("reproduced", "reproduced", 0)
    # The removal may catch a starter in its input transfer, which is another bug of this release.
    [failure] = [each for each in result["failures"] if each["known"] != ["starter-vacate-transfer"]]
    assert "DedicatedScheduler::computeSchedule" in failure["frames"]
    assert failure["known"] == ["parallel-nonexistent"]
    assert failure["deaths"][0]["restarted"]

    folder = Path(result["trials"][0]["run_dir"])
    assert sorted(log.parts[-3] for log in folder.glob("nodes/*/log/MasterLog")) == ["ap", "cm", "ep1", "ep2"]
    assert "SCHEDD_INTERVAL = 300" in (folder / "nodes/ap/config/90-case.conf").read_text()
    assert "/usr/bin/nonexistent" in next(folder.glob("nodes/ap/submitted/*.sub")).read_text()
    assert not list(folder.rglob("POOL"))
    (folder / "result.json").unlink()
    again = judge(RunFolder.open(folder))
    assert (again.verdict, again.folder.release.version) == ("reproduced", result["version"])
    assert {"step", "failure", "restart"} <= {event.what for event in again.events}


def test_a_jobs_own_segfault_is_clean_and_not_what_was_expected():
    result = repro("job-segfault", "--expect", "reproduced", "--runs", "2")
    assert [trial["verdict"] for trial in result["trials"]] == ["clean", "clean"]
    assert (result["failures"], result["status"]) == ([], 1)


def test_a_case_whose_jobs_never_start_is_inconclusive(write_case):
    case = """
        pool: {workers: 1, config: {worker: START = false}}
        steps: [{submit: job.sub.j2}]
        witness: [{log: job.log, matches: Job executing, timeout: 6}]
    """
    result = repro(write_case(case))
    assert (result["verdict"], result["status"]) == ("inconclusive", 125)
    assert "witness not seen (job.log has /Job executing/)" in result["reason"]


def test_a_step_that_fails_or_never_ends_is_inconclusive(write_case):
    steps = "steps: [{run: exit 3, may_fail: true}, {run: yes too much, timeout: 2, may_fail: true}]"
    result = repro(write_case(f"pool: {{workers: 0}}\n{QUEUE_ANSWERS}{steps}"))
    assert result["verdict"] == "inconclusive"
    assert result["reason"].startswith("step 2 (run yes too much): on ap it timed out")


def test_what_steps_do_to_daemons_is_no_failure(write_case):
    steps = [
        {"kill": "negotiator", "signal": "SEGV"},
        {"stop": "schedd"},
        {"start": "schedd"},
        {"restart": "startd", "node": "ep1", "fast": True},
        {"pause": "collector"},
        {"resume": "collector"},
        {"kill": "master", "node": "ep1"},
        {"restart": "master", "node": "ap"},
        {"run": "condor_restart -daemon schedd", "user": "root"},
        {"lose": "ep2"},
        {"run": "condor_off -daemon negotiator", "user": "root", "node": "cm"},
    ]
    witness = "witness: [{log: MasterLog, matches: NEGOTIATOR.*died due to signal 11}]"
    result = repro(write_case(f"steps: {json.dumps(steps)}\n{witness}"))
    assert (result["verdict"], result["failures"]) == ("clean", []), result["reason"]
    assert result["reason"].endswith("the negotiator on cm, ep2")


def test_deaths_that_no_step_accounts_for_are_seen_on_every_node(write_case, tmp_path):
    (tmp_path / "one.dag").write_text("JOB A job.sub\n")
    steps = f"""{RUNNING_JOB}- submit: one.dag
- wait: {{log: one.dag.dagman.out, matches: Submitting}}
- {{run: pkill -FPE condor_dagman; pkill -ABRT -o condor_shadow, user: root}}
- {{run: pkill -BUS -o condor_starter, user: root, node: ep1}}
- {{run: pkill -TERM condor_negotiat, user: root, node: cm}}
- wait: {{log: StartLog, matches: Starter pid .* died}}
- wait: {{log: MasterLog, matches: NEGOTIATOR.*exited}}
- {{run: pkill -KILL condor_master, user: root, node: ep1}}
"""
    result = repro(write_case(f"{ONE_WORKER}{QUEUE_ANSWERS}failure: {{daemon: collector}}\nsteps:\n{steps}"))
    assert (result["verdict"], result["status"]) == ("other-failure", 1)
    assert seen(result) >= {
        ("dagman", "signal", 8),
        ("shadow", "signal", 6),
        ("starter", "signal", 7),
        ("negotiator", "exit", None),
        ("master", "signal", 9),
    }


def test_a_master_that_stops_answering_is_a_hang(write_case):
    steps = "steps: [{run: pkill -STOP condor_master, user: root}]"
    assert seen(repro(write_case(f"{ONE_WORKER}{QUEUE_ANSWERS}{steps}"))) == {("master", "hang", None)}


def test_a_daemon_killed_at_the_memory_limit_is_oom(write_case):
    case = """
        pool: {workers: 0, memory: {manager: 80MiB}}
        steps:
          # The collector keeps every ad in memory. Small ones would have it page for minutes just under the limit.
          - run: |
              big=$(head -c 20000000 /dev/zero | tr '\\0' x)
              for n in $(seq 20); do
                printf 'MyType = "Big"\\nName = "%s"\\nText = "%s"\\n' $n "$n$big" |
                  condor_advertise -tcp UPDATE_AD_GENERIC
              done
            user: root
        witness: [{run: condor_q}]
        failure: {daemon: collector, kind: oom}
    """
    assert repro(write_case(case), "--expect", "reproduced")["verdict"] == "reproduced"


def test_a_case_outside_its_required_versions_runs_no_trial(write_case):
    result = repro(write_case("requires: ['<9']"))
    assert (result["verdict"], result["trials"], result["status"]) == ("not-applicable", [], 0)
