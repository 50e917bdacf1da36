"""Describes what varies in Slurm's output, and how a scenario's jobs are found."""

from pathlib import Path

from lab.schedulers.suite import SuiteProfile

SUITE = SuiteProfile(
    first_id="FirstJobId={id}",
    job_ids=r"""
        squeue --all --noheader --states=all --user="$OWNER" --format=%A
        sed -En "s/^JobId=([0-9]+) UserId=$OWNER\(.*/\1/p" /var/{log/slurm,spool/slurmctld}/jobcomp.txt 2> /dev/null
    """,
    waiting_jobs="""squeue --all --noheader --user="$OWNER" --format='%T: %r'""",
    remove_jobs='scancel --user="$OWNER"',
    is_idle="""
        jobs=$(squeue --all --noheader) && [ -z "$jobs" ] && nodes=$(sinfo --all --noheader --Node --format='%N %t') &&
        ! grep -E '^n[1-9]' <<< "$nodes" | grep -v ' idle$'
    """,
    masks=[
        (r"\b(ctl|WORKER):\d{2,7}\b", r"\1:N"),
        (r"(?<=CANCELLED by )[1-9]\d{3}\b", "UID"),
        (r"\bs[0-9A-Z]{13}\b", "SLUID"),
        (r"\b0x[0-9a-f]{12}\b", "POINTER"),
        (r"(?<=Valid QOS's are )\S+", "QOSS"),
        # Either of the scheduling loops may come by first.
        (r"\bSched(Main|Backfill|Submit)\b", "SchedLOOP"),
        (r"\bSTARTED_ON_(SCHEDULE|BACKFILL|SUBMIT)\b", "STARTED_ON_LOOP"),
        (r"\b365-00:00:00\b", "UNLIMITED"),
        (r', "(BACKFILL|SCHEDULING)_ATTEMPTED"', ""),
    ],
    usage_masks=[(r"(?<=\busec=)\d+", "#")],
    usage=r"RunTime|TIME|Elapsed(Raw)?|(Total|User|System)CPU|CPUTime(RAW)?|(Max|Ave)(RSS|VMSize|Disk\w+|Pages|CPU\w*)"
    r"|CPULoad|FreeMem|\w*_(PID|PORTS?)|Priority|PRIORITY|SecsPreSuspend|RawUsage|(Norm|Effectv)Usage|FairShare"
    r"|Planned(CPU(RAW)?)?|Suspended|MinCPU|TRESUsage\w+|DBIndex|AssocID|WCKeyID"
    # These are in JSON.
    r"|time\.(elapsed|planned\.number|running\.number|(system|total|user)\.(micro)?seconds)|jobs\.priority\.number"
    r"|association[._]id|associations\.id|srun\.pid|latency|cpu_load|free_mem\.number|statistics\.CPU\.actual_frequency",
    by_chance=r"OS|Scheduler|(Original)?SLUID|SLURM_JOB_SLUID|SLURM_WORKING_CLUSTER"
    r"|meta\.(client\.source|command)|meta\.slurm\.version\.\w+|operating_system|allocation\.index|sockets\.cores\.status"
    r"|last_backfill\.number",
    passing="(?!)",
    passing_text=r"(?m)^s(run|alloc): (job \d+ (queued and waiting for|has been allocated) resources"
    r"|Pending job allocation \d+|Waiting for resource configuration|Nodes \S+ are ready for job"
    r"|Job allocation \d+ has been revoked\.)\r?\n"
    r"|^\w+: error: Getting response to message type: DBD_FINI\n",
    unknown_feature=r"(?i)unrecognized option|invalid option --|invalid keyword|invalid entity|invalid field requested",
    features=Path(__file__).with_name("features.sh"),
    empty_site={"slurm.conf": "ClusterName=batchlab\n"},
)
