"""How Slurm's jobs are observed."""

import math
import re
from collections import Counter
from collections.abc import Mapping

from ClusterShell.NodeSet import RESOLVER_NOGROUP, NodeSet, NodeSetException

from lab.schedulers.queue import Job, JobEvent, JobState, Listing, NodeLoad, Queue, Records, rows

_RUNNING = ("RUNNING", "CONFIGURING", "SUSPENDED", "STOPPED", "SIGNALING", "RESIZING", "STAGE_OUT")
_ENDED = (
    "COMPLETED",
    "FAILED",
    "TIMEOUT",
    "NODE_FAIL",
    "PREEMPTED",
    "BOOT_FAIL",
    "DEADLINE",
    "OUT_OF_MEMORY",
)
_OUT_OF_SERVICE = re.compile(r"DOWN|FUTURE|POWER|NOT_RESPONDING|UNKNOWN|INVAL|[*~#%!]")
_ALLOCATION = re.compile(r" Nodes=(\S+) CPU_IDs=([\d,-]+)")

_QUEUE = r"""
    set -o pipefail
    SLURM_TIME_FORMAT=standard squeue --all --noheader --states=all \
        --Format=JobID:12,State:20,PriorityLong:12,RestartCnt:8,SubmitTime:20,Reason:24 |
        sed 's/^/job /' || exit
    squeue --all --noheader --states=all --format='name %A %j' | sed -En '/^name [0-9]+ [a-z0-9-]+$/p' || exit
"""
# A job that has been suspended may be resumed on cores that have been given away meanwhile.
_LISTING = (
    _QUEUE
    + r"""
    scontrol --all --oneliner show nodes |
        sed -En 's/^NodeName=(\S+) .* CPUTot=([0-9]+) .* State=(\S+) .*/node \1 \2 \3/p'
    scontrol --all --oneliner show partitions |
        grep -E 'OverSubscribe=(YES|FORCE)|PreemptMode=\S*(GANG|SUSPEND)' | sed 's/.*/shared/'
    scontrol --all --details --oneliner show jobs |
        sed -En '/ JobState=RUNNING .* SuspendTime=None /s/^.* CoreSpec=(.*) MinCPUsNode=.*/cores \1/p'
    true
"""
)
_HISTORY = r"""
    config=$(scontrol show config) || exit
    setting() { sed -En "s/^$1 *= *//p" <<< $config; }
    if [ "$(setting JobCompType)" = jobcomp/filetxt ]; then
        echo complete
        sed -En 's/^JobId=([0-9]+) .* Name=([a-z0-9-]*).* JobState=(\S+) .* SubmitTime=(\S+).*/end \1 \3 \4 \2/p' \
            "$(setting JobCompLoc)" || true
    fi
"""
_RECORDS = (
    _HISTORY
    + r"""
    sed -En 's/.*(release hold on|set priority to \S+ for) JobId=([0-9]+)(\S*\(([0-9]+)\))?.*/release \2 \4/p' \
        "$(setting SlurmctldLogFile)" 2>/dev/null
    true
"""
)
# A job that waits for resources holds back all that come after it, so only the first has no reason to wait.
_RUNNABLE = r"""
    first=$(squeue --all --noheader --states=PD --sort=-P,-p,i --format='%A %r' |
        grep -Em 1 ' (None|Resources|Priority|Nodes required)')
    [ -n "$first" ] || exit 0
    squeue --all --noheader --states=PD,CG --format='waiting %T %P %r' | sort -u
    for what in "job ${first%% *}" nodes partitions reservations; do
        scontrol --all --oneliner show $what | head -n 40
    done
"""
# A prolog or an epilog has the job's id too, but is the site's, and may take as long as it likes.
_PROCESSES = r"""
    for file in $(grep -lsz ^SLURM_JOB_ID= /proc/[0-9]*/environ); do
        ! grep -qz ^SLURM_SCRIPT_CONTEXT= $file || continue
        pid=${file//[^0-9]/} && program=$(cat /proc/$pid/comm) || continue
        job=$(tr '\0' '\n' < $file | sed -n 's/^SLURM_JOB_ID=//p') && echo $pid $job false $program
    done 2>/dev/null; true
"""
# What a job and its partition have when they ask for nothing but nodes, cores and memory. None is for no such field.
_PLAIN_JOB = {
    "Features": "(null)",
    "Licenses": "(null)",
    "Dependency": "(null)",
    "ReqB:S:C:T": "0:0:*:*",
    "CoreSpec": "*",
    "Contiguous": "0",
    "MinTmpDiskNode": "0",
    "Prefer": None,
    "Reservation": None,
    "HetJobId": None,
    "ArrayTaskThrottle": None,
    "Switches": None,
    "SegmentSize": None,
    "TresPerJob": None,
    "TresPerNode": None,
    "TresPerSocket": None,
    "CpusPerTres": None,
    "NtasksPerTRES": None,
    "Extra": None,
}
_PLAIN_PARTITION = {"State": "UP", "MaxCPUsPerNode": "UNLIMITED", "MaxNodes": "UNLIMITED", "ReqResv": "NO"}


def _records(text: str, key: str) -> list[dict[str, str]]:
    """Return what `scontrol --oneliner show` printed about each thing of one kind."""
    lines = [line for line in text.splitlines() if line.startswith(f"{key}=")]
    return [dict(reversed(re.findall(r"(\S+?)=(\S*)", line))) for line in lines]


def _state(state: str, priority: str, reason: list[str]) -> JobState:
    if state in _RUNNING:
        return JobState.RUNNING
    if state in _ENDED:
        return JobState.FINISHED
    if state == "PENDING" and priority == "0" and reason in (["JobHeldUser"], ["JobHeldAdmin"]):
        return JobState.HELD
    return {"CANCELLED": JobState.REMOVED, "COMPLETING": JobState.STOPPING}.get(state, JobState.IDLE)


