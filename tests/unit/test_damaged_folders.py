"""No file of a run folder can be cut or lost so that bad news turns good, in `show`, in `report` or on resuming."""

import shutil
from contextlib import contextmanager, suppress

import pytest
from nights import PUBLISH, bug, exits, in_turn, interruption, night, other_crash, own_crash

from lab.campaign.matrix import MatrixOptions, run_matrix
from lab.errors import Exit, InputError
from lab.nightly import run as nightly
from lab.report import open_result
from lab.trial.runner import LocalRunner
from lab.trial.series import run_series
from lab.upgrade.checkers import decision
from lab.upgrade.results import UPGRADE

FAILING_CHECK = {"checks": {"name": "it holds", "run": "exit 1", "once": True}}


@contextmanager
def damaged(path, content):
    whole = path.read_bytes()
    path.unlink() if content is None else path.write_bytes(content)
    yield
    path.write_bytes(whole)


def each_damage(folder):
    """Yield while one file is gone, empty, cut in half, or short of its last lines."""
    for path in sorted(path for path in folder.rglob("*") if path.is_file() and "config" not in path.parts):
        whole = path.read_bytes()
        lines = whole.splitlines(keepends=True)
        cuts = range(len(lines)) if path.name == "case.yaml" else (0, -1, -2)
        for content in {None, whole[: len(whole) // 2], *(b"".join(lines[:cut]) for cut in cuts)}:
            with damaged(path, content):
                yield path.relative_to(folder)


def passes(open_it, *arguments):
    with suppress(InputError):
        return open_it(*arguments).status == 0
    return False


@pytest.mark.parametrize(
    ("keys", "trigger"),
    [
        (FAILING_CHECK, []),
        ({"affected": ">=1"}, []),
        ({"affected": ">=1"}, [other_crash, own_crash]),
        ({"affected": ">=1", "failure": {"daemon": "slurmctld"}}, [own_crash, other_crash]),
    ],
)
def test_a_series_and_its_trial_stay_bad(runtime, release, tmp_path, keys, trigger):
    in_turn(runtime, trigger)
    result = run_series(LocalRunner(runtime), bug(tmp_path, **keys), release, tmp_path / "runs")
    assert result.status == 1
    for name in each_damage(result.run_dir):
        assert not passes(open_result.open_result, result.run_dir), name
        assert not passes(open_result.open_result, result.run_dir / "trial-1"), name


def test_a_failure_whose_evidence_is_cut_is_shown_as_it_was_recorded(runtime, release, tmp_path):
    in_turn(runtime)
    folder = run_series(LocalRunner(runtime), bug(tmp_path, **FAILING_CHECK), release, tmp_path).run_dir
    (folder / "trial-1/case.yaml").write_bytes(bug(tmp_path).source)
    shown = open_result.open_result(folder)
    assert (shown.verdict, shown.status, "may be damaged" in shown.notes[-1]) == ("other-failure", 1, True)


@pytest.mark.parametrize(("second", "status"), [([interruption], 125), ([other_crash, interruption], 1)])
def test_an_interrupted_series_is_not_as_good_as_its_first_trial(runtime, release, tmp_path, second, status):
    in_turn(runtime, [], second)
    with pytest.raises(KeyboardInterrupt):
        run_series(LocalRunner(runtime), bug(tmp_path), release, tmp_path / "runs", runs=3)
    [folder] = (tmp_path / "runs").iterdir()
    assert open_result.open_result(folder).status == status
    shutil.rmtree(folder / "trial-2")
    assert open_result.open_result(folder).status == 125


def test_an_upgrade_does_not_turn_into_go(runtime, upgrade):
    runtime.on("rehearsal open_idle", lambda node: other_crash(node) if node.version == "24.11.5" else None)
    result = upgrade()
    assert result.status == 1
    for name in each_damage(result.run_dir):
        assert not passes(open_result.open_result, result.run_dir), name


@pytest.mark.parametrize("shown", [".", "pool"])
def test_go_needs_the_recorded_decision_to_agree(upgrade, monkeypatch, shown):
    result = upgrade()
    monkeypatch.setattr(decision, "decide", lambda _: result.model_copy(update={"status": Exit.EXPECTED}))
    UPGRADE.write(result.run_dir / "upgrade.json", result.model_copy(update={"status": Exit.UNEXPECTED}))
    assert open_result.open_result(result.run_dir / shown).status == 1
    (result.run_dir / "upgrade.json").unlink()
    assert not passes(open_result.open_result, result.run_dir / shown)


def test_a_night_stays_bad_and_the_night_before_does_not_stand_in(runtime, tmp_path):
    in_turn(runtime, [], [own_crash])
    _, result = (night(runtime, tmp_path, bug(tmp_path, unknown=">=1")) for _ in range(2))
    assert result.status == 1
    for name in each_damage(result.run_dir):
        assert not passes(open_result.open_result, result.run_dir), name
        assert not passes(nightly.merge_shards, [tmp_path / "runs"], tmp_path / "out", None, PUBLISH), name


@pytest.fixture
def resumed(runtime, tmp_path):
    """Interrupt a matrix of two cases, damage its files, and run it again with nothing going wrong any more."""

    def run(*triggers, cut="nothing", **keys):
        in_turn(runtime, *triggers)
        cases = [bug(tmp_path, name, **keys) for name in ("first", "second")]
        options = MatrixOptions(cases, ["debian:trixie"], tmp_path / "runs", parallel_pools=1)
        with pytest.raises(KeyboardInterrupt):
            run_matrix(LocalRunner(runtime), options)
        for path in options.out.glob(f"*/{cut}"):
            path.write_bytes(path.read_bytes()[:50])
        return run_matrix(LocalRunner(runtime), options).status

    return run


@pytest.mark.parametrize(
    "cut", ["matrix.json", "cells/*.json", "cells/*-first-*/*.json", "cells/*-first-*/**/*.json*"]
)
def test_resuming_keeps_a_failure_whatever_file_is_cut(resumed, cut):
    assert resumed([other_crash], [interruption], cut=cut) == 1


def test_resuming_keeps_the_failure_of_the_trial_that_was_interrupted(resumed):
    assert resumed([other_crash, interruption]) == 1


@pytest.mark.parametrize("triggers", [[[], [interruption]], [[interruption]]])
def test_resuming_keeps_a_failure_that_is_not_confirmed(resumed, triggers):
    assert resumed([exits("munged", "out of patience")], *triggers, pool={"clock": 5}) == 125


def test_resuming_runs_a_cell_again_that_was_interrupted_with_nothing_wrong(resumed):
    assert resumed([], [interruption], cut="cells/*.json") == 0
