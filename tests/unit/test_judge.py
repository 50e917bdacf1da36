"""The judge on damaged folders and with checkers that go wrong, and the fixture, which shares it."""

import json

import pytest
from fake_slurm import OK

from lab import checkers
from lab.failure import describe
from lab.failure.failure import Failure, Unknown
from lab.failure.signature import same_signature
from lab.judge.trial import judge
from lab.runfolder.folder import RunFolder
from lab.testing import live_pool


def edited(trial, change):
    lines = trial.folder.timeline.read_text().splitlines()
    trial.folder.timeline.write_text("\n".join(change(lines)) + "\n")
    return judge(RunFolder.open(trial.folder.path))


def test_no_line_of_a_timeline_can_be_cut_or_lost_unnoticed(run_case):
    trial = run_case({"run": "true"}, {"kill": "slurmctld"})
    whole = trial.folder.timeline.read_text().splitlines()
    assert edited(trial, lambda _: whole).verdict == "clean"
    for index, line in enumerate(whole):
        for instead in ([], [line[: len(line) // 2]]):
            damaged = [*whole[:index], *instead, *whole[index + 1 :]]
            assert edited(trial, lambda _, lines=damaged: lines).verdict == "inconclusive", line


def test_a_timeline_that_lacks_its_end_does_not_blame_a_daemon_for_a_steps_kill(run_case):
    assert edited(run_case({"kill": "slurmd"}), lambda lines: lines[:3]).verdict == "inconclusive"


def test_a_failed_check_is_never_worded_as_a_death_nor_taken_for_another_check():
    one, other = (Failure.of_check(name, "step 1 did", file="") for name in ("no crash", "no job is lost"))
    assert describe.what_happened(one, "A daemon") == "The check 'no crash' failed: step 1 did"
    assert not same_signature(one, other)


def test_an_unknown_event_is_inconclusive_but_an_unknown_field_is_not(run_case):
    def with_field(lines):
        return [json.dumps(json.loads(line) | {"added_later": 1}) for line in lines]

    trial = run_case()
    assert edited(trial, with_field).verdict == "clean"
    unknown = edited(trial, lambda lines: [line.replace('"ready"', '"partition"') for line in lines])
    assert (unknown.verdict, "event 2 of timeline.jsonl" in unknown.reason) == ("inconclusive", True)


def broken(folder):
    raise KeyError("oops")


def blind(folder):
    yield Unknown("the queue was never listed")


def strict(folder):
    yield Failure.of_check("no job is lost", "job 7 is gone", file="timeline.jsonl")


@pytest.mark.parametrize(
    ("added", "verdict", "reason"),
    [
        ([broken], "inconclusive", "could not judge this run: KeyError: 'oops'"),
        ([blind], "inconclusive", "the queue was never listed"),
        ([strict], "other-failure", "the check 'no job is lost' failed: job 7 is gone"),
        ([broken, strict], "other-failure", "job 7 is gone"),
    ],
)
def test_trials_and_the_fixture_go_by_the_same_checkers(
    run_case, runtime, monkeypatch, tmp_path, added, verdict, reason
):
    standard = checkers.standard()
    monkeypatch.setattr(checkers, "standard", lambda: (*standard, *added))
    trial = run_case()
    assert (trial.verdict, reason in trial.reason) == (verdict, True)
    with live_pool(runtime, "a test", None, {"scheduler": "slurm"}, tmp_path) as pool:
        with pytest.raises(pytest.fail.Exception) as failed:
            pool.check()
        assert reason in str(failed.value)


def test_the_fixture_returns_output_and_fails_at_a_crash(runtime, tmp_path):
    runtime.on("^segfault", lambda node: node.crash("slurmctld") or OK)
    with live_pool(runtime, "a test", None, {"scheduler": "slurm", "workers": 1}, tmp_path) as pool:
        assert (pool.run("echo hello"), pool.version) == ("hello\n", "24.11.5")
        pool.step(kill="slurmd")
        pool.check()
        pool.run("segfault")
        with pytest.raises(pytest.fail.Exception, match="slurmctld on ctl died of signal 11"):
            pool.wait(log="supervisor.log", matches="never")
