"""A whole rehearsal, from the admin's options to the stored answer."""

import codecs
import logging
import re
import tempfile
from dataclasses import replace
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path, PurePosixPath

from lab import schedulers
from lab.detect import describe
from lab.errors import InputError
from lab.pool import topology
from lab.pool.pool import Pool
from lab.pool.topology import Build
from lab.redact import redacted
from lab.release import image, spec
from lab.release.build_container import build_container
from lab.release.release import Release
from lab.runtime.protocol import Runtime
from lab.schedulers.site_files import SiteFile
from lab.site import gather, parser
from lab.site.config import SiteFiles, read
from lab.site.site import Site, SkippedSetting
from lab.trial.folder import RunFolder, new_folder
from lab.trial.recording import Recording
from lab.trial.recording import record as record_pool
from lab.trial.waiter import VerdictReached
from lab.upgrade import catalog_runs, database, hosting, parsers, site_checks
from lab.upgrade.decision import decide
from lab.upgrade.hosting import Hosted
from lab.upgrade.installer import Installer
from lab.upgrade.record import Provenance, RehearsalRecord, store
from lab.upgrade.request import UpgradeOptions, read_inputs
from lab.upgrade.results import UPGRADE, Decision, UpgradeResult
from lab.upgrade.roles import rejected_setting
from lab.upgrade.stages import Stages

log = logging.getLogger(__name__)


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
                refresh=True,
            ),
        )
        for each in (options.old, options.new)
    )
    if options.playbook:
        given = gather.from_playbook(runtime, options.playbook, options.site, old, options.groups)
    given, read_by_one = _as_both_read_it(runtime, given, old, new)
    answers = parsers.ask_both(runtime, given, old, new)
    if given.trees and not any(given.written.values()):
        raise InputError(f"{options.site or options.playbook} gives no {scheduler.name} settings")
    hosted = hosting.host(given, answers, scheduler.rehearsal(), inputs, ())
    if lacking := hosting.lacking_components(runtime, hosted.site, (old, new)):
        answers.parsed += lacking.values()
        hosted = hosting.host(given, answers, scheduler.rehearsal(), inputs, lacking)

    record = _new_record(options, hosted, answers, old, new)
    record.read_by_one_release = read_by_one
    folder = new_folder(parent, "upgrade")
    accepted = _record_pool(runtime, options, record, hosted, folder / "pool")
    if record.finished or decide(folder / "pool").decision is Decision.NO_GO:
        # A rehearsal that has ended early has not come to every daemon that would refuse a setting.
        accepted = accepted.without({each.where for each in site_checks.refused(record)})
        record.known_bugs = catalog_runs.observe(
            runtime, options, hosted, old=old, new=new, accepted=accepted, folder=folder
        )
        store(record, folder / "pool", hosted.secrets)
    result = decide(folder / "pool")
    UPGRADE.write(folder / "upgrade.json", result)
    return result


