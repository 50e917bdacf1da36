"""HTCondor's daemons. Detection, steps, health checks, images and bundles all go by this list."""

from functools import partial
from typing import Any

from lab.schedulers.protocol import Daemon
from lab.schedulers.roles import BASIC_ROLES, Role

# A shadow or starter reports what became of its job with these exit statuses.
_JOB_RESULTS = range(100, 128)
# EXCEPT ends a daemon with this status, and so does its crash handler if it cannot raise the signal again.
_Daemon = partial(Daemon, exception_status=4)
HIBERNATION_PLUGIN = "/usr/local/libexec/batchlab-hibernate"

# It takes no commands. A SIGHUP has it scan the credentials, and write a file when it is done.
_ASK_THE_CREDMON = """(
    cd "$(condor_config_val SEC_CREDENTIAL_DIRECTORY_OAUTH)" && test -e CREDMON_COMPLETE || exit
    touch -d @0 CREDMON_COMPLETE && kill -HUP "$(cat pid)" || exit
    timeout 10 sh -c 'until [ "$(stat -c %Y CREDMON_COMPLETE)" -gt 0 ]; do sleep 0.1; done' ||
        { echo timed out; false; }
)"""


def ask(daemon: str, setting: str) -> str:
    """Return a command that asks a running daemon, found by its address file so that no other need be up."""
    address = f'$(head -n 1 "$(condor_config_val -subsystem {daemon} {daemon.upper()}_ADDRESS_FILE)")'
    return f'condor_config_val -address "{address}" {setting}'


def _daemon(name: str, log: str, roles: tuple[Role, ...] = BASIC_ROLES, **details: Any) -> Daemon:
    return _Daemon(name=name, program=f"condor_{name}", log=log, roles=roles, **details)


def _answering(name: str, log: str, **details: Any) -> Daemon:
    # Nearly always the address is where the lab's config puts it, which saves one of two runs of a tool.
    usual = f'read -r address < /var/log/condor/.{name}_address && condor_config_val -address "$address" DAEMON_LIST'
    probe = f"{{ {usual}; }} 2>/dev/null || {ask(name, 'DAEMON_LIST')}"
    return _daemon(name, log, probe=probe, has_address=True, **details)


_ALL = (
    _answering(
        "master",
        "MasterLog",
        starts_daemons=True,
        unit="condor",
        usually_memchecked=False,
        other_names=(r"^(ht)?condor(-ce)?\.service",),
        unit_names=(r"(?<![a-z])(ht|mini)?condor(?![a-z_])",),
    ),
    _daemon("shared_port", "SharedPortLog", usually_memchecked=False),
    _daemon("procd", "ProcLog", follows_parent=True, usually_memchecked=False),
    _answering("collector", "CollectorLog", roles=("manager",)),
    _answering("negotiator", "NegotiatorLog", roles=("manager",)),
    _answering("rooster", "RoosterLog", roles=("manager",)),
    _answering("defrag", "DefragLog", roles=("manager",)),
    _answering("schedd", "SchedLog", roles=("submit",)),
    _daemon("shadow", "ShadowLog", roles=("submit",), per_job=True, normal_exits={0, *_JOB_RESULTS}),
    # It exits with 3 when it is held or vacated, and ABORT-DAG-ON can choose any status.
    _daemon(
        "dagman",
        "dagman.out",
        roles=("submit",),
        per_job=True,
        normal_exits=set(range(256)) - {4, 44},
        exits_as_told=True,
        runs_as_job=True,
    ),
    _daemon("gridmanager", "GridmanagerLog", roles=("submit",), per_job=True, normal_exits={0}),
    # The gridmanager's helpers. They exit with 1 when it closes their input.
    *(
        _Daemon(name=name, program=program, roles=("submit",), per_job=True, normal_exits={0, 1})
        for name, program in [
            ("c-gahp", "condor_c-gahp"),
            ("c-gahp_worker", "condor_c-gahp_worker_thread"),
            ("ft-gahp", "condor_ft-gahp"),
            ("arc_gahp", "arc_gahp"),
            ("ec2_gahp", "ec2_gahp"),
            ("gce_gahp", "gce_gahp"),
            ("azure_gahp", "AzureGAHPServer"),
            ("blahpd", "blahpd"),
        ]
    ),
    _answering("startd", "StartLog", roles=("worker",), asleep=f"pgrep -f '{HIBERNATION_PLUGIN} [s]et'"),
    _daemon(
        "starter",
        "StarterLog",
        roles=("worker",),
        per_job=True,
        gives_up="File transfer stalled",
        normal_exits={0, 1, 2, *range(15, 19), *_JOB_RESULTS},
    ),
    _answering("job_router", "JobRouterLog"),
    _answering("credd", "CredLog"),
    _daemon(
        "credmon_oauth",
        "CredMonOAuthLog",
        probe=_ASK_THE_CREDMON,
        takes_commands=False,
        usually_memchecked=False,
    ),
    _answering("had", "HADLog"),
    _answering("replication", "ReplicationLog"),
    _answering("kbdd", "KbdLog"),
    _answering("gangliad", "GangliadLog"),
    _daemon("preen", "", per_job=True, normal_exits={0, 1}),
)
DAEMONS = {daemon.name: daemon for daemon in _ALL}
