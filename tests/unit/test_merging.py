"""Which run, and which shards, `report` takes each cell from."""

from datetime import UTC, datetime, timedelta

import pytest
from nights import PUBLISH, bug, in_turn, night, own_crash
from support import batchlab

from lab.campaign import matrix_folder, shards
from lab.campaign.cell import Cell, CellKey
from lab.errors import InputError
from lab.nightly import run as nightly

MONDAY = datetime(2026, 3, 2, 3, tzinfo=UTC)


def stored_run(path, hours, verdicts, **plan):
    """Store a matrix that began this long after Monday. A case with no verdict was not run."""
    keys = [CellKey(case=case, scheduler="slurm", spec="debian:sid") for case in verdicts]
    plan = matrix_folder.Plan(
        places=keys, started=None if hours is None else MONDAY + timedelta(hours=hours), **plan
    )
    matrix_folder.create(path, plan)
    for key in plan.own:
        if verdict := verdicts[key.case]:
            facts = {"version": "26.05.5", "expected": "clean", "reason": "why", "status": 0}
            matrix_folder.save(path, Cell(**dict(key), verdict=verdict, **facts))


def merged(*paths):
    return {cell.case: cell.verdict for cell in shards.merged(paths)[0]}


@pytest.mark.parametrize(("newest", "verdict"), [("reproduced", "reproduced"), (None, "inconclusive")])
def test_the_newest_run_that_planned_a_cell_wins_whatever_its_folder_is_called(tmp_path, newest, verdict):
    stored_run(tmp_path / "c", 0, {"a": "clean", "b": "reproduced", "c": "clean"})
    stored_run(tmp_path / "b", 24, {"a": "clean"})
    stored_run(tmp_path / "a", 48, {"a": newest, "b": "clean"})
    assert merged(tmp_path) == {"a": verdict, "b": "clean", "c": "clean"}


def test_runs_that_do_not_say_when_they_began_go_by_their_names(tmp_path):
    stored_run(tmp_path / "20260304-030000-nightly-aaaa", None, {"a": "reproduced", "b": "clean"})
    stored_run(tmp_path / "20260304-030000-matrix-bbbb", None, {"a": "clean"})
    stored_run(tmp_path / "20260302-030000-nightly-cccc", None, {"a": "clean", "b": "reproduced"})
    assert merged(tmp_path) == {"a": "reproduced", "b": "clean"}


def test_a_cell_from_before_an_interruption_is_as_old_as_it_is(tmp_path):
    stored_run(tmp_path / "resumed", 48, {"a": "clean"})
    [cell] = matrix_folder.cells_in(tmp_path / "resumed").values()
    matrix_folder.save(tmp_path / "resumed", cell.model_copy(update={"date": MONDAY}))
    stored_run(tmp_path / "between", 24, {"a": "reproduced", "b": "clean"})
    assert merged(tmp_path)["a"] == "reproduced"


def test_a_linked_run_counts_and_an_upgrades_catalog_does_not(tmp_path):
    stored_run(tmp_path / "runs/old", 0, {"a": "clean"})
    stored_run(tmp_path / "elsewhere", 24, {"a": "reproduced"})
    (tmp_path / "runs/new").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "runs/loop").symlink_to(tmp_path / "runs")
    stored_run(catalog := tmp_path / "runs/upgrade/catalog-new", 48, {"a": "clean"})
    (tmp_path / "runs/upgrade/pool").mkdir()
    assert (merged(tmp_path / "runs"), merged(catalog)) == ({"a": "reproduced"}, {"a": "clean"})


def test_a_run_that_is_only_an_empty_folder_is_not_passed_over(tmp_path):
    stored_run(tmp_path / "old", 0, {"a": "clean"})
    (tmp_path / "20260304-030000-nightly-aaaa").mkdir()
    with pytest.raises(InputError, match=r"aaaa/matrix\.json is missing"):
        merged(tmp_path)


@pytest.mark.parametrize(
    ("shards", "second"),
    [
        ([(1, 0, None), (2, 3, None)], "clean"),
        ([(1, 0, None), (2, 0, None), (2, 1, None), (1, 2, None)], "clean"),
        ([(2, 0, None), (1, 24, None)], "inconclusive"),
        ([(1, 0, None), (2, 0, None), (1, 1, None)], "inconclusive"),
        ([(2, 0, "7"), (1, 1, "8")], "inconclusive"),
        ([(2, 0, None), (1, 1, "8")], "inconclusive"),
        ([(1, 0, "7"), (2, 0, "7"), (1, 30, "7")], "clean"),
    ],
)
def test_only_a_shard_of_the_same_run_fills_a_place(tmp_path, shards, second):
    for index, (number, hours, run_id) in enumerate(shards):
        stored_run(
            tmp_path / str(index), hours, {"a": "clean", "b": "clean"}, shard=(number, 2), run_id=run_id
        )
    assert merged(tmp_path) == {"a": "clean", "b": second}


def test_a_shard_takes_its_run_id_from_ci(runs):
    batchlab(
        "matrix",
        "--case",
        "job-segfault",
        "--shard",
        "2/2",
        "-j",
        "1",
        BATCHLAB_RUN_ID="",
        GITHUB_RUN_ID="42",
    )
    assert matrix_folder.PLAN.read(next(runs.glob("*/matrix.json"))).run_id == "42"


def test_a_sharded_night_fails_every_night_for_a_regression(runtime, tmp_path):
    in_turn(runtime, [], [], [], [own_crash], [], [own_crash])
    cases, statuses = [bug(tmp_path, name, unknown=">=1") for name in ("a", "b")], []
    for run_id in "123":
        machines = [tmp_path / f"machine-{run_id}-{number}" for number in (1, 2)]
        for number, machine in enumerate(machines, start=1):
            night(runtime, machine, *cases, shard=(number, 2), run_id=run_id)
        statuses.append(nightly.merge_shards(machines, tmp_path / "out", tmp_path / "b.json", PUBLISH).status)
    assert statuses == [0, 1, 1]
