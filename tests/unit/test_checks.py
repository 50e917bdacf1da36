"""Checks and growth, from the case file to the verdict, on the fake engine."""

import itertools
import json

import pytest
from fake_slurm import HANG, OK

from lab.case import load
from lab.catalog.known_bugs import Catalog
from lab.errors import InputError
from lab.judge.results import FailureResult
from lab.judge.trial import judge
from lab.report.plots import plots
from lab.runfolder.folder import RunFolder
from lab.testing import live_pool

NO_CONTROLLER = "slurm_load_jobs error: Unable to contact slurm controller (connect failure)\n"


@pytest.mark.parametrize(
    ("keys", "answer", "verdict"),
    [
        ({}, OK, "clean"),
        ({}, (1, ""), "reproduced"),
        ({"status": 3}, (3, ""), "clean"),
        ({"status": 3}, OK, "reproduced"),
        ({"matches": "^1 2$"}, (0, "heading\n1 2\n"), "clean"),
        ({"matches": "^1 2$"}, (1, "1 2\n"), "inconclusive"),
        ({"matches": "^1 2$", "status": 1}, (1, "1 2\n"), "clean"),
        ({"matches": "^1 2$"}, (0, "11 2\n"), "reproduced"),
        ({"matches": "^1 2$", "status": 0}, (1, "1 2\n"), "reproduced"),
        ({"matches": "^$"}, (0, "a job\n"), "reproduced"),
        ({"absent": "WARN"}, (0, "fine\n"), "clean"),
        ({"absent": "WARN"}, (1, "a WARNING\n"), "reproduced"),
        ({"absent": "WARN"}, (2, "cat: no such file\n"), "inconclusive"),
        ({"absent": "WARN", "status": 1}, (1, ""), "clean"),
        ({"absent": "WARN"}, (0, "x" * 70_000), "inconclusive"),
        ({"matches": "early"}, (0, "early" + "x" * 70_000), "inconclusive"),
        ({}, (127, "bash: line 1: sqeue: command not found\n"), "inconclusive"),
        ({}, (1, "bash: line 1: sqeue: command not found\n"), "inconclusive"),
        ({}, (0, "bash: line 1: sqeue: command not found\n"), "inconclusive"),
        ({}, (126, ""), "inconclusive"),
        ({}, (0, "bash: line 1: ./no.sh: No such file or directory\n"), "inconclusive"),
        ({"absent": "WARN"}, (0, "./typo.sh: line 2: sqeue: command not found\n"), "inconclusive"),
        ({"absent": "WARN"}, (0, "sh: 1: sqeue: not found\n"), "inconclusive"),
        ({"absent": "WARN"}, (0, "cat: my.log: No such file or directory\n"), "inconclusive"),
        ({"matches": "done"}, (1, "cat: result: No such file or directory\n"), "reproduced"),
        ({"matches": 2}, (1, "squeue: unrecognized option '--new'\n"), "inconclusive"),
        ({"absent": "W", "status": 1}, (1, "Error: unrecognized argument -new\n"), "inconclusive"),
        ({}, (1, "sbatch: error: Invalid argument\n"), "reproduced"),
        ({}, (1, "ModuleNotFoundError: No module named 'x'\n"), "inconclusive"),
        ({"matches": "heading"}, (139, "heading\n"), "inconclusive"),
        ({}, HANG, "inconclusive"),
        ({"matches": "^R$"}, (1, NO_CONTROLLER), "inconclusive"),
        ({"absent": "^PD$"}, (0, NO_CONTROLLER), "inconclusive"),
        ({"matches": "Unable to contact", "status": 1}, (1, NO_CONTROLLER), "clean"),
        ({"matches": r"\w+", "status": 1}, (1, NO_CONTROLLER), "inconclusive"),
        ({"matches": r"\w+"}, (0, NO_CONTROLLER), "inconclusive"),
        ({"absent": "Unable to contact"}, (0, NO_CONTROLLER), "reproduced"),
        ({"matches": "(a|aa)+$"}, (0, "a" * 60 + "!"), "inconclusive"),
    ],
)
def test_a_no_is_a_failure_and_no_answer_is_inconclusive(run_case, runtime, keys, answer, verdict):
    runtime.on("^ask$", lambda _: answer)
    check = {"name": "mine", "run": "ask", "timeout": 1} | keys
    trial = run_case(checks=check, failure={"check": "mine"})
    assert trial.verdict == verdict, trial.reason


