"""Runs one submit file or batch script on a site's machines, and writes a case to start from."""

import re
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from lab import schedulers
from lab.case import document
from lab.errors import Exit, InputError, LabError
from lab.failure import describe
from lab.failure.failure import group_failures
from lab.judge.trial import examine
from lab.node.paths import HOME
from lab.release import image
from lab.runfolder.folder import RunFolder, new_folder
from lab.runtime.protocol import Runtime
from lab.schedulers.protocol import Scheduler
from lab.schedulers.release import Release
from lab.schedulers.site_files import SiteFile
from lab.site import facts, gather, load
from lab.site.config import SiteFiles
from lab.site.folder import files_in, read_files, with_neighbours
from lab.site.secrets import is_key
from lab.text.json_format import Format
from lab.text.masking import Secrets
from lab.text.redact import redacted
from lab.upgrade.observe import site_jobs
from lab.upgrade.observe.site_jobs import SiteJobs
from lab.upgrade.record import JobOutcome, Text
from lab.upgrade.replay.machines_pool import MachinesPool, Work

_LONGEST_ANALYSIS = 8000


class JobResult(BaseModel):
    """What `repro` prints for a job file."""

    file: str
    """The submit file or batch script."""
    release: Release
    """The build that it was submitted to."""
    fate: JobOutcome
    """What became of the job."""
    why: Text
    """The scheduler's reason for that."""
    analysis: Text
    """The scheduler's own account of the job."""
    errors: list[Text]
    """The errors that were printed for the job."""
    stand_ins: list[Text]
    """The programs, inputs and folders that the job names and that the lab made up."""
    failures: list[Text]
    """What went wrong with a daemon or a tool meanwhile."""
    notes: list[Text]
    case_file: Path
    """A case that submits this job, to start from."""
    status: Exit
    run_dir: Path


JOB = Format("job", JobResult)


def scheduler_of(path: Path, site: Path | None) -> Scheduler | None:
    """Return the scheduler for which a file is a job, or None if it is none, and so may be a case."""
    if not path.is_file() or path.suffix.lower() in (".yaml", ".yml"):
        return None
    [file] = files_in(path)
    if re.search(r"(?m)^scheduler *:", file.text):
        return None
    fitting = [
        each for each in schedulers.SCHEDULERS.values() if site_jobs.among([file], each.upgrade_profile())
    ]
    if file.is_script:  # a batch script need have no directive
        fitting = [
            each for each in schedulers.SCHEDULERS.values() if "sbatch" in each.upgrade_profile().submit_tools
        ]
    if fitting and site and (own := gather.scheduler_of(site)) not in fitting:
        raise InputError(
            f"{path} is a job for {fitting[0].name}, and {site} has no config of that; it is read as {own.name}'s"
        )
    return next(iter(fitting), None)


def run(
    runtime: Runtime,
    scheduler: Scheduler,
    path: Path,
    site_folder: Path | None,
    spec: str | None,
    base: str | None,
    parent: Path,
) -> JobResult:
    """Submit the file as alice, with the files beside it that it names, and return what has become of it."""
    given = gather.from_folder(site_folder, scheduler) if site_folder else SiteFiles()
    words = facts.words_of(given.everything)
    known = facts.read(site_folder, scheduler, words, given.user_names, jobs=False)
    files = [given.user_names.in_file(each) for each in _with_its_files(path)]
    job, profile = files[0], scheduler.upgrade_profile()
    release = image.ensure_image(
        runtime, image.ImageRequest(spec or scheduler.default_releases[0], scheduler.name, base)
    )
    site = load.from_files(runtime, given, release, release, files)
    [options] = site_jobs.policy_options([job], profile)
    site = replace(site, options_of_its_jobs=options)
    pool = MachinesPool(release, site, known, Work((), words, [job], options), site)
    folder, found = new_folder(parent, path.name), None
    with pool.up(runtime, folder / "pool") as recording:
        pool.start()
        jobs = SiteJobs(recording.pool, pool.for_job_files(), profile, files, site.secrets)
        outcome, name = jobs.run_once(job)
        found = (
            outcome,
            pool.replayer.analysis(name),
            jobs.stand_ins_script(job),
        )
    examination = examine(RunFolder.open(folder / "pool"))
    failures = [describe.headline(group.example) for group in group_failures(examination.failures)]
    if found is None:
        raise LabError(
            f"the job could not be tried: {'; '.join([*failures, *examination.doubts])}. The logs are in {folder}"
        )
    outcome, analysis, stand_ins = found
    case_file = folder / f"{path.stem}.yaml"
    case_file.write_bytes(_case(scheduler, release, files, stand_ins, site.secrets))
    is_well = outcome.fate in ("done", "running") and not failures
    result = JobResult(
        file=str(path),
        release=release,
        fate=outcome.fate,
        why=site.secrets.mask(outcome.refusal),
        analysis=site.secrets.mask(analysis.strip("\n")[:_LONGEST_ANALYSIS]),
        errors=list(map(site.secrets.mask, outcome.errors)),
        stand_ins=list(map(site.secrets.mask, outcome.stand_ins)),
        failures=failures,
        notes=[*pool.replayer.notes, *([str(site.coverage())] if site_folder else [])],
        case_file=case_file,
        status=Exit.EXPECTED if is_well else Exit.UNEXPECTED,
        run_dir=folder,
    )
    JOB.write(folder / "job.json", result)
    return result


def _with_its_files(path: Path) -> list[SiteFile]:
    """Return a job file, and then the small files beside it that it names."""
    text = files_in(path)[0].text
    names = "|".join(re.escape(word) for word in set(re.findall(r"[\w.+-]+", text)) - {path.name})
    small = [each for each in with_neighbours(path, names) if each == path or each.stat().st_size <= 2**18]
    return [
        each
        for each in read_files(small, path.parent, path.parent)
        if each.path.name == path.name or not is_key(each)
    ]


def _case(
    scheduler: Scheduler, release: Release, files: list[SiteFile], stand_ins: str, secrets: Secrets
) -> bytes:
    """Return a case that submits the job, and whose check is that it ends well."""
    name, profile = files[0].path.name, scheduler.upgrade_profile()
    texts = {f"{HOME}/{each.path}": redacted(secrets.mask(each.text)) for each in files if each.is_text}
    steps: list[dict[str, object]] = (
        [{"run": secrets.mask(stand_ins), "node": "all", "user": "root"}] if stand_ins else []
    )
    steps.append({"run": f"{scheduler.submit(name)} > submission.txt 2>&1", "may_fail": True})
    content = {
        "title": f"{name} runs to a good end",
        "description": "Give the site with --site. A case's nodes have 4 CPUs and 4 GiB, so scale requests down.",
        "scheduler": scheduler.name,
        "affected": [],
        "pool": {"files": {"all": texts}},
        "steps": steps,
        "witness": [{"run": "test -s submission.txt"}],
        "checks": [
            {
                "name": "it is accepted",
                "run": "cat submission.txt",
                "matches": "(?i)submitted (to cluster|batch job)",
                "once": True,
            },
            {"name": "it ends well", **profile.has_ended_well},
        ],
    }
    # A mark may stand in a path, where a shell would take its brackets for a pattern.
    return re.sub(rb"\[(removed[\w-]*)\]", rb"\1", document.dump(content))
