"""What cells come to, in a matrix and beside a baseline, and how that is stored and reported."""

from xml.etree import ElementTree

import pytest
from support import ENGINE, batchlab

from lab.campaign import baseline, matrix, matrix_folder
from lab.campaign.cell import Cell, CellKey
from lab.campaign.changes import status_of
from lab.campaign.results import MatrixResult
from lab.catalog import catalog
from lab.nightly import run as nightly
from lab.report import matrix as report
from lab.trial.runner import LocalRunner

PLACE = CellKey(case="a-case", scheduler="htcondor", spec="latest")


def cell(verdict, expected="clean", version="25.1.0", place=PLACE, **more):
    status = 125 if verdict == "inconclusive" else int(expected not in (verdict, "either"))
    facts = {"verdict": verdict, "expected": expected, "version": version, "status": status, "reason": "why"}
    return Cell(**place.model_dump(), **facts | more)


def failure(*known):
    return {"headline": "it died", "count": 1, "stack": [], "known": list(known), "deaths": []}


def nights(path, *cells):
    for tonight in cells:
        before = baseline.read(path)
        changes = baseline.compare([tonight], before)
        baseline.update(path, [tonight])
    return [change.kind for change in changes], status_of(changes)


@pytest.mark.parametrize(
    ("cells", "kinds", "status"),
    [
        ([cell("reproduced", "reproduced")] * 2, [], 0),
        ([cell("reproduced")], ["regression"], 1),
        ([cell("reproduced")] * 2, ["regression"], 1),
        ([cell("clean"), cell("reproduced", "reproduced", "24.0.2")], ["regression", "new version"], 1),
        ([cell("clean", "either"), cell("inconclusive"), cell("reproduced", "either")], ["regression"], 1),
        ([cell("clean", "either", by_chance=True), cell("reproduced", "either", by_chance=True)], [], 0),
        (
            [cell("reproduced", "reproduced"), cell("clean", "reproduced", "25.2.0")],
            ["newly fixed", "new version"],
            0,
        ),
        (
            [cell("reproduced", "reproduced", by_chance=True), cell("clean", "reproduced", by_chance=True)],
            [],
            0,
        ),
        ([cell("other-failure", failures=[failure()])] * 2, ["new failure"], 1),
        ([cell("other-failure", failures=[failure("parallel-nonexistent")])], ["new failure"], 1),
        ([cell("other-failure", failures=[failure("parallel-bad-expansion")])], ["not tested"], 125),
        ([cell("clean", "reproduced", control=True)], ["not tested"], 125),
        ([cell("clean"), Cell.untested(PLACE, "no such release")], ["not tested"], 125),
        ([cell("clean", "either"), *[cell("reproduced", "either")] * 3], ["regression"], 1),
        ([cell("reproduced"), cell("inconclusive")], ["regression", "not tested"], 1),
        ([cell("reproduced"), Cell.untested(PLACE, "gone")], ["regression", "not tested"], 1),
        ([cell("reproduced"), cell("clean", version="25.2.0")], ["newly fixed", "new version"], 0),
        ([cell("reproduced", by_chance=True), cell("clean", by_chance=True)], ["regression"], 1),
        ([cell("reproduced", "reproduced", failures=[failure(), failure()])], ["new failure"], 1),
        ([cell("reproduced", "reproduced", failures=[failure(), failure("parallel-bad-expansion")])], [], 0),
        (
            [cell("reproduced", "reproduced", failures=[failure(), failure("parallel-nonexistent")])],
            ["new failure"],
            1,
        ),
        ([cell("reproduced", "reproduced", unconfirmed=[failure()])], ["not tested"], 125),
        ([cell("clean"), *[cell("not-applicable")] * 2], ["not tested"], 125),
        ([cell("not-applicable"), cell("inconclusive"), cell("not-applicable")], ["not tested"], 125),
        ([cell("not-applicable")] * 2, [], 0),
    ],
)
def test_what_the_last_night_reports(tmp_path, cells, kinds, status):
    assert nights(tmp_path / "baseline.json", *cells) == (kinds, status)


