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
    "the memory that it is given": "JobStatus == 2 && MemoryUsage > quantize(RequestMemory, {128})",
}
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
    policy = "".join(f"LabRule{number} = {rule}\n" for number, rule in enumerate(rules.values()))
    columns = " ".join(f"'(LabRule{number} ? 1 : 0)'" for number in range(len(rules)))
    found: list[Counter[str]] = [Counter() for _ in jobs]
    texts = [
        f"{_ad(answer.whole, usage)}{policy}LabJob = {number}\nLabRuns = {count}\nProcId = {group}\n\n"
        for number, (answer, runs) in enumerate(jobs)
        for group, (usage, count) in enumerate(_grouped(runs) if answer.whole else ())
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
    return [dict(each) for each in found]


def _grouped(runs: Sequence[Usage]) -> Iterator[tuple[Usage, int]]:
    """Yield the most that each of a few groups of like runs has used, with the group's size."""
    for alike in _parts(sorted(runs), _BY_TIME):
        for group in _parts(sorted(alike, key=lambda run: run.memory_mb), _BY_MEMORY):
            yield Usage(*map(max, zip(*group, strict=True))), len(group)


def _parts(runs: Sequence[Usage], count: int) -> list[Sequence[Usage]]:
    size = -(-len(runs) // count) or 1
    return [runs[start : start + size] for start in range(0, len(runs), size)]


def _ad(held: Mapping[str, str], usage: Usage) -> str:
    """Return a held job's ad as it would be at the end of a run, with what its slot would say of it."""
    running = {
        **dict.fromkeys(_STARTED.split(), f"time() - {usage.seconds}"),
        **dict.fromkeys(("NumJobStarts", "NumShadowStarts", "JobRunCount"), 1),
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
        "Memory": "quantize(RequestMemory, {128})",
        "Disk": "max({RequestDisk, DiskUsage})",
    }
    replaced = {*map(str.lower, running), "procid"}
    kept = {
        name: value
        for name, value in held.items()
        if name not in replaced and not name.startswith(("hold", "numholds"))
    }
    return "".join(f"{name} = {value}\n" for name, value in (kept | running).items())
