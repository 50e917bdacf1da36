"""Whether the site's files, scripts and jobs mean on the new release what they meant. These are pure functions."""

from collections.abc import Iterator

from lab import wording
from lab.upgrade.checks import check
from lab.upgrade.record import BASELINE, Complaint, Parsed, RehearsalRecord, ScriptRun, Stage
from lab.upgrade.results import BehaviourChange, Check, ConfigEdit

_FILES = "the site's files"
_NAMES_SHOWN = 4


def refused(record: RehearsalRecord) -> list[Parsed]:
    """Return what the new release's parsers refuse and the old one's take."""
    return [each for each in record.parsed if each.new and each.is_fatal and not each.is_same_place]


def of_the_files(record: RehearsalRecord) -> Iterator[Check]:
    """Yield a failed check for each thing that the new release refuses and the old one does not."""
    name = "the new release takes the site's files"
    # A daemon that has refused the same line has a check of its own.
    told = {failed.where for stage in record.stages for failed in stage.failed_starts}
    for each in refused(record):
        if each.where not in told:
            yield check(_FILES, name, [f"{record.new.version} refuses {each.where}: {each.new}"])
    if not refused(record) and (taken := sum(1 for each in record.parsed if not each.new)):
        yield check(_FILES, name, [], f"{wording.counted(taken, 'set')} of files and plugins")


def of_stage(record: RehearsalRecord, stage: Stage) -> Iterator[Check]:
    """Yield the checks that compare a stage with the old release."""
    if stage.name == BASELINE:
        return
    if stage.scripts:
        faults = [problem for problem, is_broken in _worse_scripts(record, stage) if is_broken]
        yield check(stage.name, "the site's scripts do as before", faults, ", ".join(stage.scripts))
    if stage.complaints is not None:
        faults = [f"{each.where}: {each.text}" for each in _new_complaints(record, stage) if each.is_dropped]
        yield check(stage.name, "no daemon says that it now ignores one of the site's settings", faults)
    if stage.behaviour is not None:
        faults = [
            f"{change.name}, which {change.named_at} names, is no longer in {change.topic}"
            for change in changes(record)
            if change.named_at and change.change == "gone"
        ]
        named = ", ".join(sorted(record.named_by_site))
        yield check(stage.name, "jobs keep the attributes and variables that the site names", faults, named)


def _worse_scripts(record: RehearsalRecord, stage: Stage) -> Iterator[tuple[str, bool]]:
    """Yield how each script does worse than on the old release, and whether that amounts to being broken."""
    for name, now in (stage.scripts or {}).items():
        before: ScriptRun | None = (record.stages[0].scripts or {}).get(name)
        if before is None or before.status:
            continue
        is_silent = before.has_printed and not now.has_printed
        complains = now.tail and (not before.tail or (is_silent and now.tail != before.tail))
        if now.status:
            yield f"{name} {now}", True
        elif complains:  # the command that fails may be the first of a pipeline
            yield (
                f"{name} {'prints nothing any more, and' if is_silent else 'now'} complains: {now.tail}",
                is_silent,
            )
        elif is_silent:
            yield f"{name} prints nothing any more", False


def _new_complaints(record: RehearsalRecord, stage: Stage) -> list[Complaint]:
    """Return the complaints that the old release did not make, or made only in a milder form."""
    before = record.stages[0].complaints or {}
    return [
        complaint
        for name, complaint in sorted((stage.complaints or {}).items())
        if complaint.is_worse_than(before.get(name))
    ]


def changes(record: RehearsalRecord) -> list[BehaviourChange]:
    """Return how jobs and the usual commands' output differ, with what the site names first and what is new last."""
    observed = [stage.behaviour for stage in record.stages if stage.behaviour is not None]
    if len(observed) < 2:
        return []
    found = []
    for topic, before in observed[0].items():
        after = observed[1].get(topic, {})
        for name in sorted(before.keys() | after.keys()):
            old, new = before.get(name), after.get(name)
            if name in before and name in after and (old == new or None in (old, new)):
                continue
            found.append(
                BehaviourChange(
                    topic=topic,
                    name=name,
                    change="new" if name not in before else "changed" if name in after else "gone",
                    before=old,
                    after=new,
                    named_at=record.named_by_site.get(name)
                    if topic.endswith((" ad", "environment"))
                    else None,
                )
            )
    return sorted(found, key=lambda change: (not change.named_at, change.change == "new"))


def warnings(record: RehearsalRecord) -> Iterator[str]:
    """Yield what an admin should know about the site's files, scripts and jobs, although it fails no check."""
    if record.coverage.unread:
        yield f"{record.coverage.unread} of the site's settings were not read at all; see what was not rehearsed."
    for each in record.parsed:
        if each.new and each.is_same_place:
            subject = f"Even {record.old.version} refuses {each.where} here"
            yield f"{subject}, so that shows nothing about the upgrade: {each.old}"
        elif each.new and not each.is_fatal:
            yield f"{each.where}: {each.new}"
    for stage in record.stages:
        yield from (
            f"{each.where}: {each.text}" for each in _new_complaints(record, stage) if not each.is_dropped
        )
        yield from (problem for problem, is_broken in _worse_scripts(record, stage) if not is_broken)
    for name, run in (record.stages[0].scripts or {}).items() if record.stages else ():
        if run.status:
            yield f"On the old release already, {name} {run}. So it shows little about the upgrade."
    by_topic: dict[str, list[BehaviourChange]] = {}
    for change in changes(record):
        if change.change != "new":
            by_topic.setdefault(change.topic, []).append(change)
    for topic, found in by_topic.items():
        more = f"; and {len(found) - _NAMES_SHOWN} more in the report" if len(found) > _NAMES_SHOWN else ""
        yield f"In {topic}: {'; '.join(map(_in_brief, found[:_NAMES_SHOWN]))}{more}."


def _in_brief(change: BehaviourChange) -> str:
    if change.change == "gone":
        return f"{change.name} is gone"
    if max(len(change.before or ""), len(change.after or "")) > 50:
        return f"{change.name} has changed"
    return f"{change.name} was {change.before or 'empty'} and is {change.after or 'empty'}"


def config_edits(record: RehearsalRecord) -> list[ConfigEdit]:
    """Return the lines that must be changed before the upgrade, and then those that should be."""
    found = [
        ConfigEdit(where=each.where, why=each.new, required=each.is_fatal)
        for each in record.parsed
        if each.new and not each.is_same_place
    ]
    for stage in record.stages[1:]:
        found += [
            ConfigEdit(where=each.where, why=each.text, required=True)
            for each in stage.failed_starts
            if each.where
        ]
        found += [
            ConfigEdit(where=each.where, why=each.text, required=each.is_dropped)
            for each in _new_complaints(record, stage)
        ]
    found += [
        ConfigEdit(where=each.named_at, why=f"{each.name} is no longer in {each.topic}", required=True)
        for each in changes(record)
        if each.named_at and each.change == "gone"
    ]
    first_at_each_place: dict[str, ConfigEdit] = {}
    for edit in sorted(found, key=lambda edit: not edit.required):
        first_at_each_place.setdefault(edit.where, edit)
    return list(first_at_each_place.values())
