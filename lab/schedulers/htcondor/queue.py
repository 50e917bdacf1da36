"""How HTCondor's jobs are observed. The commands print numbers and names only, so no job's text can mislead."""

import re
from collections import defaultdict
from typing import cast

from lab.node.paths import USER
from lab.schedulers.queue import Job, JobEvent, JobState, Listing, NodeLoad, Outcome, Queue, Records, rows

_STATES = {"1": JobState.IDLE, "3": JobState.REMOVED, "4": JobState.FINISHED, "5": JobState.HELD}
_ACCEPTED = re.compile(r"(?m)^(\d{1,5}) job\(s\) submitted to cluster (\d+)\.")
# These jobs are made later, or go to another schedd.
_NOT_IN_THE_QUEUE = re.compile(
    r"(?i)max_materialize|max_idle|materialize_max_idle|\s-(factory|remote|name|pool)\b"
)

# Its QDate can be edited.
_SUBMITTED = """'int(split(GlobalJobId, "#")[2])'"""
_NAME = """'regexp("^[a-z0-9-]+$", LabName) =?= true ? LabName : "-"'"""
_OUTCOME = (
    """'JobStatus == 4 && ExitCode =?= 0 ? "done" : """
    """regexp("SYSTEM_PERIODIC_REMOVE", RemoveReason ?: "") ? "expired" : "failed"'"""
)
# The procs of a parallel cluster are one job, and only one of them gets into the history.
_QUEUE = f"""
    condor_q -allusers -constraint 'JobUniverse =!= 11 || ProcId == 0' \\
        -af '"job"' ClusterId ProcId JobStatus 'ReleaseReason =!= undefined' {_SUBMITTED} {_NAME} || exit
"""
_LISTING = f"""{_QUEUE}
    condor_q -allusers -factory -af '"factory"' ClusterId 2>/dev/null
    condor_status -constraint 'DynamicSlot =!= true && BackfillSlot =!= true' -af '"slot"' Machine TotalCpus \\
        'PartitionableSlot =?= true ? sum(ChildCpus) : (State == "Claimed" ? Cpus : 0)' 2>/dev/null
    true
"""
_HISTORY = rf"""
    history=$(condor_config_val -subsystem SCHEDD HISTORY 2>/dev/null) && [ -n "$history" ] || exit 0
    compgen -G "$history.[0-9]*" >/dev/null || echo complete
    [ -e "$history" ] || exit 0
    condor_history -file "$history" -af '"history"' ClusterId ProcId JobUniverse \
        'JobMaterializeDigestFile =!= undefined' {_SUBMITTED} {_NAME} {_OUTCOME} || exit
"""
_RECORDS = rf"""{_HISTORY}
    condor_history -file "$history" -af UserLog | grep ^/ | xargs -rd '\n' realpath -qe | sort -u |
    while read -r log; do
        [ ! -f "$log" ] || sed -En 's/^005 \(0*([0-9]+)\.0*([0-9]+)\.[0-9]+\) .* Job terminated.*/log \1 \2/p' "$log"
    done
"""
_MOST_ANALYSED = 30
# Limits, quotas, deferral and cooling down are reasons to wait that no slot's ad shows. So is being routed.
_PLAIN = " && ".join(
    f"{name} =?= undefined"
    for name in (
        "ConcurrencyLimits",
        "ConcurrencyLimitsExpr",
        "AcctGroup",
        "AccountingGroup",
        "DeferralTime",
        "CronMinute",
        "CronHour",
        "CronDayOfMonth",
        "CronMonth",
        "CronDayOfWeek",
        "JobCoolDownExpiration",
        "WantParallelSchedulingGroups",
        "Managed",
    )
)
# Parallel jobs start strictly in order, so only the first has no reason to wait. Their slots must be dedicated
# to this node.
# Of jobs that ask for the same, one stands for all. The analysis prints its table only for two slots or more.
_RUNNABLE = rf"""
    ads=$(mktemp -d) && trap 'rm -r $ads' EXIT && cd $ads && condor_status -long > slots || exit
    condor_status -ads slots -af '"state"' Machine State Name
    condor_q -allusers -constraint 'JobStatus == 1 && (JobUniverse == 5 || JobUniverse == 11)' \
        -af '"idle"' ClusterId ProcId JobUniverse 'isInteger(MinHosts) && MinHosts =?= MaxHosts ? MinHosts : 0' \
        'JobPrio =?= 0' '{_PLAIN}' 'NumShadowStarts ?: 0' 'AutoClusterId ?: -ClusterId' > jobs || exit
    grep -q Unclaimed slots || exit 0
    cut -d ' ' -f -8 jobs
    {{
        awk '$4 == 5 && $7 == "true" && $8 == 0 && !seen[$9]++' jobs | head -n {_MOST_ANALYSED}
        awk '$4 == 11' jobs | head -n 1
    }} | while read -r _ cluster proc universe _; do
        condor_q $cluster.$proc -long > job && [ -s job ] || continue
        printf 'MyType = "Machine"\nName = "%s@none"\nRequirements = false\n\n' one two > usable
        condor_status -ads slots -long \
            -constraint "$universe == 5 || regexp(\"@$HOSTNAME([.]|$)\", DedicatedScheduler)" >> usable
        condor_q -jobads job -slotads usable -analyze -reverse:summary -wide > table
        grep -q '^one@none ' table || exit
        sed -En "s/^(\S+) .* 100[.]00 *$/match $cluster.$proc \1/p" table
    done
"""
# A starter's pid is in the name of its job's sandbox.
_PROCESSES = r"""
    for file in $(grep -lsz ^_CONDOR_SCRATCH_DIR= /proc/[0-9]*/environ); do
        variables=$(tr '\0' '\n' < $file) && pid=${file//[^0-9]/} && program=$(cat /proc/$pid/comm) || continue
        starter=$(sed -En 's/^_CONDOR_SCRATCH_DIR=.*dir_([0-9]+).*/\1/p' <<< $variables)
        ad=$(sed -n 's/^_CONDOR_JOB_AD=//p' <<< $variables)
        job=$(sed -En 's/^GlobalJobId = "([^#]*@)?(ap[0-9]+)[.#].*/\2#/p' "$ad")
        job+=$(sed -n 's/^ClusterId = //p' "$ad").$(sed -n 's/^ProcId = //p' "$ad")
        grep -qs ^condor_starter /proc/${starter:-0}/comm && supervised=true || supervised=false
        echo $pid $job $supervised $program
    done 2>/dev/null; true
"""
# It is another submitter's, or the schedd would hand its claim on to the job that the negotiator has passed over.
_CANARY = rf"""
    log=$(runuser -u {USER} -- mktemp) && cd /tmp || exit
    printf '%s\n' executable=/bin/true transfer_executable=false request_memory=128 log=$log \
        'periodic_remove=time()-QDate>300' '+AccountingGroup="canary"' queue |
        runuser -u {USER} -- condor_submit - || exit
    until grep -q '^005 ' $log; do sleep 0.5; done
"""


