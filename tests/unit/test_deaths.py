import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import deaths_in

from lab.failure.frames import function_name, in_order


def log(*lines, at="10:00:00"):
    return "".join(f"01/02/25 {at} {line}\n" for line in lines)


def banner(daemon, pid, at="09:00:00"):
    return log(
        f"** condor_{daemon} (CONDOR_{daemon.upper()}) STARTING UP", f"** PID = {pid} RealUID = 0", at=at
    )


def exiting(daemon, pid, status=0):
    return f"**** condor_{daemon} (condor_{daemon.upper()}) pid {pid} EXITING WITH STATUS {status}"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("The SCHEDD (pid 17) died due to signal 9 (Killed)", ("schedd", "signal", 9)),
        ("The STARTD (pid 17) died due to signal 11", ("startd", "signal", 11)),
        ("The SCHEDD (pid 17) exited with status 4", ("schedd", "exception", None)),
        ("The SHARED_PORT (pid 17) exited with status 44", ("shared_port", "exit", None)),
        ("The SCHEDD (pid 17) was killed because it was no longer responding", ("schedd", "hang", None)),
        ("Sent SIGKILL to STARTD (pid 17) and all its children.", ("startd", "hang", None)),
        ("procd (pid = 9) exited unexpectedly with status 139", ("procd", "signal", 11)),
        ("Shadow pid 30 died with signal 11 (Segmentation fault)", ("shadow", "signal", 11)),
        ("Shadow pid 30 for job 1.0 exited with status 4", ("shadow", "exception", None)),
        ("Starter pid 30 died on signal 6 (signal 6 (Aborted))", ("starter", "signal", 6)),
        ("supervisor: master (pid 7) was killed by signal 9", ("master", "signal", 9)),
    ],
)
def test_a_parents_line_is_enough(line, expected):
    assert [(death.daemon, death.kind, death.signal) for death in deaths_in(Log=log(line))] == [expected]


@pytest.mark.parametrize(
    "line",
    [
        "Shadow pid 30 for job 1.0 exited with status 100",
        "Starter pid 30 exited with status 0",
        "Process exited, pid=28040, signal=11",
        "scheduler universe job (1.0) pid 45 died with signal 11 (Segmentation fault)",
        "Preen (pid 99) exited with status 0",
        "procd (pid = 9) exited with status 0",
    ],
)
def test_routine_endings_and_jobs_own_crashes_are_no_deaths(line):
    assert deaths_in(Log=log(line)) == []


def test_a_stop_is_unexplained_only_if_it_came_from_outside():
    stopping = ["Got SIGTERM. Performing graceful shutdown.", exiting("schedd", 17)]
    caught = "Caught SIGTERM: si_pid=80 si_uid=0"
    ended = "The SCHEDD (pid 17) exited with status 0"
    by_signal = banner("schedd", 17) + log(caught, *stopping)
    assert deaths_in(SchedLog=banner("schedd", 17) + log(*stopping), MasterLog=log(ended)) == []
    assert deaths_in(SchedLog=by_signal, MasterLog=log("Sent SIGTERM to SCHEDD (pid 17)", ended)) == []
    [death] = deaths_in(SchedLog=by_signal, MasterLog=log(ended))
    assert death.orderly


def test_a_crash_after_the_last_goodbye_counts():
    text = banner("schedd", 17) + log(exiting("schedd", 17)) + "Caught signal 11: si_code=1, si_pid=0\n"
    [death] = deaths_in(SchedLog=text, MasterLog=log("Sent SIGTERM to SCHEDD (pid 17)"))
    assert (death.kind, death.signal) == ("signal", 11)


def test_an_exception_may_span_lines_and_end_in_status_0():
    text = banner("starter", 30) + log('ERROR "first half\nsecond half" at line 1 in file a.cpp')
    [death] = deaths_in(StarterLog=text, StartLog=log("Starter pid 30 exited with status 0"))
    assert (death.kind, death.message, death.confirmed) == ("exception", "first half second half", True)


def test_an_exception_is_unconfirmed_until_the_process_is_seen_to_end():
    [death] = deaths_in(SchedLog=banner("schedd", 17) + log('ERROR "x" at line 1 in file a.cpp'))
    assert not death.confirmed


def test_a_shadow_that_passes_on_a_jobs_error_has_not_failed():
    text = log('(1.0) (30): ERROR "Error from slot1@ep1: Failed to execute" at line 1 in file pseudo_ops.cpp')
    assert deaths_in(ShadowLog=text, SchedLog=log("Shadow pid 30 for job 1.0 exited with status 4")) == []


def test_shadows_killed_by_a_stopping_schedd_have_not_failed():
    lines = ["Got SIGQUIT.  Performing fast shutdown.", "Shadow pid 30 died with signal 9 (Killed)"]
    assert deaths_in(SchedLog=banner("schedd", 17) + log(*lines)) == []


