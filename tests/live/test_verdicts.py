"""Cases that are written to fool the judge, on real pools. `make soak` has many more."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, finish, repro, start, wait_for_progress

pytestmark = pytest.mark.engine

CASES = ROOT / "tests/fixtures/verdicts"
RIGHT = {
    "big-log": ("clean", None),
    "condor-off": ("clean", None),
    "defrag-frozen": ("other-failure", ("defrag", "hang")),
    "gridmanager-kill9": ("other-failure", ("gridmanager", "signal")),
    "hold-reason-crash-text": ("clean", None),
    "job-output-named-dagman-out": ("clean", None),
    "regex-witness": ("inconclusive", None),
    "schedd-segv-logs-renamed": ("reproduced", ("schedd", "signal")),
    "slurm-absent-nodes": ("clean", None),
    "slurm-restart-after-reconfigure": ("clean", None),
    "slurm-step-skipped-after-reconfigure": ("inconclusive", None),
    "slurmctld-wedged-answers-ping": ("other-failure", ("slurmctld", "hang")),
    "slurmstepd-kill9": ("other-failure", ("slurmstepd", "signal")),
}


@pytest.mark.parametrize("name", sorted(path.stem for path in CASES.iterdir()))
def test_the_verdict_is_the_right_one(name):
    result = repro(CASES / f"{name}.yaml")
    first = next(((failure["daemon"], failure["kind"]) for failure in result["failures"]), None)
    assert (result["verdict"], first) == RIGHT[name], result["reason"]


@pytest.mark.slow
def test_a_sample_of_the_sweep():
    sample = "dagman-KILL-moved|mine-SEGV-syslog|slurmscriptd-KILL-syslog"
    sample += "|admin-condor_rm -forcex|taken out of|quiet logs|odd time"
    ran = subprocess.run(
        [sys.executable, ROOT / "bench/sweep.py", "--only", sample], capture_output=True, text=True
    )
    assert (ran.returncode, "'actions right': 4, 'signals right': 3" in ran.stdout) == (0, True), ran


def test_a_moved_log_gives_the_stack_and_can_be_a_witness(write_case):
    case = """
        pool: {workers: 0, config: {submit: SCHEDD_LOG = /var/tmp/queue.txt}}
        steps: [{wait: {log: queue.txt, matches: STARTING UP}}, {run: pkill -SEGV -x condor_schedd, user: root}]
        failure: {daemon: schedd, frames: [DaemonCore::Driver]}
    """
    assert repro(write_case(case))["verdict"] == "reproduced"


def test_steps_find_a_daemon_that_the_case_adds(write_case):
    case = """
        pool:
          workers: 0
          files: {cm: {/usr/local/bin/watcher: "#!/bin/sh\\nwhile sleep 1; do :; done"}}
          config: {cm: "DAEMON_LIST = $(DAEMON_LIST) MINE\\nMINE = /usr/local/bin/watcher"}
        steps: [{restart: mine}, {kill: mine}]
        witness: {log: MasterLog, matches: MINE.*signal 9}
    """
    result = repro(write_case(case))
    assert (result["verdict"], "not asked: procd, shared_port, watcher" in result["reason"]) == (
        "clean",
        True,
    )


@pytest.mark.slow
def test_a_hang_after_a_timeout_has_a_backtrace_with_debug(tmp_path):
    text = (CASES / "slurmctld-wedged-answers-ping.yaml").read_text()
    (tmp_path / "wedged.yaml").write_text(text.replace("may_fail: true", "timeout: 3"))
    result = repro(tmp_path / "wedged.yaml", "--debug")
    assert [(failure["daemon"], failure["kind"]) for failure in result["failures"]] == [("slurmctld", "hang")]
    [backtrace] = Path(result["run_dir"]).glob("trial-1/nodes/ctl/log/slurmctld-*.gdb")
    assert "job_submit" in backtrace.read_text()


def test_an_interrupt_holds_while_a_log_grows(write_case):
    flood = "yes 'fatal: the disk is on fire' | head -c 300000000 >> /var/log/slurm/slurmctld.log"
    steps = f'steps: [{{run: "{flood}", user: root}}, {{sleep: 9000}}]'
    process = start("repro", write_case(f"pool: {{workers: 0}}\n{steps}", "slurm"))
    wait_for_progress(process, "2. sleep")
    process.send_signal(signal.SIGINT)
    assert finish(process).status == 130
