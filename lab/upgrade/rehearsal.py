"""A whole rehearsal, from the admin's options to the stored answer."""

import codecs
import logging
import tempfile
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path

from lab.case import load
from lab.detect import describe
from lab.errors import InputError
from lab.pool import topology
from lab.redact import redacted
from lab.release import image, spec
from lab.release.release import Release
from lab.runtime.protocol import Runtime
from lab.schedulers.site_format import SECURITY
from lab.site import gather
from lab.site.config import SiteFiles
from lab.site.site import Site, SkippedSetting
from lab.trial.folder import RunFolder, new_folder
from lab.trial.recording import Recording
from lab.trial.recording import record as record_pool
from lab.trial.waiter import VerdictReached
from lab.upgrade import catalog_runs, database, hosting, parsers, site_checks
from lab.upgrade.decision import decide
from lab.upgrade.hosting import Hosted
from lab.upgrade.installer import Installer
from lab.upgrade.record import FILE, RECORD, Provenance, RehearsalRecord
from lab.upgrade.request import UpgradeOptions, read_inputs
from lab.upgrade.results import UPGRADE, Decision, UpgradeResult
from lab.upgrade.roles import rejected_setting
from lab.upgrade.stages import Stages

log = logging.getLogger(__name__)

_WITHOUT_SECURITY = (
    "The lab's pool did not work with the site's security settings, even on the old release, so they were only "
    "parsed. The folder first-try has that pool's logs."
)


def rehearse(runtime: Runtime, options: UpgradeOptions, parent: Path) -> UpgradeResult:
    """Rehearse an upgrade in a new folder under `parent`. The site's files are checked before any pool starts."""
    scheduler, inputs = options.scheduler, read_inputs(options)
    given = (
        gather.from_folder(options.site, scheduler) if options.site and not options.playbook else SiteFiles()
    )
    spec.check_base(options.base, [options.old, options.new])
    old, new = (
        image.ensure_image(
            runtime,
            image.ImageRequest(
                each,
                scheduler.name,
                spec.base_for(each, options.base),
                refresh=spec.is_a_vendors_repository(each),
            ),
        )
        for each in (options.old, options.new)
    )
    if options.playbook:
        given = gather.from_playbook(runtime, options.playbook, options.site, old, options.groups)
    answers = parsers.ask_both(runtime, given, old, new)
    hosted = hosting.host(given, answers, scheduler.rehearsal(), inputs, ())
    if lacking := hosting.lacking_components(runtime, hosted.site, (old, new)):
        answers.parsed += lacking.values()
        hosted = hosting.host(given, answers, scheduler.rehearsal(), inputs, lacking)

    folder = new_folder(parent, "upgrade")
    record = _new_record(options, hosted, answers, old, new)
    accepted = _record_pool(runtime, options, record, hosted, folder / "pool")
    plainer = hosting.host(given, answers, scheduler.rehearsal(), inputs, {*lacking, SECURITY})
    if not record.works_before and plainer.site.kept != hosted.site.kept:
        log.info("Trying again without the site's security settings")
        second = _new_record(options, plainer, answers, old, new)
        second.notes.append(_WITHOUT_SECURITY)
        accepted_then = _record_pool(runtime, options, second, plainer, folder / "second-try")
        if second.works_before:
            (folder / "pool").rename(folder / "first-try")
            (folder / "second-try").rename(folder / "pool")
            record, hosted, accepted = second, plainer, accepted_then
    if record.finished or decide(folder / "pool").decision is Decision.NO_GO:
        # A rehearsal that has ended early has not come to every daemon that would refuse a setting.
        accepted = accepted.without({each.where for each in site_checks.refused(record)})
        record.known_bugs = catalog_runs.observe(
            runtime, options, hosted, old=old, new=new, accepted=accepted, folder=folder
        )
        RECORD.write(folder / "pool" / FILE, record)
    result = decide(folder / "pool")
    UPGRADE.write(folder / "upgrade.json", result)
    return result