def _megabytes(size: str) -> float:
    return float(size.rstrip("MGT")) * {"G": 2**10, "T": 2**20}.get(size[-1], 1)


def _has(record: dict[str, str], fields: Mapping[str, str | None]) -> bool:
    return all(record.get(name) == value for name, value in fields.items())


def _least(amount: str) -> int:
    """Return the lower end of a range such as 2-4."""
    return int(re.split(r"\D", amount)[0])


def _nodes(hosts: str) -> NodeSet:
    try:
        return NodeSet(None if hosts == "(null)" else hosts, resolver=RESOLVER_NOGROUP)
    except NodeSetException as error:
        raise ValueError(f"{hosts} is no list of hosts") from error


def _could_run(node: dict[str, str], job: dict[str, str], nodes: int) -> bool:
    """Return whether a node is idle, and has room for an even share of a job that runs on this many."""
    tasks, _, layout = job["NtasksPerN:B:S:C"].partition(":")
    if layout != "0:*:*" or not re.fullmatch(r"(cpu[=:]\d+)?", job.get("TresPerTask", "")):
        return False
    per_task = max(1, int(job["CPUs/Task"]))
    share = per_task * max(int(tasks), math.ceil(_least(job["NumCPUs"]) / per_task / nodes))
    cpus = max(share, int(job["MinCPUsNode"]))
    memory = _megabytes(job.get("MinMemoryNode", "0")) + cpus * _megabytes(job.get("MinMemoryCPU", "0"))
    return (
        node["State"] == "IDLE"
        and job["Partition"] in node.get("Partitions", "").split(",")
        and node["NodeName"] not in _nodes(job["ExcNodeList"])
        and int(node.get("CPUEfctv", node["CPUTot"])) >= cpus * int(node["ThreadsPerCore"])
        and int(node["RealMemory"]) >= memory
    )


class SlurmQueue(Queue):
    """`lab.schedulers.queue.Queue` describes its members."""

    jobs = _QUEUE + _HISTORY
    listing = _LISTING
    records = _RECORDS
    runnable = _RUNNABLE
    processes = _PROCESSES
    stop_allowance = r"scontrol show config | sed -En 's/^KillWait *= *([0-9]+).*/\1/p'"
    canary = "srun --priority=TOP --time=1 --chdir=/ true"
    submit_tool = "sbatch"

    def accepted(self, command: str, output: str) -> list[str]:
        return re.findall(r"(?m)^Submitted batch job (\d+)$", output)

    def may_revive(self, command: str) -> bool:
        return bool(
            re.search(
                r"(?is)\bscontrol\b.*\b(rel\w*|update|requeue\w*|top)\b|\b(scrontab|slurm-api|curl)\b",
                command,
            )
        )

    def read_listing(self, text: str) -> Listing:
        names = dict(rows(text, "name"))
        jobs = [
            Job(
                id=job_id,
                state=_state(state, priority, reason),
                name=names.get(job_id, ""),
                requeues=int(requeues),
                submitted=submitted,
            )
            for job_id, state, priority, requeues, submitted, *reason in rows(text, "job")
        ]
        allocated = Counter[str]()
        for line in () if rows(text, "shared") else text.splitlines():
            for nodes, cores in _ALLOCATION.findall(line) if line.startswith("cores ") else ():
                allocated.update(dict.fromkeys(_nodes(nodes), len(_nodes(f"cpu[{cores}]"))))
        nodes = [
            NodeLoad(
                name=name,
                cores=int(cores),
                allocated=allocated[name],
                in_service=not _OUT_OF_SERVICE.search(state),
            )
            for name, cores, state in rows(text, "node")
        ]
        return Listing(jobs=jobs, nodes=nodes)

    def read_records(self, text: str) -> Records:
        # A requeue gives a job a new time of submission.
        events = [
            JobEvent(
                job=job,
                what="finished" if state in (*_ENDED, "CANCELLED") else "requeued",
                source=f"the completion log, for its submission at {submitted}",
                submitted=submitted,
                name="".join(name),
                outcome="done" if state == "COMPLETED" else "failed",
            )
            for job, state, submitted, *name in rows(text, "end")
        ]
        events += [
            JobEvent(job=job, what="released", source="slurmctld's log")
            for row in rows(text, "release")
            for job in row
        ]
        return Records(events=events, are_complete=bool(rows(text, "complete")))

    def read_runnable(self, text: str) -> dict[str, str]:
        jobs, waiting = _records(text, "JobId"), rows(text, "waiting")
        # A reservation, a job that is completing, and one in another partition can each keep nodes from it.
        if not jobs or _records(text, "ReservationName") or not _has(job := jobs[0], _PLAIN_JOB):
            return {}
        if any(
            row[:2] != ["PENDING", job["Partition"]] for row in waiting if not row[-1].startswith("JobHeld")
        ):
            return {}
        partitions = [
            found for found in _records(text, "PartitionName") if found["PartitionName"] == job["Partition"]
        ]
        if job["JobState"] != "PENDING" or not partitions or not _has(partitions[0], _PLAIN_PARTITION):
            return {}
        wanted = max(1, _least(job["NumNodes"]), int(partitions[0]["MinNodes"]))
        idle = [node["NodeName"] for node in _records(text, "NodeName") if _could_run(node, job, wanted)]
        fits = len(idle) >= wanted and set(_nodes(job["ReqNodeList"])) <= set(idle)
        return {f"job {job['JobId']}": ", ".join(idle)} if fits else {}


QUEUE = SlurmQueue()
