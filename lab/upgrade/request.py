"""What the admin asked for, and the inputs that this names. They are checked before any image is built."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lab.case.schema import Case
from lab.compare.accepted import Accepted
from lab.errors import InputError
from lab.schedulers.protocol import Scheduler
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile
from lab.site.folder import files_in
from lab.suite.scenarios import Scenario
from lab.text.wording import nearest
from lab.upgrade.observe import database, site_jobs, site_scripts
from lab.upgrade.observe.database import Dump


@dataclass(frozen=True)
class UpgradeOptions:
    """What the admin asked for."""

    scheduler: Scheduler
    old: str
    new: str
    base: str | None = None
    cases: Sequence[Case] = ()
    cases_were_named: bool = False
    """If not, only those are run to which the site is exposed."""
    scenarios: Sequence[Scenario] = ()
    accepted: Accepted = field(default_factory=dict)
    accepted_bugs: Collection[str] = ()
    """The names of the cases whose bugs the site can live with."""
    site: Path | None = None
    playbook: Path | None = None
    groups: Mapping[str, Collection[Role]] = field(default_factory=dict)
    jobs_from: Path | None = None
    job_options: Sequence[str] = ()
    """Without any, those of the site's own jobs are taken."""
    scripts: Path | None = None
    database: Path | None = None
    order: Sequence[Role] = ()
    """Empty for the scheduler's usual order."""
    rollback: bool = True
    parallel_pools: int | None = None
    command: str = ""
    """The command line, for the report."""


@dataclass(frozen=True)
class Inputs:
    """The site's jobs, scripts and database, as they were read."""

    job_folder: Sequence[SiteFile]
    jobs: Sequence[SiteFile]
    """Those files of that folder that are to be submitted."""
    job_options: Sequence[str]
    scripts: Sequence[SiteFile]
    dump: Dump | None
    order: Sequence[Role]
    """It has the database too, if the scheduler can have one."""


def read_inputs(options: UpgradeOptions) -> Inputs:
    """Read what the options name, or raise InputError."""
    profile = options.scheduler.upgrade_profile()
    order = list(options.order or profile.stages)
    if "database" in profile.stages and "database" not in order:
        order.insert(0, "database")
    if sorted(order) != sorted(profile.stages):
        needed = ", ".join(role for role in profile.stages if role != "database")
        raise InputError(f"--order must name each of {needed} once")
    if any("\n" in option or "\0" in option for option in options.job_options):
        raise InputError("each --job-option is one line; repeat the flag for more")
    names = [case.name for case in options.cases if case.definition.scheduler == options.scheduler.name]
    for name in options.accepted_bugs:
        if name not in names:
            raise InputError(
                f"--accept: this upgrade has no case '{name[:100]}'{nearest(name, names) or '.'}"
            )
    if options.database and "database" not in profile.stages:
        raise InputError(f"{options.scheduler.name} has no database; --database goes with --scheduler slurm")
    job_folder = files_in(options.jobs_from) if options.jobs_from else []
    jobs = site_jobs.among(job_folder, profile)
    if options.jobs_from and not jobs:
        raise InputError(f"{options.jobs_from} holds no job files for this scheduler")
    return Inputs(
        job_folder,
        jobs,
        options.job_options or next(filter(None, site_jobs.policy_options(jobs, profile)), []),
        site_scripts.read(options.scripts) if options.scripts else [],
        database.read_dump(options.database) if options.database else None,
        order,
    )
