"""Logs of real runs, on several builds of each scheduler."""

import json

import pytest
from support import LOGS, stored_run

from lab.catalog import catalog
from lab.catalog.known_bugs import Catalog
from lab.failure.failure import group_failures, same_bug
from lab.failure.signature import Match
from lab.judge.trial import judge
from lab.runfolder.folder import RunFolder

RUNS = sorted(LOGS.glob("*/*/"))


@pytest.mark.parametrize("run", RUNS, ids=lambda run: f"{run.parent.name}-{run.name}")
def test_a_run_shows_its_own_case_and_no_other(run):
    case = catalog.find(run.parent.name)
    failures = group_failures(stored_run(run))
    if case.definition.tested_on[run.name] == "clean":
        assert failures == []
        return
    [failure] = failures
    assert case.definition.match(failure.example) == Match.KNOWN
    assert Catalog().matching(failure, Match.KNOWN) == ([] if case.definition.control else [case])


@pytest.mark.parametrize(
    ("run", "daemon", "kind", "count"),
    [
        ("offline-ep/24.0.2", "negotiator", "signal", 10),
        ("collector-empty-ca/23.9.6", "collector", "signal", 2),
        ("factory-bad-int/23.9.6", "schedd", "exception", 2),
        ("shadow-long-input-list/23.9.6", "shadow", "exception", 2),
        ("starter-vacate-transfer/23.9.6", "starter", "exception", 1),
        ("dagman-duplicate-edge/23.9.6", "dagman", "exception", 2),
        ("schedd-hang/25.14.1", "schedd", "hang", 1),
    ],
)
def test_the_parents_line_and_the_daemons_own_are_one_death(run, daemon, kind, count):
    assert [(death.daemon, death.kind) for death in stored_run(LOGS / run) if not death.secondary_report] == [
        (daemon, kind)
    ] * count


def test_optimised_and_unoptimised_builds_give_the_same_bug():
    for case in ("parallel-nonexistent", "parallel-bad-expansion", "parallel-reconnect-removed"):
        [optimised], [plain] = stored_run(LOGS / case / "23.9.6"), stored_run(LOGS / case / "24.0.7")
        assert optimised.frames != plain.frames
        assert same_bug(optimised, plain)


def test_one_function_reached_by_two_callers_is_two_bugs():
    [parallel] = stored_run(LOGS / "parallel-bad-expansion/23.9.6")
    [recycled] = stored_run(LOGS / "recycled-shadow-expansion/23.9.6")
    assert not same_bug(parallel, recycled)


def test_an_exception_that_the_daemon_outlives_is_no_death():
    run = LOGS / "factory-bad-int/25.14.1"
    assert 'ERROR "$INT()' in (run / "ap/SchedLog").read_text()
    assert stored_run(run) == []


@pytest.mark.parametrize("path", sorted(LOGS.parent.glob("runs/*/")), ids=lambda path: path.name)
def test_a_stored_run_folder_is_judged_as_it_was(path):
    then, now = json.loads((path / "result.json").read_text()), judge(RunFolder.open(path))
    assert now.verdict == then["verdict"] == now.folder.case.definition.expected(now.folder.release.version)
    assert [(each.count, each.example.frames) for each in now.failures] == [
        (each["count"], each["frames"]) for each in then["failures"]
    ]
