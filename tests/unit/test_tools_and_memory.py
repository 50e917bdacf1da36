"""The checkers for tool crashes and memory errors. The valgrind report is a real one, cut after its first error."""

import signal

import pytest
from fake_slurm import OK
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from lab.case import load, memcheck
from lab.catalog import catalog
from lab.catalog.known_bugs import Catalog
from lab.errors import InputError
from lab.failure.failure import Failure
from lab.failure.frames import Frame
from lab.failure.signature import same_signature, signature_of
from lab.judge.results import FailureResult
from lab.judge.trial import judge
from lab.logparse import valgrind
from lab.runfolder.folder import RunFolder

REPORT = (ROOT / "tests/fixtures/valgrind/schedd-23.9.6.xml").read_text()
QUIET = REPORT.partition("<error>")[0]
CRASHES = "/var/log/batchlab/crashes"


def tool_dies(runtime, number=signal.SIGSEGV, sender=None):
    def die(node):
        if sender:
            node.record("signal", 900, signal=number, sender=sender, by_daemon=True)
        node.files[f"{CRASHES}/900.tool"] = (
            "heading\n#0 _ZN3Job4showEv () from srun+0x12\n#1 main () from srun+0x40\n"
        )
        node.record("tool", 900, program="srun", signal=number)
        return OK

    runtime.on("^use it$", die)
    return {"run": "use it"}


@pytest.mark.parametrize(
    ("keys", "verdict"),
    [
        ({}, "other-failure"),
        ({"failure": {"signal": 11}}, "other-failure"),
        ({"failure": {"program": "squeue"}}, "other-failure"),
        ({"failure": {"program": "srun", "signal": 6}}, "other-failure"),
        ({"failure": {"kind": "tool"}}, "reproduced"),
        ({"failure": {"program": "srun", "signal": 11, "frames": ["Job::show"]}}, "reproduced"),
    ],
)
def test_a_tools_crash_is_a_failure_in_every_case(run_case, runtime, keys, verdict):
    trial = run_case(tool_dies(runtime), **keys)
    assert (trial.verdict, [group.example.program for group in trial.failures]) == (verdict, ["srun"])


@pytest.mark.parametrize(
    ("number", "sender"), [(signal.SIGPIPE, None), (signal.SIGKILL, None), (signal.SIGABRT, 11)]
)
def test_a_tool_that_is_ended_in_an_ordinary_way_has_not_crashed(run_case, runtime, number, sender):
    assert run_case(tool_dies(runtime, number, sender), failure={"kind": "tool"}).verdict == "clean"


@pytest.fixture
def under_valgrind(run_case, runtime):
    def run(report, memcheck="slurmctld", *steps, **keys):
        def write(node):
            node.files[f"{CRASHES}/memcheck-{node.pids['slurmctld']}-1.xml"] = report
            return OK

        runtime.on("^work$", write)
        return run_case({"run": "work"}, *steps, pool={"memcheck": memcheck}, **keys)

    return run


def test_a_memory_error_has_both_stacks_and_a_signature_without_sizes_or_addresses(under_valgrind, runtime):
    [group] = under_valgrind(REPORT).failures
    result = FailureResult.of(group, Catalog())
    assert (result.kind, result.freed_stack[1]) == ("memory", "Scheduler::delete_shadow_rec")
    assert signature_of(group.example)["frames"][:2] == [
        "aboutToSpawnJobHandlerDone",
        "Scheduler::StartJobHandler",
    ]
    runtime.handlers.clear()
    [other] = under_valgrind(REPORT.replace("size 64", "size 72").replace("0x", "0x1")).failures
    assert same_signature(group.example, other.example)


@pytest.mark.parametrize(
    ("report", "memcheck", "verdict", "reason"),
    [
        (QUIET, "slurmctld", "clean", "no memory error in: slurmctld;"),
        ("", "slurmctld", "inconclusive", "did not run under valgrind"),
        (QUIET, True, "inconclusive", "the slurmd on n1"),
        (QUIET, ["slurmctld", "slurmstepd"], "inconclusive", "no slurmstepd ran"),
        (REPORT[:-200], "slurmctld", "inconclusive", "cut short"),
        (REPORT.replace("</kind>", ""), "slurmctld", "inconclusive", "damaged"),
    ],
    ids=["quiet", "empty", "another daemon", "never ran", "cut", "damaged"],
)
def test_clean_needs_a_whole_report_on_every_chosen_daemon(under_valgrind, report, memcheck, verdict, reason):
    trial = under_valgrind(report, memcheck)
    assert (trial.verdict, reason in trial.reason) == (verdict, True), trial.reason


