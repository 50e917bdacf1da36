"""The site's own job files. They can do anything, so each is held to what it did on the old release."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from lab.errors import InputError, LabError
from lab.paths import HOME, USER
from lab.pool.pool import Pool
from lab.runtime.files import File
from lab.schedulers.site_files import SiteFile
from lab.schedulers.upgrading import Rehearsal
from lab.site.folder import files_in
from lab.upgrade.checks import FATES_WORST_FIRST
from lab.upgrade.record import SiteJob, Snapshot
from lab.upgrade.workload import Workload

_FOLDER = "/srv/site-jobs"
_SECONDS = 20


@dataclass(frozen=True)
class JobFolder:
    """The folder that `--jobs-from` names."""

    files: Sequence[SiteFile] = ()
    jobs: Sequence[SiteFile] = ()
    """Those among the files that are to be submitted."""


def read(folder: Path, rehearsal: Rehearsal) -> JobFolder:
    """Read a folder of job files. A DAG's node files are not submitted by themselves."""
    files = files_in(folder)
    jobs = [file for file in files if re.search(rehearsal.job_files, f"{file.path}\n{file.text}")]
    dags = "\n".join(file.text for file in jobs if file.path.suffix == ".dag")
    in_dags = set(re.split(r'[\s/"]+', re.sub(r"(?m)^\s*#.*", "", dags)))
    jobs = [file for file in jobs if file.path.suffix == ".dag" or file.path.name not in in_dags]
    if not jobs:
        raise InputError(f"{folder} holds no job files for this scheduler")
    return JobFolder(files, jobs)


def policy_options(folder: JobFolder, rehearsal: Rehearsal) -> list[list[str]]:
    """Return, for each of the site's jobs, the options with which it meets the site's policy, such as an account."""

    def as_one_word(option: str) -> str:
        return re.sub(r"^(--\w+) ", r"\1=", re.sub(r"^(-\w) ", r"\1", option.strip()))

    return [list(map(as_one_word, re.findall(rehearsal.policy_options, job.text))) for job in folder.jobs]


@dataclass(frozen=True)
class _Submitted:
    name: str
    refusal: str

    def is_over(self, snapshot: Snapshot) -> bool:
        states = snapshot.of(self.name)
        return bool(self.refusal) or (bool(states) and "queued" not in states)

    def outcome(self, snapshot: Snapshot) -> SiteJob:
        if self.refusal:
            return SiteJob(fate="refused", refusal=self.refusal)
        return SiteJob(
            fate=next((fate for fate in FATES_WORST_FIRST if fate in snapshot.of(self.name)), "gone")
        )


class SiteJobs:
    """Submits the site's job files. A copy of their folder on each node stands in for a shared file system."""

    def __init__(self, pool: Pool, workload: Workload, folder: JobFolder) -> None:
        self._pool, self._workload, self._jobs, self._batches = pool, workload, folder.jobs, 0
        self._files = {
            f"{_FOLDER}/{file.path}": File(file.content if b"\0" in file.content else file.text, 0o755)
            for file in folder.files
        }

    def submit_held(self) -> dict[str, str]:
        """Leave a held copy of each file in the queue, and return the job names of those that were accepted."""
        return {path: job.name for path, job in self._submit("held").items() if not job.refusal}

    def run(self, finished_before: Collection[str] = ()) -> dict[str, SiteJob]:
        """Run each file, and return what became of it.

        Files that finished in time before get longer now, so that chance does not make them look worse.
        """
        if not (submitted := self._submit("new")):
            return {}
        snapshot = self._workload.wait_for(
            lambda seen: all(job.is_over(seen) for job in submitted.values()), _SECONDS
        )
        if finished_before:
            snapshot = self._workload.wait_for(
                lambda seen: all(submitted[path].is_over(seen) for path in finished_before)
            )
        if snapshot.error is not None:
            raise LabError(f"the queue could not be listed while the site's jobs ran: {snapshot.error}")
        self._workload.cancel(f"^own-{self._batches}-")
        return {path: job.outcome(snapshot) for path, job in submitted.items()}

    def _submit(self, state: str) -> dict[str, _Submitted]:
        self._batches += 1
        copy = f"{HOME}/site-jobs-{self._batches}"
        for node in self._pool.nodes.values() if self._files else ():
            node.put(self._files)
            node.run(f"cp -r {_FOLDER} {copy}", user=USER).check("copying the site's jobs")
        submitted = {}
        for number, file in enumerate(self._jobs):
            name = f"own-{self._batches}-{number}"
            result = self._workload.ask(
                "submit_own", file.path.name, state, name, within=f"{copy}/{file.path.parent}"
            )
            submitted[str(file.path)] = _Submitted(name, "" if result.ok else result.tail or "refused")
        return submitted
