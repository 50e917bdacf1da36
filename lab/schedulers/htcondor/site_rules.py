"""What becomes of each of an HTCondor site's settings in the lab, and which daemons and components they ask for."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from lab.schedulers.htcondor import site_security
from lab.schedulers.layout import CPUS
from lab.schedulers.roles import Role
from lab.schedulers.site_format import NodeAdaptation, Rule, Values, in_force, names_in

_SUBSYSTEMS = """MASTER COLLECTOR NEGOTIATOR SCHEDD SHADOW STARTD STARTER PROCD SHARED_PORT CREDD JOB_ROUTER GRIDMANAGER
    DEFRAG ROOSTER KBDD HAD REPLICATION TRANSFERER GANGLIAD C_GAHP C_GAHP_WORKER_THREAD TOOL SUBMIT"""
_OTHER_LOGS = """DEFAULT EVENT NEGOTIATOR_MATCH SCHEDD_AUDIT SHARED_PORT_AUDIT SHADOW_STATS STARTER_STATS
    SHADOW_RECONNECT FILE_TRANSFER_STATS VM_GAHP ARC_GAHP EC2_GAHP GCE_GAHP"""
_TIMERS = """UPDATE_INTERVAL, UPDATE_OFFSET, MASTER_UPDATE_INTERVAL, NEGOTIATOR_UPDATE_INTERVAL, NEGOTIATOR_INTERVAL,
    NEGOTIATOR_MIN_INTERVAL, NEGOTIATOR_CYCLE_DELAY, SCHEDD_INTERVAL, SCHEDD_MIN_INTERVAL, MASTER_BACKOFF_CEILING,
    MASTER_BACKOFF_CONSTANT, MASTER_BACKOFF_FACTOR"""
_ONE_MANAGER = "the lab has one pool with one central manager"
_CREDMON = """SEC_CREDENTIAL_DIRECTORY, SEC_CREDENTIAL_DIRECTORY_KRB, SEC_CREDENTIAL_DIRECTORY_OAUTH,
    SEC_CREDENTIAL_MONITOR, SEC_CREDENTIAL_MONITOR_OAUTH, SEC_CREDENTIAL_MONITOR_OAUTH_LOG, SEC_CREDENTIAL_PRODUCER,
    SEC_CREDENTIAL_STORER, AUTO_INCLUDE_CREDD_IN_DAEMON_LIST, CREDMON_KRB, CREDMON_KRB_LOG, CREDMON_OAUTH,
    CREDMON_OAUTH_LOG, CREDMON_WEB_PREFIX, LOCAL_CREDMON_PROVIDER_NAME, LOCAL_CREDMON_PROVIDER_NAMES,
    LOCAL_CREDMON_ISSUER, LOCAL_CREDMON_KEY_ID, LOCAL_CREDMON_PRIVATE_KEY, LOCAL_CREDMON_PUBLIC_KEY,
    LOCAL_CREDMON_PRIVATE_KEY_ALGORITHM, LOCAL_CREDMON_AUTHZ_GROUP_MAPFILE, LOCAL_CREDMON_AUTHZ_GROUP_REQUIREMENT,
    OAUTH2_CREDMON_PROVIDER_NAMES, VAULT_CREDMON_PROVIDER_NAMES, PELICAN_CREDMON_PROVIDER_NAMES,
    SUBMIT_ADD_LOCAL_CREDMON_PROVIDERS, SUBMIT_ADD_LOCAL_CREDMON_PROVIDER_NAMES"""


def _each(template: str, subsystems: str = _SUBSYSTEMS) -> str:
    """Return the names that the manual writes with <SUBSYS>, for each subsystem."""
    return ", ".join(template.replace("<SUBSYS>", name) for name in subsystems.split())


# fmt: off
_WHATEVER_THE_DAEMON = [
    Rule("HIBERNATION_PLUGIN, HIBERNATION_PLUGIN_ARGS, HIBERNATE_CHECK_INTERVAL, LINUX_HIBERNATION_METHOD, "
         "ROOSTER_WAKEUP_CMD", "nothing may sleep; the case offline-ep tries hibernation with a harmless plugin",
         unless="power"),
    Rule("ENABLE_KERNEL_TUNING, LINUX_KERNEL_TUNING_SCRIPT, KERNEL_TUNING_LOG, DISCARD_SESSION_KEYRING_ON_STARTUP, "
         "CREATE_CORE_FILES, DEFAULT_MASTER_SHUTDOWN_SCRIPT, MAIL, SENDMAIL, CONDOR_ADMIN, CONDOR_DEVELOPERS, "
         "CONDOR_DEVELOPERS_COLLECTOR", "the lab leaves its host alone"),
    Rule("NEGOTIATOR_SLOT_CONSTRAINT, NEGOTIATOR_SUBMITTER_CONSTRAINT, COLLECTOR_REQUIREMENTS",
         "it chooses among production's machines", rehearsed=False),
    Rule("FLOCK_TO, FLOCK_FROM, FLOCK_COLLECTOR_HOSTS, FLOCK_NEGOTIATOR_HOSTS, CONDOR_VIEW_HOST, HAD_LIST, "
         "REPLICATION_LIST, MASTER_HA_LIST, JOB_ROUTER_SCHEDD#_NAME, JOB_ROUTER_SCHEDD#_POOL, "
         "JOB_ROUTER_SCHEDD#_SPOOL, JOB_ROUTER_SCHEDD#_JOB_QUEUE_LOG, JOB_ROUTER_SCHEDD#_ADDRESS_FILE",
         _ONE_MANAGER, rehearsed=False),
]
_WITHOUT_CREDD = [Rule(_CREDMON, "the pool has no credd", rehearsed=False)]
_RULES = [
    Rule("BASE_CGROUP, CGROUP_ALL_DAEMONS, CGROUP_HARD_MEMORY_LIMIT_EXPR, CGROUP_SOFT_MEMORY_LIMIT_EXPR, "
         "CGROUP_IGNORE_CACHE_MEMORY, CGROUP_LOW_MEMORY_LIMIT, CGROUP_LOW_MEMORY_LIMIT_EXPR, "
         "CGROUP_MEMORY_LIMIT_POLICY, CGROUP_POLLING_INTERVAL, CREATE_CGROUP_WITHOUT_ROOT, "
         "LOCAL_UNIVERSE_CGROUP_ENFORCEMENT, USE_CGROUPS_FOR_LOCAL_UNIVERSE, MOUNT_UNDER_SCRATCH, USE_PID_NAMESPACES, "
         "NAMED_CHROOT, NO_JOB_NETWORKING, STARTD_ENFORCE_DISK_LIMITS, LVM_BACKING_FILE, LVM_BACKING_FILE_SIZE_MB, "
         "LVM_HIDE_MOUNT, LVM_THINPOOL_NAME, LVM_USE_THIN_PROVISIONING, LVM_VOLUME_GROUP_NAME",
         "a node has no cgroups, and cannot mount", rehearsed=False, unless="cgroups"),
    Rule("MACHINE_RESOURCE_GPUs, MACHINE_RESOURCE_INVENTORY_GPUs, OFFLINE_MACHINE_RESOURCE_GPUs, STARTD_DETECT_GPUS",
         "a node's GPUs are made up"),
    Rule("use FEATURE", "the lab's made-up GPUs, or its own credmon, stand in for it", r"^(GPUs(Monitor)?|OAuth)\b"),
    Rule("use FEATURE", "the lab has no KDC", r"^KRB\b", rehearsed=False),
    Rule("DOCKER, DOCKER_VOLUMES, DOCKER_MOUNT_VOLUMES, DOCKER_NETWORKS, DOCKER_EXTRA_ARGUMENTS, "
         "DOCKER_DROP_ALL_CAPABILITIES, DOCKER_IMAGE_CACHE_SIZE, DOCKER_PERFORM_TEST, SINGULARITY, SINGULARITY_JOB, "
         "SINGULARITY_IMAGE_EXPR, SINGULARITY_BIND_EXPR, SINGULARITY_TARGET_DIR, SINGULARITY_EXTRA_ARGUMENTS, "
         "VM_TYPE, VM_GAHP_SERVER, VM_MEMORY, VM_MAX_NUMBER, VM_NETWORKING",
         "a node cannot run containers or VMs", rehearsed=False),
    Rule(_CREDMON, "the lab's own credmon issues the tokens"),
    Rule("DAEMON_LIST, DC_DAEMON_LIST, use ROLE", "each node runs the daemons of its role in the lab"),
    in_force("USE_SHARED_PORT, BIND_ALL_INTERFACES, ENABLE_IPV4, PREFER_IPV4", "^(true|auto)$"),
    in_force("SHARED_PORT_PORT, SHARED_PORT_ARGS", r"^(-p )?9618$"),
    in_force("COLLECTOR_HOST", r"^\$\(CONDOR_HOST\)$"),
    Rule("DedicatedScheduler", "it names production's machines or network",
         rewrite=lambda text: "DedicatedScheduler = $(BATCHLAB_DEDICATED_SCHEDULER)"),
    Rule("CONDOR_HOST, COLLECTOR_HOST, NEGOTIATOR_HOST, ACCOUNTANT_HOST, SCHEDD_HOST, CREDD_HOST, TCP_FORWARDING_HOST, "
         "UID_DOMAIN, FILESYSTEM_DOMAIN, EMAIL_DOMAIN, TRUST_DOMAIN, DEFAULT_DOMAIN_NAME, NO_DNS, NETWORK_HOSTNAME, "
         "NETWORK_INTERFACE, PRIVATE_NETWORK_NAME, PRIVATE_NETWORK_INTERFACE, CCB_ADDRESS, OUTBOUND_CCB_ADDRESS, "
         "BIND_ALL_INTERFACES, ENABLE_IPV4, ENABLE_IPV6, PREFER_IPV4, PREFER_IPV6, MASTER_NAME, SCHEDD_NAME, "
         "NEGOTIATOR_NAME, USE_SHARED_PORT, SHARED_PORT_PORT, SHARED_PORT_ARGS, SHARED_PORT_DEFAULT_ID, LOWPORT, "
         "HIGHPORT, IN_LOWPORT, IN_HIGHPORT, OUT_LOWPORT, OUT_HIGHPORT, COLLECTOR_PORT, COLLECTOR_ARGS, HOSTNAME, "
         "FULL_HOSTNAME, IP_ADDRESS, HOST_ALIAS, STARTD_NAME, HTTP_PUBLIC_FILES_ADDRESS",
         "it names production's machines or network"),
    Rule("CONDOR_IDS, SLOT#_USER, SLOT#_#_USER, NOBODY_SLOT_USER, DEDICATED_EXECUTE_ACCOUNT_REGEXP, "
         "STARTER_ALLOW_RUNAS_OWNER, TRUST_UID_DOMAIN", "the lab has none of the site's accounts"),
    Rule("RELEASE_DIR, BIN, SBIN, LIB, LIBEXEC, LOCAL_DIR, LOCAL_CONFIG_DIR, LOCAL_CONFIG_FILE, "
         "LOCAL_CONFIG_DIR_EXCLUDE_REGEXP, REQUIRE_LOCAL_CONFIG_FILE, LOG, LOCK, RUN, SPOOL, EXECUTE, SLOT#_EXECUTE, "
         "HISTORY, STARTD_HISTORY, JOB_EPOCH_HISTORY, JOB_EPOCH_HISTORY_DIR, PER_JOB_HISTORY_DIR, POOL_HISTORY_DIR, "
         "JOB_QUEUE_LOG, PROCD_ADDRESS, DAEMON_SOCKET_DIR, MASTER_INSTANCE_LOCK, EVENT_LOG_LOCK, "
         "EVENT_LOG_ROTATION_LOCK, SHARED_PORT_DAEMON_AD_FILE, MASTER, COLLECTOR, NEGOTIATOR, SCHEDD, SHADOW, STARTD, "
         "STARTER, PROCD, SHARED_PORT, "
         + _each("<SUBSYS>_ADDRESS_FILE, <SUBSYS>_SUPER_ADDRESS_FILE, <SUBSYS>_LOCK, <SUBSYS>_DAEMON_HISTORY"),
         "the lab has its own paths"),
    Rule(_each("<SUBSYS>_LOG, MAX_<SUBSYS>_LOG, LOG_TO_SYSLOG", f"{_SUBSYSTEMS} {_OTHER_LOGS}"),
         "the lab collects the logs, and never rotates them"),
    Rule("COLLECTOR_PERSISTENT_AD_LOG", "the lab has its own paths",
         rewrite=lambda text: "COLLECTOR_PERSISTENT_AD_LOG = $(SPOOL)/offline_ads.log"),
    Rule("MASTER_CHECK_NEW_EXEC_INTERVAL, MASTER_NEW_BINARY_DELAY", "the lab says when a master restarts"),
    Rule("JOB_ROUTER_SOURCE_JOB_CONSTRAINT", "routes lead out of the pool, so the router is given no job"),
    Rule("RUNBENCHMARKS", "benchmarks would take the lab's CPUs"),
    Rule("NUM_CPUS, MEMORY, RESERVED_MEMORY, RESERVED_DISK", "a node has 4 CPUs and 4 GiB, or what its slots need"),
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
_NO_GPUS = "MACHINE_RESOURCE_INVENTORY_GPUs =\nMACHINE_RESOURCE_GPUs = 0\n"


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


def _cycle_seconds(values: Mapping[Role, Values]) -> float:
    """Return how long it may take until the negotiator has heard of a free slot and has matched it."""

    def seconds(name: str, default: int) -> int:
        found = (own.get(name, "") for own in values.values())
        return max((int(value) for value in found if re.fullmatch(r"\d{1,5}", value)), default=default)

    pause = max(seconds("negotiator_interval", 60), seconds("negotiator_cycle_delay", 20))
    return 2 * pause + seconds("schedd_min_interval", 5) + seconds("job_start_delay", 0)


def fit(role: Role, values: Mapping[Role, Values], without: Collection[str]) -> NodeAdaptation:
    """Return what the lab does so that one kind of node can run with the site's settings."""
    own, on_submit = values[role], _listed(values["submit"])
    wanted = {
        "job-router": "JOB_ROUTER" in on_submit,
        "credd": any(name.startswith("CRED") for name in on_submit),
    }
    components = {name: "DAEMON_LIST" for name in wanted if wanted[name] and name not in without}
    has_gpus = (
        not values["worker"].keys().isdisjoint(["machine_resource_gpus", "machine_resource_inventory_gpus"])
    )
    gpus = min(64, max(2 * has_gpus, _needed(values["worker"], "gpu")))

    is_reserved = has_gpus and "gpu" in own.get("start", "").lower()

    further = _further_daemons(own)
    controllers = _each("MASTER_<SUBSYS>_CONTROLLER", " ".join([_SUBSYSTEMS, *further]))
    rules = [*_WHATEVER_THE_DAEMON, Rule(controllers, _ONE_MANAGER, rehearsed=False)]
    for name in sorted(further, key=len, reverse=True):  # HAD_ALLOCATED is not one of HAD's settings
        its_settings = ", ".join(each for each in own if re.fullmatch(rf"{name}([._].*)?", each, re.I))
        # They stay in the config, since the site's other settings may use them.
        absent = Rule(its_settings, f"the lab does not run the site's {name}", rehearsed=False, rewrite=str)
        rules.append(in_force(its_settings) if further[name] else absent)
    if "credd" not in components:
        rules += _WITHOUT_CREDD
    security_rules, lines = site_security.fit(own)
    if role == "worker":
        lines += _size(own)

    here = {name: kind for name, kind in further.items() if kind and _ROLE_OF[kind] == role}
    more = [f"DAEMON_LIST = $(DAEMON_LIST) {' '.join(here)}"] if here else []
    more += [f"{name}.{kind.upper()}_ADDRESS_FILE = $(LOG)/.{name}_address" for name, kind in here.items()]
    boot_script = f"FURTHER='{' '.join(here)}'\n" + Path(__file__).with_name("site_boot.sh").read_text()
    return NodeAdaptation(
        [*rules, *security_rules, *_RULES],
        config="\n".join(lines),
        more_daemons="\n".join(more),
        timers=names_in(_TIMERS),
        cycle_seconds=_cycle_seconds(values),
        boot_script=boot_script,
        components=components,
        gpus=gpus,
        without_gpus=_NO_GPUS if is_reserved and not _needed(own, "gpu") else "",
    )
