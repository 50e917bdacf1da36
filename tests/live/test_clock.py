"""A fast clock, jumps and stock timers, on real daemons."""

import json
from pathlib import Path

import pytest
from support import batchlab, repro

pytestmark = pytest.mark.engine

JOB = {
    "htcondor": (
        "{submit: job.sub.j2, vars: {arguments: SECONDS}}",
        "{log: job.log, matches: Normal termination, timeout: 100}",
    ),
    "slurm": (
        "{submit: sleep.sbatch.j2, vars: {seconds: SECONDS}}",
        "{run: 'grep JobState=COMPLETED /var/log/slurm/jobcomp.txt', user: root, timeout: 100}",
    ),
}


def events_of(result):
    lines = Path(result["trials"][0]["run_dir"], "timeline.jsonl").read_text().splitlines()
    return list(map(json.loads, lines))


@pytest.mark.parametrize("scheduler", JOB)
def test_a_jobs_sleep_and_the_cases_own_are_on_the_pools_clock_under_stock_timers(write_case, scheduler):
    submit, done = (part.replace("SECONDS", "110") for part in JOB[scheduler])
    case = f"""
        pool: {{workers: 1, clock: 10, timers: stock}}
        steps:
          - {submit}
          - run: date +%s > before
          - sleep: 50
          - run: test $(($(date +%s) - $(cat before))) -ge 50
        witness: [{done}]
        settle: 20
    """
    result = repro(write_case(case, scheduler), "--expect", "clean")
    assert (result["verdict"], result["trials"][0]["clock"], result["retried"]) == ("clean", 10, []), result
    last = events_of(result)[-1]
    assert last["pool_seconds"] == pytest.approx(10 * last["seconds"], abs=0.1)
    assert last["pool_seconds"] > 130
    config = "".join(
        path.read_text() for path in Path(result["run_dir"]).glob("*/nodes/*/config/condor_config")
    )
    assert "NEGOTIATOR_INTERVAL" not in config
    assert batchlab("show", result["run_dir"], "--json").json["verdict"] == "clean"


def test_a_jump_lets_a_time_limit_pass_and_munge_and_accounting_bear_it(write_case):
    case = """
        pool: {workers: 1, clock: 5, with: accounting}
        steps:
          - {submit: sleep.sbatch.j2, vars: {seconds: 900000, options: [--time=1-0]}}
          - wait: {run: 'squeue -h -t RUNNING | grep .'}
          - jump: 25h
          - wait: {run: "sacct -nX -j 1 -o state | grep TIMEOUT"}
          - run: srun true
        witness: [{run: "sacct -nX -j 1 -o elapsed | grep 1-01:"}]
    """
    result = repro(write_case(case, "slurm"))
    assert (result["verdict"], result["retried"]) == ("clean", []), result["reason"]


def test_a_jump_wakes_what_waits_and_no_master_takes_it_for_a_hang(write_case):
    case = """
        pool: {workers: 1}
        steps:
          - {submit: job.sub.j2, vars: {extra: {hold: true, periodic_release: "time() - QDate > 86400"}, arguments: 0}}
          - run: setsid -f sh -c 'sleep 80000; echo woke > woke.log' > /dev/null 2>&1
          - sleep: 1
          - jump: 2d
        witness:
          - {log: woke.log, matches: woke}
          - {log: job.log, matches: Normal termination}
    """
    result = repro(write_case(case))
    assert result["verdict"] == "clean", result["reason"]
    assert events_of(result)[-1]["pool_seconds"] > 2 * 86_400
    starts = (
        Path(result["run_dir"], "trial-1/nodes/ap/log/MasterLog").read_text().count('condor_schedd", pid')
    )
    assert starts == 1


def test_a_check_that_fails_only_under_the_clock_is_run_again_and_blames_nobody(write_case):
    case = """
        pool: {workers: 0, clock: 20}
        witness: [{run: squeue}]
        checks:
          - name: a new file has the time of day
            run: touch new && test $(($(date +%s) - $(stat -c %Y new))) -lt 5
            timeout: 1
        settle: 0
    """
    result = repro(write_case(case, "slurm"))
    assert (result["verdict"], result["trials"][0]["clock"]) == ("inconclusive", 1)
    assert (result["status"], result["failures"], len(result["unconfirmed"])) == (125, [], 1)
    assert [(trial["verdict"], trial["clock"]) for trial in result["retried"]] == [("other-failure", 20)]
    assert "Run again in real time" in result["notes"][0]
    assert repro(write_case(case, "slurm"), "--real-time")["retried"] == []
