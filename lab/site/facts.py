"""Reads what a site has beside its config: its machines, its accounting rules, and the records of its jobs."""

import hashlib
import re
from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lab.errors import InputError
from lab.schedulers.protocol import Scheduler
from lab.schedulers.site_files import SiteFile
from lab.schedulers.tool_output import Machine, RecordedJob, Request, Subject, Usage
from lab.site import sources
from lab.site.sources import Output
from lab.site.user_names import UserNames

MAX_JOBS, MAX_REQUESTS, MAX_MACHINES, MAX_TABLE_BYTES = 2_000_000, 200_000, 10_000, 32 * 2**20
_TABLES: tuple[Subject, ...] = ("accounts", "qos", "priorities", "groups")
_USER = re.compile(r"\w[\w.@-]{0,63}", re.ASCII)


@dataclass
class SameJobs:
    """The recorded jobs that have made one request."""

    request: Request
    example: str
    count: int = 0
    usages: list[Usage] = field(default_factory=list)
    """Those of the jobs that ended well."""
    array_sizes: Counter[str] = field(default_factory=Counter)
    last_indexes: dict[str, int] = field(default_factory=dict)
    submitted: "array[int]" = field(default_factory=lambda: array("q"))
    ended: "array[int]" = field(default_factory=lambda: array("q"))
    """These two have the times of the jobs whose records tell when they were in the queue."""

    def add(self, job: RecordedJob) -> None:
        """Count one more job."""
        self.count += 1
        if job.usage:
            self.usages.append(job.usage)
        if job.in_the_queue:
            self.submitted.append(job.in_the_queue[0])
            self.ended.append(job.in_the_queue[1])
        if job.array:
            self.array_sizes[job.array] += 1
            self.last_indexes[job.array] = max(job.task, self.last_indexes.get(job.array, 0))


@dataclass(frozen=True)
class Facts:
    """What the scheduler's tools have told of a site."""

    jobs: Sequence[SameJobs] = ()
    machines: Sequence[Machine] = ()
    tables: Mapping[Subject, str] = field(default_factory=dict, repr=False)
    checksums: Mapping[str, str] = field(default_factory=dict)

    def over(self, earlier: "Facts") -> "Facts":
        """Return these facts, with the earlier ones wherever these say nothing."""
        return Facts(
            self.jobs or earlier.jobs,
            self.machines or earlier.machines,
            {**earlier.tables, **self.tables},
            {**earlier.checksums, **self.checksums},
        )


def words_of(files: Iterable[SiteFile]) -> frozenset[str]:
    """Return the words of these files in lower case. An attribute that none of them names cannot matter."""
    words = {word for file in files if file.is_text for word in re.findall(r"\w+", file.text.lower())}
    # JOB_DEFAULT_REQUESTMEMORY and a transform in the old syntax have an attribute's name at their end.
    return frozenset(words | {word.rpartition("_")[2] for word in words})


def read(
    path: Path | None, scheduler: Scheduler, words: Collection[str], names: UserNames, *, jobs: bool = True
) -> Facts:
    """Read the tools' output at a path, with the made-up names of a capture. Raise InputError if it is damaged."""
    if path is None:
        return Facts()
    output_format = scheduler.output_format()
    by_request: dict[Request, SameJobs] = {}
    machines: dict[str, Machine] = {}
    tables: dict[Subject, str] = {}
    checksums: dict[str, str] = {}
    with sources.opened(path, scheduler) as source:
        for output in source.outputs:
            subject = output.kind.subject
            with output.path.open("rb") as file:
                checksum = hashlib.file_digest(file, "sha256").hexdigest()
            if output.complaint or checksum in checksums.values():
                continue
            checksums[output.shown] = checksum
            try:
                if subject == "jobs" and jobs:
                    _group(output_format.read_jobs(output.lines(), words), by_request, names)
                elif subject == "machines":
                    machines |= {each.name: each for each in output_format.read_machines(output.lines())}
                elif subject in _TABLES:
                    tables[subject] = names.in_text(_table(output, tables))
            except InputError as error:
                raise InputError(f"{output.shown}: {error}") from error
    if len(machines) > MAX_MACHINES:
        raise InputError(f"{path} has {len(machines):,} machines, and the lab takes {MAX_MACHINES:,}")
    return Facts(list(by_request.values()), list(machines.values()), tables, checksums)


def _table(output: Output, earlier: Collection[Subject]) -> str:
    if output.kind.subject in earlier:
        raise InputError(
            f"another file has the output of `{output.kind.command}` too; keep the one that is meant"
        )
    if output.path.stat().st_size > MAX_TABLE_BYTES:
        raise InputError(f"it is larger than {MAX_TABLE_BYTES // 2**20} MiB")
    return "".join(output.lines())


def _group(jobs: Iterable[RecordedJob], by_request: dict[Request, SameJobs], names: UserNames) -> None:
    known: dict[Request, SameJobs] = {}
    total = sum(each.count for each in by_request.values())
    for job in jobs:
        total += 1
        if (same := known.get(job.request)) is None:
            owner, fields, unsure = job.request
            if not _USER.fullmatch(owner):
                raise InputError(f"the owner of job {job.id[:40]} has no name that a user can have")
            renamed = tuple((name, names.in_text(value)) for name, value in fields)
            request = Request(names.in_text(owner), renamed, unsure)
            same = known[job.request] = by_request.setdefault(request, SameJobs(request, job.id[:40]))
        same.add(job)
        if total > MAX_JOBS or len(by_request) > MAX_REQUESTS:
            raise InputError(
                f"the lab takes {MAX_JOBS:,} jobs with {MAX_REQUESTS:,} different requests; give fewer days"
            )
