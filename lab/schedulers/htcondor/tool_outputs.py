"""Recognises the output of HTCondor's tools, and reads the site's machines from their ads."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from lab.errors import InputError
from lab.schedulers.htcondor import job_records
from lab.schedulers.htcondor.job_records import LITERAL, number
from lab.schedulers.tool_output import Machine, OutputFormat, Subject, ToolOutput

_SUMMARY = "condor_config_val -summary"


def _has(name: str, value: str = "") -> str:
    return rf'(?i:(?:^ *{name} = |"{name}" ?: ?){value})'


_OUTPUTS = (
    ToolOutput(
        "machines",
        "condor_status -l",
        [_has("Machine", '"'), _has("(Total)?Cpus", r"\d"), _has("(State|SlotID|MyType)")],
    ),
    ToolOutput("jobs", "condor_history -l", [_has("ClusterId", r"\d"), _has("(ProcId|JobStatus|Owner)")]),
    ToolOutput("jobs", "condor_history without -l", [r"^ *ID +OWNER +SUBMITTED "], job_records.COMMAND),
    ToolOutput("jobs", "condor_q", [r"^OWNER +BATCH_NAME +SUBMITTED "], job_records.COMMAND),
    ToolOutput(
        "machines",
        "condor_status without -l",
        [r"^(Name +OpSys +Arch|Machine +Platform +Slots) "],
        "condor_status -l",
    ),
    ToolOutput("priorities", "condor_userprio -l", [r"^PriorityFactor\d* = [\d.]+", r'^Name\d* = "']),
    ToolOutput(
        "priorities",
        "condor_userprio without -l",
        [r"^Last Priority Update: "],
        "condor_userprio -allusers -l",
    ),
    ToolOutput("config", _SUMMARY, [r"^# condor_config_val \$CondorVersion", r"^# from "]),
    ToolOutput(
        "config",
        "condor_config_val -dump, in which the site's settings cannot be told from the defaults",
        [r"^# Configuration from machine: ", r"^ABORT_ON_EXCEPTION = "],
        _SUMMARY,
    ),
)
# A startd works these out, for each slot or from moment to moment.
_OF_THE_STARTD = re.compile(
    r"(total|detected|child|slot|recent|last|my|monitor|entered|update|daemon|condor|job|remote|num|assigned|available"
    r"|expected|keyboard|console|clock|cpu|address|authenticat|starter|client|accounting|concurrency|hibernat)\w*"
    r"|name|machine|state|activity|start|requirements|(current)?rank|memory|disk|swap|gpus|loadavg|virtualmemory|arch"
    r"|opsys|(partitionable|dynamic)slot|\w+domain|has(filetransfer\w*|jobdeferral)|mips|kflops|targettype|is\w+"
    r"|maxjobretirementtime|dedicatedscheduler|timetolive|withinresourcelimits|machineresources|offline"
)


def _machines(lines: Iterable[str]) -> list[Machine]:
    found: dict[str, Machine] = {}
    for ad in job_records.ads(lines):
        name = ad.get("machine", "").strip('"')
        if (
            not name
            or name in found
            or ad.get("dynamicslot") == "true"
            or not ad.keys() & {"cpus", "totalcpus"}
        ):
            continue
        if not number(ad, "totalcpus", "detectedcpus") or not number(ad, "totalmemory", "detectedmemory"):
            raise InputError(
                f"{name} has no TotalCpus or no TotalMemory; give the whole ads, from `condor_status -l`"
            )
        found[name] = Machine(
            name,
            number(ad, "totalcpus", "detectedcpus"),
            number(ad, "totalmemory", "detectedmemory"),
            number(ad, "totaldisk"),
            number(ad, "totalgpus"),
            {
                key: value
                for key, value in ad.items()
                if LITERAL.fullmatch(value) and not _OF_THE_STARTD.fullmatch(key)
            },
        )
    return list(found.values())


def _as_config(outputs: Mapping[Subject, Iterable[str]]) -> tuple[str, str]:
    """Return the summary from its first line on. What the tool has detected on its own machine is no setting."""
    text = "".join(outputs["config"])
    sections = re.split(r"(?m)^(?=# from )", text[text.index("# condor_config_val") :])
    own = "".join(each for each in sections if not each.startswith("# from <"))
    return "config.d/50-summary.conf", re.sub(r"(?m)^\S*[@:]\S* ?\S*[$#] *\Z", "", own.rstrip()) + "\n"


OUTPUT_FORMAT = OutputFormat(
    _OUTPUTS,
    job_records.COMMAND,
    job_records.read,
    _as_config,
    Path(__file__).with_name("capture.sh"),
    job_records.FOR_A_CAPTURE,
    _machines,
)
