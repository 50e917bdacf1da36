"""A regression or a new failure fails every night, until it is fixed or accepted."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from fake_runtime import VERSIONS
from nights import PUBLISH, bug, exits, in_turn, interruption, night, other_crash, own_crash
from support import batchlab

from lab.campaign import baseline
from lab.catalog.known_bugs import Catalog
from lab.errors import InputError
from lab.failure.failure import Failure, FailureGroup
from lab.failure.frames import Frame
from lab.hunt import grammar
from lab.hunt.hunt import HuntOptions, run_hunt
from lab.judge.results import FailureResult
from lab.nightly import run as nightly
from lab.report import open_result
from lab.trial.runner import LocalRunner


def ids(result):
    return [change.id for change in result.changes if change.id]


def test_a_regression_fails_while_it_strikes_or_only_misses_and_passes_on_a_build_without_it(
    runtime, tmp_path, monkeypatch
):
    in_turn(runtime, [], [own_crash], [own_crash], [])
    case = bug(tmp_path, unknown=">=1")
    nights = [night(runtime, tmp_path, case) for _ in range(4)]
    assert [each.status for each in nights] == [0, 1, 1, 1]
    assert ids(nights[1]) == ids(nights[2]) == ids(nights[3])
    monkeypatch.setitem(VERSIONS, "trixie", "24.11.6")
    assert night(runtime, tmp_path, case).headline == "PASSED: 1 new version"


def test_a_new_failure_is_gone_once_its_case_is_mended(runtime, tmp_path):
    in_turn(runtime, [other_crash])
    assert [night(runtime, tmp_path, bug(tmp_path, settle=settle)).status for settle in (1, 1, 2)] == [
        1,
        1,
        0,
    ]


def test_a_known_bug_that_missed_one_night_is_no_regression_the_next(runtime, tmp_path):
    in_turn(runtime, [own_crash], [], [own_crash])
    assert [night(runtime, tmp_path, bug(tmp_path, affected=">=1")).status for _ in range(3)] == [0, 0, 0]


def test_accepting_one_finding_accepts_no_other_of_its_cell(runtime, tmp_path, monkeypatch):
    first, again, other = (
        exits("munged", text) for text in ("job 7 is lost", "job 81 is lost", "out of ports")
    )
    in_turn(runtime, [first, own_crash], *[[again, own_crash]] * 3, [other, own_crash])
    case = bug(tmp_path)
    regression, failure = ids(night(runtime, tmp_path, case))
    monkeypatch.setitem(VERSIONS, "trixie", "24.11.6")
    assert [
        night(runtime, tmp_path, case, accepted=accepted).headline
        for accepted in ([regression], [regression, failure], [], [regression, failure])
    ] == [
        "FAILED: 1 new failure, 1 new version, 1 accepted",
        "PASSED: 2 accepted",
        "FAILED: 1 regression, 1 new failure",
        "FAILED: 1 new failure, 1 accepted",
    ]


def test_accepting_a_regression_accepts_no_other_crash_that_its_loose_signature_fits(runtime, tmp_path):
    in_turn(runtime, [own_crash], [lambda node: node.crash("slurmctld", 11)])
    case = bug(tmp_path, failure={"daemon": "slurmctld"})
    assert night(runtime, tmp_path, case, accepted=ids(night(runtime, tmp_path, case))).status == 1


def test_a_failures_identity_has_its_place_and_nothing_that_varies():
    def identity(**fields):
        failure = replace(Failure("signal", "schedd", "ap", 7, None, "log", 1, signal=11), **fields)
        return FailureResult.of(FailureGroup((failure,)), Catalog()).identity

    stripped = [(Frame(None, f"schedd+{offset}"), Frame(None, "@0x7f12")) for offset in ("0x10", "0x20")]
    different = [
        identity(),
        identity(signal=6),
        identity(daemon="shadow"),
        identity(stack=(Frame("f"), Frame("g"))),
        identity(stack=(Frame("f"), Frame("h"))),
        *(identity(stack=stack) for stack in stripped),
        *(identity(kind="exit", status=status) for status in (1, 2)),
        *(identity(kind="exception", message=f"Assertion ERROR on (n > {n})") for n in (0, 1)),
        *(identity(kind="check", check=name) for name in ("one", "another")),
    ]
    assert len(set(different)) == len(different)
    assert identity(stack=(Frame("abort"), Frame("f"), Frame("g")), pid=8, node="ep1") == different[3]
    assert identity(stack=(stripped[0][0], Frame(None, "@0x7e99"))) == different[5]
    assert identity(kind="exit", message="no job 1.0 in pool-9a3f at 0x7ffe") == identity(
        kind="exit", message="no job 22.1 in pool-b07c at 0x55d0"
    )


def test_every_report_prints_the_id_that_report_then_accepts(runtime, tmp_path):
    in_turn(runtime, [own_crash])
    result = night(runtime, tmp_path, bug(tmp_path))
    [found] = ids(result)
    for name in ("report.json", "report.html", "junit.xml", "summary.md"):
        assert found in (result.run_dir / name).read_text(), name
    assert found in batchlab("show", result.run_dir).out
    (tmp_path / "accepted.yaml").write_text(f"- {{id: {found}, reason: reported upstream}}\n")
    ran = batchlab(
        "report", result.run_dir, "--accepted", tmp_path / "accepted.yaml", "--out", tmp_path / "out"
    )
    assert (ran.status, "reported upstream" in ran.out) == (0, True)
    assert 'failures="0"' in next(tmp_path.glob("out/*/junit.xml")).read_text()


def test_a_cell_that_can_no_longer_run_is_not_tested_until_that_is_accepted(runtime, tmp_path, monkeypatch):
    in_turn(runtime)
    cases = [bug(tmp_path, "old", requires="<25"), bug(tmp_path, "never", requires="<20"), bug(tmp_path)]
    assert night(runtime, tmp_path, *cases).status == 0
    monkeypatch.setitem(VERSIONS, "trixie", "25.05.1")
    nights = [night(runtime, tmp_path, *cases) for _ in range(2)]
    assert [(each.status, each.changes[0].case) for each in nights] == [(125, "old")] * 2
    assert night(runtime, tmp_path, *cases, accepted=ids(nights[0])).status == 0


def test_a_night_without_a_trial_does_not_pass(runtime, tmp_path):
    result = night(runtime, tmp_path, bug(tmp_path, requires=">=99"))
    assert (result.status, 'errors="1"' in (result.run_dir / "junit.xml").read_text()) == (125, True)


@pytest.mark.parametrize("name", ["link", "link/baseline.json"])
@pytest.mark.parametrize("target", ["gone", "link"])
def test_a_link_that_leads_nowhere_is_no_empty_baseline(tmp_path, name, target):
    (tmp_path / "link").symlink_to(target)
    with pytest.raises(InputError, match="is a link to"):
        baseline.read(tmp_path / name)


def test_a_baseline_with_a_cell_twice_is_refused(runtime, tmp_path):
    in_turn(runtime)
    night(runtime, tmp_path, bug(tmp_path))
    content = json.loads((path := tmp_path / "baseline.json").read_text())
    path.write_text(json.dumps(content | {"known": content["known"] * 2}))
    with pytest.raises(InputError, match="two entries"):
        baseline.read(path)


def test_a_nights_regression_stays_one_in_a_report_with_no_baseline_or_a_lost_one(runtime, tmp_path):
    in_turn(runtime, [], [own_crash])
    for _ in range(2):
        night(runtime, tmp_path, bug(tmp_path, unknown=">=1"))
    for path in (None, tmp_path / "lost.json"):
        assert nightly.merge_shards([tmp_path / "runs"], tmp_path / "out", path, PUBLISH).status == 1


def test_a_lost_baseline_is_made_anew_from_the_nights_that_it_came_from(runtime, tmp_path):
    in_turn(runtime, [], [own_crash], [own_crash])
    for status in (0, 1, 1):
        assert night(runtime, tmp_path, bug(tmp_path, unknown=">=1")).status == status
        (tmp_path / "baseline.json").unlink()


def test_reporting_an_older_night_again_fixes_nothing(runtime, tmp_path, monkeypatch):
    in_turn(runtime, [], [own_crash], [own_crash])
    case = bug(tmp_path, unknown=">=1")
    older = night(runtime, tmp_path, case).run_dir
    monkeypatch.setitem(VERSIONS, "trixie", "24.11.6")
    night(runtime, tmp_path, case)
    nightly.merge_shards([older], tmp_path / "out", tmp_path / "baseline.json", PUBLISH)
    assert night(runtime, tmp_path, case).headline == "FAILED: 1 regression"


def test_an_interrupted_night_loses_no_finding_even_if_it_is_not_resumed(runtime, tmp_path):
    in_turn(runtime, [other_crash], [interruption])
    cases = [bug(tmp_path, "first"), bug(tmp_path, "second")]
    with pytest.raises(KeyboardInterrupt):
        night(runtime, tmp_path, *cases)
    assert night(runtime, tmp_path, *cases, resume=False).headline == "FAILED: 1 new failure"


@pytest.fixture
def rounds(monkeypatch):
    content = {
        "title": "A round",
        "scheduler": "slurm",
        "pool": {"config": {}},
        "steps": [{"run": "trigger"}] * 2,
    }
    monkeypatch.setattr(grammar, "draw", lambda *_: grammar.Round(content, ["query"] * 2))


def test_an_interrupted_hunt_swallows_no_regression(runtime, tmp_path, rounds):
    in_turn(runtime, [], [own_crash], [interruption], [own_crash])
    case = bug(tmp_path, unknown=">=1")
    night(runtime, tmp_path, case)
    with pytest.raises(KeyboardInterrupt):
        night(runtime, tmp_path, case, hunt=100)
    assert night(runtime, tmp_path, case).headline == "FAILED: 1 regression"


@pytest.mark.parametrize(
    ("hunted", "status", "next_night"),
    [
        ([[interruption]], 125, 0),
        ([[other_crash], [interruption]], 1, 1),
        ([[other_crash], [], [interruption]], 1, 1),
    ],
)
def test_what_an_interrupted_hunt_has_seen_is_in_every_result(
    runtime, tmp_path, rounds, hunted, status, next_night
):
    in_turn(runtime, [], *hunted)
    with pytest.raises(KeyboardInterrupt):
        night(runtime, tmp_path, bug(tmp_path), hunt=100)
    [folder] = (tmp_path / "runs").iterdir()
    results = [open_result.open_result(folder), open_result.open_result(folder / "hunt-slurm")]
    results += [
        nightly.merge_shards([folder], tmp_path / "out", path, PUBLISH)
        for path in (None, tmp_path / "new.json")
    ]
    assert [result.status for result in results] == [status] * 4
    junit = ElementTree.parse(folder / "junit.xml").getroot()
    assert junit.get("failures" if status == 1 else "errors") == "1"
    later = night(runtime, tmp_path, bug(tmp_path))
    assert (later.status, night(runtime, tmp_path, bug(tmp_path), accepted=ids(later)).status) == (
        next_night,
        0,
    )


def test_a_hunts_finding_is_on_disk_before_the_hunt_ends(runtime, release, tmp_path, rounds):
    seen = []
    in_turn(
        runtime,
        [other_crash],
        [],
        [lambda _: seen.append(open_result.open_result(tmp_path / "hunt")), interruption],
    )
    with pytest.raises(KeyboardInterrupt):
        run_hunt(LocalRunner(runtime), release, tmp_path / "hunt", HuntOptions(1, 100, 0, 1))
    assert seen[0].status == 1
