"""Describes what varies in HTCondor's output, and how a scenario's jobs are found."""

from pathlib import Path

from lab.schedulers.suite import SuiteProfile

SUITE = SuiteProfile(
    first_id="SCHEDD_CLUSTER_INITIAL_VALUE = {id}",
    job_ids='condor_q "$OWNER" -af ClusterId && condor_history "$OWNER" -af ClusterId',
    waiting_jobs='condor_q "$OWNER" -af '
    """'JobStatus == 5 ? strcat("held: ", HoldReason) : JobStatus == 1 ? "idle" : "running"'""",
    remove_jobs='condor_rm "$OWNER"',
    is_idle="""
        jobs=$(condor_q -allusers -af ClusterId) && [ -z "$jobs" ] &&
        in_use='DynamicSlot =?= true || State == "Claimed" || NumDynamicSlots > 0' &&
        slots=$(condor_status -constraint "$in_use" -af Name) && [ -z "$slots" ]
    """,
    masks=[
        (r"\$Condor(Version|Platform): [^$]*\$", r"$Condor\1$"),
        (r"<ADDRESS:\d+[^>]*>", "<ADDRESS>"),
        (r"\bdir_\d+", "dir_PID"),
        (r"(?<=/spool/)\d+(?=/\d+/cluster)", "N"),
        (r"\b(slot\d+)_\d+", r"\1_N"),
        (r"_CONDOR_ANCESTOR_\d+", "_CONDOR_ANCESTOR_PID"),
        (r'(?<=" )at line \d+ in file \S+', "at SOURCE"),
        (r"\bGPU-[0-9a-f-]+", "GPU-ID"),
    ],
    usage_masks=[
        (r"\b\d+\+\d\d:\d\d(:\d\d)?\b", "DURATION"),
        (r"^(Total for all users:) \d+ jobs;.*", r"\1 TOTALS"),
        (r"\b(Usr|Sys) \d+ \d\d:\d\d:\d\d", r"\1 DURATION"),
        (r"^(\s*(?:Cpus|Disk \(KB\)|Memory \(MB\))\s*:).*?(\S+)\s+\S+\s*$", r"\1 USAGE \2 ALLOCATED"),
        (r"^(\s*Time(?:Execute|SlotBusy) \(s\)\s*:).*", r"\1 USAGE"),
    ],
    usage=r"\w*(CpuTime|(User|Sys)Cpu|WallClockTime|SlotTime|CommittedTime|LoadAvg|Pid|DutyCycle)"
    r"|(?!JobLease|Allowed)\w*Duration|(Keyboard|Console|Kbd)Idle|TotalTime\w+"
    r"|(ImageSize|DiskUsage|ExecutableSize|ResidentSetSize|ProportionalSetSizeKb)(_RAW)?|(Total)?(Slot)?(Disk|VirtualMemory)"
    r"|DiskProvisioned|Block(Read|Write)\w+|AutoClusterId|Clock(Min|Day)|Mips|KFlops|UpdateSequenceNumber|SIZE|LoadAv",
    by_chance=r"OpSys(?!$)\w+|Kernel\w+|UtsName\w+|\w*ClaimId|AutoClusterAttrs|_CONDOR_ANCESTOR_PID|\w*_INHERIT|AddressV1",
    passing=r"Recent\w+|LastRejMatch\w+|(Cpus|Memory)Usage|ScratchDirFileCount|MonitorSelf\w+|Stats\w+|AutoCluster\w+|JobCurrentFinishTransferOutputDate",
    passing_text=r"(?ms)^006 \(.*?^\.\.\.\n",
    unknown_feature=r"(?i)unrecognized (argument|option)|unknown (argument|option|flag)|invalid choice|No module named"
    r"|is not a valid argument|cannot import name|has no attribute|unexpected keyword",
    ignored_feature=r"the line '(\w+) ?=.*' was unused by condor_submit",
    features=Path(__file__).with_name("features.sh"),
    empty_site={"condor_config": "CONDOR_HOST = cm\n"},
)
