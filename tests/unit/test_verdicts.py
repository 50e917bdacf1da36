"""Verdicts from run folders of format 1, which are written here and judged from their logs."""

import json
import shutil

import pytest
from support import LOGS, without_a_ledger

from lab.case.verdict import Expected
from lab.catalog import catalog
from lab.catalog.known_bugs import Catalog
from lab.errors import Exit, InputError
from lab.judge.trial import judge
from lab.runfolder.folder import RunFolder
from lab.schedulers.layout import Layout
from lab.schedulers.release import Release
from lab.schedulers.topology import plain
from lab.trial import series
from lab.trial.runner import LocalRunner

RELEASE = Release("htcondor", "debian:trixie", "23.9.6", "Debian", "image", "sha256:0")
CLEAN = [("witness", 10), ("settled", 25), ("healthy", 26), ("end", 26)]
KILLED = "01/02/25 10:00:00 The SCHEDD (pid 17) died due to signal 9 (Killed)\n"


@pytest.fixture
def trial(tmp_path):
    def make(events, logs=None, case="parallel-nonexistent", part="log"):
        folder = RunFolder.create(
            tmp_path / str(len(list(tmp_path.iterdir()))), catalog.find(case), plain(RELEASE, Layout())
        )
        without_a_ledger(folder)
        folder.keep("cm", "log", "MasterLog", "01/02/25 10:00:00 all is well\n")
        lines = [
            json.dumps({"what": what, "seconds": seconds, "time": "2025-01-02T10:00:00Z", **dict(*more)})
            for what, seconds, *more in events
        ]
        folder.timeline.write_text("\n".join(lines))
        for name, text in (logs or {}).items():
            folder.keep("ap", part, name, text)
        return judge(RunFolder.open(folder.path))

    return make


def logs_of(run):
    return {path.name: path.read_text() for path in (LOGS / run).iterdir()}


def test_clean_needs_the_witness_the_settle_time_and_every_answer(trial):
    assert trial(CLEAN).verdict == "clean"
    for missing in CLEAN:
        assert trial([event for event in CLEAN if event != missing]).verdict == "inconclusive"
    assert "settle" in trial([("witness", 10), ("settled", 14), ("healthy", 15), ("end", 15)]).reason


def test_a_problem_makes_a_trial_inconclusive_and_is_its_reason(trial):
    result = trial([*CLEAN, ("problem", 27, {"text": "node ep1 was lost"})])
    assert (result.verdict, result.reason) == ("inconclusive", "node ep1 was lost")


def test_the_cases_failure_needs_no_witness_and_outweighs_a_problem(trial):
    assert trial([("problem", 1)], logs_of("parallel-nonexistent/23.9.6")).verdict == "reproduced"


def test_another_crash_of_the_same_daemon_is_another_failure(trial):
    assert trial(CLEAN, logs_of("parallel-reconnect-twice/23.9.6")).verdict == "other-failure"


@pytest.mark.parametrize(
    ("excuse", "verdict"),
    [
        ({"node": "ap", "pids": [17], "signal": 9}, "clean"),
        ({"node": "ap", "pids": [18], "signal": 9}, "other-failure"),
        ({"node": "cm", "pids": [17], "signal": 9}, "other-failure"),
        ({"node": "ap", "pids": [17]}, "other-failure"),
    ],
)
def test_a_step_excuses_only_its_own_process_and_its_own_ending(trial, excuse, verdict):
    assert trial([("excuse", 1, excuse), *CLEAN], {"MasterLog": KILLED}).verdict == verdict


def test_an_excuse_does_not_cover_a_later_failure_of_the_same_process(trial):
    schedd = {"node": "ap", "pids": [17]}
    hung = {
        "MasterLog": "01/02/25 10:00:00 The SCHEDD (pid 17) was killed because it was no longer responding\n"
    }
    pause = ("excuse", 1, schedd | {"signal": 19})
    assert trial([pause, *CLEAN], hung).verdict == "clean"
    assert trial([pause, ("resumed", 2, schedd), *CLEAN], hung).verdict == "other-failure"
    exited = {"MasterLog": "01/02/25 10:00:00 The SCHEDD (pid 17) exited with status 0\n"}
    assert trial([("excuse", 1, schedd | {"signal": 1}), *CLEAN], exited).verdict == "other-failure"


def test_what_a_job_writes_is_not_a_daemons_log(trial):
    assert trial(CLEAN, {"job.log": KILLED}, part="home").verdict == "clean"


def outcome(trials, expected):
    return series.summarize(trials[0].folder.case, RELEASE, Expected(expected), trials, Catalog())


def test_one_hit_outweighs_any_number_of_clean_trials(trial):
    result = outcome(
        [trial(CLEAN), trial([], logs_of("parallel-nonexistent/23.9.6")), trial([])], "reproduced"
    )
    assert (result.verdict, result.hits, result.status) == ("reproduced", 1, Exit.EXPECTED)


@pytest.mark.parametrize(("expect", "trials"), [(None, 2), (Expected.CLEAN, 1)])
def test_another_failure_does_not_use_up_the_chances_of_a_hit(trial, tmp_path, monkeypatch, expect, trials):
    results = iter([trial(CLEAN, {"MasterLog": KILLED}), trial([], logs_of("parallel-nonexistent/23.9.6"))])
    monkeypatch.setattr(LocalRunner, "run_trial", lambda *_, **__: next(results))
    by_chance = catalog.find("parallel-heap-abort")
    assert (
        len(series.run_series(LocalRunner(None), by_chance, RELEASE, tmp_path, expect=expect).trials)
        == trials
    )


def test_exit_statuses(trial):
    clean, unsure, other = trial(CLEAN), trial([]), trial(CLEAN, {"MasterLog": KILLED})
    assert outcome([clean], "reproduced").status == Exit.UNEXPECTED
    assert outcome([clean], "either").status == Exit.EXPECTED
    assert outcome([other], "either").status == Exit.UNEXPECTED
    assert outcome([clean, unsure], "clean").status == Exit.INCONCLUSIVE


def test_too_few_misses_of_a_chance_case_are_no_fix(trial):
    miss = trial(CLEAN, case="parallel-heap-abort")
    assert miss.verdict == "clean"
    assert outcome([miss], "reproduced").verdict == "inconclusive"


def test_a_folder_from_a_later_batchlab_is_refused(tmp_path):
    (tmp_path / "trial.json").write_text('{"format": 99}')
    with pytest.raises(InputError, match="has format 99"):
        RunFolder.open(tmp_path)


def test_a_folder_whose_logs_are_gone_is_not_clean(trial):
    folder = trial(CLEAN).folder
    shutil.rmtree(folder.nodes)
    assert judge(folder).reason == "the run folder has no daemon's log"


def test_the_signal_of_a_command_is_read_from_the_prose_of_format_1(trial):
    assert trial([("done", 1, {"text": "exit status 139"})]).events[0].signal == 11
