"""Whether the end of a process is a failure, from ledgers and logs that are written here."""

import json
import shutil

import pytest
import yaml
from fake_slurm import HANG, LEDGER, OK
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from lab import schedulers
from lab.case import load
from lab.checkers.rules.process_evidence import Evidence
from lab.failure.failure import Failure
from lab.judge.trial import judge
from lab.runfolder.folder import RunFolder
from lab.runfolder.ledger import Ledger
from lab.runfolder.timeline import Event
from lab.schedulers.layout import Layout
from lab.schedulers.release import Release
from lab.schedulers.topology import plain

MASTER, SCHEDD, CHILD, OUTSIDER = 8, 20, 30, 99
EXCEPTION = 'ERROR "boom" at line 1 in file x.cpp'


def start(pid, program, parent, by_hand=False):
    return {"what": "start", "pid": pid, "program": program, "parent": parent, "by_hand": by_hand}


def sent(number, sender, pid=CHILD):
    return {
        "what": "signal",
        "pid": pid,
        "signal": number,
        "sender": sender,
        "by_daemon": sender in (MASTER, SCHEDD),
    }


def end(pid=CHILD, **how):
    return {"what": "end", "pid": pid, **how}


SHADOW, DAGMAN = start(CHILD, "condor_shadow", SCHEDD), start(CHILD, "condor_dagman", SCHEDD)
FROZEN = sent(19, OUTSIDER) | {"time": 1735811980}
DEFRAG, ADDED = start(CHILD, "condor_defrag", MASTER), start(CHILD, "watcher", MASTER)


@pytest.fixture
def outcomes(tmp_path):
    def find(records, events=(), **logs):
        case = load.from_dict(tmp_path / "case", {"title": "A test", "scheduler": "htcondor"})
        folder = RunFolder.create(
            tmp_path / "trial", case, plain(Release("htcondor", "s", "23.9.6", "Debian", "i", "i"), Layout())
        )
        first = [
            {"what": "boot", "pid": 1},
            start(MASTER, "condor_master", 1),
            start(SCHEDD, "condor_schedd", MASTER),
        ]
        lines = [json.dumps({"time": 1735812000} | record) + "\n" for record in [*first, *records]]
        folder.keep("ap", "log", "ledger.jsonl", "".join(lines))
        for name, text in logs.items():
            folder.keep(
                "ap", "log", name, "".join(f"01/02/25 10:00:00 {line}\n" for line in text.splitlines())
            )
        evidence = Evidence(folder)
        evidence.read_all()
        return evidence.findings(events)

    return find


@pytest.fixture
def findings(outcomes):
    def find(records, events=(), **logs):
        found = outcomes(records, events, **logs)
        return [f"{each.daemon} {each.kind}" if isinstance(each, Failure) else "unknown" for each in found]

    return find


