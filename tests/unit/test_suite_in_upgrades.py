"""Which of the suite's differences make an upgrade no-go, on the fake engine."""

import pytest
import yaml
from fake_upgrade import NEW, write_files

from lab.report.upgrade import page
from lab.suite import scenarios
from lab.upstream import notes


@pytest.fixture
def rehearsed(upgrade, runtime, tmp_path):
    """Rehearse with a script of the site's, and a scenario in which some rows answer otherwise on the new release."""

    def run(script, changed, old=(0, "fine"), new=(1, "error: invalid"), **keys):
        for row in (rows := ["--rare=one", "--rare=two", "--other"]):
            is_changed = row in changed
            runtime.on(
                f"VALUE={row} ",
                lambda node, it=is_changed: (new if node.version == NEW else old) if it else (0, ""),
            )
        content = {
            "title": "Options",
            "scheduler": "slurm",
            "covers": ["sbatch --rare", "sbatch --other"],
            "witness": {"run": "true"},
            "observe": {"name": "option", "run": "ask", "each": rows},
        }
        write_files(tmp_path, {"options.yaml": yaml.safe_dump(content | keys)})
        chosen = [scenarios.from_file(tmp_path / "options.yaml")]
        return upgrade(config="KillWait=7\n", files={"submit.sh": f"#!/bin/sh\n{script}\n"}, scenarios=chosen)

    return run


@pytest.mark.parametrize(
    ("script", "changed", "decision"),
    [
        ("sbatch --rare one job", ["--rare=one"], "no-go"),
        ("sbatch --rare=three job", ["--rare=one", "--rare=two"], "no-go"),
        ("sbatch --rare=two job", ["--rare=one"], "go"),
        ("sbatch --rare-ish=one --other job", ["--rare=one", "--rare=two"], "go"),
        ("# sbatch --rare=one job", ["--rare=one"], "go"),
    ],
)
def test_a_difference_blocks_only_if_the_site_uses_what_changed(rehearsed, script, changed, decision):
    result = rehearsed(script, changed)
    [difference] = result.model_dump()["differences"]
    assert result.decision == decision
    assert (difference["id"] in result.reasons[0], difference["id"] in page(result)) == (
        decision == "no-go",
        True,
    )


@pytest.mark.parametrize(("script", "decision"), [("sbatch --rare=one job", "no-go"), ("sbatch job", "go")])
def test_in_a_large_suite_only_what_touches_the_site_is_run_again(rehearsed, monkeypatch, script, decision):
    monkeypatch.setattr("lab.upgrade.suite_runs.MOST_CONFIRMED_WHOLE", 0)
    result = rehearsed(script, ["--rare=one"])
    [difference] = result.differences
    runs = list(result.suite.run_dir.glob("to/options/*.json"))
    assert (result.decision, difference.is_confirmed, len(runs) > 1) == (decision, *[decision == "no-go"] * 2)


def test_what_was_refused_before_breaks_no_site(rehearsed):
    result = rehearsed("sbatch --other job", ["--other"], old=(1, "error: invalid"), new=(0, "fine"))
    assert (result.decision, len(result.differences)) == ("go", 1)


def test_a_suite_that_compared_nothing_is_no_go_ahead(rehearsed, runtime):
    runtime.on("^never$", lambda _: (1, ""))
    assert rehearsed("", [], witness={"run": "never", "timeout": 1}).decision == "inconclusive"


def test_a_crash_in_the_suite_that_does_not_come_again_is_no_go_ahead(rehearsed, runtime):
    once = iter([True])

    def harm(node):
        if node.version == NEW and next(once, False):
            node.crash("slurmctld")
        return 0, ""

    runtime.on("^harm$", harm)
    result = rehearsed("", [], steps=[{"run": "harm"}])
    assert (result.decision, "died of signal 11" in result.reasons[0]) == ("inconclusive", True)


def test_the_whole_suite_waits_until_nothing_else_speaks_against_the_upgrade(upgrade):
    result = upgrade(new="debian:sid", scenarios=scenarios.shipped_as("submit/plain", "slurm"))
    assert (result.decision, result.suite, result.not_rehearsed[-1].subject) == ("no-go", None, "the suite")


def test_what_upstream_removes_is_looked_for_in_the_sites_files(upgrade, tmp_path):
    entries = [
        notes.Entry(version="24.05.0", ticket="1", text="Remove the KillWait option."),
        notes.Entry(
            version="24.05.0",
            ticket="2",
            text="Fix KillWait. KillWaitTwo was removed.",
        ),
        notes.Entry(version="22.05.0", ticket="3", text="KillWait is deprecated."),
    ]
    (folder := tmp_path / "cache/upstream").mkdir(parents=True)
    notes.NOTES.write(folder / "slurm-notes.json", notes.Notes(newest=NEW, entries=entries))
    [warning] = [each for each in upgrade(config="KillWait=7\n").warnings if "upstream says" in each]
    assert "slurm.conf:1 has KillWait" in warning and "24.05.0, ticket 1:" in warning
