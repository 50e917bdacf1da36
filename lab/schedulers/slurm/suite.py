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
    masks=[(r"\b(ctl|WORKER):\d{2,7}\b", r"\1:N")],
    usage_masks=[],
    usage=r"RunTime|TIME|Elapsed(Raw)?|(Total|User|System)CPU|CPUTime(RAW)?|(Max|Ave)(RSS|VMSize|Disk\w+|Pages|CPU\w*)"
    r"|CPULoad|FreeMem|\w*_(PID|PORTS?)|Priority|PRIORITY|SecsPreSuspend|RawUsage|(Norm|Effectv)Usage|FairShare",
    by_chance=r"OS|Scheduler|SLUID|SLURM_JOB_SLUID|SLURM_WORKING_CLUSTER",
    passing="(?!)",
    passing_text=r"(?m)^s(run|alloc): (job \d+ (queued and waiting for|has been allocated) resources"
    r"|Pending job allocation \d+|Waiting for resource configuration|Nodes \S+ are ready for job)\n",
    unknown_feature=r"(?i)unrecognized option|invalid option --|invalid keyword|invalid entity|invalid field requested",
    features=Path(__file__).with_name("features.sh"),
    empty_site={"slurm.conf": "ClusterName=batchlab\n"},
)