@pytest.mark.parametrize(
    ("records", "expected"),
    [
        ([SHADOW, end(status=100)], []),
        ([SHADOW, end(status=44)], ["shadow exit"]),
        ([SHADOW, end(signal=11)], ["shadow signal"]),
        ([SHADOW, sent(9, SCHEDD), end(signal=9)], []),
        ([SHADOW, sent(3, SCHEDD), end(signal=11)], ["shadow signal"]),
        ([sent(9, SCHEDD), SHADOW, end(signal=9)], []),
        ([DAGMAN, sent(9, SCHEDD), end(signal=9)], []),
        ([DAGMAN, sent(9, OUTSIDER), end(signal=9)], ["dagman signal"]),
        ([DAGMAN, end(signal=9)], ["dagman signal"]),
        ([DEFRAG, sent(15, MASTER), end(status=0)], []),
        ([DEFRAG, sent(15, OUTSIDER), end(status=0)], ["defrag exit"]),
        ([DEFRAG, {"what": "oom", "pid": 1}, end(signal=9)], ["defrag oom"]),
        ([DEFRAG, end(MASTER, signal=6), sent(9, 1), end(signal=9)], ["master signal"]),
        ([SHADOW, end(SCHEDD, status=4), end(signal=11)], ["shadow signal", "schedd exception"]),
        ([SHADOW, sent(19, OUTSIDER), sent(9, SCHEDD), end(signal=9)], []),
        ([SHADOW, FROZEN, sent(9, SCHEDD), end(signal=9)], ["shadow hang"]),
        ([SHADOW, FROZEN, sent(18, OUTSIDER), sent(9, SCHEDD), end(signal=9)], []),
        (
            [SHADOW, FROZEN, end(SCHEDD, status=4), sent(9, MASTER), end(signal=9)],
            ["shadow hang", "schedd exception"],
        ),
        ([ADDED, end(status=1)], ["watcher exit"]),
        ([start(CHILD, "condor_schedd", OUTSIDER, by_hand=True), end(status=1)], []),
        ([end(signal=11, parent=SCHEDD, program="condor_schedd", forked=True)], ["schedd signal"]),
        ([end(status=127, parent=SCHEDD, program="condor_gridmana")], ["gridmanager exit"]),
        # Only a log could tell an admin's command, a job's error or a hang.
        ([DEFRAG, end(status=0)], ["unknown"]),
        ([SHADOW, end(status=4)], ["unknown"]),
        ([DEFRAG, sent(9, MASTER), end(signal=9)], ["unknown"]),
    ],
)
def test_the_ledger_alone_decides_who_failed(findings, records, expected):
    assert findings(records) == expected


@pytest.mark.parametrize(
    ("line", "status", "expected"),
    [
        (EXCEPTION, 4, ["shadow exception"]),
        (EXCEPTION, 0, ["shadow exception"]),
        (f"Job 1.0 going into Hold state: {EXCEPTION}", 112, []),
        (f"arguments: x#012{EXCEPTION}", 100, []),
        ("reason: Caught signal 11: si_code=1", 100, []),
        ('ERROR "Error from slot1: supervisor: x (pid 1) started" at line 1 in file x.cpp', 4, []),
    ],
)
def test_only_a_daemons_own_words_explain_its_exit(findings, line, status, expected):
    assert findings([SHADOW, end(status=status)], ShadowLog=f"(1.0) ({CHILD}): {line}") == expected


def test_no_log_line_makes_a_failure_of_a_process_that_lives(findings):
    assert findings([], SchedLog=f"{EXCEPTION}\nThe SCHEDD (pid {SCHEDD}) died due to signal 11") == []


@pytest.mark.parametrize(
    ("callers", "stack"),
    [
        (["libcondor_utils.so(_Z18linux_sig_coredumpi+0x2a)", "libpthread.so.0(+0xf0)"], ["work"]),
        (["libcondor_utils.so(+0x295d23)", "libc.so.6(+0x3fd70)"], ["work"]),
        (["condor_schedd(+0x1234)", "condor_schedd(+0x5678)"], []),
    ],
)
def test_a_dump_that_names_no_signal_is_the_stack_of_a_crash_if_a_handler_wrote_it(outcomes, callers, stack):
    frames = ["libcondor_utils.so(dprintf_dump_stack+0x228)", *callers, "condor_schedd(_Z4workv+0x1)"]
    dump = f"Stack dump for process {SCHEDD} at timestamp 1735812000 (4 frames)\n"
    [crash] = outcomes(
        [end(SCHEDD, signal=11)], SchedLog=dump + "".join(f"{each} [0x7f]\n" for each in frames)
    )
    assert (crash.signal, [frame.name for frame in crash.stack]) == (11, stack)


def test_a_parent_that_puts_its_child_down_reports_a_hang(findings):
    records = [DEFRAG, sent(6, MASTER), end(signal=6)]
    assert findings(records, MasterLog=f"ERROR: Child pid {CHILD} appears hung! Killing it hard.") == [
        "defrag hang"
    ]