def test_a_kill_is_oom_only_when_the_kernel_counted_one():
    master = log("The SCHEDD (pid 17) died due to signal 9 (Killed)")
    counted = "supervisor: the kernel killed a process at the memory limit"
    assert [death.kind for death in deaths_in(MasterLog=master, s=log(counted))] == ["oom"]
    assert [death.kind for death in deaths_in(MasterLog=master, s=log(counted, at="11:00:00"))] == ["signal"]
    assert deaths_in(s=log(counted)) == []


def test_a_reused_pid_is_another_process():
    line = "The SCHEDD (pid 17) died due to signal 11"
    assert len(deaths_in(MasterLog=log(line) + log(line, at="12:00:00"))) == 2


def test_a_stack_dump_without_a_signal_is_no_crash():
    dump = "Stack dump for process 17 at timestamp 1735812000 (2 frames)\n"
    dump += "/lib/libcondor_utils.so(_Z18dprintf_dump_stackv+0x28)[0x7f]\n"
    dump += "condor_schedd(_Z12WalkJobQueuev+0x1)[0x55]\n"
    assert deaths_in(SchedLog=log("ERROR: WalkJobQueue called recursively!") + dump) == []


def test_a_dump_from_a_handler_without_a_name_is_a_crash():
    dump = "Stack dump for process 17 at timestamp 1735812000 (4 frames)\n"
    dump += "/lib/libcondor_utils_8_2_2.so(dprintf_dump_stack+0x228) [0x7f]\n"
    dump += "/lib/libcondor_utils_8_2_2.so(+0x295d23) [0x7f]\n/lib/libc.so.6(+0x3fd70) [0x7f]\n"
    [crash] = deaths_in(SchedLog=dump + "condor_schedd(_Z12WalkJobQueuev+0x1) [0x55]\n")
    assert (crash.kind, [frame.name for frame in crash.stack]) == ("signal", ["WalkJobQueue"])


@pytest.mark.parametrize(
    ("symbol", "name"),
    [
        ("_ZN11DCCollectorC1EPKcNS_10UpdateTypeE", "DCCollector::DCCollector"),
        ("_ZN11DCCollectorC2EPKcNS_10UpdateTypeE", "DCCollector::DCCollector"),
        ("_ZN7classad10CacheEntryD0Ev", "classad::CacheEntry::~CacheEntry"),
        ("_ZN9Scheduler7timeoutEi.cold", "Scheduler::timeout"),
        ("_Znwm", "operator new"),
        ("bool ns::Map<int, void (*)(int)>::find<char>(int) const", "ns::Map::find"),
        ("Less::operator()(int, int)", "Less::operator()"),
        ("__GI___libc_free", "free"),
        ("update_part.part.0", "update_part"),
        ("??", None),
    ],
)
def test_frames_have_one_name_on_every_build(symbol, name):
    assert function_name(symbol) == name


def test_wanted_frames_must_come_in_order():
    assert in_order(["a", "c|d"], ["a", "b", "d"])
    assert not in_order(["b", "a"], ["a", "b"])


FRAGMENTS = [
    "01/02/25 ",
    "99/99/99 ",
    "10:00:00 ",
    "\n",
    'ERROR "',
    '" at line 1 in file x',
    "(pid:",
    "9" * 30,
    "7",
]
FRAGMENTS += [
    "Caught signal 11: si_code",
    "Stack dump for process 1 at timestamp ",
    "x(_Z",
    "+0x1)[0x1]",
    ") ",
    "\0",
]


@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=5), max_size=40).map("".join))
def test_no_text_makes_a_death_without_a_marker(text):
    found = deaths_in(SchedLog=text)
    assert not found or any(marker in text for marker in ("ERROR", "Caught", "Stack dump"))


@pytest.mark.parametrize(
    ("ending", "deaths"),
    [("exited with status 3", 0), ("died with signal 9 (Killed)", 0), ("died with signal 11", 1)],
)
def test_a_dagman_that_is_held_or_vacated_has_not_failed(ending, deaths):
    logs = {
        "SchedLog": f"12/25/26 20:36:29 (pid:34) scheduler universe job (1.0) pid 50 {ending}",
        "one.dag.dagman.out": "12/25/26 20:36:06 ** condor_scheduniv_exec.1.0 (CONDOR_DAGMAN) STARTING UP\n"
        "12/25/26 20:36:06 ** PID = 50",
    }
    assert len(deaths_in(**logs)) == deaths


def test_a_starter_that_the_startd_has_to_kill_has_hung():
    log = """12/25/26 21:26:38 slot1_1[1.2]: starter (pid 25) is not responding to the request to hardkill its job.
12/25/26 21:26:38 Starter pid 25 died on signal 9 (signal 9 (Killed))"""
    assert [(death.daemon, death.kind) for death in deaths_in(StartLog=log)] == [("starter", "hang")]
