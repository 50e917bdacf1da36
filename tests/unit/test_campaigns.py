"""Matrices, nightly runs, hunts, shrinking and the sweep, on the fake engine."""

import json
import os
import signal
import subprocess
import sys

import pytest
import yaml

from lab.campaign.matrix import MatrixOptions, run_matrix
from lab.campaign.results import REPORT
from lab.case import load
from lab.case.pool_spec import PoolSpec
from lab.errors import LabError
from lab.hunt import grammar
from lab.hunt.hunt import HuntOptions, run_hunt
from lab.hunt.shrink import run_shrink
from lab.nightly import run as nightly
from lab.pool import kept
from lab.pool.pool import Pool
from lab.runtime import inventory, labels
from lab.runtime.protocol import ContainerSpec
from lab.schedulers.layout import Layout
from lab.schedulers.topology import plain
from lab.trial.runner import LocalRunner


@pytest.fixture
def case(write_case, tmp_path):
    (tmp_path / "job.sh").write_text("#!/bin/sh\n")
    return load.load_validated(write_case("steps: [{submit: job.sh}]\nwitness: {run: 'true'}", "slurm"))


@pytest.mark.parametrize(("job", "pools"), [("#!/bin/sh\n", 1), ("#!/bin/sh\nexit 1\n", 2)])
def test_a_resumed_matrix_runs_a_cell_again_only_if_its_job_file_has_changed(
    runtime, case, tmp_path, job, pools
):
    options = MatrixOptions([case], ["debian:trixie"], tmp_path / "runs")
    (run_matrix(LocalRunner(runtime), options).run_dir / "finished").unlink()
    (tmp_path / "job.sh").write_text(job)
    assert (run_matrix(LocalRunner(runtime), options).status, len(runtime.pools)) == (0, pools)


@pytest.mark.parametrize(
    "trouble", [KeyboardInterrupt(), LabError("no networks"), RuntimeError("a bug")], ids=repr
)
def test_trouble_in_the_hunt_loses_neither_the_nightly_report_nor_the_baseline(
    runtime, case, tmp_path, monkeypatch, trouble
):
    def failing_hunt(*_):
        raise trouble

    def run():
        options = MatrixOptions([case], ["debian:trixie"], tmp_path / "runs")
        return nightly.run_nightly(
            LocalRunner(runtime), options, baseline, 1, lambda result: REPORT.write(report, result)
        )

    baseline, report = tmp_path / "baseline.json", tmp_path / "report.json"
    monkeypatch.setattr(nightly, "run_hunt", failing_hunt)
    if isinstance(trouble, LabError):
        assert (run().status, REPORT.read(report).changes[0].detail) == (125, "no networks")
    else:
        with pytest.raises(type(trouble)):
            run()
        assert REPORT.read(report).headline == "INCONCLUSIVE: 1 not tested"
    assert [cell.verdict for cell in REPORT.read(report).cells] == ["clean"]
    assert [entry["verdict"] for entry in json.loads(baseline.read_text())["known"]] == ["clean"]


@pytest.fixture
def two_step_bug(runtime):
    """The controller dies at `echo fire`, but only after `echo arm` and with KillWait=7."""

    def fire(node):
        if ("ctl", "echo arm") in node.pool.commands and "KillWait=7" in node.files["/etc/slurm/slurm.conf"]:
            node.crash("slurmctld")

    runtime.on("^echo fire", fire)
    return [{"run": f"echo {word}"} for word in ("one", "arm", "two", "three", "fire", "four")]


def test_shrinking_keeps_exactly_what_the_failure_needs(runtime, release, two_step_bug, tmp_path):
    pool = {"config": {"all": "MaxArraySize=5\nKillWait=7\n"}, "workers": 3}
    content = {"title": "Padded", "scheduler": "slurm", "pool": pool, "steps": two_step_bug}
    result = run_shrink(
        LocalRunner(runtime),
        load.from_dict(tmp_path / "x.yaml", content),
        release,
        tmp_path,
        minutes=1000,
        parallel_pools=1,
    )
    shrunk = yaml.safe_load(result.case_file.read_text())
    assert shrunk["steps"] == [{"run": "echo arm"}, {"run": "echo fire"}]
    assert shrunk["pool"] == {"config": {"all": "KillWait=7\n"}, "workers": 1}
    assert (shrunk["failure"]["signal"], result.before, result.after, result.hits) == (11, 8, 3, 3)


