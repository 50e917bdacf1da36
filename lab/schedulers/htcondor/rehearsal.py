"""How an HTCondor pool is moved to another release."""

from pathlib import Path

from lab.schedulers.htcondor.site_config import CONFIG_FORMAT
from lab.schedulers.upgrading import JobKind, Rehearsal

# Parallel jobs get a machine of their own with static slots: on partitionable ones they often sit idle for a minute.
_DEDICATED = """
START = TARGET.JobUniverse == 11
RANK = Scheduler =?= $(DedicatedScheduler)
STARTD_ATTRS = $(STARTD_ATTRS) DedicatedScheduler
SLOT_TYPE_1 = cpus=1
SLOT_TYPE_1_PARTITIONABLE = false
NUM_SLOTS_TYPE_1 = 4
""" + "".join(f"NUM_SLOTS_TYPE_{number} = 0\n" for number in range(2, 11))


def _jump_warning(old: str, new: str) -> str | None:
    # 23 came right after 10.
    first, last = (major - 12 * (major > 10) for major in (int(old.split(".")[0]), int(new.split(".")[0])))
    if abs(last - first) > 1:
        return (
            f"{old} to {new} skips a major version. Upstream promises only that adjacent ones work together."
        )
    return None


REHEARSAL = Rehearsal(
    config_format=CONFIG_FORMAT,
    script=Path(__file__).with_name("rehearsal.sh"),
    # A startd that stops evicts its jobs, and a schedd that stops gives up the claims of parallel ones.
    kinds=(
        JobKind("vanilla", evicted_by=("worker",)),
        JobKind("parallel", processes=2, evicted_by=("submit", "worker")),
        JobKind("dag", evicted_by=("worker",)),
    ),
    workers=3,
    config={
        "submit": "DAGMAN_USER_LOG_SCAN_INTERVAL = 1\n",
        "worker": 'DedicatedScheduler = "nobody"\n',
        "ep3": f'DedicatedScheduler = "DedicatedScheduler@ap"{_DEDICATED}',
    },
    stages={"manager": "master", "submit": "master", "worker": "master"},
    job_files=r"(?im)\.(sub|submit|dag)$|^\s*queue\b",
    rollback_loses_jobs=False,
    jump_warning=_jump_warning,
)
