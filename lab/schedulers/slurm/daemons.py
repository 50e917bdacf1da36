"""Slurm's daemons. Detection, steps, health checks, images and bundles all go by this list."""

from lab.schedulers.protocol import Daemon
from lab.schedulers.slurm.paths import FOLDER
from lab.schedulers.slurm.rest import PORT

# `scontrol ping` takes no locks, and says UP from a controller that is locked up. Where there is a backup, a request
# may go to either controller, so it is sent with a config that names this one alone.
_ASK_THIS_CONTROLLER = f"""(
    if [ "$(grep -ci '^ *SlurmctldHost' "$SLURM_CONF")" -gt 1 ]; then
        {{ echo SlurmctldHost=$HOSTNAME; grep -iv '^ *SlurmctldHost' "$SLURM_CONF"; }} > {FOLDER}/.probe.conf
        SLURM_CONF={FOLDER}/.probe.conf
    fi
    said=$({{ sinfo --noheader && squeue --noheader; }} 2>&1 >/dev/null) || [[ $said == *'standby mode'* ]] ||
        {{ echo "$said"; false; }}
)"""
_WITHOUT_ITS_PEER = (
    "must be up at slurmctld start time|we have no TRES from it|you don't have any association data"
    "|agent queue is full|Two slurmctld daemons are running as primary"
)

# A narrow window cuts the first letters off a unit's name, and the kernel names a thread and not its process.
_ALL = (
    Daemon(
        name="slurmctld",
        program="slurmctld",
        log="slurmctld.log",
        hands_over=True,
        roles=("manager",),
        probe=_ASK_THIS_CONTROLLER,
        gives_up=_WITHOUT_ITS_PEER,
        unit_names=(r"slurm.{0,12}(ctl|control|master|head)",),
        source_files=(
            *("controller.c", "job_mgr.c", "node_mgr.c", "step_mgr.c", "partition_mgr.c", "job_scheduler.c"),
            *("node_scheduler.c", "reservation.c", "backfill.c", "acct_policy.c", "fed_mgr.c", "gang.c"),
        ),
        other_names=(r"^l?u?rmctld\.service", r"^(bckfl|sched_agent|srvcn|rpcmgr|statesave)\["),
    ),
    Daemon(name="slurmscriptd", program="slurmscriptd", roles=("manager",), follows_parent=True),
    Daemon(
        name="slurmd",
        program="slurmd",
        log="slurmd.log",
        hands_over=True,
        roles=("worker",),
        probe="scontrol show slurmd | grep 'Slurmd PID'",
        other_names=(r"^l?urmd\.service",),
        unit_names=(r"slurm.{0,12}(node|compute|worker)",),
    ),
    Daemon(
        name="slurmstepd",
        program="slurmstepd",
        roles=("worker",),
        per_job=True,
        # It exits with the error code of a launch that failed. 1 is fatal(), and 127 the dynamic linker.
        normal_exits=set(range(256)) - {1, 127},
    ),
    Daemon(
        name="slurmdbd",
        program="slurmdbd",
        log="slurmdbd.log",
        roles=("manager", "database"),
        hands_over=True,
        probe="sacctmgr --noheader show associations >/dev/null",
        needs="mariadbd",
        other_names=(r"^l?u?rmdbd\.service",),
        unit_names=(r"slurm.{0,12}(dbd|accounting)",),
        source_files=(
            "accounting_storage_mysql.c",
            "as_mysql_assoc.c",
            "as_mysql_job.c",
            "as_mysql_rollup.c",
        ),
    ),
    Daemon(
        name="slurmrestd",
        program="slurmrestd",
        log="slurmrestd.log",
        unit_names=(r"slurm.{0,12}rest",),
        roles=("manager",),
        # Any answer will do. A token could come only from slurmctld, which may be down.
        probe=f"curl --silent --show-error --noproxy '*' --max-time 10 --output /dev/null localhost:{PORT}/slurm",
    ),
    Daemon(
        name="mariadbd",
        program="mariadbd",
        roles=("database",),
        probe="mariadb --execute 'SELECT COUNT(*) FROM mysql.innodb_table_stats' >/dev/null",
        usually_memchecked=False,
        is_third_party=True,
    ),
    Daemon(
        name="munged",
        program="munged",
        roles=("manager", "worker", "database"),
        probe="munge --no-input >/dev/null",
        usually_memchecked=False,
        is_third_party=True,
    ),
)
DAEMONS = {daemon.name: daemon for daemon in _ALL}
