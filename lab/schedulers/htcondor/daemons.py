"""HTCondor's daemons. Detection, steps, health checks, images and bundles all go by this list."""

from typing import Any

from lab.schedulers.protocol import Daemon
from lab.schedulers.roles import ALL_ROLES, Role

# A shadow or starter reports what became of its job with these exit statuses.
_JOB_RESULTS = range(100, 128)


def ask(daemon: str, setting: str) -> str:
    """Return a command that asks a running daemon, found by its address file so that no other need be up."""
    return f'condor_config_val -address "$(head -n 1 /var/log/condor/.{daemon}_address)" -{daemon} {setting}'


def _daemon(name: str, log: str, roles: tuple[Role, ...] = ALL_ROLES, **details: Any) -> Daemon:
    return Daemon(name=name, program=f"condor_{name}", log=log, roles=roles, **details)


def _answering(name: str, log: str, **details: Any) -> Daemon:
    return _daemon(name, log, probe=ask(name, "DAEMON_LIST"), **details)


DAEMONS = (
    _answering("master", "MasterLog", other_names=(r"^(ht)?condor(-ce)?\.service",)),
    _daemon("shared_port", "SharedPortLog"),
    _daemon("procd", "ProcLog"),
    _answering("collector", "CollectorLog", roles=("manager",)),
    _answering("negotiator", "NegotiatorLog", roles=("manager",)),
    _daemon("rooster", "RoosterLog", roles=("manager",)),
    _daemon("defrag", "DefragLog", roles=("manager",)),
    _answering("schedd", "SchedLog", roles=("submit",)),
    _daemon("shadow", "ShadowLog", roles=("submit",), per_job=True, normal_exits={0, *_JOB_RESULTS}),
    # It exits with 3 when it is held or vacated, and ABORT-DAG-ON can choose any status.
    _daemon("dagman", "dagman.out", roles=("submit",), per_job=True, normal_exits=set(range(256)) - {4, 44}),
    _daemon("gridmanager", "GridmanagerLog", roles=("submit",), per_job=True, normal_exits={0}),
    _answering("startd", "StartLog", roles=("worker",)),
    _daemon(
        "starter",
        "StarterLog",
        roles=("worker",),
        per_job=True,
        normal_exits={0, 1, 2, *range(15, 19), *_JOB_RESULTS},
    ),
    _daemon("job_router", "JobRouterLog"),
    _daemon("credd", "CredLog"),
    _daemon("had", "HADLog"),
    _daemon("replication", "ReplicationLog"),
    _daemon("kbdd", "KbdLog"),
    _daemon("gangliad", "GangliadLog"),
    _daemon("preen", "", per_job=True, normal_exits={0, 1}),
)