@pytest.mark.parametrize(
    ("keys", "verdict"),
    [({}, "clean"), ({"once": True}, "other-failure"), ({"absent": "no"}, "other-failure")],
)
def test_a_check_has_time_to_become_true_unless_it_is_asked_once(run_case, runtime, keys, verdict):
    answers = itertools.chain([(1, "no\n")] * 3, itertools.repeat(OK))
    runtime.on("^ask$", lambda _: next(answers))
    assert run_case(checks={"name": "mine", "run": "ask"} | keys).verdict == verdict


def test_every_failed_check_shows_what_it_expected_and_saw_and_on_which_node(run_case, runtime):
    runtime.on("^ask$", lambda node: (0, f"{node.name}\n"))
    checks = [
        {"name": "first", "run": "ask", "node": "worker", "matches": "^n1$", "once": True},
        {"name": "second", "run": "exit 4", "once": True},
    ]
    trial = run_case(checks=checks, failure={"kind": "check", "check": "second"})
    first, second = (FailureResult.of(group, Catalog()) for group in trial.failures)
    assert (first.check, first.expected, first.seen) == ("first", "`ask` to print /^n1$/", "n2")
    assert ([death.node for death in first.deaths], second.seen) == (["n2"], "exit status 4 with no output")
    assert (trial.verdict, judge(RunFolder.open(trial.folder.path)).reason) == ("reproduced", trial.reason)


def test_no_check_is_asked_without_the_witness(run_case):
    trial = run_case(witness={"run": "exit 1", "timeout": 1}, checks={"name": "mine", "run": "exit 1"})
    assert (trial.verdict, trial.failures) == ("inconclusive", ())


def test_a_failed_check_is_not_the_death_that_a_case_looks_for(run_case):
    check = {"name": "mine", "run": "echo boom", "matches": "x", "once": True}
    assert run_case(checks=check, failure={"message": "boom"}).verdict == "other-failure"


@pytest.mark.parametrize(
    ("keys", "verdict"),
    [
        ({"log": "supervisor.log", "matches": "slurmd.*started", "count": 2}, "clean"),
        ({"log": "supervisor.log", "matches": "slurmd.*started", "count": 3}, "other-failure"),
        ({"log": "supervisor.log", "absent": "killed"}, "clean"),
        ({"log": "supervisor.log", "absent": "munged.*started"}, "other-failure"),
        ({"log": "supervisor.log", "absent": "slurmd", "node": "ctl"}, "clean"),
        ({"log": "misspelt.log", "absent": "killed"}, "inconclusive"),
        ({"log": "misspelt.log", "matches": "started"}, "inconclusive"),
    ],
)
def test_a_check_on_a_log(run_case, keys, verdict):
    assert run_case(checks={"name": "mine", "timeout": 2} | keys).verdict == verdict


@pytest.mark.parametrize(("key", "verdict"), [("absent", "other-failure"), ("matches", "clean")])
def test_a_check_on_a_log_reads_a_last_line_that_has_no_end(run_case, runtime, key, verdict):
    runtime.on("^write$", lambda node: node.files.update({"/home/alice/out.log": "fine\nFATAL"}) or OK)
    check = {"name": "mine", "log": "out.log", key: "^FATAL$", "timeout": 2}
    assert run_case({"run": "write"}, checks=check).verdict == verdict


def leaking(runtime, memory, descriptors, first_time=0):
    def leak(node):
        used = node.usage.get("slurmctld") or [2**20 + first_time, 5]
        node.usage["slurmctld"] = [used[0] + memory, used[1] + descriptors]
        return OK

    runtime.on("^work$", leak)
    return {"repeat": 11, "steps": [{"run": "work"}]}


GROWTH = {"name": "no leak", "growth": "slurmctld", "memory": "1MiB", "descriptors": 2}


