"""What becomes of each of a Slurm site's settings in the lab, and which components they ask for."""

import re
import shlex
from collections.abc import Collection, Mapping
from pathlib import Path

from lab.schedulers.roles import Role
from lab.schedulers.site_format import NodeAdaptation, Rule, Setting, Values, in_force, names_in
from lab.schedulers.slurm import config
from lab.schedulers.slurm.paths import LOGS, STATE

_NOT_IN_THE_LAB = r"Nodes|AllocNodes|(Allow|Deny)(Groups|Accounts|Qos)|QOS|TRESBillingWeights|Topology"
# A folder of the site's own, which the boot script can make, and which holds none of the lab's.
_OWN_PATH = r"^/(?!(dev|proc|sys)/|var/spool/?$|var/log/?$)[\w.+-]+(/[\w.+-]+)+/?$"
_NODES, _MAX_NODES = "NodeName, NodeSet, DownNodes", 10_000
_ADDRESS = r'\b(?:NodeAddr|NodeHostname|BcastAddr) *= *"?'
_NOT_FOR_A_NODE = rf"{_ADDRESS}(\d|\S*:)|\b(Port|Topology) *=|\bState *= *CLOUD"
_DEBUG = f"PartitionName=debug {config.LAB_NODES} Default=YES"
_SUSPENDING = """SuspendTime, SuspendTimeout, SuspendRate, SuspendExcNodes, SuspendExcParts, SuspendExcStates,
    ResumeTimeout, ResumeRate"""
_RECORDS = ("Event", "Job", "JobEnv", "JobScript", "Resv", "Step", "Suspend", "TXN", "Usage")
_PRODUCTION = "it belongs to production's machines"


def _partition(text: str) -> str:
    """Return a site's partition with the lab's nodes, and without the limits that the lab cannot apply."""
    name, *options = next(config.parse([text])).statements[0].pairs
    words = [name.text, config.LAB_NODES]
    words += [pair.text for pair in options if not re.fullmatch(_NOT_IN_THE_LAB, pair.key, re.I)]
    return config.joined(words)


def _in_a_case(setting: Setting) -> str:
    """Return a setting for the pool of a case, which has none of the site's nodes and submits to its own `debug`."""
    if setting.key in names_in(_NODES):
        return ""
    if setting.key == "partitionname":
        return re.sub(r"(?i)\sDefault\s*=\s*\S+", "", setting.text)
    return setting.text


def _node(text: str) -> str:
    """Return a site's nodes without their addresses, and without the need to be powered up."""
    pairs = next(config.parse([text])).statements[0].pairs
    return config.joined(pair.text for pair in pairs if not re.match(_NOT_FOR_A_NODE, pair.text, re.I))


def _own_nodes(values: Values) -> list[str]:
    """Return the names and host names of the site's nodes, or none if the lab cannot have them beside its own."""
    text = values.get("nodename", "")
    lists = list(map(config.expand, re.findall(rf'(?im)(?:^"?|{_ADDRESS}(?!\d|\S*:))([^\s"]+)', text)))
    names = [name for hosts in lists for name in hosts if name.upper() != "DEFAULT"]
    is_taken = any(re.fullmatch(r"n\d|ctl2?|db|localhost", name) for name in names)
    return list(dict.fromkeys(names)) if all(lists) and not is_taken and len(set(names)) <= _MAX_NODES else []


