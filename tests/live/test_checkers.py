"""Checks, leaks, invariants, tool crashes and memory errors, on real pools."""

import json
from pathlib import Path

import pytest
from support import batchlab, left_by, repro

from lab.judge.trial import examine
from lab.runfolder.folder import RunFolder

pytestmark = pytest.mark.engine


def test_a_leak_and_a_tools_crash_reach_every_report(tmp_path):
    cases = ("--case", "schedd-cron-stderr-leak", "--case", "condor-q-circular-requirements")
    ran = batchlab("matrix", *cases, "--json")
    leak, crash = (cell["failures"][0] for cell in ran.json["cells"])
    assert (ran.status, leak["kind"], leak["check"]) == (0, "check", "the schedd does not grow")
    assert (crash["kind"], crash["program"], crash["signal"]) == ("tool", "condor_q", 11)
    assert any("AnalyzeThisSubExpr" in frame or "classad::" in frame for frame in crash["frames"])
    assert "the schedd to grow by at most" in ran.err
    folder = Path(ran.json["run_dir"])
    assert "schedd on ap</th>" in (folder / "report.html").read_text()
    assert "condor_q on ap died" in (folder / "junit.xml").read_text()
    batchlab("bundle", folder, "--out", tmp_path / "bundle")
    report = (tmp_path / "bundle/report.md").read_text()
    assert ("condor_q died of signal 11" in report, "a growth of" in report) == (True, True)


@pytest.mark.slow
def test_bisect_finds_where_a_check_began_to_fail():
    releases = ("--release", "debian:bookworm", "--release", "debian:trixie")
    found = batchlab("bisect", "slurm-srun-relative", *releases, "--json").json
    assert (found["last_clean"][:5], found["first_affected"][:5]) == ("22.05", "24.11")


def test_a_check_whose_daemon_is_off_could_not_be_asked(write_case):
    case = """
        pool: {workers: 0}
        steps: [{stop: schedd, fast: true}]
        witness: {run: "true"}
        settle: 0
        checks:
          - {name: no job is held, run: "! condor_q -af JobStatus | grep -x 5", once: true}
          - {name: a job runs, run: condor_q -af JobStatus, matches: ^2$, timeout: 1}
    """
    result = repro(write_case(case))
    assert (result["verdict"], "'no job is held' could not be asked" in result["reason"]) == (
        "inconclusive",
        True,
    )


def outcomes(result):
    """The names of the checks and invariants that failed, and of the checks that could not be asked."""
    examination = examine(RunFolder.open(Path(result["run_dir"], "trial-1")))
    failed = {failure.check for failure in examination.failures}
    return failed, {doubt.split("'")[1] for doubt in examination.doubts}


def test_htcondors_refusals_are_no_answers_and_a_reused_id_hides_no_lost_job(write_case):
    case = """
        pool: {single_node: true}
        steps:
          - {submit: job.sub.j2, vars: {extra: {hold: true}}}
          - {stop: schedd, fast: true}
          - {run: 'rm $(condor_config_val SPOOL)/job_queue.log', user: root}
          - start: schedd
          - run: printf '%s\\n' executable=/bin/true hold=true queue | condor_submit > /dev/null
        witness: {run: "true"}
        settle: 0
        invariants: no-lost-job
        checks:
          - {name: bad constraint, run: "condor_q -constraint 'A === 5' -af JobStatus | sort", absent: ^5$}
          - {name: bad schedd, run: "! condor_q -name nosuch 2>/dev/null | grep -q held", once: true}
          - {name: none runs, run: "condor_q -af JobStatus | grep -cx 2", matches: ^0$}
          - {name: one is held, run: "condor_q -af JobStatus | head -1", matches: ^5$}
    """
    assert outcomes(repro(write_case(case))) == ({"no-lost-job"}, {"bad constraint", "bad schedd"})


