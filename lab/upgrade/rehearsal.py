"""A whole rehearsal, from the admin's options to the stored answer."""

import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lab.case import load
from lab.case.pool_spec import PoolSpec
from lab.case.schema import Case
from lab.detect import describe
from lab.errors import InputError
from lab.pool import topology
from lab.redact import redacted
from lab.release import image
from lab.release.release import Release
from lab.runtime.protocol import Runtime
from lab.schedulers.protocol import Scheduler
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile
from lab.site import gather
from lab.site.config import Site, SkippedSetting
from lab.trial.folder import RunFolder, new_folder
from lab.trial.recording import Recording
from lab.trial.recording import record as record_pool
from lab.trial.waiter import VerdictReached
from lab.upgrade import catalog_runs, overlay, parsers, site_jobs, site_scripts, workload
from lab.upgrade.decision import decide
from lab.upgrade.record import FILE, RECORD, RehearsalRecord
from lab.upgrade.results import UPGRADE, Decision, UpgradeResult
from lab.upgrade.roles import rejected_setting
from lab.upgrade.site_jobs import JobFolder
from lab.upgrade.stages import Stages

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class UpgradeOptions:
    """What the admin asked for."""

    scheduler: Scheduler
    old: str
    new: str
    cases: Sequence[Case] = ()
    site: Path | None = None
    playbook: Path | None = None
    groups: Mapping[str, Collection[Role]] = field(default_factory=dict)
    jobs_from: Path | None = None
    job_options: Sequence[str] = ()
    """Without any, those of the site's own jobs are taken."""
    scripts: Path | None = None
    order: Sequence[Role] = ()
    """Empty for the scheduler's usual order."""
    rollback: bool = False
    parallel_pools: int | None = None


def rehearse(runtime: Runtime, options: UpgradeOptions, parent: Path) -> UpgradeResult:
    """Rehearse an upgrade in a new folder under `parent`. The site's files are checked before any pool starts."""
    scheduler, rehearsal = options.scheduler, options.scheduler.rehearsal()
    if options.order and sorted(options.order) != sorted(rehearsal.stages):
        raise InputError(f"--order must name each of {', '.join(rehearsal.stages)} once")
    job_folder = site_jobs.read(options.jobs_from, rehearsal) if options.jobs_from else JobFolder()
    scripts = site_scripts.read(options.scripts) if options.scripts else []
    if any("\n" in option or "\0" in option for option in options.job_options):
        raise InputError("each --job-option is one line; repeat the flag for more")
    site = gather.from_folder(options.site, scheduler) if options.site and not options.playbook else Site()
    old = image.ensure_image(runtime, image.ImageRequest(options.old, scheduler.name))
    new = image.ensure_image(runtime, image.ImageRequest(options.new, scheduler.name))
    if options.playbook:
        site = gather.from_playbook(runtime, options.playbook, options.site, old, options.groups)

    record = RehearsalRecord(
        old=old, new=new, overridden=list(site.overridden), not_rehearsed=list(site.not_rehearsed)
    )
    for left_out in rehearsal.for_site(site.names).optional_kinds:
        why = f"only a site that sets {left_out.setting} can run them"
        record.not_rehearsed.append(SkippedSetting(f"{left_out.kind.name} jobs", "the workload", why))
    if warning := rehearsal.jump_warning(old.version, new.version):
        record.notes.append(warning)
    record.parsed = parsers.ask_both(runtime, site, rehearsal.config_format, old, new)
    folder = new_folder(parent, "upgrade")
    accepted = _record_pool(runtime, options, record, site, job_folder, scripts, folder / "pool")
    if record.finished or decide(folder / "pool").decision is Decision.NO_GO:
        record.known_bugs = catalog_runs.observe(
            runtime,
            options.cases,
            old=old,
            new=new,
            site=site,
            accepted=accepted,
            folder=folder,
            jobs=options.parallel_pools,
        )
        RECORD.write(folder / "pool" / FILE, record)
    result = decide(folder / "pool")
    UPGRADE.write(folder / "upgrade.json", result)
    return result


def _record_pool(
    runtime: Runtime,
    options: UpgradeOptions,
    record: RehearsalRecord,
    site: Site,
    job_folder: JobFolder,
    scripts: Sequence[SiteFile],
    path: Path,
) -> Site:
    """Take a pool through the stages, and return the site without the settings that the new release refused."""
    rehearsal = options.scheduler.rehearsal().for_site(site.names)
    job_options = options.job_options or site_jobs.policy_options(job_folder, rehearsal)
    if job_options and not options.job_options:
        record.notes.append(
            redacted(f"The lab's own jobs took these from the site's: {'; '.join(job_options)}")
        )
    spec = PoolSpec.model_validate(
        {
            "workers": rehearsal.workers,
            "with": site.components,
            "config": rehearsal.config,
            "files": {"all": workload.programs(rehearsal, job_options)},
        }
    )
    content = {
        "title": f"Upgrade to {record.new.version}",
        "scheduler": options.scheduler.name,
        "pool": site.under(spec).model_dump(),
    }
    case = load.from_dict(Path("the site's config"), content)
    folder = RunFolder.create(path, case, topology.resolve(runtime, record.old, case.definition.pool))
    packed = {release: overlay.pack(runtime, release) for release in _to_install(record, options)}
    accepted, refusal = site, None
    try:
        with record_pool(runtime, folder, ends_trial=lambda _: False) as recording:
            log.info("Starting %s on %s", ", ".join(recording.pool.configs), record.old.version)
            try:
                recording.bring_up()
            except VerdictReached:
                refusal = _explain_failed_start(recording, record, site)
            else:
                stages = Stages(
                    recording,
                    record,
                    rehearsal=rehearsal,
                    scripts=scripts,
                    spec=spec,
                    site=site,
                    job_folder=job_folder,
                    packed=packed,
                )
                finished = stages.upgrade(options.order or list(rehearsal.stages))
                record.seconds, accepted = round(recording.timeline.seconds, 1), stages.upgrader.site
                if options.rollback and stages.upgraded and not stages.roll_back():
                    finished = False
                record.finished = finished
    finally:
        RECORD.write(path / FILE, record)
    if refusal:
        raise refusal
    return accepted


def _to_install(record: RehearsalRecord, options: UpgradeOptions) -> list[Release]:
    if record.old.image_id == record.new.image_id:
        return []
    return [record.new, record.old] if options.rollback else [record.new]


def _explain_failed_start(recording: Recording, record: RehearsalRecord, site: Site) -> InputError | None:
    """Record why the old release does not start, and return an error if one of the site's settings is the cause."""
    failure = recording.monitor.failures[-1]
    record.old_does_not_start = headline = describe.headline(failure)
    if setting := rejected_setting(recording.folder, site, failure):
        problem = redacted(f"{record.old.version} does not start: {headline}")
        return InputError(f"{setting.where}: with this {setting.name}, even {problem}")
    return None