RECORDS = st.fixed_dictionaries(
    {"what": st.sampled_from(["boot", "start", "exec", "signal", "end", "oom", "other"]), "time": st.just(1)},
    optional=dict.fromkeys(["pid", "parent", "status", "signal", "sender"], st.integers(-1, 3))
    | {"program": st.sampled_from(["condor_master", "x", ""])},
)


@given(st.lists(RECORDS.map(json.dumps) | st.text(max_size=9), max_size=30))
def test_any_lines_are_taken_in_or_named_as_damage(lines):
    ledger = Ledger("ap", schedulers.named("htcondor"))
    for line in lines:
        ledger.feed(line)
    assert {process for process in ledger.processes if not process.end} == set(ledger.live.values())
    assert ledger.damage or all(line.startswith("{") for line in lines)


def test_no_line_of_a_ledger_can_be_cut_changed_or_lost_unnoticed(run_case):
    trial = run_case({"restart": "slurmctld"})
    path = trial.folder.nodes / "ctl/log/ledger.jsonl"
    whole = path.read_text().splitlines(keepends=True)
    assert (trial.verdict, len(whole)) == ("clean", 5)
    for index, line in enumerate(whole):
        for instead in ("", line[:20] + "\n", line.replace("176", "175")):
            path.write_text("".join([*whole[:index], instead, *whole[index + 1 :]]))
            assert "the ledger of ctl cannot be trusted" in judge(trial.folder).reason
    shutil.rmtree(trial.folder.nodes / "ctl")
    assert judge(trial.folder).reason.endswith("it is missing")


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda node: node.pids.update(munged=77), "has ended, and nothing recorded how"),
        (lambda node: node.files.pop(LEDGER), "not what the node had written"),
        (lambda node: setattr(node, "is_preloaded", False), "is no longer written"),
    ],
)
def test_a_gap_in_a_nodes_ledger_is_inconclusive(run_case, runtime, damage, reason):
    runtime.on("^damage", lambda node: (damage(node), OK)[1])
    trial = run_case({"run": "damage"})
    assert (trial.verdict, reason in trial.reason) == ("inconclusive", True), trial.reason


def hangs(trial):
    return [(group.example.daemon, group.example.kind) for group in trial.failures]


def test_a_stopped_daemon_is_blamed_and_not_those_that_wait_for_it(run_case, runtime):
    runtime.on("^freeze", lambda node: node.frozen.add("munged") or node.silent.add("slurmctld") or OK)
    assert hangs(run_case({"run": "freeze"})) == [("munged", "hang")]


@pytest.mark.parametrize("keys", [{"steps": [{"run": "wedge"}]}, {"witness": {"run": "wedge"}}])
def test_a_step_or_witness_that_times_out_on_a_hung_daemon_gives_a_hang(run_case, runtime, keys):
    runtime.on("^wedge", lambda node: node.silent.add("slurmctld") or HANG)
    assert hangs(run_case(**keys)) == [("slurmctld", "hang")]


def test_a_daemon_that_gets_no_cpu_has_not_hung(run_case, runtime):
    runtime.on(
        "^starve", lambda node: node.silent.add("slurmctld") or setattr(node, "is_starved", True) or OK
    )
    trial = run_case({"run": "starve"})
    assert (trial.verdict, "too busy to call that a hang" in trial.reason) == ("inconclusive", True)


def test_a_killed_daemon_that_never_comes_back_is_not_clean(run_case, runtime):
    runtime.on("^kill -9", lambda node: node.end("slurmctld", killed_by=9) or OK)
    assert "was not running, and had not been switched off" in run_case({"kill": "slurmctld"}).reason


def test_the_reason_for_clean_names_who_was_asked(run_case):
    assert run_case().reason.endswith("; answering: munged, slurmctld, slurmd")


def test_the_sweep_runs_every_daemon_or_says_why_not():
    for name, plan in yaml.safe_load((ROOT / "bench/sweep.yaml").read_text()).items():
        assert {*plan["daemons"], *plan["cannot_run"]} >= set(schedulers.named(name).daemons)


