"""Says which of a Slurm site's settings and rules a replay can judge."""

import re
from collections.abc import Iterator, Mapping

from lab.schedulers.replaying import Reach, SiteToPlay
from lab.schedulers.slurm import associations
from lab.schedulers.tool_output import Subject

_DEFAULT_MAX_JOB_COUNT = 10_000
_NOT_REPLAYED = (
    r"name|script|argv|environment|env_size|work_dir|std_(in|out|err)|mail_\w+|reservation|dependency|container\w*"
    r"|begin_time|deadline|nice|priority|burst_buffer|network|mcs_label|array_inx|alloc_node"
)


def max_job_count(site: SiteToPlay) -> str:
    """Return the site's MaxJobCount, or nothing if it leaves that to Slurm."""
    return site.values.get("manager", {}).get("maxjobcount", "").strip('"')


def enforces_memory(site: SiteToPlay) -> bool:
    """Return whether the site ends a job that uses more memory than it is given."""
    asks = re.compile(r'(?im)^[^#\n]*(ConstrainRAMSpace *= *"?(yes|true|1)|OverMemoryKill)')
    return any(asks.search(file.text) for file in site.files if file.is_text)


def _options_in(tables: Mapping[Subject, str]) -> Iterator[tuple[str, str, str]]:
    """Yield each association and QOS with each of its options, in lower case, and that option's value."""
    parent = ""
    for kind, name, rest in re.findall(
        r"""(?im)^ *(Cluster|Parent|Account|User) +- +['"]?([^'":\n]+)['"]?(.*)""", tables.get("accounts", "")
    ):
        parent = name if kind.lower() == "parent" else parent
        partition = "".join(re.findall(r"(?i):Partition='?([^':]+)", rest))
        subject = " in ".join(filter(None, [f"{kind.lower()} {name}", parent, partition]))
        for key, value in re.findall(r""":(\w+)=['"]?((?:(?!:\w+=)[^'"])*)""", rest):
            yield subject, key.lower(), value.strip()
    for name, row in (
        associations.qos_rules(tables.get("qos", ""), tables.get("accounts", "")) or {}
    ).items():
        yield from ((f"QOS {name}", key, value) for key, value in row.items() if value)


def _queue_limits(site: SiteToPlay) -> dict[str, int]:
    count = max_job_count(site) or str(_DEFAULT_MAX_JOB_COUNT)
    # slurmctld refuses the job that would make its table full.
    found = {"MaxJobCount": int(count) - 1 if count.isdecimal() else 0}
    found |= {
        f"{key} of {subject}": int(value)
        for subject, key, value in _options_in(site.tables)
        if "submit" in key and value.isdecimal()
    }
    return found | {name: 0 for name, text in _lua(site) if re.search(r"\bslurm\.jobs\b", text)}


def _lua(site: SiteToPlay) -> list[tuple[str, str]]:
    """Return the name and the code of each Lua file."""
    scripts = (file for file in site.files if file.path.suffix == ".lua" and file.is_text)
    return [(file.path.name, re.sub(r"(?m)^\s*--.*", "", file.text)) for file in scripts]


def _beyond_the_records(site: SiteToPlay) -> dict[str, str]:
    options = list(_options_in(site.tables))
    found = {
        f"{key} of {subject} is a budget, and a replay uses none of it up": value
        for subject, key, value in options
        if key in ("grptresmins", "grpcpumins", "grpwall")
    }
    values = site.values.get("manager", {})
    if values.get("preempttype", "none").strip('"').lower() not in ("none", "preempt/none", ""):
        ranks = r"(?i)\b(?:PreemptMode|GraceTime" + (
            r"|Priority(?:Tier)?)" if "partition" in values["preempttype"].lower() else ")"
        )
        rules = [f"{subject} {key}={value}" for subject, key, value in options if key.startswith("preempt")]
        rules += [
            f"{each.value.split()[0]} {word}"
            for each in site.written.get("manager", ())
            for word in re.findall(ranks + r" *= *\S+", each.text if each.key == "partitionname" else "")
        ]
        found["the rules of preemption change, and no replayed job is preempted"] = " ".join(sorted(rules))
    for name, code in _lua(site):
        jobs = "|".join({"job_desc", *re.findall(r"slurm_job_submit *\( *(\w+)", code)})
        for line in code.splitlines():
            if field := re.search(
                rf"""\b(?:{jobs})(?:\.|\[['"])({_NOT_REPLAYED})\b(?!['"\]]* *=[^=])""", line
            ):
                rule = f"{name} goes by a job's {field[1]}, which is not replayed"
                found[rule] = found.get(rule, "") + line.strip()
    return found


REACH = Reach(
    by_requests=r"partitionname|nodename|nodeset|downnodes|(jobsubmit|clifilter)plugins|select\w+|enforcepartlimits"
    r"|accountingstorage(enforce|tres)|(def|max)memper\w+|defcpupergpu|grestypes|licenses|topology\w+|jobrequeue"
    r"|maxjobcount|priority(type|flags|weight(qos|fairshare|assoc|partition|jobsize|tres))",
    by_records=r"maxarraysize|overtimelimit",
    by_the_rollout=r"auth\w+|cred\w+|scheduler(type|parameters)|slurmctldparameters|communicationparameters"
    r"|launch\w+|(task|srun)?(pro|epi)log(slurmctld|flags)?|(proctrack|jobacctgather|jobcomp|accountingstorage)type"
    r"|taskplugin|mpidefault|\w+port|statesavelocation|slurmdspooldir|clustername|storage\w+|privatedata"
    r"|accountingstore\w+|firstjobid|propagate\w+",
    harmless=r"\w*debug\w*|\w*(log|pid)file|(message|tcp|slurmctld|slurmd|unkillablestep|batchstart)timeout"
    r"|priority(weightage|maxage|decayhalflife|calcperiod|favorsmall|usageresetperiod)|fairsharedampeningfactor"
    r"|killwait|completewait|returntoservice|treewidth|\w+frequency|maxdbdmsgs|commitdelay|maxquerytimerange",
    queue_limits=_queue_limits,
    beyond_the_records=_beyond_the_records,
)
