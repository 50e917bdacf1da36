"""Reads HTCondor's config files, and lists the settings in them that the lab cannot take as they are."""

import re
from collections.abc import Iterator
from pathlib import Path

from lab.errors import InputError
from lab.schedulers.site_files import SiteFile, Tree
from lab.schedulers.upgrading import ConfigFormat, Rule, Setting

_PRODUCTION = "it names production's machines or network"
_RULES = [
    Rule(r"HIBERNATION_PLUGIN\w*|HIBERNATE_CHECK_INTERVAL|LINUX_HIBERNATION_METHOD|ROOSTER_WAKEUP_CMD",
         "nothing may sleep; the case offline-ep tries hibernation with a harmless plugin"),
    Rule(r"\w*KERNEL_TUNING\w*|DISCARD_SESSION_KEYRING_ON_STARTUP|CREATE_CORE_FILES|MASTER_SHUTDOWN_\w+|"
         r"DEFAULT_MASTER_SHUTDOWN_SCRIPT|MAIL|SENDMAIL|CONDOR_(ADMIN|DEVELOPERS\w*)", "the lab leaves its host alone"),
    Rule(r"\w*CGROUP\w*|MOUNT_UNDER_SCRATCH|USE_PID_NAMESPACES|NAMED_CHROOT|LVM_\w+|STARTD_ENFORCE_DISK_LIMITS",
         "a node has no cgroups, and cannot mount", rehearsed=False),
    Rule(r"\w*GPU\w*", "a node has no GPUs", rehearsed=False),
    Rule("use FEATURE", "a node has no GPUs, and no OAuth or container runtime", "GPU|OAuth|Docker|SciToken", False),
    Rule(r"(DOCKER|SINGULARITY|APPTAINER|VM)(_\w+)?", "a node cannot run containers or VMs", rehearsed=False),
    Rule(r"FLOCK_\w+|CONDOR_VIEW_HOST|HAD_\w+|REPLICATION_\w+|MASTER_HA_LIST|MASTER_\w+_CONTROLLER|CREDD_\w+|"
         r"GANGLIA\w+|JOB_ROUTER_SCHEDD\d_\w+",
         "the lab has one pool with one central manager", rehearsed=False),
    Rule("DAEMON_LIST", "only the usual daemons of each role run, and a job router that is given no job",
         r"\bJOB_ROUTER\b", rehearsed=False, component="job-router"),
    Rule("DAEMON_LIST", "only the usual daemons of each role run",
         r"\b(HAD|REPLICATION|CRED\w+|GANGLIAD|DEFRAG|ROOSTER|KBDD)\b", rehearsed=False),
    Rule("DAEMON_LIST|DC_DAEMON_LIST|use ROLE", "each node runs the daemons of its role in the lab"),
    Rule(r"use SECURITY|SEC_\w+|(HOST)?(ALLOW|DENY)_(READ|WRITE|DAEMON|ADMINISTRATOR|NEGOTIATOR|CONFIG|OWNER|CLIENT|"
         r"ADVERTISE)\w*|TRUST_\w+|(AUTH_SSL|KERBEROS|GSI|SCITOKENS)_\w+|CERTIFICATE_MAPFILE",
         "the lab's own key and authorization are used"),
    Rule(r"\w+_HOST|(UID|FILESYSTEM|EMAIL)_DOMAIN|DEFAULT_DOMAIN_NAME|NO_DNS|(PRIVATE_)?NETWORK_\w+|CCB_\w+|"
         r"BIND_ALL_INTERFACES|(ENABLE|PREFER)_IPV[46]|(MASTER|SCHEDD|STARTD|NEGOTIATOR)_NAME|DedicatedScheduler|"
         r"(USE_)?SHARED_PORT\w*|(IN_|OUT_)?(LOW|HIGH)PORT|COLLECTOR_(PORT|ARGS)|(FULL_)?HOSTNAME", _PRODUCTION),
    Rule(r"CONDOR_IDS|SLOT\d+_USER|DEDICATED_EXECUTE_ACCOUNT_REGEXP|STARTER_ALLOW_RUNAS_OWNER",
         "the lab has none of the site's accounts"),
    Rule(r"RELEASE_DIR|S?BIN|LIB|LIBEXEC|LOCAL_DIR|(REQUIRE_)?LOCAL_CONFIG_\w+|LOG|LOCK|RUN|SPOOL|(SLOT\d+_)?EXECUTE|"
         r"\w*HISTORY(_DIR)?|JOB_QUEUE_LOG|\w+_(ADDRESS_FILE|ADDRESS|LOCK|SOCKET_DIR)|MASTER|COLLECTOR|NEGOTIATOR|"
         r"SCHEDD|SHADOW|STARTD|STARTER|PROCD", "the lab has its own paths"),
    Rule(r"(?!COLLECTOR_PERSISTENT_AD)\w+_LOG|LOG_TO_SYSLOG", "the lab collects the logs, and never rotates them"),
    Rule("COLLECTOR_PERSISTENT_AD_LOG", "the lab has its own paths",
         rewrite=lambda text: "COLLECTOR_PERSISTENT_AD_LOG = $(SPOOL)/offline_ads.log"),
    Rule(r"(MASTER_|NEGOTIATOR_)?UPDATE_(INTERVAL|OFFSET)|(NEGOTIATOR|SCHEDD)_(MIN_)?INTERVAL|NEGOTIATOR_CYCLE_DELAY|"
         r"MASTER_BACKOFF_\w+|RUNBENCHMARKS", "the lab's timers are shorter"),
    Rule("NUM_CPUS|MEMORY|RESERVED_(MEMORY|DISK)", "a node has 4 CPUs and 4 GiB"),
]  # fmt: skip

