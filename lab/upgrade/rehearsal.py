"""A whole rehearsal, from the admin's options to the stored answer."""

import codecs
import logging
import re
import tempfile
from dataclasses import replace
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path, PurePosixPath

from lab.errors import InputError
from lab.failure import describe
from lab.pool import topology
from lab.pool.pool import Pool
from lab.release import image, spec
from lab.release.build_container import build_container
from lab.runfolder.folder import RunFolder, new_folder
from lab.runtime.protocol import Runtime
from lab.schedulers.release import Release
from lab.schedulers.site_files import SiteFile
from lab.schedulers.topology import Build
from lab.site import changes, gather
from lab.site.site import Site, SkippedSetting
from lab.text.redact import redacted
from lab.trial.recording import Recording
from lab.trial.recording import record as record_pool
from lab.trial.waiter import VerdictReached
from lab.upgrade import catalog_runs, exercised, guest_runs, suite_runs
from lab.upgrade.checkers import site_checks
from lab.upgrade.checkers.decision import decide
from lab.upgrade.install.roles import Installer, rejected_setting
from lab.upgrade.observe.start_limit import start_limit
from lab.upgrade.record import TABLES, Provenance, RehearsalRecord, store
from lab.upgrade.replay.run import Replay
from lab.upgrade.request import Inputs, UpgradeOptions, read_inputs
from lab.upgrade.results import UPGRADE, Decision, UpgradeResult
from lab.upgrade.site_pool import SitePool
from lab.upgrade.stages import Stages

log = logging.getLogger(__name__)


def rehearse(runtime: Runtime, options: UpgradeOptions, parent: Path) -> UpgradeResult:
    """Rehearse an upgrade in a new folder under `parent`. The site's files are checked before any pool starts."""
    scheduler, inputs = options.scheduler, read_inputs(options)
    spec.check_base(options.base, [options.old, options.new])
    requests = (
        image.ImageRequest(each, scheduler.name, spec.base_for(each, options.base), refresh=True)
        for each in (options.old, options.new)
    )
    old, new = (image.ensure_image(runtime, request) for request in requests)
    if options.playbook:
        given = gather.from_playbook(runtime, options.playbook, options.site, old, options.groups)
        inputs = read_inputs(options, given)
    return _rehearse(runtime, options, inputs, old, new, parent)


def rehearse_builds(
    runtime: Runtime, options: UpgradeOptions, old: Release, new: Release, parent: Path
) -> UpgradeResult:
    """Rehearse an upgrade between two builds that are there already."""
    return _rehearse(runtime, options, read_inputs(options), old, new, parent)


def _rehearse(
    runtime: Runtime,
    options: UpgradeOptions,
    inputs: Inputs,
    old: Release,
    new: Release,
    parent: Path,
) -> UpgradeResult:
    site_pool = SitePool.loaded(runtime, inputs, old, new)
    record = _new_record(options, site_pool, old, new)
    if is_asked_for := bool(inputs.facts.jobs or inputs.new_site or site_pool.site.other_workers):
        Replay(site_pool, old, new)  # a site that is too large is refused before any pool starts
    if options.vm and (why := guest_runs.why_not(runtime, record, site_pool)):
        raise InputError(f"--vm: {why}")
    folder = new_folder(parent, "upgrade")
    accepted = _record_pool(runtime, options, record, site_pool, folder / "pool")
    replay = None
    if not record.old_does_not_start and (is_asked_for or _needs_real_machines(record, site_pool)):
        replay = Replay(replace(site_pool, new_site=accepted), old, new)
        replay.run(runtime, folder)
        record.has_replay = True
    if record.finished:
        record.has_guests = guest_runs.observe(runtime, record, site_pool, accepted, folder, options.vm)
    if record.has_guests:
        in_guests = site_pool.new_site.in_guests()
        tried = set(site_pool.new_site.not_rehearsed) - set(in_guests.not_rehearsed)
        record.not_rehearsed = [each for each in record.not_rehearsed if each not in tried]
        record.coverage = in_guests.coverage()
    record.coverage = exercised.counted(record, site_pool, replay.record.exercised if replay else ())
    store(record, folder / "pool", site_pool.secrets)
    if record.finished or decide(folder / "pool").decision is Decision.NO_GO:
        # A rehearsal that has ended early has not come to every daemon that would refuse a setting.
        accepted = accepted.without({each.where for each in site_checks.refused(record)})
        suite_runs.observe(runtime, options, record, site_pool, accepted, folder)
        record.known_bugs = catalog_runs.observe(
            runtime, options, site_pool.site, old=old, new=new, accepted=accepted, folder=folder
        )
        store(record, folder / "pool", site_pool.site.secrets)
    result = decide(folder / "pool")
    UPGRADE.write(folder / "upgrade.json", result)
    return result


