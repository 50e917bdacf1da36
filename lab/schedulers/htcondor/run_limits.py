"""Has HTCondor's own evaluator say which recorded runs a site's periodic policies would have ended.

A replayed job runs for a moment and uses nothing. So its ad is given the time and the memory that the record has, as
they were at the job's end, and each policy is evaluated in that ad.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from lab.errors import LabError
from lab.node.files import File
from lab.schedulers.replaying import Answer, Replayer
from lab.schedulers.tool_output import Usage

_BY_TIME, _BY_MEMORY = 8, 3
_OF_THE_JOB = {
    "its PeriodicHold": "PeriodicHold",
    "its PeriodicRemove": "PeriodicRemove",
    "its allowed duration": "TotalJobRunTime > AllowedJobDuration || TotalJobRunTime > AllowedExecuteDuration",
    "the memory that it is given": "JobStatus == 2 && MemoryUsage > Memory",
}
# No moment has the recorded value of these.
_NOT_RECORDED = re.compile(
    r"(?i)\b(Bytes\w+|Block\w+|Cumulative\w+|Remote\w+(Cpu|Time)|CpusUsage|GPUs\w*Usage|Num(Holds\w*|SystemHolds|Restarts"
    r"|ShadowExceptions|Vacates\w*)|ScratchDirFileCount|Transfer\w+(MB|Stats)|Cmd|Iwd|KeyboardIdle|\w*LoadAvg)\b"
)
_STARTED = (
    "EnteredCurrentStatus QDate JobStartDate JobCurrentStartDate JobCurrentStartExecutingDate ShadowBday JobStart "
    "EnteredCurrentState EnteredCurrentActivity"
)


def stopped(
    replayer: Replayer, jobs: Sequence[tuple[Answer, Sequence[Usage]]], workers: Sequence[str]
) -> list[dict[str, int]]:
    """Return, for each job, at most how many of its runs each policy ends. `workers` has a node of each kind."""
    shell, of_the_schedd = replayer.shell, replayer.call("rules_of_the_schedd")
    rules = _OF_THE_JOB | {
        name.upper(): rule for name, rule in re.findall(r"(?m)^(\w+) = (\S.*)$", of_the_schedd)
    }
    for number, node in enumerate(workers):
        own = replayer.call("rule_of_the_startd", node=node).strip()
        # In the job's own ad, both scopes are one.
        rules["PREEMPT" + (f" of worker {number + 1}" if number else "")] = re.sub(
            r"(?i)\b(MY|TARGET)\.", "", own
        )
    replayer.beyond_the_records = {name: rule for name, rule in rules.items() if _NOT_RECORDED.search(rule)}
    policy = "".join(f"LabRule{number} = {rule}\n" for number, rule in enumerate(rules.values()))
    sizes = (
        re.sub(r"(?i)\b(MY|TARGET)\.|\n", " ", replayer.call("memory_of_a_slot", node=node))
        for node in workers
    )
    # An expression that goes by the machine has no value in the job's ad.
    policy += f"LabMemory = max({{{', '.join(f'({each}) ?: RequestMemory' for each in sizes)}}})\n"
    columns = " ".join(f"'(LabRule{number} ? 1 : 0)'" for number in range(len(rules)))
    found: list[Counter[str]] = [Counter() for _ in jobs]
    texts = [
        f"{_ad(answer.whole, moment)}{policy}LabJob = {number}\nLabRuns = {count}\nProcId = {group}\n\n"
        for number, (answer, runs) in enumerate(jobs)
        for group, (moment, count) in enumerate(_moments(runs) if answer.whole else ())
    ]
    for start in range(0, len(texts), 2000):
        part = texts[start : start + 2000]
        command = f"condor_q -allusers -jobads /tmp/runs -af LabJob LabRuns {columns}"
        rows = [
            line.split() for line in shell(command, files={"/tmp/runs": File("".join(part))}).splitlines()
        ]
        rows = [row for row in rows if len(row) == len(rules) + 2 and row[0].isdecimal()]
        if len(rows) != len(part):
            raise LabError("condor_q could not evaluate the site's periodic policies")
        for job, count, *values in rows:
            found[int(job)].update(
                {name: int(count) for name, value in zip(rules, values, strict=True) if value == "1"}
            )
    # A rule may hold both while a job waits and while it runs.
    return [
        {name: min(count, len(runs)) for name, count in each.items()}
        for each, (_, runs) in zip(found, jobs, strict=True)
    ]


def _moments(runs: Sequence[Usage]) -> Iterator[tuple[dict[str, object], int]]:
    """Yield the ends of a few groups of like runs, and then the ends of their waits, each with the group's size."""
    for alike in _parts(sorted(runs), _BY_TIME):
        for group in _parts(sorted(alike, key=lambda run: (run.starts, run.memory_mb)), _BY_MEMORY):
            yield _running(Usage(*map(max, zip(*group, strict=True)))), len(group)
    for group in _parts(
        sorted(runs, key=lambda run: run.waited_seconds),
        _BY_TIME if any(run.waited_seconds for run in runs) else 1,
    ):
        since = f"time() - {group[-1].waited_seconds}"
        yield (
            {"JobStatus": 1, "QDate": since, "EnteredCurrentStatus": since, "CurrentTime": "time()"},
            len(group),
        )


def _parts(runs: Sequence[Usage], count: int) -> list[Sequence[Usage]]:
    size = -(-len(runs) // count) or 1
    return [runs[start : start + size] for start in range(0, len(runs), size)]


def _running(usage: Usage) -> dict[str, object]:
    """Return what a job's ad has at the end of a run, with what its slot would say of it."""
    return {
        **dict.fromkeys(_STARTED.split(), f"time() - {usage.seconds}"),
        **dict.fromkeys(("NumJobStarts", "NumShadowStarts", "JobRunCount"), max(1, usage.starts)),
        **dict.fromkeys(("ResidentSetSize", "ResidentSetSize_RAW", "ImageSize"), usage.memory_mb * 1024),
        "JobStatus": 2,
        "MemoryUsage": usage.memory_mb,
        "DiskUsage": max(1, usage.disk_kb),
        "TotalJobRunTime": usage.seconds,
        "RemoteUserCpu": f"{usage.seconds} * RequestCpus",
        "CpusUsage": "RequestCpus",
        "State": '"Claimed"',
        "Activity": '"Busy"',
        "CurrentTime": "time()",
        "ServerTime": "time()",
        "Cpus": "RequestCpus",
        "Memory": "LabMemory",
        "Disk": "max({RequestDisk, DiskUsage})",
    }


def _ad(held: Mapping[str, str], moment: Mapping[str, object]) -> str:
    replaced = {*map(str.lower, moment), "procid"}
    kept = {
        name: value
        for name, value in held.items()
        if name not in replaced and not name.startswith(("hold", "numholds"))
    }
    return "".join(f"{name} = {value}\n" for name, value in {**kept, **moment}.items())
