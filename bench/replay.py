"""A change of policy at a site with 1,000 machines, for 100,000 jobs of 300 kinds and for ten times as many."""

import json
import random
import re
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

from common import BATCHLAB, Targets, cost

KINDS, USERS = 300, 30
SLURM_CONF = """ClusterName=bench
SlurmctldHost=head
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageEnforce=associations,limits,qos
EnforcePartLimits=ALL
NodeName=c[001-900] CPUs=64 RealMemory=256000
NodeName=m[001-100] CPUs=32 RealMemory=1024000
PartitionName=main Nodes=ALL Default=YES DefaultTime=60 DefMemPerCPU=1000 MaxTime={limit}00
"""
CONDOR_CONF = """GROUP_NAMES = g0, g1, g2
GROUP_QUOTA_DYNAMIC_g0 = 0.5
GROUP_QUOTA_DYNAMIC_g1 = 0.3
GROUP_QUOTA_DYNAMIC_g2 = 0.2
SUBMIT_REQUIREMENT_NAMES = Cores
SUBMIT_REQUIREMENT_Cores = RequestCpus <= {limit}
"""


def records(scheduler: str, count: int) -> Iterator[str]:
    """Yield the records of jobs that ask for 1 to 10 CPUs, and for 100 minutes a CPU."""
    chance = random.Random(0)
    yield "JobID|User|Account|Partition|Timelimit|Elapsed|ReqTRES|State|SubmitLine\n" * (scheduler == "slurm")
    for number in range(count):
        cpus, user = divmod(number % KINDS + USERS, USERS)
        seconds = chance.randrange(3600)
        if scheduler == "slurm":
            tres = f"cpu={cpus},mem={cpus}000M,node=1"
            yield f"{number}|u{user}|g{user % 3}|main|{cpus}00|{seconds}|{tres}|COMPLETED|sbatch run.sh {number}\n"
        else:
            yield (
                f'ClusterId = {number}\nProcId = 0\nOwner = "u{user}"\nAcctGroup = "g{user % 3}"\nJobStatus = 4\n'
                f"RequestCpus = {cpus}\nRequestMemory = {cpus}000\nRemoteWallClockTime = {seconds}\n\n"
            )


def write_sites(folder: Path, scheduler: str, count: int) -> None:
    """Write a site, and a new one that refuses the largest tenth of its jobs."""
    name, config = ("slurm.conf", SLURM_CONF) if scheduler == "slurm" else ("10-policy.conf", CONDOR_CONF)
    for side, limit in (("old", 10), ("new", 9)):
        (folder / side).mkdir()
        (folder / side / name).write_text(config.format(limit=limit))
    with (folder / "old/jobs").open("w") as file:
        file.writelines(records(scheduler, count))
    if scheduler == "htcondor":
        ad = 'Machine = "n{}"\nSlotID = 1\nTotalCpus = {}\nTotalMemory = 256000\n\n'
        (folder / "old/machines").write_text("".join(ad.format(n, 64 if n % 10 else 32) for n in range(1000)))


def available_gigabytes() -> float:
    return int(re.findall(r"MemAvailable: *(\d+)", Path("/proc/meminfo").read_text())[0]) / 2**20


def measure(scheduler: str, count: int) -> tuple[float, float]:
    """Return the seconds that the whole command takes, and by how much the machine's free memory falls meanwhile."""
    with tempfile.TemporaryDirectory() as scratch:
        write_sites(folder := Path(scratch), scheduler, count)
        samples, is_over = [available_gigabytes()], threading.Event()

        def sample() -> None:
            while not is_over.wait(1):
                samples.append(available_gigabytes())

        threading.Thread(target=sample, daemon=True).start()
        sides = [
            "--from",
            "debian:trixie",
            "--to",
            "debian:trixie",
            "--site",
            folder / "old",
            "--new-site",
            folder / "new",
        ]
        ran = cost(
            [*BATCHLAB, "upgrade", "--scheduler", scheduler, *sides, "--out", folder / "runs", "--json"]
        )
        is_over.set()
    replay = json.loads(ran.output)["replay"]
    refused = sum(each["jobs"] for each in replay["changed"] if each["change"] == "refused")
    assert (replay["replayed"], replay["machines"]) == (count, 1000), replay
    assert abs(refused - count / 10) <= USERS, replay
    print(f"{scheduler}, {count:,} jobs: {ran.seconds:.0f} s", flush=True)
    return ran.seconds, samples[0] - min(samples)


def main() -> None:
    targets = Targets()
    for scheduler in sys.argv[1:] or ("htcondor", "slurm"):
        seconds, gigabytes = measure(scheduler, 100_000)
        targets.at_most(f"{scheduler}: minutes", seconds / 60, 10)
        targets.at_most(f"{scheduler}: GB", gigabytes, 4)
        targets.at_most(f"{scheduler}: 10 times the jobs", measure(scheduler, 1_000_000)[0] / seconds, 2)
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