def _needs_real_machines(record: RehearsalRecord, site_pool: SitePool) -> bool:
    """Return whether the lab's small nodes may be why one of the site's job files is refused or waits."""
    runs = [record.site_jobs, *(stage.site_jobs or {} for stage in record.stages)]
    return bool(site_pool.site.kept) and any(
        job.fate in ("refused", "queued") for run in runs for job in run.values()
    )


def _new_record(options: UpgradeOptions, site_pool: SitePool, old: Release, new: Release) -> RehearsalRecord:
    """Return the record with all that is known before a pool starts."""
    site, profile, dump = site_pool.new_site, site_pool.profile, site_pool.inputs.dump
    record = RehearsalRecord(
        old=old,
        new=new,
        provenance=Provenance(
            date=datetime.now(UTC).replace(microsecond=0),
            command=options.command,
            batchlab=metadata.version("batchlab"),
            config_checksum=site.checksum(),
        ),
        coverage=site.coverage(),
        overridden=list(site.overridden),
        not_rehearsed=list(site.not_rehearsed),
        unread=list(site.unread),
        has_scripts_in_nodes=any(site.files.values()),
        accepted={
            **dict.fromkeys(map(str.lower, options.accepted_bugs), "given with --accept"),
            **options.accepted,
        },
        cases_were_named=options.cases_were_named,
        parsed=list(site.parsed),
        read_by_one_release=dict(site.read_by_one_release),
        rollback=options.rollback,
        from_dump=dump is not None,
        changes_config=site_pool.inputs.new_site is not None,
        changed_settings=_changed_settings(site_pool),
    )
    # A replay tries a new config on every kind of HTCondor worker, but a new release only with a plain job.
    if not record.is_one_build or options.scheduler.name == "slurm":
        record.other_workers = [each.worker_kind for each in site.other_workers]
    if record.changes_config and not record.changed_settings:
        record.notes.append("--new-site has the same settings, files and tables as --site.")
    for left_out in (optional for optional in profile.optional_kinds if optional.worker):
        why = "the site has no machines for them"
        record.not_rehearsed.append(SkippedSetting(f"{left_out.kind.name} jobs", "the workload", why))
    if marked := [file.shown for file in site.all_files if file.content.startswith(codecs.BOM_UTF8)]:
        record.notes.append(
            f"The lab took a byte order mark off {', '.join(marked)}. The daemons refuse one."
        )
    if not profile.jump_blocks and (warning := profile.jump_warning(old.version, new.version)):
        record.notes.append(warning)
    if site_pool.inputs.job_options and not options.job_options:
        taken = ", ".join(
            re.sub(r"(?<=^-\w).*|\s*=.*", "", option) for option in site_pool.inputs.job_options
        )
        record.notes.append(f"The lab's own jobs took these from the site's: {taken}")
    if daemon := profile.stages.get("database"):
        start_limit(site.all_files, daemon)  # a mistake in the site's unit is found before any pool starts
    if dump and dump.server and (need := profile.database_needs(new.version, dump.server)):
        record.database_lacks = f"{new.version} needs {need}, and the dump was made from {dump.server}"
    return record