def _as_both_read_it(
    runtime: Runtime, given: SiteFiles, old: Release, new: Release
) -> tuple[SiteFiles, dict[str, bool]]:
    """Return the site as the old release reads it, and the files that only one reads, with whether that is the new.

    An include that only the new release follows is taken too, since it stands in a condition that the pool will see.
    """
    before = parser.as_read_by(runtime, given, old)
    if old.image_id == new.image_id:
        return before, {}
    after, trees = parser.as_read_by(runtime, given, new), {}
    by_one: dict[str, bool] = {}
    for role, tree in before.trees.items():
        other = after.trees[role]
        includes, placed = {**other.includes, **tree.includes}, {**other.placed, **tree.placed}
        trees[role] = replace(tree, includes=includes, placed=placed)
        by_one |= {file.shown: False for file in tree.entries if file in other.passed_over}
        by_one |= {file.shown: True for file in other.entries if file not in tree.entries}
    config_format = schedulers.named(old.scheduler).rehearsal().config_format
    return read(given.everything, trees, config_format, given.skipped), by_one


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
        unread=list(site.unread),
        has_scripts_in_nodes=any(site.files.values()),
        accepted={
            **dict.fromkeys(map(str.lower, options.accepted_bugs), "given with --accept"),
            **options.accepted,
        },
        cases_were_named=options.cases_were_named,
        parsed=answers.parsed,
        rollback=options.rollback,
        from_dump=dump is not None,
    )
    for file in answers.unread:
        record.not_rehearsed = [each for each in record.not_rehearsed if each.where != file.shown]
        record.unread.append(SkippedSetting(file.path.name, file.shown, "no parser here would read it"))
    for left_out in (optional for optional in rehearsal.optional_kinds if optional.worker):
        why = "the site has no machines for them"
        record.not_rehearsed.append(SkippedSetting(f"{left_out.kind.name} jobs", "the workload", why))
    if marked := [file.shown for file in site.all_files if file.content.startswith(codecs.BOM_UTF8)]:
        record.notes.append(
            f"The lab took a byte order mark off {', '.join(marked)}. The daemons refuse one."
        )
    if not rehearsal.jump_blocks and (warning := rehearsal.jump_warning(old.version, new.version)):
        record.notes.append(warning)
    if hosted.inputs.job_options and not options.job_options:
        taken = ", ".join(re.sub(r"(?<=^-\w).*|\s*=.*", "", option) for option in hosted.inputs.job_options)
        record.notes.append(f"The lab's own jobs took these from the site's: {taken}")
    if daemon := rehearsal.stages.get("database"):
        database.start_limit(
            site.all_files, daemon
        )  # a mistake in the site's unit is found before any pool starts
    if dump and dump.server and (need := rehearsal.database_needs(new.version, dump.server)):
        record.database_lacks = f"{new.version} needs {need}, and the dump was made from {dump.server}"
    return record


def _record_pool(
    runtime: Runtime, options: UpgradeOptions, record: RehearsalRecord, hosted: Hosted, path: Path
) -> Site:
    """Take a pool through the stages, and return the site without the settings that the new release refused."""
    case = hosted.own_case(f"Upgrade to {record.new.version}", options.scheduler.name)
    before, after = (
        topology.resolve(runtime, release, case.definition.pool) for release in (record.old, record.new)
    )
    if daemon := hosted.rehearsal.stages.get("database"):
        unit = _packaged_unit(runtime, after.builds[0], daemon)
        record.start_limit = database.start_limit(hosted.site.all_files, daemon, unit)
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
                record.set_by_the_lab = _set_by_the_lab(recording.pool, hosted)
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
        store(record, path, hosted.secrets)
    if refusal:
        raise refusal
    return accepted


def _packaged_unit(runtime: Runtime, build: Build, daemon: str) -> SiteFile | None:
    """Return the systemd unit that a release ships for a daemon, if it ships one."""
    name = f"{daemon}.service"
    with build_container(runtime, build.image_id, {}) as node:
        text = node.run(f"cat {{/opt/release,/usr}}/lib/systemd/system/{name} 2> /dev/null").output
    return SiteFile(PurePosixPath(name), text.encode(), f"{build.release.version}'s {name}") if text else None


def _set_by_the_lab(pool: Pool, hosted: Hosted) -> list[str]:
    """Return the names of the settings that the lab gives a value, where a site's config is in force."""
    texts = [hosted.rehearsal.on_a_fast_clock, *(fitting.config for fitting in hosted.site.fittings.values())]
    for config in pool.configs.values() if hosted.site.kept else ():
        stored = config.files_to_store()
        texts += [
            str(stored[path].content) for path in config.scheduler_files() if re.search("conf(ig)?$", path)
        ]
    names = (
        re.findall(r"(?m)^(?!BATCHLAB|\w+_ADDRESS_FILE)([\w.]+) *=", "\n".join(texts))
        if hosted.site.kept
        else []
    )
    return sorted({name for name in names if name.lower() not in hosted.site.in_force}, key=str.lower)


def _explain_failed_start(recording: Recording, record: RehearsalRecord, site: Site) -> InputError | None:
    """Record why the old release does not start, and return an error if one of the site's settings is the cause."""
    failure = recording.monitor.failures[-1]
    record.old_does_not_start = headline = describe.headline(failure)
    if setting := rejected_setting(recording.folder, site, failure):
        problem = redacted(f"{record.old.version} does not start: {headline}")
        return InputError(f"{setting.where}: with this {setting.name}, even {problem}")
    return None
