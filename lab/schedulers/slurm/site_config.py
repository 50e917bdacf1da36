"""Reads a site's slurm.conf, and lists the settings in it that the lab cannot take as they are."""

import re
from collections.abc import Iterator
from pathlib import Path

from lab.errors import InputError
from lab.schedulers.site_files import SiteFile, Tree
from lab.schedulers.slurm import config
from lab.schedulers.upgrading import ConfigFormat, Rule, Setting

_NOT_IN_THE_LAB = (
    r"Nodes|Default|AllocNodes|(Allow|Deny)(Groups|Accounts|Qos)|QOS|TRESBillingWeights|\w+PerGPU"
)


def _partition(text: str) -> str:
    """Return a site's partition with the lab's nodes, and without the limits that the lab cannot apply."""
    name, *options = next(config.parse([text])).statements[0].pairs
    words = [name.text, "Nodes=ALL"]
    words += [pair.text for pair in options if not re.fullmatch(_NOT_IN_THE_LAB, pair.key, re.I)]
    if name.value == "debug":
        words.append("Default=YES")
    return config.joined(words)


_RULES = [
    Rule(r"AccountingStor\w+|JobComp\w+|DefaultStorage\w+|PriorityWeightTRES", "the lab has no accounting database",
         rehearsed=False),
    Rule("PreemptType", "QOSs need an accounting database", "qos", rehearsed=False, along=r"Preempt\w+"),
    Rule("ProctrackType|TaskPlugin|JobAcctGatherType|JobContainerType|NamespaceType",
         "a node has no cgroups or namespaces, and its cores are not real", "cgroup|affinity|tmpfs|namespace", False),
    Rule("PrologFlags", "a node has no cgroups", "contain|x11|runinjob", False,
         lambda text: re.sub(r"(?i)contain|x11|runinjob", "Alloc", text)),
    Rule(r"GresTypes|\w+PerGPU|GpuFreqDef", "a node has no GPUs", rehearsed=False),
    Rule(r"Topology\w+|RoutePlugin|SwitchType|AcctGather\w+|BurstBufferType|NodeFeaturesPlugins|MpiDefault",
         "the lab has none of this hardware", "^(?!.*none$)", rehearsed=False),
    Rule(r"(Suspend|Resume)\w+|RebootProgram", "nothing may be suspended or rebooted", rehearsed=False),
    Rule("Backup(Controller|Addr)|PlugStackConfig|UsePAM", "the lab has one controller, and neither SPANK nor PAM",
         rehearsed=False),
    Rule("PartitionName", "it gets the lab's nodes, and no limits by account or group", rewrite=_partition),
    Rule("NodeName|NodeSet|DownNodes|FrontendName|SlurmdParameters|FastSchedule", "the lab has its own nodes"),
    Rule("ClusterName|Slurmctld(Host|Addr|Port)|Control(Machine|Addr)|SlurmdPort|MailDomain|MailProg",
         "it names production's machines"),
    Rule(r"Auth\w+|Cred\w+|CryptoType|JobCredential\w+|TLS\w+|Slurmd?User",
         "the lab's own munge key and users are used"),
    Rule(r"StateSaveLocation|SlurmdSpoolDir|\w+(Pid|Log)File|PluginDir|TmpFS|LogTimeFormat",
         "the lab has its own paths"),
]  # fmt: skip


# These settings take a plugin's name without its kind too.
_KINDS = {
    "mpidefault": "mpi",
    "jobsubmitplugins": "job_submit",
    "clifilterplugins": "cli_filter",
    "nodefeaturesplugins": "node_features",
    "taskplugin": "task",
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
            yield plugin


def _read(tree: Tree) -> Iterator[Setting]:
    if file := tree.find("/etc/slurm/slurm.conf"):
        tree.used.add(file.path)
        tree.entries.append(file)
        yield from _settings(tree, (file,))


def _settings(tree: Tree, within: tuple[SiteFile, ...]) -> Iterator[Setting]:
    """Yield the settings of the last file in `within`, which is the chain of includes that led to it."""
    places, texts = zip(*within[-1].lines(), strict=True)
    for line in config.parse(texts):
        where = places[line.number - 1]
        if found := re.fullmatch(r"(?i)include\s+(\S+)", line.code.strip()):
            yield from _settings(tree, (*within, tree.included(found[1], where, within)))
            continue
        if line.rest:
            raise InputError(f"{where}: this line does not parse; expected Key=Value, or `Include FILE`")
        for statement in line.statements:
            value = statement.text.partition("=")[2].lstrip()
            text = config.joined([statement.text])
            yield Setting(statement.pairs[0].key, value, text, where, adds=statement.is_record)


CONFIG_FORMAT = ConfigFormat(
    folder="/etc/slurm",
    read=_read,
    rules=_RULES,
    needs_file=r"\w*(Prolog|Epilog)(Slurmctld)?|\w+(Program|Prog)",
    untried_files=r"^(cgroup\w*|gres|topology|slurmdbd|acct_gather|plugstack|job_container|oci|mpi)\.conf$|\.(service|so)$",
    parser=Path(__file__).with_name("parse.sh"),
    side_files=r"(cgroup|gres|plugstack)\.conf",
    plugins=_plugins,
)