def _new_record(
    options: UpgradeOptions, hosted: Hosted, answers: parsers.Answers, old: Release, new: Release
) -> RehearsalRecord:
    """Return the record with all that is known before a pool starts."""
    site, rehearsal, dump = hosted.site, hosted.rehearsal, hosted.inputs.dump
    record = RehearsalRecord(
        old=old,
        new=new,
        provenance=Provenance(
            date=datetime.now(UTC).replace(microsecond=0),
            command=options.command,
            batchlab=metadata.version("batchlab"),
            config_checksum=site.checksum(),
        ),
        coverage=site.coverage(file.shown for file in answers.unread),
        overridden=list(site.overridden),
        not_rehearsed=list(site.not_rehearsed),
        parsed=answers.parsed,
        rollback=options.rollback,
        from_dump=dump is not None,
    )
    for file in answers.unread:
        record.not_rehearsed = [each for each in record.not_rehearsed if each.where != file.shown]
        record.not_rehearsed.append(
            SkippedSetting(file.path.name, file.shown, "no parser here would read it")
        )
    for left_out in (optional for optional in rehearsal.optional_kinds if optional.worker):
        why = "the site has no machines for them"
        record.not_rehearsed.append(SkippedSetting(f"{left_out.kind.name} jobs", "the workload", why))
    if marked := [file.shown for file in site.all_files if file.content.startswith(codecs.BOM_UTF8)]:
        record.notes.append(
            f"The lab took a byte order mark off {', '.join(marked)}. The daemons refuse one."
        )
    if warning := rehearsal.jump_warning(old.version, new.version):
        record.notes.append(warning)
    if hosted.inputs.job_options and not options.job_options:
        taken = "; ".join(hosted.inputs.job_options)
        record.notes.append(redacted(f"The lab's own jobs took these from the site's: {taken}"))
    if daemon := rehearsal.stages.get("database"):
        record.start_limit = database.start_limit(site.all_files, daemon)
    if dump and dump.server and (need := rehearsal.database_needs(new.version, dump.server)):
        record.database_lacks = f"{new.version} needs {need}, and the dump was made from {dump.server}"
    return record


def _record_pool(
    runtime: Runtime, options: UpgradeOptions, record: RehearsalRecord, hosted: Hosted, path: Path
) -> Site:
    """Take a pool through the stages, and return the site without the settings that the new release refused."""
    content = {
        "title": f"Upgrade to {record.new.version}",
        "scheduler": options.scheduler.name,
        "pool": hosted.site.under(hosted.own_pool(), whole=True).model_dump(),
    }
    case = load.from_dict(Path("the site's config"), content)
    before, after = (
        topology.resolve(runtime, release, case.definition.pool) for release in (record.old, record.new)
    )
    folder = RunFolder.create(path, case, before)
    accepted, refusal = hosted.site, None
    try:
        with tempfile.TemporaryDirectory(prefix="batchlab-") as scratch:
            installer = Installer.prepared(
                runtime, before.builds[0], after.builds[0], options.rollback, Path(scratch)
            )
            record.method = installer.method
            with record_pool(runtime, folder, ends_trial=lambda _: False) as recording:
                log.info("Starting %s on %s", ", ".join(recording.pool.configs), record.old.version)
                stages = Stages(recording, record, hosted, installer)
                try:
                    recording.bring_up(stages.load_dump)
                except VerdictReached:
                    refusal = _explain_failed_start(recording, record, hosted.site)
                except InputError as error:
                    refusal = error
                else:
                    finished = stages.upgrade()
                    record.seconds, accepted = round(recording.timeline.seconds, 1), stages.upgrader.site
                    if options.rollback and stages.upgraded and not stages.roll_back():
                        finished = False
                    record.finished = finished
    finally:
        RECORD.write(path / FILE, record)
    if refusal:
        raise refusal
    return accepted


def _explain_failed_start(recording: Recording, record: RehearsalRecord, site: Site) -> InputError | None:
    """Record why the old release does not start, and return an error if one of the site's settings is the cause."""
    failure = recording.monitor.failures[-1]
    record.old_does_not_start = headline = describe.headline(failure)
    if setting := rejected_setting(recording.folder, site, failure):
        problem = redacted(f"{record.old.version} does not start: {headline}")
        return InputError(f"{setting.where}: with this {setting.name}, even {problem}")
    return None
