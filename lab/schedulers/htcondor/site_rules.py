"""What becomes of each of an HTCondor site's settings in the lab, and which daemons and components they ask for."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from lab.schedulers.htcondor import site_security
from lab.schedulers.layout import CPUS
from lab.schedulers.roles import Role
from lab.schedulers.site_format import SECURITY, Fitting, Rule, Values, in_force

# fmt: off
_WHATEVER_THE_DAEMON = [
    Rule(r"HIBERNATION_PLUGIN\w*|HIBERNATE_CHECK_INTERVAL|LINUX_HIBERNATION_METHOD|ROOSTER_WAKEUP_CMD",
         "nothing may sleep; the case offline-ep tries hibernation with a harmless plugin"),
    Rule(r"\w*KERNEL_TUNING\w*|DISCARD_SESSION_KEYRING_ON_STARTUP|CREATE_CORE_FILES|MASTER_SHUTDOWN_\w+|"
         r"DEFAULT_MASTER_SHUTDOWN_SCRIPT|MAIL|SENDMAIL|CONDOR_(ADMIN|DEVELOPERS\w*)", "the lab leaves its host alone"),
    Rule(r"NEGOTIATOR_(SLOT|SUBMITTER)_CONSTRAINT|COLLECTOR_REQUIREMENTS", "it chooses among production's machines",
         rehearsed=False),
    Rule(r"FLOCK_\w+|CONDOR_VIEW_HOST|HAD_\w+|REPLICATION_\w+|MASTER_HA_LIST|MASTER_\w+_CONTROLLER|"
         r"GANGLIA\w+|JOB_ROUTER_SCHEDD\d_\w+", "the lab has one pool with one central manager", rehearsed=False),
]
_WITHOUT_CREDD = [Rule(r"(SEC_CREDENTIAL|CREDD|\w*CREDMON)_\w+", "the pool has no credd", rehearsed=False)]
_RULES = [
    Rule(r"\w*CGROUP\w*|MOUNT_UNDER_SCRATCH|USE_PID_NAMESPACES|NAMED_CHROOT|LVM_\w+|STARTD_ENFORCE_DISK_LIMITS",
         "a node has no cgroups, and cannot mount", rehearsed=False),
    Rule(r"(MACHINE_RESOURCE|OFFLINE_MACHINE_RESOURCE)\w*_GPUs|STARTD_DETECT_GPUS", "a node's GPUs are made up"),
    Rule("use FEATURE", "the lab's made-up GPUs, or its own credmon, stand in for it", "^(GPU|OAuth)"),
    Rule("use FEATURE", "a node has no container runtime, and the lab no token issuer", "Docker|SciToken", False),
    Rule(r"(DOCKER|SINGULARITY|APPTAINER|VM)(_\w+)?", "a node cannot run containers or VMs", rehearsed=False),
    Rule(r"SEC_CREDENTIAL_(DIRECTORY|MONITOR|PRODUCER|STORER)\w*|\w*CREDMON\w*|AUTO_INCLUDE_CREDD\w+",
         "the lab's own credmon issues the tokens"),
    Rule("DAEMON_LIST|DC_DAEMON_LIST|use ROLE", "each node runs the daemons of its role in the lab"),
    in_force(r"(USE_SHARED_PORT|BIND_ALL_INTERFACES|(ENABLE|PREFER)_IPV4)", "^(true|auto)$"),
    in_force(r"SHARED_PORT_(PORT|ARGS)", r"^(-p )?9618$"),
    in_force(r"SHARED_PORT_MAX_\w+|CCB_(?!ADDRESS)\w+|COLLECTOR_HOST", r"^(?!.*[.:?,])"),
    Rule(r"\w+_HOST|(UID|FILESYSTEM|EMAIL|TRUST)_DOMAIN|DEFAULT_DOMAIN_NAME|NO_DNS|(PRIVATE_)?NETWORK_\w+|CCB_\w+|"
         r"BIND_ALL_INTERFACES|(ENABLE|PREFER)_IPV[46]|(MASTER|SCHEDD|STARTD|NEGOTIATOR)_NAME|DedicatedScheduler|"
         r"(USE_)?SHARED_PORT\w*|(IN_|OUT_)?(LOW|HIGH)PORT|COLLECTOR_(PORT|ARGS)|(FULL_)?HOSTNAME|HOST_ALIAS",
         "it names production's machines or network"),
    Rule(r"CONDOR_IDS|SLOT\d+(_\d+)?_USER|NOBODY_SLOT_USER|DEDICATED_EXECUTE_ACCOUNT_REGEXP|STARTER_ALLOW_RUNAS_OWNER|"
         r"TRUST_UID_DOMAIN", "the lab has none of the site's accounts"),
    Rule(r"RELEASE_DIR|S?BIN|LIB|LIBEXEC|LOCAL_DIR|(REQUIRE_)?LOCAL_CONFIG_\w+|LOG|LOCK|RUN|SPOOL|(SLOT\d+_)?EXECUTE|"
         r"\w*HISTORY(_DIR)?|JOB_QUEUE_LOG|\w+_(ADDRESS_FILE|ADDRESS|LOCK|SOCKET_DIR)|MASTER|COLLECTOR|NEGOTIATOR|"
         r"SCHEDD|SHADOW|STARTD|STARTER|PROCD", "the lab has its own paths"),
    Rule(r"(?!COLLECTOR_PERSISTENT_AD)\w+_LOG|LOG_TO_SYSLOG", "the lab collects the logs, and never rotates them"),
    Rule("COLLECTOR_PERSISTENT_AD_LOG", "the lab has its own paths",
         rewrite=lambda text: "COLLECTOR_PERSISTENT_AD_LOG = $(SPOOL)/offline_ads.log"),
    Rule(r"(MASTER_|NEGOTIATOR_)?UPDATE_(INTERVAL|OFFSET)|(NEGOTIATOR|SCHEDD)_(MIN_)?INTERVAL|NEGOTIATOR_CYCLE_DELAY|"
         r"MASTER_BACKOFF_\w+|RUNBENCHMARKS|MASTER_(CHECK_NEW_EXEC_INTERVAL|NEW_BINARY_DELAY)",
         "the lab's timers are shorter"),
    Rule("NUM_CPUS|MEMORY|RESERVED_(MEMORY|DISK)", "a node has 4 CPUs and 4 GiB, or what its slots need"),
]
# fmt: on

_USUAL_DAEMONS = re.compile(r"MASTER|COLLECTOR|NEGOTIATOR|SCHEDD|STARTD|SHARED_PORT|PROCD|JOB_ROUTER|CRED\w+")
# A site's further daemons run in the lab if they are one of these, each on the nodes of this role.
_ROLE_OF: dict[str, Role] = {
    "collector": "manager",
    "negotiator": "manager",
    "defrag": "manager",
    "schedd": "submit",
}
_MEMORY_MB = 4096


def _listed(values: Values) -> list[str]:
    return list(dict.fromkeys(re.findall(r"\w+", values.get("daemon_list", "").upper())))


def _further_daemons(values: Values) -> dict[str, str | None]:
    """Return each daemon beyond the usual ones, with what it is an instance of if the lab can run it."""
    found: dict[str, str | None] = {}
    for name in _listed(values):
        if not _USUAL_DAEMONS.fullmatch(name):
            kind = values.get(name.lower(), name.lower()).rpartition("condor_")[2]
            takes_the_pools_port = "9618" in values.get(f"{name.lower()}_args", "")
            found[name] = kind if kind in _ROLE_OF and not takes_the_pools_port else None
    return found


def _amount(slot_type: str, resource: str) -> int:
    """Return how much of a resource a slot type asks for in absolute numbers, and not as a share."""
    found = re.search(rf"(?i)\b(?:{resource})\w*\s*=\s*(\d+)(?![\d/%.])", slot_type)
    return int(found[1]) if found else 0


def _slot_counts(values: Values) -> dict[str, int]:
    """Return how many slots of each type the site cuts a machine into, by the type's setting."""
    return {
        name.replace("num_slots", "slot"): int(count)
        for name, count in values.items()
        if re.fullmatch(r"num_slots(_type_\d+)?", name) and re.fullmatch(r"\d{1,3}", count)
    }