# fmt: off
_WITH_OWN_NODES = [
    Rule("NodeName", "its nodes are known to the controller, but have no address", _NOT_FOR_A_NODE, rewrite=_node),
    in_force(_NODES),
]
_WITHOUT = {
    "accounting": [
        Rule("AccountingStorageType, AccountingStorageEnforce, AccountingStorageTRES, AccountingStorageParameters, "
             "AccountingStoreFlags, AccountingStoreJobComment, PriorityWeightTRES",
             "the pool has no accounting database", "^(?!.*/none$)", rehearsed=False),
        Rule("PreemptType", "QOSs need an accounting database", "qos", rehearsed=False,
             along="PreemptMode, PreemptExemptTime, PreemptParameters"),
    ],
    "rest": [Rule("AuthAltTypes, AuthAltParameters", "the pool has no slurmrestd", rehearsed=False)],
}
_ON_EVERY_NODE = [
    Rule("AuthAltParameters", "the lab has no identity provider", "jwks=", rehearsed=False),
    in_force("AuthInfo", r"^(?!.*/)|^(socket=)?(/var)?/run/munge/munge.socket.2$"),
    Rule("AuthInfo, JobCredentialPrivateKey, JobCredentialPublicCertificate", "the lab's own munged is used"),
    Rule("TLSType, TLSParameters, CertmgrType, CertmgrParameters, CertgenType, CertgenParameters",
         "the lab makes no certificates for Slurm", "^(?!.*none$)", rehearsed=False),
    in_force("SlurmUser", "^slurm$"),
    in_force("SlurmdUser", "^root$"),
    Rule("SlurmUser, SlurmdUser", "the lab has none of the site's accounts"),
    in_force("PidFile, SlurmctldPidFile, SlurmdPidFile", _OWN_PATH + r"|^/run/[\w.-]+$"),
    in_force("LogFile, SlurmctldLogFile, SlurmdLogFile, SlurmSchedLogFile", rf"^{LOGS}/slurm\w+\.log$"),
    in_force("StateSaveLocation, SlurmdSpoolDir, TmpFS", _OWN_PATH + "|^/tmp/?$"),
    Rule("StateSaveLocation, SlurmdSpoolDir, PidFile, SlurmctldPidFile, SlurmdPidFile, LogFile, SlurmctldLogFile, "
         "SlurmdLogFile, SlurmSchedLogFile, PluginDir, TmpFS, LogTimeFormat", "the lab has its own paths"),
]
_SLURM_CONF = [
    in_force("SlurmctldPort", "^6817$"),
    in_force("AccountingStoragePort", "^6819$"),
    Rule("SlurmctldHost, SlurmctldAddr, SlurmctldPort, ControlMachine, ControlAddr, BackupController, BackupAddr, "
         "MailDomain, MailProg, AccountingStorageHost, AccountingStoragePort, AccountingStorageUser, "
         "AccountingStoragePass", _PRODUCTION),
    Rule("AccountingStorageBackupHost, AccountingStorageExternalHost, DefaultStorageType, DefaultStorageHost, "
         "DefaultStorageLoc, DefaultStoragePort, DefaultStorageUser, DefaultStoragePass, FederationParameters",
         "the lab has one cluster and one slurmdbd", rehearsed=False),
    in_force("JobCompType", "filetxt"),
    Rule("JobCompType, JobCompLoc, JobCompHost, JobCompPort, JobCompUser, JobCompPass, JobCompPassScript, "
         "JobCompParams", "the lab reads finished jobs from a file of its own"),
    Rule("ProctrackType, TaskPlugin, JobAcctGatherType, JobContainerType, NamespaceType",
         "a node has no cgroups or namespaces, and its cores are not real", "cgroup|affinity|tmpfs|namespace", False,
         unless="cgroups"),
    Rule("PrologFlags", "a node has no cgroups", "contain|x11|runinjob", False,
         lambda text: re.sub(r"(?i)contain|x11|runinjob", "Alloc", text), unless="cgroups"),
    Rule("GpuFreqDef", "a node's GPUs are made up", rehearsed=False),
    Rule("TopologyPlugin, TopologyParam, RoutePlugin, SwitchType, AcctGatherEnergyType, AcctGatherFilesystemType, "
         "AcctGatherInfinibandType, AcctGatherInterconnectType, AcctGatherProfileType, BurstBufferType, "
         "NodeFeaturesPlugins, MpiDefault", "the lab has none of this hardware", "^(?!.*(none|pmi2|default)$)", False),
    Rule(f"SuspendProgram, ResumeProgram, ResumeFailProgram, RebootProgram, PowerAction, {_SUSPENDING}",
         "nothing may be suspended or rebooted", rehearsed=False, unless="power"),
    Rule("PlugStackConfig, UsePAM", "the pool has neither SPANK nor PAM", "^(?!0$|no$)", rehearsed=False),
    Rule("PartitionName", "it gets the lab's nodes, and no limits by account, group or QOS", rewrite=_partition),
    Rule(f"{_NODES}, FrontendName, SlurmdParameters, FastSchedule", "the lab has its own nodes"),
]
_SLURMDBD_CONF = [
    in_force("DbdPort", "^6819$"),
    in_force("DbdHost, StorageHost", "^localhost$"),
    in_force("StoragePort", "^3306$"),
    Rule("DbdHost, DbdAddr, DbdBackupHost, DbdPort, StorageHost, StorageBackupHost, StoragePort, StoragePass, "
         "StoragePassScript, StorageParameters", _PRODUCTION),
    Rule(", ".join(f"Purge{kind}After, Purge{kind}Months, {kind}Purge" for kind in _RECORDS),
         "it would remove the records that are compared", rehearsed=False,
         along="ArchiveEvents, ArchiveJobs, ArchiveJobEnv, ArchiveJobScript, ArchiveResvs, ArchiveSteps, "
         "ArchiveSuspend, ArchiveTXN, ArchiveUsage"),
    Rule("ArchiveDir, ArchiveScript", "the lab archives nothing", rehearsed=False),
]
# fmt: on


