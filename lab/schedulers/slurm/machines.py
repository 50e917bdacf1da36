"""Declares a site's own nodes and partitions so that slurmctld schedules on them as it does in production.

Each node is a cloud node, which gets jobs before its slurmd is up. So a replay needs no slurmd, and those are started,
in the lab's worker and each on a port of its own, only when job files are to run.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lab.errors import InputError
from lab.schedulers.site_format import Setting
from lab.schedulers.slurm import config
from lab.schedulers.slurm.paths import LOGS

MAX_NODES = 10_000
RECORDS = ("nodename", "nodeset", "downnodes", "partitionname")
_FIRST_PORT, _DEVICES = 17_001, "/var/tmp/gpu"
_OF_PRODUCTION = (
    r"(?i)NodeAddr|NodeHostname|BcastAddr|Port|Topology|AllocNodes|(Suspend|Resume)Time(out)?|PowerDownOnIdle"
)
_ALL_NODES = r'(?i)Nodes\s*=\s*"?ALL"?'
_OUT_OF_SERVICE = r"(?i)DOWN|DRAIN|FAIL|FUTURE"

SETTINGS = f"""
SlurmdSpoolDir=/var/spool/slurmd-%n
SlurmdPidFile=/run/slurmd-%n.pid
SlurmdLogFile={LOGS}/slurmd.log
SlurmdTimeout=0
ResumeProgram=/bin/true
SuspendProgram=/bin/true
SuspendTime=1000000
ResumeTimeout=60000
ResumeRate=0
HealthCheckInterval=0
"""
MAKE_DEVICES = f"mkdir -p {_DEVICES} && for n in {{0..255}}; do ln -s /dev/null {_DEVICES}/$n; done\n"


def _pairs(setting: Setting) -> tuple[config.Pair, ...]:
    return next(config.parse([setting.text])).statements[0].pairs


def nodes_of(settings: Sequence[Setting]) -> Iterator[tuple[Setting, list[str], dict[str, str]]]:
    """Yield each line that declares nodes, with their names and with the values that they have by default too."""
    defaults: dict[str, str] = {}
    for setting in (each for each in settings if each.key == "nodename"):
        values = {pair.key.lower(): pair.value.strip('"') for pair in _pairs(setting)}
        if values["nodename"].upper() == "DEFAULT":
            defaults |= values
        else:
            yield setting, config.expand(values["nodename"]), defaults | values


def declared(settings: Sequence[Setting], *, has_groups: bool, has_accounting: bool) -> list[Setting]:
    """Return the site's nodes and partitions, with all that they have which a pool can apply."""
    nodes = {setting: (names, values) for setting, names, values in nodes_of(settings)}
    if sum(len(names) or MAX_NODES + 1 for names, _ in nodes.values()) > MAX_NODES:
        raise InputError(
            f"the site declares more than {MAX_NODES:,} nodes, which is as many as the lab plays"
        )
    lacking = [_OF_PRODUCTION, *([] if has_groups else ["AllowGroups"]), *([] if has_accounting else ["QOS"])]
    found, port = [], _FIRST_PORT
    for setting in (each for each in settings if each.key in RECORDS):
        words = [pair.text for pair in _pairs(setting) if not re.fullmatch("|".join(lacking), pair.key)]
        if setting.key == "nodename":
            words = [
                word
                for word in words
                if not word.lower().startswith("state") or re.search(_OUT_OF_SERVICE, word)
            ]
        if setting in nodes:
            names, values = nodes[setting]
            words += ["NodeAddr=n1", f"Port=[{port}-{port + len(names) - 1}]"]
            words += [] if re.search(_OUT_OF_SERVICE, values.get("state", "")) else ["State=CLOUD"]
            port += len(names)
        elif setting.key in ("partitionname", "nodeset"):  # ALL would take in the lab's worker
            everyone = ",".join(values["nodename"] for _, values in nodes.values())
            words = [f"Nodes={everyone}" if re.fullmatch(_ALL_NODES, word) else word for word in words]
        found.append(replace(setting, text=config.joined(words)))
    return found


def gres_conf(settings: Sequence[Setting]) -> str:
    """Return a gres.conf that gives each node the GPUs and the other resources that slurm.conf says it has."""
    lines = []
    for _, _, values in nodes_of(settings):
        device = 0
        for resource in filter(None, values.get("gres", "").split(",")):
            name, *rest = (part for part in resource.split(":") if part != "no_consume")
            count = rest.pop() if rest and re.fullmatch(r"(?i)\d+[KMGTP]?", rest[-1]) else "1"
            line = f"NodeName={values['nodename']} Name={name}" + (f" Type={rest[0]}" if rest else "")
            if name == "gpu" and count.isdecimal() and int(count):
                line += f" File={_DEVICES}/[{device}-{device + int(count) - 1}]"
                device += int(count)
            else:
                line += f" Count={count}"
            lines.append(f"{line}\n")
    return "".join(lines)