def _needed(values: Values, resource: str) -> int:
    """Return how much of a resource a machine needs for the slots that the site has cut it into."""
    return sum(
        count * _amount(values.get(name, ""), resource) for name, count in _slot_counts(values).items()
    )


def _size(values: Values) -> Iterator[str]:
    slots = sum(_slot_counts(values).values())
    if (cpus := max(_needed(values, "c"), slots)) > CPUS:
        yield f"NUM_CPUS = {cpus}"
    if (memory := max(_needed(values, "m|r"), 1024 * slots)) > _MEMORY_MB:
        yield f"MEMORY = {memory}"


def fit(role: Role, values: Mapping[Role, Values], without: Collection[str]) -> Fitting:
    """Return what the lab does so that one kind of node can run with the site's settings."""
    own, on_submit = values[role], _listed(values["submit"])
    wanted = {
        "job-router": "JOB_ROUTER" in on_submit,
        "credd": any(name.startswith("CRED") for name in on_submit),
    }
    components = {name: "DAEMON_LIST" for name in wanted if wanted[name] and name not in without}
    has_gpus = any(re.fullmatch(r"machine_resource\w*_gpus", name) for name in values["worker"])
    gpus = min(64, max(2 * has_gpus, _needed(values["worker"], "gpu")))

    further = _further_daemons(own)
    rules = list(_WHATEVER_THE_DAEMON)
    for name in sorted(further, key=len, reverse=True):  # HAD_ALLOCATED is not one of HAD's settings
        its_settings = rf"{name}([._].*)?"
        absent = Rule(its_settings, f"the lab does not run the site's {name}", rehearsed=False)
        rules.append(in_force(its_settings) if further[name] else absent)
    if "credd" not in components:
        rules += _WITHOUT_CREDD
    security_rules, lines = (
        site_security.fit(own) if SECURITY not in without else (site_security.SET_ASIDE, [])
    )
    if role == "worker":
        lines += _size(own)

    here = {name: kind for name, kind in further.items() if kind and _ROLE_OF[kind] == role}
    more = [f"DAEMON_LIST = $(DAEMON_LIST) {' '.join(here)}"] if here else []
    more += [f"{name}.{kind.upper()}_ADDRESS_FILE = $(LOG)/.{name}_address" for name, kind in here.items()]
    boot_script = f"FURTHER='{' '.join(here)}'\n" + Path(__file__).with_name("site_boot.sh").read_text()
    return Fitting(
        [*rules, *security_rules, *_RULES],
        config="\n".join(lines),
        more_daemons="\n".join(more),
        boot_script=boot_script,
        components=components,
        gpus=gpus,
    )