def _components(values: Mapping[Role, Values]) -> dict[str, str]:
    """Return the components that the settings ask for, each with the setting that does."""
    cluster = values["manager"]
    wanted = {
        "accounting": "slurmdbd" in cluster.get("accountingstoragetype", "") and "AccountingStorageType",
        "rest": "jwt" in cluster.get("authalttypes", "") and "AuthAltTypes",
        "backup": ("\n" in cluster.get("slurmctldhost", "") and "SlurmctldHost")
        or (bool(cluster.get("backupcontroller")) and "BackupController"),
    }
    if values.get("database") and "accountingstoragetype" not in cluster:
        wanted["accounting"] = "StorageType"
    return {component: setting for component, setting in wanted.items() if setting}


def fit(role: Role, values: Mapping[Role, Values], without: Collection[str]) -> NodeAdaptation:
    """Return what the lab does so that one kind of node can run with the site's settings."""
    cluster, own = values["manager"], values[role]
    components = {name: setting for name, setting in _components(values).items() if name not in without}
    lacking = [name for name in _WITHOUT if name not in components]
    rules = [rule for name in lacking for rule in _WITHOUT[name]] + _ON_EVERY_NODE
    if role == "database" and "accounting" not in components:
        return NodeAdaptation([Rule(", ".join(own), "the pool has no accounting database", rehearsed=False)])
    lines = []
    if role == "database":
        rules += _SLURMDBD_CONF
        if cluster.get("authtype") and "authtype" not in own:
            lines.append(f"AuthType={cluster['authtype']}")
    else:
        rules += [*(_WITH_OWN_NODES if _own_nodes(own) else ()), *_SLURM_CONF]
        if not re.search(r"(?im)^(?!default\b)\S", own.get("partitionname", "")):
            lines.append(_DEBUG)
    has_gpus = "gpu" in cluster.get("grestypes", "").lower().strip('"').split(",")
    return NodeAdaptation(
        rules,
        config="\n".join(lines),
        timers=["slurmctldtimeout"] if "backup" in components else [],
        in_a_case=_in_a_case,
        for_a_case="" if role == "database" else _DEBUG,
        boot_script=_boot_script(role, own),
        components=components,
        gpus=2 * has_gpus,
    )


def _boot_script(role: Role, values: Values) -> str:
    def path(name: str, default: str = "") -> str:
        value = values.get(name, "").strip('"')
        return value.rstrip("/") if re.search(_OWN_PATH, value) else default

    key = re.search(r"jwt_key=(/[\w./+-]+)", values.get("authaltparameters", ""))
    jwt_key = key[1] if key else f"{STATE}/jwt_hs256.key"
    is_worker = role == "worker"
    variables = {
        "OWN": "/var/spool/slurmd" if is_worker else STATE,
        "SITES": path("slurmdspooldir" if is_worker else "statesavelocation"),
        "SCRATCH": path("tmpfs"),
        "PID_FILES": " ".join(path(name) for name in values if name.endswith("pidfile")),
        "JWT_KEY": jwt_key if "authalttypes" in values and not is_worker else "",
    }
    assignments = "".join(f"{name}={shlex.quote(value)}\n" for name, value in variables.items())
    return assignments + Path(__file__).with_name("site_boot.sh").read_text()