@pytest.mark.parametrize(
    ("memory", "descriptors", "seen"),
    [(0, 0, None), (100_000, 0, None), (2**20, 0, "of 10.0 MiB on ctl"), (0, 1, "of 10 descriptors on ctl")],
)
def test_growth_is_bounded_from_the_end_of_the_first_pass(run_case, runtime, memory, descriptors, seen):
    trial = run_case(leaking(runtime, memory, descriptors, first_time=2**30), checks=GROWTH)
    assert (trial.verdict, (seen or "1 check held") in trial.reason) == (
        "other-failure" if seen else "clean",
        True,
    )


def test_growth_of_a_daemon_that_was_restarted_or_never_ran_is_unknown(run_case, runtime):
    repeat = leaking(runtime, 2**20, 0)
    restarting = repeat | {"steps": [{"run": "work"}, {"restart": "slurmctld"}]}
    assert "did not last" in run_case(restarting, checks=GROWTH).reason
    assert "no slurmdbd was running" in run_case(repeat, checks=GROWTH | {"growth": "slurmdbd"}).reason


def test_lost_or_damaged_samples_are_never_good_news(run_case, runtime):
    trial = run_case(leaking(runtime, 0, 0), checks=GROWTH)
    whole = trial.folder.samples.read_text()
    for text in ("", whole[:-20], whole.replace('"last pass"', "null")):
        trial.folder.samples.write_text(text)
        assert judge(RunFolder.open(trial.folder.path)).verdict == "inconclusive"


def test_the_report_plots_the_daemon_that_grew_first(run_case, runtime):
    steps = leaking(runtime, 2**20, 0)
    trial = run_case(steps | {"steps": [{"run": "work"}, {"sleep": 1}]}, settle=0)
    plot = plots(trial.folder.path)[0]
    assert (plot.title, plot.memory.label) == ("slurmctld on ctl", "1.0 MiB to 12.0 MiB")


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"checks": {"run": "true"}}, "name: this key is missing"),
        ({"checks": {"name": "a"}}, "one of the keys run, log and growth"),
        ({"checks": [{"name": "a", "run": "true"}] * 2}, "another check or an invariant has this name"),
        ({"checks": {"name": "a", "run": "true", "matches": ""}}, "matches anything"),
        ({"checks": {"name": "a", "run": "true", "match": "x"}}, "did you mean 'matches'"),
        ({"checks": {"name": "a", "run": "true", "node": "ep9"}}, "no node 'ep9'"),
        ({"checks": {"name": "a", "log": "SchedLog"}}, "either `matches` or `absent`"),
        ({"checks": {"name": "a", "growth": "schedd"}}, "needs a bound"),
        ({"checks": {"name": "a", "growth": "schedd", "descriptors": 1}}, "over a `repeat`"),
        ({"checks": {"name": "a", "growth": "shedd", "descriptors": 1}}, "Its daemons are"),
        ({"checks": {"name": "a", "run": "true"}, "failure": {"check": "b"}}, "it has: a"),
        ({"invariants": "no-lost-jobs"}, "did you mean 'no-lost-job'"),
        ({"invariants": "all", "failure": {"check": "no-lost-job", "daemon": "schedd"}}, "has no `daemon`"),
        ({"failure": {"kind": "signal", "program": "condor_q"}}, "has no `program`"),
        ({"pool": {"memcheck": "slurmd"}}, "htcondor has no daemon 'slurmd'"),
    ],
)
def test_a_check_that_could_never_work_is_refused(tmp_path, keys, complaint):
    with pytest.raises(InputError) as error:
        load.from_dict(tmp_path / "mine.yaml", {"title": "A test", "scheduler": "htcondor"} | keys)
    assert complaint in str(error.value)


def test_the_fixture_asks_checks_and_stores_them_with_its_case(runtime, tmp_path):
    repeat = leaking(runtime, 0, 1)
    with live_pool(runtime, "mine", None, {"scheduler": "slurm", "invariants": "all"}, tmp_path) as pool:
        for word in ("hello", "again"):
            pool.expect("it echoes", run=f"echo {word}", matches=f"^{word}$")
        pool.check()
        pool.step(**repeat)
        with pytest.raises(pytest.fail.Exception, match="10 descriptors"):
            pool.expect("no leak", growth="slurmctld", descriptors=2)
    assert [group.example.check for group in judge(RunFolder.open(pool.evidence)).failures] == ["no leak"]
    assert json.loads((pool.evidence / "history.jsonl").read_text().splitlines()[0])["number"] == 1