def test_slurms_refusals_are_no_answers_and_absent_sees_a_file_as_it_is_at_the_end(write_case):
    case = """
        pool: {single_node: true}
        steps:
          - run: sbatch --wait -o job.out --wrap 'echo first run was fine'
          - wait: {log: job.out, matches: fine}
          - run: sbatch --wait -o job.out --wrap 'echo FATAL; echo and some more after it; printf LAST'
          - run: sbatch --hold --wrap true
          - stop: slurmctld
          - {run: rm /var/spool/slurmctld/job_state*, user: root}
          - start: slurmctld
          - run: for job in 1 2 3; do sbatch --quiet --hold --wrap true; done
        witness: {run: "true"}
        settle: 0
        invariants: no-lost-job
        checks:
          - {name: no accounting, run: "sacct -nX -o State 2>&- | grep -c FAILED", matches: ^0$, once: true}
          - {name: no such user, run: squeue -hu nobody-at-all, absent: PD}
          - {name: refused, run: sbatch -p none --wrap true, status: 1, matches: nvalid partition}
          - {name: overwritten, log: job.out, absent: FATAL}
          - {name: no line end, log: job.out, absent: LAST}
    """
    assert outcomes(repro(write_case(case, "slurm"))) == (
        {"overwritten", "no line end", "no-lost-job"},
        {"no accounting", "no such user"},
    )


def test_a_bindings_crash_is_a_failure_and_a_jobs_own_is_nothing(write_case):
    """The crashes here are controls of the checker, and no bugs."""
    case = """
        pool:
          workers: 1
          files:
            submit:
              /home/alice/crash.py: |
                #!/usr/bin/python3
                import classad, ctypes
                ctypes.string_at(0)
        steps:
          - submit: job.sub.j2
            vars: {executable: crash.py, transfer: true}
          - run: python3 -c 'import ctypes; ctypes.string_at(0)'; ./crash.py | cat
        witness: {log: job.log, matches: 'signal 11'}
        settle: 1
    """
    result = repro(write_case(case))
    assert (result["verdict"], [each["program"] for each in result["failures"]]) == (
        "other-failure",
        ["python"],
    )


def test_real_jobs_break_the_invariants_that_they_should_and_no_others(write_case):
    case = """
        pool: {workers: 1, config: {all: KillWait=1}}
        steps:
          - run: sbatch --hold --wrap true && sbatch --wrap 'sleep 600'
          - run: srun bash -c 'kill -SEGV $$'; srun bash -c 'setsid -f sleep 600 &> /dev/null'
          - run: scontrol release 1 && scancel 2
          - restart: slurmctld
        witness: {run: "true"}
        invariants: all
    """
    result = repro(write_case(case, "slurm"))
    assert [failure["check"] for failure in result["failures"]] == ["no-leftover-process"], result["reason"]
    lines = Path(result["run_dir"], "trial-1/history.jsonl").read_text().splitlines()
    closing = json.loads(lines[-1])
    assert {"1", "2"} <= {event["job"] for event in closing["events"] if event["what"] == "finished"}


@pytest.mark.slow
def test_a_job_that_the_negotiator_passes_over_is_stranded_on_a_single_slot(write_case):
    """The config stands in for a bug."""
    case = """
        pool: {workers: 1, config: {cm: NEGOTIATOR_JOB_CONSTRAINT = ClusterId != 1}}
        steps: [{submit: job.sub.j2}]
        witness: {run: "true"}
        settle: 0
        invariants: all
    """
    result = repro(write_case(case))
    assert [failure["check"] for failure in result["failures"]] == ["no-stranded-job"], result["reason"]


def test_memcheck_shows_the_use_after_free_with_both_stacks():
    result = repro("parallel-heap-abort", "--memcheck-only", "schedd", "--runs", "1")
    failure = result["failures"][0]
    assert (result["verdict"], failure["kind"], failure["daemon"]) == ("reproduced", "memory", "schedd")
    assert "Scheduler::delete_shadow_rec" in failure["freed_stack"]


@pytest.mark.slow
def test_a_plain_workload_is_clean_under_memcheck(write_case):
    case = """
        pool: {workers: 1, memcheck: true}
        steps: [{run: srun hostname}, {reconfigure: KillWait=2}, {run: srun hostname}]
        witness: {run: "true"}
    """
    result = repro(write_case(case, "slurm"))
    assert (result["verdict"], "slurmctld, slurmd" in result["reason"]) == ("clean", True), result["reason"]


def test_a_case_is_run_in_part_and_then_whole_on_one_pool(write_case):
    steps = "steps: [{run: echo ran >> runs}, {run: srun true}]"
    case = write_case(f"{steps}\nwitness: {{run: test $(wc -l < runs) = 2}}", "slurm")
    first = batchlab("repro", case, "--until", "1", "--json")
    pool = json.loads(Path(first.json["run_dir"], "trial-1/timeline.jsonl").read_text().splitlines()[0])[
        "text"
    ]
    try:
        assert (first.status, left_by(first.pid)) == (125, [])
        assert repro(case, "--pool", pool)["verdict"] == "clean"
    finally:
        assert batchlab("down", pool).status == 0
