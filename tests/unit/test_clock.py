"""The pool's clock: the preloaded library, what a case may say of it, and which trials are run again in real time."""

import json
import shutil
import subprocess
import sys
import time

import pytest
from fake_slurm import OK

from lab import settings
from lab.case import load
from lab.case.verdict import Expected
from lab.errors import InputError, LabError
from lab.hunt import grammar
from lab.hunt.hunt import HuntOptions, run_hunt
from lab.judge.trial import judge
from lab.node.clock import Clock
from lab.runfolder.folder import RunFolder
from lab.trial.runner import LocalRunner
from lab.trial.series import run_series

DAY = 86_400
# Each of these waits for an hour in a thread of its own, so only a jump lets the program end.
WAITS = """
import ctypes, select, signal, threading, time
libc = ctypes.CDLL(None)
def on_a_condition():
    condition, mutex = ctypes.create_string_buffer(64), ctypes.create_string_buffer(64)
    libc.pthread_mutex_lock(mutex)
    assert libc.pthread_cond_timedwait(condition, mutex, (ctypes.c_long * 2)(int(time.time()) + 3601, 0))
waits = [
    on_a_condition, lambda: time.sleep(3600), lambda: libc.sleep(3600), lambda: select.select([], [], [], 3600),
    lambda: select.poll().poll(3.6e6), lambda: select.epoll().poll(3600), lambda: threading.Event().wait(3600),
    lambda: signal.sigtimedwait([signal.SIGUSR1], 3600), lambda: libc.select(0, 0, 0, 0, (ctypes.c_long * 2)(3600, 0)),
]
def timed(wait):
    started = time.monotonic()
    ready.wait()
    wait()
    spans.append(time.monotonic() - started)
spans, ready = [], threading.Barrier(len(waits) + 1)
threads = [threading.Thread(target=timed, args=(wait,)) for wait in waits]
for thread in threads: thread.start()
ready.wait()
print("waiting", flush=True)
for thread in threads: thread.join()
print(len(spans), min(spans) >= 3600)
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    if not shutil.which("gcc"):
        pytest.skip("gcc is not installed")
    folder = tmp_path_factory.mktemp("clock")
    options = ["-shared", "-fPIC", "-O2", f'-DCLOCK="{folder}/clock"', "-o", folder / "clock.so"]
    subprocess.run(["gcc", *options, settings.PRELOAD / "clock.c", "-ldl"], check=True)
    return folder


def started_on(clock, library, script, **variables):
    (library / "clock").write_bytes(clock.files()["/etc/batchlab/clock"].content)
    variables["LD_PRELOAD"] = str(library / "clock.so")
    return subprocess.Popen(
        [sys.executable, "-I", "-c", script], env=variables, stdout=subprocess.PIPE, text=True
    )


def test_the_library_and_the_lab_agree_on_the_time_and_the_labs_own_processes_keep_the_real_one(library):
    clock = Clock(rate=7.5, origin=time.time() - 1000)
    script = "import ctypes, time; print(time.time(), ctypes.CDLL(None).time(0))"
    before = time.time()
    fast = started_on(clock, library, script).communicate()[0].split()
    real = started_on(clock, library, script, BATCHLAB_REAL_TIME="1").communicate()[0].split()
    after = time.time()
    assert all(before + clock.lead(before) - 1 <= float(seen) <= after + clock.lead(after) for seen in fast)
    assert all(before - 1 <= float(seen) <= after for seen in real)


def test_every_kind_of_wait_ends_after_a_jump_and_none_before_its_time(library):
    clock = Clock(rate=2, origin=time.time(), may_jump=True)
    with started_on(clock, library, WAITS) as process:
        assert process.stdout.readline() == "waiting\n"
        while process.poll() is None:  # a thread may only now be beginning to wait
            clock = clock.with_jump(time.time() + 0.3, DAY)
            command = clock.announcing_last_jump().replace("/etc/batchlab", str(library))
            subprocess.run(["bash", "-c", command], check=False)
            time.sleep(0.7)
        assert process.stdout.read() == "9 True\n"


def test_a_clock_refuses_jumps_that_it_cannot_make():
    with pytest.raises(LabError, match="jumps: true"):
        Clock(rate=2).with_jump(0, 1)
    with pytest.raises(LabError, match="ten years in all"):
        Clock(may_jump=True).with_jump(1, 3000 * DAY).with_jump(2, 3000 * DAY)


@pytest.mark.parametrize(
    ("text", "seconds"), [("90", 90), ("90m", 5400), ("1.5 H", 5400), ("2 days", 2 * DAY)]
)
def test_a_jump_has_a_span_and_makes_the_clock_able_to_jump(write_case, text, seconds):
    case = load.load_validated(write_case(f"steps: [{{repeat: 2, steps: [{{jump: {text}}}]}}]")).definition
    assert (case.steps[0].steps[0].jump, case.pool_to_start.jumps) == (seconds, True)


@pytest.mark.parametrize(
    "body",
    [
        "steps: [{jump: -5}]",
        "steps: [{jump: 5 moons}]",
        "steps: [{jump: .nan}]",
        "steps: [{jump: true}]",
        "steps: [{repeat: 365, steps: [{jump: 1d}]}]",
        "steps: [{jump: 3650d}, {jump: 1d}]",
        "pool: {clock: true}",
        "pool: {clock: 0.5}",
        "pool: {timers: x}",
    ],
)
def test_a_mistake_about_time_is_named_with_its_line(write_case, body):
    with pytest.raises(InputError, match=r"mine\.yaml:3: "):
        load.load_validated(write_case(body))


def test_a_clock_need_not_be_a_whole_number(write_case):
    assert load.load_validated(write_case("pool: {clock: 2.5}")).definition.pool.clock == 2.5


def is_fast(node):
    return "/etc/batchlab/clock" in node.files


@pytest.fixture
def series(runtime, release, tmp_path):
    """Run a case with a fast clock, and return the verdict and clock of the trial that counts and of any before it."""
    runtime.on("/proc/self/maps", lambda _: OK)

    def run(expect, **keys):
        content = {"title": "A test", "scheduler": "slurm", "pool": {"clock": 10}, "witness": {"run": "true"}}
        case = load.from_dict(tmp_path / "mine.yaml", content | keys)
        result = run_series(LocalRunner(runtime), case, release, tmp_path, expect=Expected(expect))
        for trial in result.trials + result.retried:
            assert judge(RunFolder.open(trial.run_dir)).verdict == trial.verdict
        return [(trial.verdict, trial.clock) for trial in result.retried + result.trials]

    return run


CHECK = {"checks": [{"name": "it holds", "run": "ask"}], "failure": {"kind": "check", "check": "it holds"}}


def test_a_failed_check_counts_under_the_clock_only_where_it_is_expected(runtime, series):
    runtime.on("^ask$", lambda node: (1, "") if is_fast(node) else OK)
    assert series("reproduced", **CHECK) == [("reproduced", 10)]
    assert series("clean", **CHECK) == [("reproduced", 10), ("clean", 1)]


def test_a_timeout_and_a_missed_bug_are_run_again_in_real_time(runtime, series):
    runtime.on("^slow$", lambda node: (1, "timed out") if is_fast(node) else OK)
    runtime.on("^ask$", lambda node: OK if is_fast(node) else (1, ""))
    assert series("clean", steps=[{"run": "slow"}]) == [("inconclusive", 10), ("clean", 1)]
    assert series("reproduced", **CHECK) == [("clean", 10), ("reproduced", 1)]


def test_an_answer_that_is_late_by_the_pools_clock_does_not_count(runtime, series):
    runtime.on("^ask$", lambda node: time.sleep(7) or OK if is_fast(node) else (1, ""))
    assert series("clean", **CHECK) == [("inconclusive", 10), ("reproduced", 1)]


def test_an_unexpected_failure_after_a_jump_has_a_note(runtime, release, tmp_path):
    runtime.on("/proc/self/maps", lambda _: OK)
    runtime.on("/etc/batchlab/clock", lambda _: OK)
    runtime.on("date", lambda _: (0, str(time.time_ns())))
    runtime.on("^ask$", lambda _: (1, ""))
    content = {"title": "A test", "scheduler": "slurm", "steps": {"jump": "1d"}, "witness": {"run": "true"}}
    case = load.from_dict(tmp_path / "mine.yaml", content | CHECK)
    results = [
        run_series(LocalRunner(runtime), case, release, tmp_path, expect=Expected(each))
        for each in ("clean", "reproduced")
    ]
    assert ["files' times" in str(result.notes) for result in results] == [True, False]


def test_a_crash_stands_whatever_the_clock(runtime, series):
    runtime.on("^echo fire$", lambda node: node.crash("slurmctld"))
    assert series("clean", steps=[{"run": "echo fire"}]) == [("other-failure", 10)]


def test_a_pool_that_does_not_go_by_its_clock_is_not_clean_under_it(runtime, series):
    runtime.handlers.clear()
    runtime.on("/proc/self/maps", lambda _: (1, "programs do not go by the pool's clock"))
    assert series("clean") == [("inconclusive", 10), ("clean", 1)]


def test_settle_and_sleep_are_the_pools_seconds_and_a_settle_that_fell_short_is_not_clean(runtime, run_case):
    runtime.on("/proc/self/maps", lambda _: OK)
    trial = run_case({"sleep": 2000}, pool={"clock": 20}, settle=3000)
    assert trial.verdict == "clean"
    assert trial.events[-1].elapsed == pytest.approx(20 * trial.events[-1].seconds, abs=0.1)
    assert 5000 <= trial.events[-1].elapsed < 20 * 2000
    events = [json.loads(line) for line in trial.folder.timeline.read_text().splitlines()]
    shortened = (event | {"pool_seconds": event["pool_seconds"] / 2} for event in events)
    trial.folder.timeline.write_text("".join(json.dumps(event) + "\n" for event in shortened))
    assert "settle time" in judge(trial.folder).reason


@pytest.mark.usefixtures("simulated_time")
def test_a_hunt_blames_nobody_for_a_failure_that_only_its_clock_causes(
    runtime, release, tmp_path, monkeypatch
):
    runtime.on("/proc/self/maps", lambda _: OK)
    runtime.on("^ask$", lambda node: (1, "") if is_fast(node) else OK)
    content = {
        "title": "A round",
        "scheduler": "slurm",
        "steps": [{"run": "true"}],
        "checks": CHECK["checks"],
    }
    monkeypatch.setattr(
        grammar, "draw", lambda *_: grammar.Round(content | {"witness": {"run": "true"}}, ["query"])
    )
    result = run_hunt(LocalRunner(runtime), release, tmp_path / "hunt", HuntOptions(1, 0.5, 0, 1, clock=10))
    assert (result.findings, result.status) == ([], 125)
    assert (tmp_path / "hunt/round-1/timeline.jsonl").exists()
    assert len(runtime.pools) > result.rounds
