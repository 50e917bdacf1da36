"""Drawing rounds and leaving pieces out, with no pool."""

import signal
from pathlib import Path
from types import SimpleNamespace

import pytest
from fake_slurm import OK
from hypothesis import given
from hypothesis import strategies as st
from support import LOGS, stored_run

from lab.case import load
from lab.failure.failure import Failure
from lab.failure.signature import Match, Signature, signature_of
from lab.hunt import grammar, reduction, stats
from lab.hunt.hunt import HuntOptions, run_hunt
from lab.hunt.reduction import ddmin
from lab.hunt.shrink import self_contained
from lab.release.image import ImageRequest, ensure_image
from lab.runfolder.timeline import EventType
from lab.trial.runner import LocalRunner

SCHEDULERS = pytest.mark.parametrize("scheduler", ["htcondor", "slurm"])


@SCHEDULERS
def test_a_seed_fixes_the_rounds_and_each_is_a_valid_case(scheduler):
    assert grammar.draw(scheduler, 1, 1) == grammar.draw(scheduler, 1, 1) != grammar.draw(scheduler, 2, 1)
    for number in range(4):
        drawn = grammar.draw(scheduler, 7, number)
        assert all(step.get("may_fail") for step in drawn.content["steps"] if "run" in step)
        assert len(load.from_dict(Path("round"), drawn.content).definition.steps) == len(drawn.kinds)


@SCHEDULERS
def test_every_kind_is_drawn_and_every_word_is_filled_in(scheduler):
    known, rounds = grammar.of(scheduler), [grammar.draw(scheduler, 3, number) for number in range(150)]
    assert {kind for drawn in rounds for kind in drawn.kinds} == {None, *known.jobs, *known.actions}
    assert not [word for word in known.values if f"<{word}>" in repr(rounds)]


@given(st.sets(st.integers(0, 59), max_size=5), st.integers(1, 8))
def test_exactly_what_does_not_matter_is_dropped(needed, width):
    *_, gone = ddmin(range(60), lambda gone: not needed & set(gone), width, lambda: True)
    assert set(gone) == set(range(60)) - needed


def test_of_two_pieces_that_stand_in_for_each_other_one_stays():
    *_, gone = ddmin(range(8), lambda gone: not {0, 7} <= set(gone), 4, lambda: True)
    assert set(range(8)) - set(gone) in ({0}, {7})


def test_steps_lines_options_settings_and_nodes_can_each_be_left_out():
    content = {
        "pool": {"workers": 3, "config": {"all": "A = 1\nB =\n"}, "files": {"all": {"/x": "1\n2\n"}}},
        "steps": [
            {"run": "scontrol update A=1 B='x y' --all"},
            {"submit": "x", "vars": {"lines": ["a", "b"], "n": ""}},
        ],
    }
    assert reduction.without(content, []) == content
    assert reduction.without(content, reduction.coarse_elements(content)) == {
        "pool": {"workers": 3},
        "steps": [],
    }
    assert reduction.without(content, reduction.fine_elements(content)) == {
        "pool": {"workers": 1, "config": {"all": "A = 1\nB =\n"}},
        "steps": [{"run": "scontrol update"}, {"submit": "x"}],
    }


def test_a_job_file_from_beside_the_case_is_written_into_it(write_case, tmp_path):
    (tmp_path / "mine.sub.j2").write_text("arguments = {{ n }}\nqueue\n")
    case = load.load_validated(write_case("steps: [{submit: mine.sub.j2, vars: {n: 3}}]"))
    assert self_contained(case)["steps"] == [{"submit": "mine.sub", "text": "arguments = 3\nqueue\n"}]


def test_a_signature_made_from_a_real_death_matches_it():
    deaths = [death for folder in LOGS.glob("*/*") if folder.is_dir() for death in stored_run(folder)]
    assert len(deaths) > 10
    for death in (death for death in deaths if death.daemon):
        assert Signature.model_validate(signature_of(death)).match(death) is Match.KNOWN


@pytest.mark.parametrize(
    ("kind", "message", "ready", "refusal"),
    [
        ("exit", "Unable to process configuration file", False, True),
        ("exit", "Invalid KillWait", True, True),
        ("exit", 'Parse error in line 44: " QOS="', True, True),
        ("exception", "clone: Operation not permitted", True, True),
        ("exception", "pthread_rwlock_wrlock(): Resource deadlock avoided", True, False),
        ("exception", "Assertion ERROR on (KillWait)", False, False),
        ("signal", "KillWait", False, False),
    ],
)
def test_a_refusal_is_told_from_a_crash(kind, message, ready, refusal):
    content = {"pool": {"config": {"all": "KillWait=x"}}, "steps": [{"reconfigure": "PartitionName=a QOS="}]}
    trial = SimpleNamespace(events=[SimpleNamespace(what=EventType.READY)] * ready)
    death = Failure(kind, "slurmctld", "ctl", 1, None, "log", 1, message=message)
    assert stats.is_refusal(death, grammar.Round(content, []), trial) is refusal


@pytest.mark.parametrize(
    ("on_older", "regression"), [(None, True), (signal.SIGSEGV, False), (signal.SIGABRT, None)]
)
@pytest.mark.usefixtures("simulated_time")
def test_a_finding_is_a_regression_only_if_the_older_release_runs_it_through(
    runtime, release, tmp_path, monkeypatch, on_older, regression
):
    def trigger(node):
        if number := signal.SIGSEGV if node.version == release.version else on_older:
            node.crash("slurmctld", number)
        return OK

    runtime.on("^trigger$", trigger)
    content = {
        "title": "A round",
        "scheduler": "slurm",
        "pool": {"config": {}},
        "steps": [{"run": "trigger"}],
    }
    monkeypatch.setattr(grammar, "draw", lambda *_: grammar.Round(content, ["query"]))
    older = ensure_image(runtime, ImageRequest("debian:bookworm", "slurm"))
    [finding] = run_hunt(
        LocalRunner(runtime), release, tmp_path / "hunt", HuntOptions(1, 0.1, 0, 1), older
    ).findings
    assert (finding.against.version, finding.against.regression) == ("22.05.8", regression)


def test_components_add_their_operations_and_each_round_is_a_valid_case():
    components = ("accounting", "backup", "rest")
    known = grammar.of("slurm", components)
    rounds = [grammar.draw("slurm", 3, number, components=components) for number in range(40)]
    assert {"change the database", "read over REST", "takeover", "partition"} <= {
        kind for drawn in rounds for kind in drawn.kinds
    }
    assert not [word for word in known.values if f"<{word}>" in repr(rounds)]
    for drawn in rounds[:8]:
        assert load.from_dict(Path("round"), drawn.content).definition.pool.components == components
    assert "with" not in grammar.of("slurm").pool


def test_a_component_can_be_left_out():
    content = {"pool": {"with": ["accounting", "rest"], "users": "bob"}, "steps": []}
    first, _, user = reduction.coarse_elements(content)
    assert reduction.without(content, [first, user])["pool"] == {"with": ["rest"]}