def _changed_settings(site_pool: SitePool) -> list[str]:
    """Return the names of the settings, files and tables in which the new site differs."""
    inputs = site_pool.inputs
    old, new = ([site, *site.other_workers] for site in (site_pool.site, site_pool.new_site))
    names = [name for pair in zip(old, new, strict=False) for name in changes.between(*pair)]
    before, after = (
        {(file.path.name, file.data) for site in side for file in site.all_files if file.is_code}
        for side in (old, new)
    )
    names += sorted(name for name, _ in before ^ after)
    names += [
        TABLES[name]
        for name, text in inputs.new_facts.tables.items()
        if inputs.facts.tables.get(name) != text
    ]
    names += ["the machines"] if inputs.facts.machines != inputs.new_facts.machines else []
    return list(dict.fromkeys(names))


def _record_pool(
    runtime: Runtime, options: UpgradeOptions, record: RehearsalRecord, site_pool: SitePool, path: Path
) -> Site:
    """Take a pool through the stages, and return the site without the settings that the new release refused."""
    case = site_pool.own_case(f"Upgrade to {record.new.version}", options.scheduler.name)
    before, after = (
        topology.resolve(runtime, release, case.definition.pool) for release in (record.old, record.new)
    )
    if daemon := site_pool.profile.stages.get("database"):
        unit = _packaged_unit(runtime, after.builds[0], daemon)
        record.start_limit = start_limit(site_pool.new_site.all_files, daemon, unit)
    folder = RunFolder.create(path, case, before)
    accepted, refusal = site_pool.new_site, None
    try:
        with tempfile.TemporaryDirectory(prefix="batchlab-") as scratch:
            installer = Installer.prepared(
                runtime, before.builds[0], after.builds[0], options.rollback, Path(scratch)
            )
            record.method = installer.method
            with record_pool(runtime, folder, ends_trial=lambda _: False) as recording:
                log.info("Starting %s on %s", ", ".join(recording.pool.configs), record.old.version)
                record.set_by_the_lab = _set_by_the_lab(recording.pool, site_pool)
                stages = Stages(recording, record, site_pool, installer)
                try:
                    recording.bring_up(stages.load_dump)
                except VerdictReached:
                    refusal = _explain_failed_start(recording, record, site_pool.site)
                except InputError as error:
                    refusal = error
                else:
                    finished = stages.upgrade()
                    record.seconds, accepted = round(recording.timeline.seconds, 1), stages.upgrader.site
                    if options.rollback and stages.upgraded and not stages.roll_back():
                        finished = False
                    record.finished = finished
    finally:
        store(record, path, site_pool.site.secrets)
    if refusal:
        raise refusal
    return accepted


def _packaged_unit(runtime: Runtime, build: Build, daemon: str) -> SiteFile | None:
    """Return the systemd unit that a release ships for a daemon, if it ships one."""
    name = f"{daemon}.service"
    with build_container(runtime, build.image_id, {}) as node:
        text = node.run(f"cat {{/opt/release,/usr}}/lib/systemd/system/{name} 2> /dev/null").output
    return SiteFile(PurePosixPath(name), text.encode(), f"{build.release.version}'s {name}") if text else None


def _set_by_the_lab(pool: Pool, site_pool: SitePool) -> list[str]:
    """Return the names of the settings that the lab gives a value, where a site's config is in force."""
    if not site_pool.site.kept:
        return []
    texts = [
        site_pool.profile.on_a_fast_clock,
        *(each.config for each in site_pool.site.adaptations.values()),
    ]
    for config in pool.configs.values():
        stored = config.files_to_store()
        texts += [
            str(stored[path].content) for path in config.scheduler_files() if re.search("conf(ig)?$", path)
        ]
    names = re.findall(r"(?m)^(?!BATCHLAB|\w+_ADDRESS_FILE)([\w.]+) *=", "\n".join(texts))
    return sorted({name for name in names if name.lower() not in site_pool.site.in_force}, key=str.lower)


def _explain_failed_start(recording: Recording, record: RehearsalRecord, site: Site) -> InputError | None:
    """Record why the old release does not start, and return an error if one of the site's settings is the cause."""
    failure = recording.monitor.failures[-1]
    record.old_does_not_start = headline = describe.headline(failure)
    if setting := rejected_setting(recording.folder, site, failure):
        problem = redacted(f"{record.old.version} does not start: {headline}")
        return InputError(f"{setting.where}: with this {setting.name}, even {problem}")
    return None
