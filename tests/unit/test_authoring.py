"""What makes a case quick to write: folders, the schema, --until and --pool."""

import json

import jsonschema
import pytest
import yaml
from fake_slurm import OK
from support import ROOT, batchlab

from lab.case import load
from lab.case.pool_spec import PoolSpec
from lab.catalog import catalog
from lab.errors import InputError
from lab.node.paths import KEPT_MARK
from lab.pool import kept
from lab.runtime import inventory
from lab.trial.runner import LocalRunner
from lab.trial.series import run_on_kept_pool

SCHEMA = ROOT / "docs/case.schema.json"


def test_the_shipped_schema_is_current():
    assert SCHEMA.read_text() == batchlab("cases", "--schema").out, f"run: batchlab cases --schema > {SCHEMA}"


def test_the_schema_takes_every_real_case_and_refuses_mistakes():
    validator = jsonschema.Draft202012Validator(json.loads(SCHEMA.read_text()))
    for path in [*ROOT.glob("cases/*/*.yaml"), *ROOT.glob("tests/fixtures/verdicts/*.yaml")]:
        validator.validate(yaml.load(path.read_text(), yaml.CSafeLoader))
    least = {"title": "A test", "scheduler": "slurm"}
    assert validator.is_valid(least | {"invariants": "all", "pool": {"memcheck": "slurmd"}})
    for mistake in (
        {"stepps": []},
        {"steps": [{"runn": "true"}]},
        {"checks": [{"run": "true"}]},
        {"scheduler": "pbs"},
    ):
        assert not validator.is_valid(least | mistake), mistake


def test_a_folder_stands_for_the_cases_under_it_but_not_those_of_run_folders(write_case, tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "runs/trial-1").mkdir(parents=True)
    (tmp_path / "runs/trial-1/trial.json").touch()
    for name in ("one", "more/two", "runs/trial-1/case"):
        write_case("", name=name)
    assert [case["name"] for case in batchlab("cases", tmp_path, "--json").json["cases"]] == ["two", "one"]
    assert len(catalog.chosen([str(tmp_path), str(tmp_path / "one.yaml"), "job-segfault"])) == 3


def test_a_broken_or_empty_folder_is_refused(write_case, tmp_path):
    assert batchlab("matrix", "--case", tmp_path).status == 2
    write_case("stepps: []", name="bad")
    write_case("", name="good")
    ran = batchlab("cases", tmp_path)
    assert (ran.status, "bad.yaml:3: stepps" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--until", "2"], "the case has 1 step"),
        (["--until", "1", "--runs", "2"], "run one trial"),
        (["--pool", "x", "--release", "debian:sid"], "are the pool's own"),
        (["--memcheck-only", "shedd"], "did you mean 'schedd'"),
    ],
)
def test_options_that_cannot_work_are_refused_before_a_pool_starts(arguments, complaint):
    ran = batchlab("repro", "job-segfault", *arguments)
    assert (ran.status, complaint in ran.err) == (2, True), ran.err


def test_until_stops_after_that_step_and_keeps_the_pool(run_case, runtime):
    steps = [{"repeat": 3, "steps": [{"run": "echo again"}]}, {"run": "echo last"}]
    trial = run_case(*steps, options={"until": 2, "keep": True})
    assert [command for _, command in runtime.pools[0].commands if command.startswith("echo")] == [
        "echo again"
    ] * 2
    assert (trial.verdict, [pool.state for pool in inventory.pools(runtime)]) == ("inconclusive", ["kept"])


@pytest.fixture
def on_pool(runtime, release, tmp_path):
    name = kept.up(runtime, release, PoolSpec(workers=1)).pool

    def run(*steps, **keys):
        content = {"title": "A test", "scheduler": "slurm", "steps": list(steps), "witness": {"run": "true"}}
        case = load.from_dict(tmp_path / "mine.yaml", content | keys)
        return run_on_kept_pool(LocalRunner(runtime), case, name, tmp_path, expect=None)

    return run


def test_a_pool_that_is_up_stays_up_and_its_past_is_no_evidence(on_pool, runtime):
    runtime.on("^crash$", lambda node: node.crash("slurmctld") or OK)
    assert on_pool({"run": "crash"}).verdict == "other-failure"
    assert on_pool({"pause": "slurmd"}).verdict == "clean"
    assert (
        on_pool(witness={"log": "supervisor.log", "matches": "killed", "timeout": 1}).verdict
        == "inconclusive"
    )
    assert "the slurmd on n1" in on_pool().reason
    assert len(inventory.pools(runtime)) == len(runtime.pools) == 1


def test_a_pool_that_is_up_keeps_what_steps_have_configured(on_pool, runtime):
    on_pool({"reconfigure": "KillWait=7"})
    on_pool({"reconfigure": "MinJobAge=9"})
    config = runtime.pools[0].nodes["n1"].files["/etc/slurm/slurm.conf"]
    assert ("KillWait=7" in config, "MinJobAge=9" in config) == (True, True)


def test_a_pool_without_the_cases_config_cannot_be_clean(on_pool):
    result = on_pool(pool={"config": {"all": "KillWait=7"}})
    assert (result.verdict, "pool.config" in result.reason) == ("inconclusive", True)


def test_a_pool_that_does_not_fit_is_refused(on_pool, runtime):
    for keys in ({"scheduler": "htcondor"}, {"pool": {"workers": 2}}, {"pool": {"memcheck": True}}):
        with pytest.raises(InputError):
            on_pool(**keys)
    for node in runtime.pools[0].nodes.values():
        node.files[KEPT_MARK] = ""
    with pytest.raises(InputError, match="an earlier batchlab"):
        on_pool()
