"""The site's own job files. They can do anything, so each is held to what it did on the old release."""

import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from lab.node.files import File
from lab.node.paths import HOME, USER
from lab.pool.pool import Pool
from lab.runfolder.history import Snapshot
from lab.runtime.node import Node
from lab.schedulers.site_files import SiteFile
from lab.schedulers.upgrading import UpgradeProfile
from lab.site.folder import is_a_backup
from lab.upgrade.checkers.error_lines import IN_ANY_OUTPUT, errors_in
from lab.upgrade.checkers.work_checks import OUTCOMES_WORST_FIRST, job_fault
from lab.upgrade.observe.workload import Workload
from lab.upgrade.record import JobOutcome, SiteJob

_FOLDER = "/srv/site-jobs"
_SECONDS = 20


def among(files: Sequence[SiteFile], profile: UpgradeProfile) -> list[SiteFile]:
    """Return the files that are to be submitted. A DAG's node files are not submitted by themselves."""
    jobs = [file for file in files if re.search(profile.job_files, f"{file.path}\n{file.text}")]
    jobs = [file for file in jobs if file.is_text and not is_a_backup(file)]
    dags = "\n".join(file.text for file in jobs if file.path.suffix == ".dag")
    in_dags = set(re.split(r'[\s/"]+', re.sub(r"(?m)^\s*#.*", "", dags)))
    return [file for file in jobs if file.path.suffix == ".dag" or file.path.name not in in_dags]


def policy_options(jobs: Sequence[SiteFile], profile: UpgradeProfile) -> list[list[str]]:
    """Return, for each of the site's jobs, the options with which it meets the site's policy, such as an account."""

    def as_one_word(option: str) -> str:
        return re.sub(r"^(--\w+) ", r"\1=", re.sub(r"^(-\w) ", r"\1", option.strip()))

    return [list(map(as_one_word, re.findall(profile.policy_options, job.text))) for job in jobs]


@dataclass(frozen=True)
class _Submitted:
    name: str
    refusal: str

    def is_over(self, snapshot: Snapshot) -> bool:
        states = snapshot.of(self.name)
        return bool(self.refusal) or (bool(states) and "queued" not in states)


class SiteJobs:
    """Submits the site's job files. A copy of their folder on each node stands in for a shared file system."""

    def __init__(
        self, pool: Pool, workload: Workload, files: Sequence[SiteFile], jobs: Sequence[SiteFile]
    ) -> None:
        self._pool, self._workload, self._jobs, self._batches = pool, workload, jobs, 0
        self._files = {f"{_FOLDER}/{file.path}": File(file.data, 0o755) for file in files}

    def submit_held(self) -> dict[str, str]:
        """Leave a held copy of each file in the queue, and return the job names of those that were accepted."""
        submitted = self._submit(self._jobs, "held", "site-jobs-held")
        return {path: job.name for path, job in submitted.items() if not job.refusal}

    def describe(self) -> str:
        """Return the ad or the record that each file gets, twice over, as sections for `behaviour.parse`."""
        text = ""
        for _ in range(2):
            # One at a time, so that they meet no limit on a user's jobs that the others did not.
            self._copy("site-jobs-described", self._pool.targets("submit"))
            for file in self._jobs:
                within = f"{HOME}/site-jobs-described/{file.path.parent}"
                text += (
                    self._workload.ask("describe_own", file.path.name, str(file.path), within=within).output
                    + "\n"
                )
        return text

    def run(self, before: Mapping[str, SiteJob]) -> dict[str, SiteJob]:
        """Run each file, and return what became of it. One that does worse than before gets a second try."""
        found = self._run(self._jobs, before)
        worse = [
            path for path in before if job_fault(before[path], found[path]) and found[path].fate != "refused"
        ]
        return found | self._run([file for file in self._jobs if str(file.path) in worse], before)

    def _run(self, files: Sequence[SiteFile], before: Mapping[str, SiteJob]) -> dict[str, SiteJob]:
        """Run these files. Those that finished in time before get longer now, so that chance does not count."""
        if not files:
            return {}
        submitted = self._submit(files, "new", f"site-jobs-{self._batches}")
        patient = [
            job
            for path, job in submitted.items()
            if path in before and before[path].fate not in ("queued", "running")
        ]
        snapshot = self._workload.wait_for(
            lambda seen: all(job.is_over(seen) for job in submitted.values()), _SECONDS
        )
        if patient:
            snapshot = self._workload.wait_for(lambda seen: all(job.is_over(seen) for job in patient))
        found = {path: self._outcome(job, snapshot) for path, job in submitted.items()}
        self._workload.cancel(f"^own-{self._batches}-")
        return found

    def _outcome(self, job: _Submitted, snapshot: Snapshot) -> SiteJob:
        if job.refusal:
            return SiteJob(fate="refused", refusal=job.refusal)
        fate: JobOutcome = next(
            (each for each in OUTCOMES_WORST_FIRST if each in snapshot.of(job.name)), "gone"
        )
        if fate == "queued" and self._workload.ask("has_started", job.name).ok:
            return SiteJob(fate="running")
        if fate in ("queued", "held"):
            return SiteJob(fate=fate, refusal=self._workload.ask("why_idle", job.name).tail)
        files = shlex.join(self._workload.ask("output_files", job.name).output.splitlines()[:20])
        command = f"tail -qc 8192 /dev/null {files} 2> /dev/null; true"
        output = "".join(node.run(command).output for node in self._pool.nodes.values()) if files else ""
        return SiteJob(fate=fate, errors=errors_in(output, IN_ANY_OUTPUT))

    def _copy(self, name: str, nodes: Iterable[Node]) -> None:
        for node in nodes if self._files else ():
            node.put(self._files)
            node.run(f"rm -rf {name} && cp -r {_FOLDER} {name}", user=USER).check("copying the site's jobs")

    def _submit(self, files: Sequence[SiteFile], state: str, copy: str) -> dict[str, _Submitted]:
        self._batches += 1
        self._copy(copy, self._pool.nodes.values())
        submitted = {}
        for number, file in enumerate(files):
            name = f"own-{self._batches}-{number}"
            result = self._workload.ask(
                "submit_own", file.path.name, state, name, within=f"{HOME}/{copy}/{file.path.parent}"
            )
            submitted[str(file.path)] = _Submitted(name, "" if result.ok else result.tail or "refused")
        return submitted