def _time(word: str) -> str | None:
    """Return a time that an expression gave, unless that is `undefined` or `error`."""
    return word if word.isdigit() else None


class HTCondorQueue(Queue):
    """`lab.schedulers.queue.Queue` describes its members."""

    jobs = _QUEUE + _HISTORY
    listing = _LISTING
    records = _RECORDS
    runnable = _RUNNABLE
    processes = _PROCESSES
    stop_allowance = "condor_status -af MachineMaxVacateTime | sort -n | tail -n 1"
    canary = _CANARY
    submit_tool = "condor_submit"

    def accepted(self, command: str, output: str) -> list[str]:
        if _NOT_IN_THE_QUEUE.search(command):
            return []
        return [
            f"{cluster}.{proc}" for count, cluster in _ACCEPTED.findall(output) for proc in range(int(count))
        ]

    def may_revive(self, command: str) -> bool:
        return bool(re.search(r"(?is)qedit.*JobStatus", command))

    def read_listing(self, text: str) -> Listing:
        jobs = [
            Job(
                id=f"{cluster}.{proc}",
                state=_STATES.get(status, JobState.RUNNING),
                released=released == "true",
                submitted=_time(submitted),
                name=name.strip("-"),
            )
            for cluster, proc, status, released, submitted, name in rows(text, "job")
        ]
        cores: dict[str, float] = {}
        allocated: dict[str, float] = defaultdict(float)
        for machine, total, used in rows(text, "slot"):
            cores[machine] = float(total)
            allocated[machine] += 0 if used in ("undefined", "error") else float(used)
        return Listing(
            jobs=jobs,
            nodes=[NodeLoad(name=name, cores=cores[name], allocated=allocated[name]) for name in cores],
            promised=[f"{cluster}." for (cluster,) in rows(text, "factory")],
        )

    def read_records(self, text: str) -> Records:
        history = rows(text, "history")
        # Each proc of a parallel job has a time of its own.
        parallel = {row[0]: [row[0], "0", "11", "", "", *row[5:]] for row in history if row[2] == "11"}
        events = [
            JobEvent(
                job=f"{cluster}.{proc}",
                what="finished",
                source="the schedd's history",
                submitted=_time(time),
                name=name.strip("-"),
                outcome=cast(Outcome, outcome),
            )
            for cluster, proc, _, _, time, name, outcome in [
                *(row for row in history if row[2] != "11"),
                *parallel.values(),
            ]
        ]
        events += [
            JobEvent(job=".".join(end), what="finished", source="its event log", in_a_home=True)
            for end in rows(text, "log")
        ]
        promised = {
            f"{cluster}." for cluster, _, _, is_from_factory, *_ in history if is_from_factory == "true"
        }
        return Records(events=events, are_complete=bool(rows(text, "complete")), promised=sorted(promised))

    def read_runnable(self, text: str) -> dict[str, str]:
        states = rows(text, "state")
        busy = {machine for machine, state, _ in states if state != "Unclaimed"}
        idle = {slot: machine for machine, _, slot in states if machine not in busy}
        slots = defaultdict(list)
        for job_id, slot in rows(text, "match"):
            if slot in idle:
                slots[job_id].append(idle[slot])
        jobs, runnable = rows(text, "idle"), {}
        parallel = [(cluster, usual) for cluster, _, universe, _, usual, _, _ in jobs if universe == "11"]
        # The procs of one cluster need their slots together, and a priority changes the order.
        is_in_order = all(has_usual_priority == "true" for _, has_usual_priority in parallel)
        first = parallel[0][0] if parallel and is_in_order and parallel.count(parallel[0]) == 1 else None
        for cluster, proc, universe, hosts, _, is_plain, starts in jobs:
            job, kind = f"{cluster}.{proc}", "parallel job" if universe == "11" else "job"
            if universe == "11" and cluster != first:
                continue
            # One that has been started, and is idle again, may be failing for a reason of its own.
            if is_plain == "true" and starts == "0" and 0 < int(hosts) <= len(slots[job]):
                runnable[f"{kind} {job}"] = ", ".join(dict.fromkeys(slots[job]))
        return runnable


QUEUE = HTCondorQueue()