REQUEST = {"what": "request", "pid": OUTSIDER, "program": "condor_off"}
SIGNED_OFF = f"**** condor_scheduniv_exec.1.0 (condor_DAGMAN) pid {CHILD} EXITING WITH STATUS 4"


@pytest.mark.parametrize(
    ("records", "log", "expected"),
    [
        ([DEFRAG, sent(11, SCHEDD), end(signal=11)], "", ["defrag signal"]),
        ([ADDED, sent(9, CHILD, SCHEDD) | {"by_daemon": True}, end(SCHEDD, signal=9)], "", ["schedd signal"]),
        ([REQUEST, end(MASTER, status=0)], "a log that cannot be parsed", []),
        ([REQUEST | {"time": 1735811000}, end(MASTER, status=0)], "nothing", ["master exit"]),
        ([REQUEST, sent(15, OUTSIDER, MASTER), end(MASTER, status=0)], "nothing", ["master exit"]),
        ([REQUEST, end(MASTER, status=1)], "nothing", ["master exit"]),
        ([DAGMAN, end(status=4)], SIGNED_OFF, []),
        ([DAGMAN, end(status=4)], f"(pid:{CHILD}) {EXCEPTION}\n{SIGNED_OFF}", ["dagman exception"]),
        (
            [DEFRAG, end(status=4)],
            f"(pid:{CHILD}) {EXCEPTION.replace('boom', 'clone: Operation not permitted')}",
            ["unknown"],
        ),
    ],
)
def test_who_asked_for_an_end_decides_whether_it_is_a_failure(findings, records, log, expected):
    assert findings(records, MasterLog=log) == expected


def ledger_of(*records):
    ledger = Ledger("n1", schedulers.named("slurm"))
    for record in ({"what": "boot", "pid": 1}, *records):
        ledger.feed(json.dumps({"time": 1} | record))
    return ledger


def test_a_slurmd_that_has_taken_its_parents_place_is_the_daemon():
    started = [start(10, "slurmd", 1), start(11, "slurmd", 10)]
    assert [process.pid for process in ledger_of(*started).running("slurmd")] == [10]
    assert [process.pid for process in ledger_of(*started, end(10, status=0)).running("slurmd")] == [11]


def test_an_end_without_a_start_is_a_gap_but_a_second_record_of_one_end_is_not():
    assert "start it lacks" in ledger_of(end(signal=9)).damage
    assert ledger_of(start(CHILD, "slurmd", 1), end(signal=9), end(signal=9)).damage is None


def network(seconds_before_the_end, *cuts):
    return Event(what="network", time=1735812000 - seconds_before_the_end, seconds=0, cuts=cuts)


@pytest.mark.parametrize(
    ("child", "events", "expected"),
    [
        (SHADOW, [], ["shadow hang"]),
        (SHADOW, [network(30, ("ap", "ep1"))], []),
        (SHADOW, [network(30, ("cm", "ep1"))], ["shadow hang"]),
        (SHADOW, [network(40, ("ap", "ep1")), network(10)], []),
        (SHADOW, [network(40, ("ap", "ep1")), network(35)], ["shadow hang"]),
        (SHADOW, [network(-5, ("ap", "ep1"))], ["shadow hang"]),
        (start(CHILD, "condor_defrag", SCHEDD), [network(30, ("ap", "cm"))], ["unknown"]),
    ],
)
def test_a_silence_counts_unless_a_partition_explains_it(findings, child, events, expected):
    hung = f"(pid:{SCHEDD}) ERROR: Child pid {CHILD} appears hung! Killing it hard."
    assert findings([child, sent(9, SCHEDD), end(signal=9)], events, SchedLog=hung) == expected


def test_a_crash_during_a_partition_is_a_crash(findings):
    assert findings([SHADOW, end(signal=11)], [network(30, ("ap", "ep1"))]) == ["shadow signal"]