def test_memcheck_scales_the_timeouts(under_valgrind):
    trial = under_valgrind(QUIET, "slurmctld", {"wait": {"run": "exit 1", "timeout": 2}})
    assert "not within 10 s" in trial.reason


MEMORY = {"kind": "memory", "daemon": "slurmctld"}
BLIND = [
    {"failure": {"kind": "memory"}},
    {"failure": MEMORY, "pool": {"memcheck": "slurmd"}},
    {"failure": MEMORY | {"daemon": "munged"}, "pool": {"memcheck": True}},
    {"failure": [MEMORY, MEMORY | {"daemon": "slurmd"}], "pool": {"memcheck": "slurmd"}},
    {"failure": [MEMORY, {"daemon": "slurmd", "signal": 11}]},
]


@pytest.mark.parametrize("keys", BLIND)
def test_a_case_for_a_memory_error_is_refused_until_valgrind_runs_there(run_case, runtime, tmp_path, keys):
    with pytest.raises(InputError, match="Run it with --memcheck"):
        run_case(**keys)
    assert not runtime.pools
    case = load.from_dict(tmp_path / "mine.yaml", {"title": "A test", "scheduler": "slurm"} | keys)
    with pytest.raises(InputError, match="looks for a memory error"):
        catalog.as_asked([case], False, False)
    [checked] = catalog.as_asked([case], True, False)
    assert memcheck.unchecked(checked.definition) == []


def test_a_bug_that_also_shows_as_a_crash_may_be_looked_for_without_valgrind(run_case):
    assert run_case(failure=[MEMORY, {"daemon": "slurmctld", "signal": 6}]).verdict == "clean"


def test_a_stored_trial_that_could_not_see_its_memory_error_opens_and_is_not_clean(under_valgrind):
    folder = under_valgrind(QUIET).folder.path
    with (folder / "case.yaml").open("a") as case:
        case.write("failure: {kind: memory, daemon: slurmd}\n")
    assert "slurmd, which does not run under valgrind" in judge(RunFolder.open(folder)).reason


def test_each_scheduler_gets_its_own_share_of_the_named_daemons():
    cases = catalog.as_asked(
        catalog.chosen(["job-segfault", "slurm-contiguous"]), ["schedd", "slurmd"], False
    )
    assert [case.definition.pool.memcheck for case in cases] == [("schedd",), ("slurmd",)]


@given(st.integers(0, len(REPORT)), st.integers(0, 300))
def test_a_report_with_a_piece_missing_is_read_or_refused(start, length):
    try:
        assert len(list(valgrind.errors(REPORT[:start] + REPORT[start + length :]))) <= 1
    except ValueError as error:
        assert "an error in it" in str(error)


def test_a_check_does_not_hold_if_its_tool_crashed_in_a_pipe(run_case, runtime):
    trial = run_case(checks={"name": "quiet", "absent": "error"} | tool_dies(runtime))
    assert trial.verdict == "other-failure"


def test_a_case_for_a_tool_that_the_release_lacks_is_not_clean(run_case, runtime):
    runtime.on("^type -P -- condor_q", lambda _: (1, ""))
    assert "no such program" in run_case(failure={"program": "condor_q"}).reason


def test_a_stack_overflow_is_one_bug_whichever_frame_is_on_top():
    def crash(*top, cycle=("expand", "evaluate")):
        stack = tuple(map(Frame, [*top, *cycle * 30]))
        return Failure("tool", None, "ap", 1, None, "", 1, signal=11, stack=stack, program="condor_submit")

    assert same_signature(crash("lookup"), crash("find", "search", "evaluate"))
    assert not same_signature(crash("lookup"), crash("lookup", cycle=("parse",)))
