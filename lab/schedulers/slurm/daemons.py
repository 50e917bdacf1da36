"""Slurm's daemons. Detection, steps, health checks, images and bundles all go by this list."""

from lab.schedulers.protocol import Daemon

# A narrow window cuts the first letters off a unit's name, and the kernel names a thread and not its process.
DAEMONS = (
    Daemon(
        name="slurmctld",
        program="slurmctld",
        log="slurmctld.log",
        hands_over=True,
        roles=("manager",),
        # `scontrol ping` takes no locks, and says UP from a controller that is locked up.
        probe="sinfo --noheader >/dev/null && squeue --noheader >/dev/null",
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
    ),
    Daemon(
        name="slurmstepd",
        program="slurmstepd",
        roles=("worker",),
        per_job=True,
        # It exits with the error code of a launch that failed. 1 is fatal(), and 127 the dynamic linker.
        normal_exits=set(range(256)) - {1, 127},
        parent_reports_end=False,
    ),
    Daemon(
        name="slurmdbd",
        program="slurmdbd",
        log="slurmdbd.log",
        roles=("manager",),
        other_names=(r"^l?u?rmdbd\.service",),
    ),
    Daemon(name="slurmrestd", program="slurmrestd", log="slurmrestd.log", roles=("manager",)),
    Daemon(
        name="munged",
        program="munged",
        roles=("manager", "worker"),
        probe="munge --no-input >/dev/null",
        usually_memchecked=False,
    ),
)