def test_different_failures_are_not_counted_as_hits_of_one(runtime, release, tmp_path):
    numbers = iter([signal.SIGSEGV, signal.SIGABRT, signal.SIGABRT])
    runtime.on("^echo fire", lambda node: node.crash("slurmctld", next(numbers)))
    case = load.from_dict(
        tmp_path / "x.yaml", {"title": "x", "scheduler": "slurm", "steps": [{"run": "echo fire"}]}
    )
    result = run_shrink(LocalRunner(runtime), case, release, tmp_path, minutes=0, parallel_pools=1)
    assert (result.failure.signal, result.hits, result.finished) == (11, 1, False)


@pytest.mark.usefixtures("simulated_time")
def test_a_hunt_turns_a_failure_into_a_case_file_that_reproduces_it(
    runtime, release, two_step_bug, tmp_path, monkeypatch
):
    steps = [{"submit": "job.sh", "text": "#!/bin/sh"}, {"run": "exit 1", "may_fail": True}, *two_step_bug]
    content = {
        "title": "A round",
        "scheduler": "slurm",
        "pool": {"config": {"all": "KillWait=7"}},
        "steps": steps,
    }
    job_kind = next(iter(grammar.of("slurm").jobs))
    monkeypatch.setattr(grammar, "draw", lambda *_: grammar.Round(content, [job_kind, *["query"] * 7]))
    runtime.on("sbatch", lambda node: node.log("/var/log/slurm/slurmctld.log", "sched: Allocate JobId=1"))
    result = run_hunt(
        LocalRunner(runtime), release, tmp_path / "hunt", HuntOptions(1, 0.1, 1000, parallel_pools=1)
    )
    [finding] = result.findings
    assert (finding.new, finding.size, result.doubt, result.status) == (True, 3, None, 1)
    assert 0 < result.operations["query"].accepted <= result.operations["query"].tried - result.rounds
    again = LocalRunner(runtime).run_trial(
        load.load_validated(finding.case_file), release, tmp_path / "again"
    )
    assert again.verdict == "reproduced"


@pytest.mark.usefixtures("simulated_time")
def test_a_hunt_in_which_nothing_is_accepted_only_looks_quiet(runtime, release, tmp_path):
    runtime.on("^(?!true$)(?!.*(show nodes|munge|pgrep))(?!starting)", lambda _: (1, "rejected"))
    result = run_hunt(
        LocalRunner(runtime), release, tmp_path / "hunt", HuntOptions(1, 0.1, 0, parallel_pools=1)
    )
    assert (result.status, result.doubt[:10]) == (125, "no job ran")


def abandoned(runtime, name, **other_labels):
    """A pool whose owner has exited."""
    with subprocess.Popen([sys.executable, "-c", ""]) as gone:
        owned = labels.for_pool(name)
        owned[labels.OWNER] = owned[labels.OWNER].replace(str(os.getpid()), str(gone.pid), 1)
    container = runtime.create_container(
        ContainerSpec(name, "ctl", "id-0", ["true"], owned | other_labels, None)
    )
    container.start()
    return container


def test_a_live_pool_of_another_machine_with_the_same_name_is_not_swept(runtime, tmp_path, monkeypatch):
    (tmp_path / "boot_id").write_text("another machine")
    with monkeypatch.context() as there:
        there.setattr(labels, "BOOT_ID", tmp_path / "boot_id")
        abandoned(runtime, "theirs")
        abandoned(runtime, "from-before-a-reboot").kill()
    abandoned(runtime, "ours")
    inventory.sweep(runtime)
    assert [(pool.name, pool.state) for pool in inventory.pools(runtime)] == [("theirs", "started elsewhere")]


def test_a_pool_that_cannot_be_swept_spoils_no_trial_and_is_tried_once(runtime, run_case, caplog):
    runtime.unremovable.add(abandoned(runtime, "stuck").id)
    assert [run_case().verdict for _ in range(2)] == ["clean", "clean"]
    assert (runtime.removal_attempts, "The abandoned pool stuck stays" in caplog.text) == (1, True)


def test_a_pool_that_is_to_be_kept_is_swept_only_if_its_starter_died_before_it_was_up(
    runtime, release, monkeypatch
):
    ended = subprocess.Popen(["true"])
    ended.wait()
    monkeypatch.setattr(os, "getpid", lambda: ended.pid)
    name = kept.up(runtime, release, PoolSpec(workers=0)).pool
    Pool(runtime, plain(release, Layout(0)), PoolSpec(workers=0), keep=True).start()
    inventory.sweep(runtime)
    assert [(pool.name, pool.state) for pool in inventory.pools(runtime)] == [(name, "kept")]