def test_offline_a_night_uses_debian_and_says_so():
    specs, [note] = nightly.default_specs(catalog.cases())
    assert specs == ["debian:trixie", "debian:sid"]
    assert "Offline" in note


def test_a_case_is_paired_only_with_releases_that_hold_its_scheduler():
    cases = catalog.chosen(["job-segfault", "slurm-contiguous"])
    paired = {
        (place.case, place.spec)
        for place in matrix.plan_cells(LocalRunner(ENGINE), cases, ["debian:bookworm", "lts", "nonsense"])
    }
    assert paired == {
        ("job-segfault", "lts"),
        ("slurm-contiguous", "debian:bookworm"),
        ("job-segfault", "nonsense"),
        ("slurm-contiguous", "nonsense"),
    }


def test_shards_share_out_every_cell_once_and_a_missing_one_is_noticed(tmp_path):
    places = matrix.plan_cells(LocalRunner(ENGINE), catalog.cases(), ["debian:trixie", "debian:sid"])
    plans = [matrix_folder.Plan(places=places, shard=(number, 3)) for number in (1, 2, 3)]
    assert sorted(place.id for plan in plans for place in plan.own) == sorted(place.id for place in places)
    matrix_folder.create(
        earlier := tmp_path / "shards/20200101-000000-matrix-whole", matrix_folder.Plan(places=places)
    )
    for place in places:
        matrix_folder.save(earlier, cell("clean", place=place))
    for plan in plans[:2]:
        with matrix_folder.claimed(tmp_path / "shards", "matrix", plan, resume=True) as folder:
            for place in plan.own:
                matrix_folder.save(folder, cell("clean", place=place))
    ran = batchlab("report", tmp_path / "shards", "--json")
    assert ran.status == 125
    assert sum("shard is missing" in each["reason"] for each in ran.json["cells"]) == len(plans[2].own)


def interrupted(parent, plan):
    with (
        pytest.raises(KeyboardInterrupt),
        matrix_folder.claimed(parent, "matrix", plan, resume=True) as folder,
    ):
        raise KeyboardInterrupt
    return folder


def test_only_an_unfinished_folder_that_nobody_is_using_is_resumed(tmp_path):
    plan = matrix_folder.Plan(places=[PLACE])
    first = interrupted(tmp_path, plan)
    with matrix_folder.claimed(tmp_path, "matrix", plan, resume=True) as again:
        assert (again, interrupted(tmp_path, plan) == first) == (first, False)


def test_a_folder_is_not_resumed_once_a_later_run_has_finished(tmp_path):
    plan = matrix_folder.Plan(places=[PLACE])
    first = interrupted(tmp_path, plan)
    with matrix_folder.claimed(tmp_path, "matrix", plan, resume=False) as afresh:
        assert afresh != first
    assert interrupted(tmp_path, plan) not in (first, afresh)


def test_log_text_stays_text_in_junit_and_markdown(tmp_path):
    summary = MatrixResult.of([cell("other-failure", reason="<b>&\x1b[0m | [x](y)")], tmp_path)
    root = ElementTree.fromstring(report.junit(summary))
    assert (root.get("tests"), root.get("failures")) == ("1", "1")
    assert "<b>&" in root.find(".//failure").get("message")
    assert r"\<b\>\&" in report.markdown(summary)
    assert r"\| \[x\](y)" in report.markdown(summary)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["matrix", "--shard", "3/2"], "--shard takes I/N"),
        (["report", "nowhere"], "holds no folder"),
        (["nightly", "--baseline", __file__], "not written by batchlab"),
        (["nightly", "--accepted", "nowhere.yaml"], "nowhere.yaml"),
        (["bisect", "job-segfault", "--release", "lts"], "at least two"),
    ],
)
def test_bad_input(arguments, said):
    ran = batchlab(*arguments)
    assert (ran.status, said in ran.err) == (2, True), ran.err


def test_a_night_of_slurm_alone_asks_for_no_official_release(monkeypatch):
    monkeypatch.delenv("BATCHLAB_OFFLINE")
    assert nightly.default_specs([catalog.find("slurm-contiguous")]) == (["debian:trixie", "debian:sid"], [])
