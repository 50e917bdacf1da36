"""The search, against trials that are made up."""

import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packaging.version import Version
from support import batchlab

from lab import schedulers
from lab.campaign.bisect import BisectResult
from lab.campaign.boundary_search import Candidate, Search
from lab.case.verdict import Verdict
from lab.schedulers.htcondor import download_site


def search(versions, trial, suspects=(), least=1):
    line = schedulers.named("htcondor").release_line
    found = Search(
        [Candidate(spec=each, version=each, line=line(each), suspect=each in suspects) for each in versions],
        least,
    )
    found.run(lambda candidate: (Verdict(trial(candidate.version)), "why"))
    return BisectResult.of("a-case", found, Path()).model_dump(mode="json")


def affected(*versions):
    return lambda version: "reproduced" if version in versions else "clean"


LTS = [f"24.0.{patch}" for patch in range(1, 33)]


@given(st.integers(1, len(LTS) - 1))
def test_any_boundary_on_one_line_is_found_in_few_releases(fixed):
    found = search(LTS, affected(*LTS[:fixed]))
    assert (found["last_affected"], found["first_clean"]) == (LTS[fixed - 1], LTS[fixed])
    assert (found["last_clean"], found["first_affected"]) == (None, None)
    assert sum(each["state"] != "not run" for each in found["releases"]) <= 7


def test_each_release_line_has_its_own_boundary():
    feature = ["24.1.1", "24.2.1", "24.3.0", "24.4.0", "24.5.1"]
    found = search(LTS[:6] + feature, affected(*LTS[:3], *feature[:3]))
    by_line = {line["line"]: (line["last_affected"], line["first_clean"]) for line in found["lines"]}
    assert by_line == {"24.0": ("24.0.3", "24.0.4"), "24.x": ("24.3.0", "24.4.0")}
    assert found["first_clean"] is None


def test_a_bug_that_came_and_went_within_a_line_is_found_from_a_suspect():
    found = search(LTS, affected(*LTS[10:14]), suspects=[LTS[12]])
    assert [found[key] for key in ("last_clean", "first_affected", "last_affected", "first_clean")] == [
        LTS[n] for n in (9, 10, 13, 14)
    ]


@pytest.mark.parametrize("trouble", ["other-failure", "inconclusive", "not-applicable"])
def test_a_release_that_cannot_be_tested_is_skipped(trouble):
    found = search(LTS[:5], lambda version: trouble if version == LTS[2] else affected(*LTS[:2])(version))
    assert (found["last_affected"], found["first_clean"]) == (LTS[1], LTS[3])
    assert found["releases"][2]["state"] == "skipped"


def test_a_rare_hit_gets_more_trials_and_the_boundary_is_still_right():
    right = 0
    for seed in range(40):
        chance = random.Random(seed)
        found = search(
            LTS[:8],
            lambda v, c=chance: "reproduced" if v in LTS[:5] and c.random() < 0.3 else "clean",
            least=12,
        )
        right += found["first_clean"] == LTS[5]
    assert right >= 36
    assert search(LTS[:2], affected(LTS[0]))["releases"][1]["misses"] == 3


def test_with_no_hit_there_is_neither_a_boundary_nor_a_confidence():
    found = search(LTS[:4], affected())
    assert (found["first_clean"], found["confidence"], found["status"]) == (None, None, 1)


def test_the_versions_between_two_are_those_of_every_line_that_the_site_has(site):
    for version in ["24.0.1", "24.0.2", "24.0.4", "24.1.1", "24.3.0", "25.0.1", "25.0.2"]:
        site.publish(version)
    found = download_site.between(Version("24.0.2"), Version("25.0.1"))
    assert found == ["24.0.2", "24.0.4", "24.1.1", "24.3.0", "25.0.1"]


def test_git_bisect_skips_a_broken_build_and_aborts_on_a_broken_case(tmp_path):
    assert batchlab("repro", "job-segfault", "--git-bisect", "--release", tmp_path).status == 125
    assert batchlab("repro", "no-such-case", "--git-bisect", "--release", tmp_path).status == 255
