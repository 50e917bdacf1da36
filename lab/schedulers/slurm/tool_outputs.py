"""Recognises the output of Slurm's tools, and turns what `scontrol show` prints back into a slurm.conf."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from lab.schedulers.slurm import job_records
from lab.schedulers.tool_output import OutputFormat, Subject, ToolOutput
from lab.text import tables

QOS_HEADING = tables.heading_with(
    "Name", "Priority|GraceTime|Preempt|UsageFactor|Flags|(Max|Grp|Min)[A-Z]\\w+"
)
_NODES = "scontrol show nodes` and `scontrol show partitions"
_OUTPUTS = (
    ToolOutput("jobs", "sacct -P", [job_records.HEADING]),
    ToolOutput(
        "jobs", "sacct --json", [r'"command"\s*:\s*\[\s*"\S*sacct"|"derived_exit_code"\s*:', r'"(meta|tres)"']
    ),
    ToolOutput(
        "jobs",
        "sacct without -P, which cuts its values off",
        [r"^ *JobID +\w.*\r?\n-{5,} -"],
        job_records.COMMAND,
    ),
    ToolOutput("jobs", "squeue", [r"^ *JOBID +PARTITION "], job_records.COMMAND),
    ToolOutput("jobs", "scontrol show job", [r"^JobId=\d+ .*JobName="], job_records.COMMAND),
    ToolOutput("config", "scontrol show config", [r"^SLURM_VERSION += ", r"^SlurmctldPort += "]),
    ToolOutput("machines", "scontrol show nodes", [r"^NodeName=\S+ ", r"\bCPUAlloc=\d+ .*CPUTot="]),
    ToolOutput(
        "partitions", "scontrol show partitions", [r"^PartitionName=", r"\bTotalCPUs=\d+ TotalNodes="]
    ),
    ToolOutput("machines", "sinfo", [r"^(PARTITION +AVAIL|NODELIST +NODES) "], _NODES),
    ToolOutput("accounts", "sacctmgr dump", [r"""^Cluster +- +['"]?\w""", r"^Parent +- "]),
    ToolOutput(
        "accounts",
        "sacctmgr show associations",
        [r"^ *Cluster[ |]+Account[ |]+User\b"],
        "sacctmgr dump CLUSTER",
    ),
    ToolOutput("qos", "sacctmgr -P show qos", [QOS_HEADING]),
)

# scontrol shows these for what is not set, and slurm.conf does not take them.
_UNSET = re.compile(r"(?i)|\(null.*\)|N/A|none|unknown|unlimited|infinite|0-0|65534|\w+/(none|default)")
_NO_SETTINGS = re.compile(
    r"[A-Z_]+|PluginDir|MaxDBDMsgs|MaxNodeCount|JobComp\w+|AccountingStorageUser|JobDefaults|SlurmSchedLogLevel"
    r"|InteractiveStepOptions|PrEpPlugins|HashPlugin|CredType|GetEnvTimeout|BcastExclude"
)
_OF_A_NODE = {
    **{
        name: name
        for name in ("Boards", "CoresPerSocket", "ThreadsPerCore", "RealMemory", "TmpDisk", "Weight")
    },
    **{name: name for name in ("Gres", "CoreSpecCount", "MemSpecLimit")},
    "CPUTot": "CPUs",
    "AvailableFeatures": "Features",
}
_OF_A_PARTITION = re.compile(
    r"(Allow|Deny)(Groups|Accounts|Qos)|Default(Time)?|QoS|DisableRootJobs|ExclusiveUser|Hidden|Nodes|RootOnly|ReqResv"
    r"|(Max|Min)(Nodes|Time|CPUsPer\w+)|Priority(JobFactor|Tier)|OverSubscribe|PreemptMode|State|(Def|Max)MemPer\w+"
    r"|TRESBillingWeights|LLN|GraceTime"
)


def _settings(text: str) -> Iterator[str]:
    """Yield the lines of slurm.conf. What follows its first blank line is from other files."""
    own = re.split(r"(?m)^\w[\w ]+ Configuration:", text)[0]
    for name, value in re.findall(r"(?m)^(\w+)(?:\[\d+\])? += ?(.*?)\s*$", own):
        plain = re.sub(r" (sec|usec|min|percent|nodes/min)$|(?<=\w)\(\d+\)$", "", value)
        if not _NO_SETTINGS.fullmatch(name) and not _UNSET.fullmatch(plain):
            yield f'{name}="{plain}"' if " " in plain else f"{name}={plain}"
        elif name == "JobDefaults" and not _UNSET.fullmatch(plain):
            yield from plain.split(",")


def _records(text: str, key: str) -> Iterator[dict[str, str]]:
    for record in re.split(rf"(?m)^(?={key}=)", text)[1:]:
        yield dict(reversed(re.findall(r"(?<!\S)(\w+)=(\S*)", record)))


def _nodes(text: str) -> Iterator[str]:
    for node in _records(text, "NodeName"):
        node["Gres"] = re.sub(r"\(.*?\)", "", node.get("Gres", ""))
        words = [
            f"{ours}={node[key]}"
            for key, ours in _OF_A_NODE.items()
            if not _UNSET.fullmatch(node.get(key, ""))
        ]
        sockets = int(node.get("Sockets", "1")) // max(1, int(node.get("Boards", "1")))
        yield " ".join([f"NodeName={node['NodeName']}", f"SocketsPerBoard={sockets}", *words])


def _partitions(text: str) -> Iterator[str]:
    for partition in _records(text, "PartitionName"):
        words = [
            f"{key}={value}"
            for key, value in reversed(partition.items())
            if _OF_A_PARTITION.fullmatch(key)
            and not _UNSET.fullmatch(value)
            and (value != "ALL" or key == "Nodes")
        ]
        words += [each for each in partition.get("JobDefaults", "").split(",") if "=" in each]
        yield " ".join([f"PartitionName={partition['PartitionName']}", *words])


def _as_config(outputs: Mapping[Subject, Iterable[str]]) -> tuple[str, str]:
    def text(subject: Subject) -> str:
        return "".join(outputs.get(subject, ()))

    lines = [*_settings(text("config")), *_nodes(text("machines")), *_partitions(text("partitions"))]
    return "slurm.conf", "".join(f"{line}\n" for line in lines)


OUTPUT_FORMAT = OutputFormat(
    _OUTPUTS,
    job_records.COMMAND,
    job_records.read,
    _as_config,
    Path(__file__).with_name("capture.sh"),
    job_records.FOR_A_CAPTURE,
)
