"""How a command's output is masked, and taken apart into fields."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from observed_runs import STARTED, changes, lines


@pytest.mark.parametrize(
    ("raw", "masked"),
    [
        ("removed 710007.0 and 710042.3, not 710100.0", "removed JOB1.0 and JOB2.3, not JOB.0"),
        ("slurm-710007_2.out has 7100071 bytes", "slurm-JOB1_2.out has 7100071 bytes"),
        ("/home/al007/x of al007(1507) in AL007_QOS", "/home/alice/x of alice(UID) in ALICE_QOS"),
        ("on ep2, not ep12 or step1", "on WORKER, not ep12 or step1"),
        ("from <172.18.0.5:9618?sock=a_1> by 25.1.0, not 25.1.01", "from <ADDRESS> by VERSION, not 25.1.01"),
        ("at 2026-03-04T12:00:07 or 3/4 12:00", "at #-#-#T#:#:# or #/#_#:#"),
        ("on Wed Mar  4 12:00:07 2026", "on Day_Month_#_#:#:#_#"),
        (
            "on 1970-01-02 00:00:00 or Fri Jan  2 00:00:00 1970",
            "on 1970-01-02 00:00:00 or Fri Jan 2 00:00:00 1970",
        ),
        (f"at {int(STARTED) + 60}, below 2147483647", "at TIME, below 2147483647"),
        ("  padded\t  words ", "padded words"),
    ],
)
def test_only_what_the_run_was_given_is_masked(raw, masked):
    assert lines(raw) == [masked]


def test_a_scenario_can_keep_hosts_and_times_and_mask_more():
    assert lines("ep2 at 3/4 12:00 tmp.Xy", keep=["hosts", "times"], mask=r"tmp\.\w+") == [
        "ep2 at 3/4 12:00 MASKED"
    ]


def test_usage_keeps_its_form_and_a_limit_its_value():
    text = "JobId=710007 RunTime=00:00:03 TimeLimit=00:05:00"
    assert lines(text, "slurm") == ["JobId = JOB1", "RunTime = #:#:#", "TimeLimit = 00:05:00"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ('A = 1\nB = "x = y"\n\nA = 2\n', ["A = 1", 'B = "x = y"', "[1].A = 2"]),
        ("JobName=a b Comment=\n   TRES=cpu=1,mem=2M", ["JobName = a b", "Comment =", "TRES = cpu=1,mem=2M"]),
        (
            "NAME STATE\nx  up\ny down\nTotal: 2 of them",
            ["Total: 2 of them", "NAME = x", "STATE = up", "[1].NAME = y", "[1].STATE = down"],
        ),
        ("JobName|Account\nx|\n", ["JobName = x", "Account ="]),
        ("  Name    Account\n------ ----------\n   a b           \n", ["Name = a b", "Account ="]),
        (
            json.dumps({"jobs": [{"id": 710007, "flags": ["A"]}]}),
            ["jobs[0].id = JOB1", 'jobs[0].flags = ["A"]'],
        ),
        ("x == 1\n", ["x == 1"]),
        ("A = 1, B = 2", ["A = 1,", "B = 2"]),
        (
            "Why = by a user Code = 4\nAd = [ A = 1; B = 2 ]",
            ["Why = by a user", "Code = 4", "Ad = [ A = 1; B = 2 ]"],
        ),
        ("Name\n---- ---\nx    1\n", ["Name = x", "column 2 = 1"]),
    ],
)
def test_ads_records_tables_and_json_have_fields(text, found):
    assert lines(text) == found


def test_lines_and_fields_can_be_sorted_and_left_out():
    assert lines("b\nnoise\na\nKeep = 1\nnoise_too = 2", sort=True, ignore="noise") == ["a", "b", "Keep = 1"]


PIECES = ["A", "B", " ", "=", " = ", "\n", "|", "--", "1", "710007", '"', "{", "}", "[", "]", ":", ",", "x"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@given(TEXTS)
def test_any_output_is_the_same_as_itself(text):
    assert changes(text, text) == []


@given(TEXTS, TEXTS)
def test_outputs_that_read_differently_always_give_a_change(before, after):
    if sorted(lines(before)) != sorted(lines(after)):
        assert changes(before, after)


@given(TEXTS, TEXTS)
def test_no_word_of_an_output_is_lost_on_the_way(before, after):
    assert "marker" in " ".join(lines(f"{before}\nmarker\n{after}"))
