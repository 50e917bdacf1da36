"""Two run folders of one case, compared."""

import pytest

from lab.compare.folders import compare

STEP = {"run": "tool", "may_fail": True}


@pytest.fixture
def folder(run_case, runtime):
    def run(answer):
        runtime.handlers.clear()
        runtime.on("^tool$", answer)
        return run_case(STEP).folder

    return run


def test_two_runs_that_went_alike_are_the_same(folder):
    pair = compare(folder(lambda node: (0, "")), folder(lambda node: (0, "")))
    assert (pair.changes, pair.not_compared, "step 1" in pair.compared) == ([], {}, True)


def test_a_step_that_now_fails_is_a_change(folder):
    [change] = compare(folder(lambda node: (0, "")), folder(lambda node: (3, ""))).changes
    assert (change.kind, change.before, change.after) == ("broken", "status 0", "status 3")


def test_a_crash_on_one_side_is_a_change(folder):
    crashed = folder(lambda node: node.crash("slurmctld") or (0, ""))
    [change] = compare(folder(lambda node: (0, "")), crashed).changes
    assert (change.kind, "died of signal 11" in change.summary) == ("crash", True)


def test_folders_that_are_in_doubt_are_never_the_same(folder):
    first, second = folder(lambda node: (0, "")), folder(lambda node: (0, ""))
    second.timeline.write_text(second.timeline.read_text() + "damaged\n")
    pair = compare(first, second)
    assert (pair.compared, "damaged" in pair.not_compared[""]) == (set(), True)
