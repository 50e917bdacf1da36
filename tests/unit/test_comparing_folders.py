"""Two run folders of one case, compared."""

import pytest

from lab.compare.folders import compare
from lab.errors import LabError

STEP = {"run": "tool", "may_fail": True}


@pytest.fixture
def folder(run_case, runtime):
    def run(answer):
        runtime.handlers.clear()
        runtime.on("^tool$", answer)
        return run_case(STEP).folder

    return run


def test_two_runs_that_went_alike_are_the_same(folder):
    assert compare(folder(lambda node: (0, "")), folder(lambda node: (0, ""))) == []


def test_a_step_that_now_fails_is_a_change(folder):
    [change] = compare(folder(lambda node: (0, "")), folder(lambda node: (3, "")))
    assert (change.change, change.before, change.after) == ("changed", "0", "3")


def test_a_crash_on_one_side_is_a_change(folder):
    changes = compare(folder(lambda node: (0, "")), folder(lambda node: node.crash("slurmctld") or (0, "")))
    assert [change.change for change in changes if "died of signal 11" in change.name] == ["new"]


def test_folders_that_are_in_doubt_are_never_the_same(folder):
    first, second = folder(lambda node: (0, "")), folder(lambda node: (0, ""))
    second.timeline.write_text(second.timeline.read_text() + "damaged\n")
    with pytest.raises(LabError, match="cannot be compared"):
        compare(first, second)
