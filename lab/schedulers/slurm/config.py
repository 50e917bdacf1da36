"""slurm.conf and cgroup.conf, in the dialect of the version under test."""

import re
from collections.abc import Sequence
from pathlib import Path

from lab.schedulers.protocol import CPUS, RenderContext
from lab.templating import render

# These may occur many times, once for each thing that they name.
_LISTS = ("nodename", "partitionname", "nodeset", "downnodes", "include", "slurmctldhost", "prolog", "epilog")


def _series(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")[:2]))


def slurm_conf(context: RenderContext, overrides: Sequence[str]) -> str:
    workers = [node.name for node in context.nodes if "worker" in node.roles]
    variables = {"series": _series(context.version), "workers": workers, "cpus": CPUS}
    lines = render(Path(__file__).with_name("slurm.conf.j2"), variables).splitlines()
    for added in "\n".join(overrides).replace("\\\n", "").splitlines():
        # Slurm complains of a setting that is given twice, and dies of a node that is.
        replaced = _subjects(added)
        lines = [line for line in lines if not replaced & _subjects(line)] + [added]
    return "\n".join([*lines, ""])


def cgroup_conf(version: str) -> str:
    """Keeps slurmd away from the cgroups and the systemd that a container does not have."""
    if _series(version) >= (24, 5):
        return "CgroupPlugin=disabled\n"
    return "CgroupPlugin=cgroup/v1\n" if _series(version) >= (21, 8) else ""


def _subjects(line: str) -> set[tuple[str, str]]:
    """What a line sets: a key, or each of the nodes or partitions that it defines."""
    found = re.match(r"\s*(\w+)\s*=\s*(\S*)", line)
    if not found or found[2].upper() == "DEFAULT":
        return set()
    key = found[1].lower()
    return {(key, name) for name in _expand(found[2])} if key in _LISTS else {(key, "")}


def _expand(hosts: str) -> list[str]:
    names = []
    for prefix, ranges in re.findall(r"([^,\[\]]+)(?:\[([\d,-]+)\])?", hosts):
        spans = re.findall(r"(\d{1,4})(?:-(\d{1,4}))?", ranges)
        names += [f"{prefix}{n}" for low, high in spans for n in range(int(low), int(high or low) + 1)] or [
            prefix
        ]
    return names
