"""Whether the site's files mean on the new release what they meant. These are pure functions of the record."""

from collections.abc import Iterator

from lab import schedulers
from lab.site.site import Parsed
from lab.text import wording
from lab.upgrade.checkers import behaviour_checks
from lab.upgrade.checkers.error_lines import new_among
from lab.upgrade.checkers.findings import Finding, doubt, failed, file_name, passed, without_numbers
from lab.upgrade.record import BEFORE_UPGRADE, ConfigWarning, LogError, RehearsalRecord, Stage
from lab.upgrade.results import ConfigEdit

_FILES = "the site's files"


def refused(record: RehearsalRecord) -> list[Parsed]:
    """Return what the new release's parsers refuse and the old one's take."""
    return [each for each in record.parsed if each.new and each.is_fatal and not each.is_same_place]


def of_the_files(record: RehearsalRecord) -> Iterator[Finding]:
    """Yield what can be said before any daemon runs: what the new release refuses, and what nobody has read."""
    profile = schedulers.named(record.old.scheduler).upgrade_profile()
    name = "the new release takes the site's files"
    if profile.jump_blocks and (jump := profile.jump_warning(record.old.version, record.new.version)):
        yield failed("the releases", "upstream supports this upgrade", jump, "jump", without_numbers(jump))
    # A daemon that has refused the same line has a check of its own.
    told = {start.where for stage in record.stages for start in stage.failed_starts}
    for each in refused(record):
        if each.where not in told:
            detail = (
                f"{record.new.version} {'ignores' if each.is_silent else 'refuses'} {each.where}: {each.new}"
            )
            yield failed(
                _FILES, name, detail, "setting", file_name(each.where), without_numbers(each.new or "")
            )
    for file, is_read_now in record.read_by_one_release.items():
        detail = f"{record.new.version} {'now reads' if is_read_now else 'no longer reads'} {file}"
        yield failed(_FILES, name, detail, "setting", file_name(file), is_read_now)
    yield from _of_the_references(record, name)
    taken = sum(1 for each in record.parsed if not each.new)
    if taken and not refused(record) and not record.read_by_one_release and not record.references:
        yield passed(_FILES, name, f"{wording.counted(taken, 'set')} of files and plugins")
    for unread in record.unread:
        yield doubt(f"{unread.where} was not read: {unread.why}", "unread", file_name(unread.where))
    for name in record.other_workers:
        yield doubt(
            f"the workers of {name} went through no stage; rehearse once more with only their folder",
            "workers",
            name,
        )
    coverage = record.coverage
    if coverage.total and (
        not coverage.in_force or 2 * (coverage.parsed_only + coverage.unread) > coverage.total
    ):
        yield doubt(
            f"of the site's {wording.counted(coverage.total, 'setting')}, {coverage.in_force} were in force and "
            f"{coverage.parsed_only + coverage.unread} never reached a daemon, which is too little to decide on",
            "coverage",
        )


def _of_the_references(record: RehearsalRecord, name: str) -> Iterator[Finding]:
    version, unknown = record.new.version, [each for each in record.references if not each.is_missing]
    for each in (each for each in record.references if each.is_missing):
        place = f"name {each.position} of {each.option}"
        detail = f"{version} exits on {each.where}: the site has no QOS {each.name}, {place}"
        yield failed(_FILES, name, detail, "setting", file_name(each.where), each.name)
    if names := ", ".join(dict.fromkeys(each.name for each in unknown)):
        yield doubt(
            f"{version} exits if a partition names a QOS that the database lacks, and {unknown[0].where} has "
            f"{unknown[0].option}. To show that there are {names}, put the output of `sacctmgr -P show qos` among the "
            "site's files, or give --database",
            "qos",
        )


def of_stage(record: RehearsalRecord, stage: Stage) -> Iterator[Finding]:
    """Yield the checks on what the daemons have logged about the site's settings and files."""
    if stage.name == BEFORE_UPGRADE:
        return
    name = "no daemon logs a new error about one of the site's files"
    for error in _new_errors(record, stage):
        detail = f"{error.log} names {error.file}: {error.text}"
        yield failed(stage.name, name, detail, "log", file_name(error.file))
    if stage.complaints is None:
        return
    if record.has_scripts_in_nodes and not any(_new_errors(record, each) for each in record.stages):
        yield passed(stage.name, name)
    name = "no daemon says that it now ignores one of the site's settings"
    dropped = {setting: each for setting, each in _new_complaints(record, stage).items() if each.is_dropped}
    for setting, each in dropped.items():
        yield failed(stage.name, name, f"{each.where}: {each.text}", "setting", setting)
    if record.coverage.in_force and not dropped:
        yield passed(stage.name, name)


def _new_errors(record: RehearsalRecord, stage: Stage) -> list[LogError]:
    """Return, for each file, an error of the new release that the old one never logged, in the stage of the first."""
    logged = [(each, error) for each in record.stages for error in each.log_errors]
    first: dict[str, tuple[Stage, LogError]] = {}
    for each, error in logged:
        before = [other.text for _, other in logged if other.file == error.file and not other.is_new]
        if error.is_new and error.file not in first and new_among([error.text], before):
            first[error.file] = each, error
    return [error for each, error in first.values() if each is stage]


def _new_complaints(record: RehearsalRecord, stage: Stage) -> dict[str, ConfigWarning]:
    """Return the complaints that the old release did not make, or made only in a milder form."""
    before = record.stages[0].complaints or {}
    found = sorted((stage.complaints or {}).items())
    return {name: complaint for name, complaint in found if complaint.is_worse_than(before.get(name))}


def warnings(record: RehearsalRecord) -> Iterator[str]:
    """Yield what an admin should know about the site's files, although it fails no check."""
    for each in record.parsed:
        if each.new and each.is_same_place:
            subject = f"Even {record.old.version} refuses {each.where} here"
            yield f"{subject}, so that shows nothing about the upgrade: {each.old}"
        elif each.new and not each.is_fatal:
            yield f"{each.where}: {each.new}"
    for stage in record.stages:
        complaints = _new_complaints(record, stage).values()
        yield from (f"{each.where}: {each.text}" for each in complaints if not each.is_dropped)


def config_edits(record: RehearsalRecord) -> list[ConfigEdit]:
    """Return the lines that must be changed before the upgrade, and then those that should be."""
    found = [
        ConfigEdit(where=each.where, why=each.new, required=each.is_fatal)
        for each in record.parsed
        if each.new and not each.is_same_place
    ]
    found += [
        ConfigEdit(where=each.where, why=f"take out name {each.position} of {each.option}", required=True)
        for each in record.references
        if each.is_missing
    ]
    for stage in record.stages[1:]:
        found += [
            ConfigEdit(where=each.where, why=each.text, required=True)
            for each in stage.failed_starts
            if each.where
        ]
        found += [
            ConfigEdit(where=each.where, why=each.text, required=each.is_dropped)
            for each in _new_complaints(record, stage).values()
        ]
    found += [
        ConfigEdit(where=each.named_at, why=f"{each.name} is no longer in {each.topic}", required=True)
        for each in behaviour_checks.changes(record)
        if each.named_at and each.change == "gone"
    ]
    first_at_each_place: dict[str, ConfigEdit] = {}
    for edit in sorted(found, key=lambda edit: not edit.required):
        first_at_each_place.setdefault(edit.where, edit)
    return list(first_at_each_place.values())
