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
from lab.site import facts, gather, sources
from lab.site.config import SiteFiles
from lab.site.facts import Facts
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
    new_site: Path | None = None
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
    vm: bool | None = None
    """Whether cgroups are tried in a virtual machine. By default they are, if a side uses them."""
    parallel_pools: int | None = None
    command: str = ""
    """The command line, for the report."""


@dataclass(frozen=True)
class Inputs:
    """The site's files, jobs, scripts and database, as they were read."""

    site: SiteFiles
    new_site: SiteFiles | None
    facts: Facts
    new_facts: Facts
    """Those of the new site, and the earlier ones wherever it has none."""
    words: frozenset[str]
    """The words of both sites' files."""
    job_folder: Sequence[SiteFile]
    jobs: Sequence[SiteFile]
    """Those files of that folder that are to be submitted."""
    job_options: Sequence[str]
    scripts: Sequence[SiteFile]
    dump: Dump | None
    order: Sequence[Role]
    """It has the database too, if the scheduler can have one."""


def read_inputs(options: UpgradeOptions, of_a_playbook: SiteFiles | None = None) -> Inputs:
    """Read what the options name, or raise InputError."""
    scheduler, profile = options.scheduler, options.scheduler.upgrade_profile()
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
    if options.new_site and not (options.site or options.playbook):
        raise InputError("--new-site is compared with the site as it is today; give that with --site")
    site = of_a_playbook or SiteFiles()
    if options.site and not options.playbook:
        site = gather.from_folder(options.site, scheduler)
    user_names = site.user_names
    new_site = gather.from_folder(options.new_site, scheduler, user_names) if options.new_site else None
    sites = [each for side in filter(None, (site, new_site)) for each in (side, *side.other_workers)]
    words = facts.words_of(file for each in sites for file in each.everything)
    of_the_jobs = facts.read(options.jobs_from, scheduler, words, user_names)
    known = of_the_jobs.over(
        facts.read(options.site, scheduler, words, user_names, jobs=not of_the_jobs.jobs)
    )
    job_folder = [
        user_names.in_file(file) for file in _job_folder(options, has_records=bool(of_the_jobs.jobs))
    ]
    jobs = site_jobs.among(job_folder, profile)
    of_its_jobs = site_jobs.policy_options(jobs, profile)
    if new_site and not all(of_its_jobs):  # the new config may starve just those who name a group
        of_its_jobs = []
    of_its_policy = filter(None, [*of_its_jobs, _options_of_the_records(known, sites, scheduler)])
    return Inputs(
        site,
        new_site,
        known,
        facts.read(options.new_site, scheduler, words, user_names, jobs=False).over(known),
        words,
        job_folder,
        jobs,
        options.job_options or next(of_its_policy, []),
        [user_names.in_file(file) for file in site_scripts.read(options.scripts)] if options.scripts else [],
        database.read_dump(options.database) if options.database else None,
        order,
    )


def _job_folder(options: UpgradeOptions, *, has_records: bool) -> list[SiteFile]:
    """Return the files that --jobs-from gives beside any records. Raise InputError if it gives no job at all."""
    if not options.jobs_from:
        return []
    with sources.opened(options.jobs_from, options.scheduler) as source:
        if has_records or site_jobs.among(source.files, options.scheduler.upgrade_profile()):
            return source.files
        for output in sorted(source.outputs, key=lambda each: each.kind.subject != "jobs"):
            lack = f"this is the output of {output.kind.command}, and it has no job"
            raise InputError(f"{output.shown}: {output.complaint or lack}")
    command = options.scheduler.output_format().records_command
    raise InputError(
        f"{options.jobs_from} holds no job files for this scheduler, and no output of `{command}`"
    )


def _options_of_the_records(known: Facts, sites: Sequence[SiteFiles], scheduler: Scheduler) -> list[str]:
    """Return the options with which the most frequent of the recorded jobs meets the policy of both sides."""
    if not known.jobs:
        return []
    usual = max(known.jobs, key=lambda each: (len(each.usages), each.count))
    return scheduler.replayer().policy_options(
        usual.request, [each for site in sites for own in site.written.values() for each in own]
    )