_ASSIGNMENT = re.compile(r"\s*([+\w.]+)\s*(?:@=\s*(\w+)\s*$|=\s*(.*?)\s*$)")
_OLD_ASSIGNMENT = re.compile(r"(?i)\s*(?!(?:include|use)\b)([\w.]+)\s*:\s*(.*?)\s*$")
_USE = re.compile(r"(?i)\s*use\s+(\w+)\s*:\s*(\S.*)")
_INCLUDE = re.compile(r"(?i)\s*@?include\s*([^:=]*?)\s*:\s*(\S.*?)\s*$")
_CONTROL_LINE = re.compile(r"(?i)\s*(?:(if|elif)\s+\S|(else|endif)\s*$|(?:warning|error)\s*:|\[[^=]*$)")


def _is_config(file: SiteFile) -> bool:
    path = file.path
    if file.content.startswith(b"#!") or re.search(r"(?i)^readme|\.(md|sh|py|pl|ya?ml|j2|sub)$", path.name):
        return False
    flat = len(path.parts) == 1 and re.search(r"(?i)^\d+[-_.]|\.(conf|config|cfg|local)$", path.name)
    return (
        bool(flat) or path.parent.name == "config.d" or path.name in ("condor_config", "condor_config.local")
    )


def _read(tree: Tree) -> Iterator[Setting]:
    if slurm := next((file for file in tree.files if str(file.path).lower() == "slurm.conf"), None):
        raise InputError(f"{slurm.shown} is Slurm's config; add --scheduler slurm")
    rank = {"condor_config": 0, "condor_config.local": 2}
    for file in sorted(
        filter(_is_config, tree.files), key=lambda file: (rank.get(file.path.name, 1), file.path.name)
    ):
        if file.path not in tree.used:
            tree.used.add(file.path)
            tree.entries.append(file)
            yield from _settings(tree, (file,))


def _settings(tree: Tree, within: tuple[SiteFile, ...]) -> Iterator[Setting]:
    """Yield the settings of the last file in `within`, which is the chain of includes that led to it."""
    lines = within[-1].lines()
    open_ifs = []
    for where, line in lines:
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        while line.rstrip().endswith("\\"):
            more = next((text for _, text in lines if not text.lstrip().startswith("#")), "")
            line = line.rstrip()[:-1] + more.lstrip()
        if found := _ASSIGNMENT.match(line):
            body = _block(lines, found[2], where) if found[2] else []
            value = "\n".join(body[:-1]) if found[2] else found[3]
            yield Setting(found[1], value, "\n".join([line.strip(), *body]), where)
        elif found := _USE.match(line):
            # One line may name several templates, and a rule may be about only one of them.
            for template in re.findall(r"\w+\s*(?:\((?:[^()]|\([^()]*\))*\))?", found[2]):
                yield Setting(f"use {found[1].upper()}", template, f"use {found[1]} : {template}", where)
        elif found := _INCLUDE.match(line):
            if "command" in found[1].lower() or found[2].endswith("|"):
                yield Setting("include command", found[2], line, where)
            elif "ifexist" not in found[1].lower() or tree.find(found[2]):
                yield from _settings(tree, (*within, tree.included(found[2], where, within)))
        elif found := _CONTROL_LINE.match(line):
            word = (found[1] or found[2] or "").lower()
            if word == "if":
                open_ifs.append(where)
            elif word and not open_ifs:
                raise InputError(f"{where}: this `{word}` has no `if`")
            elif word == "endif":
                open_ifs.pop()
            yield Setting("", "", line, where)
        elif found := _OLD_ASSIGNMENT.match(line):
            yield Setting(found[1], found[2], line.strip(), where)
        else:
            raise InputError(
                f"{where}: this line does not parse; expected NAME = VALUE, `use`, `include` or `if`"
            )
    if open_ifs:
        raise InputError(f"{open_ifs[-1]}: this `if` has no `endif`")


def _block(lines: Iterator[tuple[str, str]], tag: str, where: str) -> list[str]:
    body = []
    for _, line in lines:
        body.append(line)
        if line.strip() == f"@{tag}":
            return body
    raise InputError(f"{where}: this block has no closing @{tag}")


CONFIG_FORMAT = ConfigFormat(
    folder="/etc/condor",
    read=_read,
    rules=[Rule("include command", "config that a program prints is not read", rehearsed=False), *_RULES],
    needs_file=r"USER_JOB_WRAPPER|\w+_EXECUTABLE|\w+_HOOK_\w+|CLASSAD_USER_\w+|\w+_PLUGINS|MACHINE_RESOURCE_INVENTORY\w+"
    r"|JOB_ROUTER_ENTRIES_(FILE|CMD)",
    untried_files=r"\.(service|so)$",
    parser=Path(__file__).with_name("parse.sh"),
)
