"""Each invariant on histories that break it, and on those that only look as if they did."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lab import schedulers
from lab.case.checks import Invariant
from lab.checkers.rules.invariants import RULES
from lab.failure.failure import Unknown
from lab.judge.trial import judge
from lab.runfolder.folder import RunFolder
from lab.runfolder.history import Canary, Closing, History, Inspection, Revival, Snapshot, Submitted


def jobs(state, **more):
    return [{"id": "1", "state": state} | more] if state else []


def seen(state, **more):
    return Snapshot(jobs=jobs(state, **more))


def watched(state=None, seconds=45, **fields):
    return [Inspection(jobs=jobs(state), seconds=at, **fields) for at in (0, seconds)]


def process(**more):
    return [{"node": "n1", "pid": 7, "program": "sleep", "job": "1", "supervised": False} | more]


def node(allocated, cores=4, **more):
    return [{"name": "n1", "cores": cores, "allocated": allocated} | more]


ACCEPTED, END = Submitted(jobs=["1"]), {"job": "1", "what": "finished", "source": "the history"}
STRANDED = watched("idle", runnable={"job 1": "n1"})
LATER = STRANDED[1].model_copy(update={"seconds": 55})

LOST_AND_DUPLICATE = {"no-lost-job": "broken", "no-duplicate-job": "broken"}

HISTORIES = {
    "a job that vanishes": ([ACCEPTED, *watched()], {}, {"no-lost-job": "broken"}),
    "a job that was only ever listed": ([seen("running"), *watched()], {}, {"no-lost-job": "broken"}),
    "a job that finished": ([ACCEPTED, seen("running"), *watched()], {"events": [END]}, {}),
    "a job that is still queued": ([ACCEPTED, *watched("held")], {}, {}),
    "no record is kept": ([ACCEPTED, *watched()], {"are_complete": False}, {"no-lost-job": "unknown"}),
    "a factory's job that is never made": ([Submitted(jobs=["1.5"]), *watched(promised=["1."])], {}, {}),
    "an id given twice": ([ACCEPTED, ACCEPTED, *watched("idle")], {}, LOST_AND_DUPLICATE),
    "an id given twice, and one end": (
        [ACCEPTED, ACCEPTED, *watched()],
        {"events": [END]},
        LOST_AND_DUPLICATE,
    ),
    "a quiet job takes a lost one's id": (
        [ACCEPTED, seen("held", submitted="1"), seen("held", submitted="2"), *watched("held")],
        {},
        LOST_AND_DUPLICATE,
    ),
    "such a job is only in the records": (
        [seen("held", submitted="1"), *watched()],
        {"events": [END | {"submitted": "2"}, END | {"source": "its log"}]},
        {"no-lost-job": "broken"},
    ),
    "a lost job has a finished one's id": (
        [seen("running", submitted="1"), seen("held", submitted="2"), *watched()],
        {"events": [END | {"submitted": "1"}]},
        LOST_AND_DUPLICATE,
    ),
    "a finished job's id is given again": (
        [seen("running", submitted="1"), seen("held", submitted="2"), *watched("held")],
        {"events": [END | {"submitted": "1"}]},
        {"no-duplicate-job": "broken"},
    ),
    "a requeue gives a job a new time": (
        [seen("running", submitted="1"), seen("running", submitted="2", requeues=1), *watched()],
        {"events": [END | {"submitted": "2"}]},
        {},
    ),
    "such a requeue is only in the records": (
        [seen("running", submitted="1"), *watched()],
        {"events": [END | {"what": "requeued", "submitted": "1"}, END | {"submitted": "2"}]},
        {},
    ),
    "a job listed twice": (
        [Snapshot(jobs=jobs("idle") * 2), *watched("idle")],
        {},
        {"no-duplicate-job": "broken"},
    ),
    "two ends": (watched(), {"events": [END, END]}, {"job-finishes-once": "broken"}),
    "one end in two records": (watched(), {"events": [END, END | {"source": "its log"}]}, {}),
    "a finished job runs again": (
        [seen("finished"), *watched("running")],
        {},
        {"job-finishes-once": "broken"},
    ),
    "a finished job is requeued": ([seen("finished"), seen("idle", requeues=1), *watched("idle")], {}, {}),
    "a hold that is lost": ([seen("held"), *watched("running")], {}, {"held-job-stays-held": "broken"}),
    "a release that the job shows": ([seen("held"), seen("idle", released=True), *watched("idle")], {}, {}),
    "a release by a command": ([seen("held"), Revival(), *watched("idle")], {}, {}),
    "a release in the log": ([seen("held"), *watched("idle")], {"events": [END | {"what": "released"}]}, {}),
    "a release before the hold": (
        [Revival(), seen("held"), *watched("idle")],
        {},
        {"held-job-stays-held": "broken"},
    ),
    "a removed job runs again": ([seen("removed"), *watched("running")], {}, {"removed-job-stops": "broken"}),
    "a removed job runs on": (watched("removed", processes=process()), {}, {"removed-job-stops": "broken"}),
    "a removed job has time to stop": (
        watched("removed", processes=process(supervised=True)),
        {"stop_allowance": 600},
        {"removed-job-stops": "unknown"},
    ),
    "a process outlives its job": (watched(processes=process()), {}, {"no-leftover-process": "broken"}),
    "a process was watched briefly": (
        watched(seconds=5, processes=process()),
        {},
        {"no-leftover-process": "unknown"},
    ),
    "a process goes in the end": ([*watched(processes=process()), Inspection(seconds=50)], {}, {}),
    "a process is kept for its lease": (watched(processes=process(supervised=True)), {}, {}),
    "a process is on a node that is down": (
        watched(processes=process(), nodes=node(0, in_service=False)),
        {},
        {},
    ),
    "a running job's process": (watched("running", processes=process()), {}, {}),
    "a stranded job": ([*STRANDED, Canary(ran=True), LATER], {}, {"no-stranded-job": "broken"}),
    "a job that waited for a round": ([*STRANDED, Canary(ran=True), *watched("running")], {}, {}),
    "a pool that runs nothing": ([*STRANDED, Canary(ran=False), LATER], {}, {"no-stranded-job": "unknown"}),
    "a fault that is not healed": (STRANDED, {"healed": False}, {"no-stranded-job": "unknown"}),
    "too many cores": ([Snapshot(nodes=node(5)), *watched()], {}, {"no-overallocation": "broken"}),
    "every core": ([Snapshot(nodes=node(4)), *watched()], {}, {}),
    "a node that has shrunk": ([Snapshot(nodes=node(4)), *watched(nodes=node(4, cores=2))], {}, {}),
}


@pytest.mark.parametrize("name", HISTORIES)
def test_a_history_breaks_just_the_invariant_that_it_should(name):
    entries, fields, expected = HISTORIES[name]
    closing = Closing(**{"are_complete": True, "healed": True, "patience": 40, "stop_allowance": 1} | fields)
    numbered = [
        entry.model_copy(update={"number": n}) for n, entry in enumerate([*entries, closing], start=1)
    ]
    found = {
        invariant: "unknown" if isinstance(finding, Unknown) else "broken"
        for invariant, (_, rule) in RULES.items()
        for finding in rule(History(numbered), numbered[-1])
    }
    assert found == expected


def test_every_invariant_has_a_history_that_breaks_it():
    broken = {name for _, _, found in HISTORIES.values() for name in found if found[name] == "broken"}
    assert broken == set(Invariant) == set(RULES)


def test_a_lost_job_decides_a_trial_and_no_part_of_its_history_can_go_unnoticed(run_case, runtime):
    runtime.on("(?s)^echo batchlab-history.*JobCompType", lambda _: (0, "batchlab-history\ncomplete\n"))
    trial = run_case(
        {"submit": "sleep.sbatch.j2"}, invariants="all", failure={"check": "no-lost-job"}, settle=0
    )
    assert (trial.verdict, "job 1 accepted" in trial.reason) == ("reproduced", True)
    lines = trial.folder.history.read_text().splitlines()
    for index in range(len(lines)):
        trial.folder.history.write_text("\n".join(lines[:index] + lines[index + 1 :]))
        assert judge(RunFolder.open(trial.folder.path)).verdict == "inconclusive"


@pytest.mark.parametrize(
    "answer", [(1, "batchlab-history\n"), (0, "job 1 RUNNING 1 0\n"), (0, "batchlab-history\njob 1\n")]
)
def test_a_queue_that_cannot_be_listed_whole_is_inconclusive(run_case, runtime, answer):
    runtime.on("(?s)^echo batchlab-history.*--states=all", lambda _: answer)
    assert "could not be listed" in run_case(invariants="all").reason


def test_a_process_that_stays_is_watched_and_then_reported(run_case, runtime):
    runtime.on("(?s)^echo batchlab-history.*/environ", lambda _: (0, "batchlab-history\n77 1 false sleep\n"))
    trial = run_case(invariants=["no-leftover-process"], pool={"workers": 1})
    assert (trial.verdict, "sleep (pid 77) on n1" in trial.reason) == ("other-failure", True)


def test_slurms_listing_sums_the_cores_of_running_jobs_unless_they_are_shared():
    queue = schedulers.named("slurm").queue()
    text = (
        "job 1 RUNNING 1 0 T None\njob 2 PENDING 0 0 T JobHeldUser\njob 3 PENDING 1 0 T JobHeldUser\nnode n1 4 MIXED\n"
        "node n2 4 DOWN+DRAIN\ncores * Nodes=n[1-2] CPU_IDs=0-2 Mem=0\ncores * Nodes=n1 CPU_IDs=0,3 Mem=0\n"
    )
    listing = queue.read_listing(text)
    assert [job.state for job in listing.jobs] == ["running", "held", "idle"]
    assert [(node.allocated, node.in_service) for node in listing.nodes] == [(5, True), (3, False)]
    assert [node.allocated for node in queue.read_listing(f"{text}shared\n").nodes] == [0, 0]


@pytest.mark.parametrize(
    ("idle", "runnable"),
    [
        (["1 0 5 1 true true 0"], {"job 1.0": "ep1"}),
        (["1 0 5 1 true false 0"], {}),
        (["1 0 5 1 true true 3"], {}),
        (["1 0 11 2 true true 0"], {"parallel job 1.0": "ep1"}),
        (["1 0 11 3 true true 0"], {}),
        (["0 0 11 9 true true 0", "1 0 11 1 true true 0"], {}),
        (["1 0 11 1 true true 0", "2 0 11 9 false true 0"], {}),
    ],
)
def test_an_htcondor_job_is_runnable_only_with_no_reason_to_wait(idle, runnable):
    slots = [
        ("ep1", "Unclaimed", "a@ep1"),
        ("ep1", "Unclaimed", "b@ep1"),
        ("ep2", "Unclaimed", "a@ep2"),
        ("ep2", "Claimed", "b@ep2"),
    ]
    lines = [f"state {' '.join(slot)}\nmatch 1.0 {slot[2]}" for slot in slots] + [
        f"idle {job}" for job in idle
    ]
    assert schedulers.named("htcondor").queue().read_runnable("\n".join(lines)) == runnable


@pytest.mark.parametrize(
    ("scheduler", "command", "output", "ids"),
    [
        ("htcondor", "condor_submit a", "2 job(s) submitted to cluster 7.\n", ["7.0", "7.1"]),
        ("htcondor", "condor_submit a max_idle=1", "2 job(s) submitted to cluster 7.\n", []),
        ("slurm", "sbatch a; sbatch b", "Submitted batch job 3\nSubmitted batch job 4\n", ["3", "4"]),
    ],
)
def test_only_the_schedulers_own_word_accepts_a_job(scheduler, command, output, ids):
    assert schedulers.named(scheduler).queue().accepted(command, output) == ids


@pytest.mark.parametrize("command", ["sbatch a | tee out; grep job out", "cat out; sbatch a", "cat out"])
def test_output_that_is_printed_again_is_no_second_job(run_case, runtime, command):
    runtime.on(" out", lambda _: (0, "Submitted batch job 1\n" * 2))
    assert run_case({"run": command}, invariants="no-duplicate-job").verdict == "clean"


def test_a_job_that_was_submitted_in_silence_is_seen_before_it_is_lost(run_case, runtime):
    queue = []
    runtime.on("(?s)^echo batchlab-history.*JobCompType", lambda _: (0, "batchlab-history\ncomplete\n"))
    runtime.on(
        "(?s)^echo batchlab-history.*--states=all", lambda _: (0, "\n".join(["batchlab-history", *queue, ""]))
    )
    runtime.on("^./submit$", lambda _: queue.append("job 1 PENDING 1 0 T None") or (0, ""))
    runtime.on("^kill -9", lambda _: queue.clear())
    steps = [{"run": "true"}, {"run": "./submit"}, {"kill": "slurmctld"}]
    assert "job 1 accepted, and then neither" in run_case(*steps, invariants="all").reason


SLURM_JOB = (
    "JobId=1 JobState=PENDING Partition=p Dependency=(null) ReqNodeList=(null) ExcNodeList=(null) NumNodes=1 NumCPUs=1 "
    "CPUs/Task=1 ReqB:S:C:T=0:0:*:* NtasksPerN:B:S:C=0:0:*:* CoreSpec=* MinCPUsNode=1 MinMemoryNode=0 MinTmpDiskNode=0 "
    "Features=(null) Contiguous=0 Licenses=(null)"
)
SLURM_POOL = """
waiting PENDING p Resources
PartitionName=p State=UP MinNodes=0 MaxNodes=UNLIMITED MaxCPUsPerNode=UNLIMITED ReqResv=NO
NodeName=n1 CPUTot=4 ThreadsPerCore=1 RealMemory=4096 State=IDLE Partitions=p
NodeName=n2 CPUTot=4 ThreadsPerCore=1 RealMemory=4096 State=IDLE+DRAIN Partitions=p
"""


@pytest.mark.parametrize(
    ("fields", "is_runnable"),
    [
        ("", True),
        ("CPUs/Task=2 NumCPUs=4 TresPerTask=cpu=2", True),
        ("MinMemoryCPU=1G ReqNodeList=n1", True),
        ("NumCPUs=5", False),
        ("NumNodes=2-3", False),
        ("MinMemoryCPU=2G NumCPUs=3", False),
        ("ReqNodeList=n2", False),
        ("ExcNodeList=n[1-2]", False),
        ("Licenses=matlab", False),
        ("TresPerTask=gres/gpu=1", False),
    ],
)
def test_a_slurm_job_is_runnable_only_if_idle_nodes_fit_it(fields, is_runnable):
    text = SLURM_JOB.replace("JobId=1", f"JobId=1 {fields}") + SLURM_POOL
    assert schedulers.named("slurm").queue().read_runnable(text) == ({"job 1": "n1"} if is_runnable else {})


def test_a_parallel_cluster_is_one_job_whichever_procs_the_history_has():
    text = "complete\nhistory 1 2 11 false 7 - done\nhistory 1 1 11 false 8 - done\nhistory 2 1 5 true 9 - done\n"
    records = schedulers.named("htcondor").queue().read_records(text)
    assert (sorted(event.job for event in records.events), records.promised) == (["1.0", "2.1"], ["2."])


WORDS = [
    "job",
    "slot",
    "node",
    "cores",
    "idle",
    "state",
    "end",
    "history",
    "1",
    "x",
    "JobId=1",
    " Nodes=n[ CPU_IDs=3-1",
    "\n",
]


@given(st.sampled_from(list(schedulers.SCHEDULERS)), st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_output_is_read_or_refused_with_an_error_that_the_observer_expects(scheduler, text):
    queue = schedulers.named(scheduler).queue()
    for read in (queue.read_listing, queue.read_records, queue.read_runnable):
        try:
            assert read(text) is not None
        except (ValueError, KeyError, IndexError):
            continue
