"""Reads a site's slurm.conf and slurmdbd.conf, and names the plugins that its files need."""

import re
from collections.abc import Iterator
from pathlib import Path

from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile, Tree
from lab.schedulers.site_format import UNKNOWN_LINE, ConfigFormat, Setting
from lab.schedulers.slurm import config, site_rules

# These settings take a plugin's name without its kind too.
_KINDS = {
    "mpidefault": "mpi",
    "jobsubmitplugins": "job_submit",
    "clifilterplugins": "cli_filter",
    "nodefeaturesplugins": "node_features",
    "taskplugin": "task",
    "authalttypes": "auth",
}


def _plugins(key: str, value: str) -> Iterator[str]:
    """Yield the plugins that a setting names. Later releases have none, and need none, for doing nothing."""
    kind = _KINDS.get(key.lower())
    # What these two chose is built in now.
    if not kind and not re.fullmatch(r"(?i)(?!RoutePlugin|LaunchType)\w+(Types?|Plugins?)", key):
        return
    for name in value.strip('"').split(","):
        plugin = name if "/" in name or not kind else f"{kind}/{name}"
        if re.fullmatch(r"\w+/(?!none$|default$)\w+", plugin):
            yield plugin.replace("cred/slurm", "auth/slurm")  # one file has both
        if plugin.endswith("/cgroup"):
            yield "cgroup/v2?"  # it is loaded unasked on today's kernels, and a build leaves it out without a word


def _read(tree: Tree, role: Role) -> Iterator[Setting]:
    if file := tree.find("/etc/slurm/slurmdbd.conf" if role == "database" else "/etc/slurm/slurm.conf"):
        tree.used.add(file.path)
        tree.entries.append(file)
        yield from _settings(tree, (file,))


def _settings(tree: Tree, within: tuple[SiteFile, ...]) -> Iterator[Setting]:
    """Yield the settings of the last file in `within`, which is the chain of includes that led to it."""
    places, texts = zip(*within[-1].lines(), strict=True)
    for line in config.parse(texts):
        where = places[line.number - 1]
        if found := re.fullmatch(r"(?i)include\s+(\S+)", line.code.strip()):
            path = found[1].replace("%c", _cluster_name(within[0]))
            yield from _settings(tree, (*within, tree.included(path, where, within)))
        elif line.rest:
            yield Setting(UNKNOWN_LINE, "", line.code, where)
        else:
            for statement in line.statements:
                value = statement.text.partition("=")[2].lstrip()
                adds = statement.is_record or statement.key == "slurmctldhost"
                yield Setting(statement.pairs[0].key, value, config.joined([statement.text]), where, adds)


def _cluster_name(file: SiteFile) -> str:
    return "".join(re.findall(r'(?im)^[ \t]*ClusterName *= *"?([\w.-]+)', file.text)[:1]).lower()


_SIDE_FILES = r"(cgroup|gres|plugstack|topology|acct_gather|job_container)\.conf"

CONFIG_FORMAT = ConfigFormat(
    folder="/etc/slurm",
    read=_read,
    fit=site_rules.fit,
    needs_file=r"\w*(Prolog|Epilog)(Slurmctld)?|\w+(Program|Prog)",
    config_files=rf"{_SIDE_FILES}|(slurm|slurmdbd|oci|mpi|burst_buffer|helpers|knl\w*|nonstop|ext_sensors)\.conf"
    r"|(topology|namespace|resources)\.yaml",
    parser=Path(__file__).with_name("parse.sh"),
    side_files=_SIDE_FILES,
    plugins=_plugins,
)
