"""Describes how a Slurm pool is upgraded to another release."""

import re
from bisect import bisect_right
from pathlib import Path

from packaging.version import Version

from lab.schedulers.slurm.config import LAB_NODES
from lab.schedulers.slurm.site_config import CONFIG_FORMAT
from lab.schedulers.upgrading import JobKind, OptionalKind, UpgradeProfile

# Since 23.11, there is a major release every May and November.
_EARLY_MAJORS = "14.11 15.08 16.05 17.02 17.11 18.08 19.05 20.02 20.11 21.08 22.05 23.02 23.11"
_MAJORS = [
    *map(Version, _EARLY_MAJORS.split()),
    *(Version(f"{year}.{month}") for year in range(24, 40) for month in (5, 11)),
]


def _jump_warning(old: str, new: str) -> str | None:
    first, last = bisect_right(_MAJORS, Version(old)), bisect_right(_MAJORS, Version(new))
    reach = 3 if Version(new) >= Version("24.11") else 2
    if last - first > reach:
        gap = f"{old} is {last - first} major releases before {new}."
        return f"{gap} Upstream supports an upgrade across at most {reach}."
    return (
        f"{new} is an earlier major release than {old}, and cannot read its state." if last < first else None
    )


def _database_needs(version: str, server: str) -> str | None:
    """Say what slurmdbd needs that this server lacks. It uses REGEXP_REPLACE() since 25.05, and insists since 25.11."""
    number = re.match(r"\d+\.\d+\.\d+", server.removeprefix("5.5.5-"))
    name, least = ("MariaDB", "10.0.5") if "mariadb" in server.lower() else ("MySQL", "8.0.4")
    if number and Version(version) >= Version("25.5") and Version(number[0]) < Version(least):
        return f"REGEXP_REPLACE(), which came with {name} {least}"
    return None


REHEARSAL = UpgradeProfile(
    config_format=CONFIG_FORMAT,
    scripts=(Path(__file__).with_name("rehearsal.sh"), Path(__file__).with_name("database.sh")),
    kinds=(JobKind("batch"), JobKind("array", records=2, processes=2), JobKind("multi-node", processes=2)),
    optional_kinds=(OptionalKind(JobKind("gpu"), "gpus"),),
    workers=2,
    # Shared, so that the workload also fits where jobs get whole nodes. 15.08 lacks the name OverSubscribe.
    config={
        "all": f"PartitionName=batchlab {LAB_NODES} MaxTime=INFINITE MinNodes=0 Shared=FORCE:8 PreemptMode=OFF\n"
    },
    stages={"database": "slurmdbd", "manager": "slurmctld", "worker": "slurmd"},
    job_files=r"(?m)\.(sbatch|slurm)$|^#SBATCH",
    policy_options=r"(?m)^#SBATCH.*?\s((?:--(?:account|qos|wckey|comment)[= ]|-[Aq] ?)[\w.:-]+)",
    submit_tools=dict.fromkeys(
        ("sbatch", "srun", "salloc"),
        '[ -z "$SLURM_JOB_ID" ] || options=()\nexec "$tool" "${options[@]}" "$@"',
    ),
    database_needs=_database_needs,
    job_terms=r"(Partition|QOS|Account|Time(Limit|Min)|Num(Nodes|CPUs|Tasks)|CPUs/Task|Min(CPUsNode|Memory\w+)|Features"
    r"|Licenses|Nice|Requeue|(Req|Exc)NodeList|Reservation)=",
    varying=r"\w*(_PID|_PORTS?|JOB_?ID|Sid|_GPUS|_DEVICES|_ORDINAL)|SLURM_WORKING_CLUSTER|_|SHLVL|(OLD)?PWD|CPULoad|FreeMem"
    r"|OS|State|CPUAlloc|AllocMem|AllocTRES|(Current|Ave)Watts",
    private="Comment|AdminComment|Extra|SubmitLine",
    jump_blocks=True,
    rollback_loses_jobs=True,
    jump_warning=_jump_warning,
)
