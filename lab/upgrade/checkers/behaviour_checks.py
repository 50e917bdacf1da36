"""Whether jobs, machines and commands show the site what they showed. These are pure functions of the record."""

import re
from collections.abc import Iterator
from dataclasses import asdict

from lab import schedulers
from lab.compare import fields
from lab.text import wording
from lab.upgrade.checkers.findings import Finding, doubt, failed, passed
from lab.upgrade.record import BEFORE_UPGRADE, Behaviour, RehearsalRecord, Stage
from lab.upgrade.results import BehaviourChange

_NAME = "jobs, machines and commands keep what the site uses"
_PROBES_RUN = "a job's environment"
_NAMES_SHOWN = 4
_PLAIN_VALUE = re.compile(r'"[^"]*"|[^\s()]+')


def _observations(record: RehearsalRecord) -> list[Behaviour]:
    """Return what was observed on the old release, on the new one, and on the old one again, as far as it was."""
    return [stage.behaviour for stage in record.stages if stage.behaviour is not None]


def of_stage(record: RehearsalRecord, stage: Stage) -> Iterator[Finding]:
    """Yield a failed check for each change that the site depends on."""
    observed = _observations(record)
    if stage.name == BEFORE_UPGRADE or len(observed) < 2 or stage.behaviour is not observed[1]:
        return
    before, after = observed[:2]
    if not before.get(_PROBES_RUN) and stage.new:  # if no job of the lab's runs, that has been said
        reason = f"the lab's probe job showed nothing on {record.old.version}, so what jobs are given was not compared"
        yield doubt(reason, "probe")
    if not any(names for topic, names in before.items() if "machine" in topic):
        yield doubt(
            f"no machine advertised anything on {record.old.version}, so that was not compared", "machines"
        )
    # One of the site's jobs that is refused has a check of its own.
    own = tuple(f" of {path}" for path in record.site_jobs)
    lost = [
        topic
        for topic, names in before.items()
        if names and topic not in after and not any(path in topic for path in own)
    ]
    if lost:
        detail = (
            f"{record.new.version} shows nothing of {', '.join(lost)}: a probe is refused, or does not run"
        )
        yield failed(stage.name, _NAME, detail, "change", *lost)
    same_change: dict[tuple[str, str | None], list[BehaviourChange]] = {}
    for change in (each for each in changes(record) if _blocks(record, each)):
        same_change.setdefault((change.name, change.after), []).append(change)
    for identity, (first, *others) in same_change.items():
        elsewhere = f" and {len(others)} more" if others else ""
        detail = f"in {first.topic}{elsewhere}, {_in_brief(first, 120)}; {first.named_at} depends on it"
        yield failed(stage.name, _NAME, detail, "change", *identity)
    used = {name for topic in before for name in before[topic] if _used_at(record, topic, name)}
    if used and not same_change and not lost:
        yield passed(stage.name, _NAME, wording.counted(len(used), "name"))


def _blocks(record: RehearsalRecord, change: BehaviourChange) -> bool:
    """Return whether the site depends on what has changed. A new config alone is meant to change values."""
    if record.changes_only_config:
        return change.change == "gone" and change.name in record.uses.get(change.topic, {})
    return bool(change.named_at) and change.change != "new"


def _used_at(record: RehearsalRecord, topic: str, name: str) -> str | None:
    """Return where the site uses a name. A job depends on its own resources and placement without naming them."""
    terms = schedulers.named(record.old.scheduler).upgrade_profile().job_terms
    own = _job_file_of(record, topic)
    is_a_term = re.match(terms, f"{name}={_observations(record)[0][topic].get(name)}", re.I)
    is_its_own = own and (is_a_term or _follows_from_its_file(record, topic, name))
    return record.uses.get(topic, {}).get(name) or (own if is_its_own else None)


def _job_file_of(record: RehearsalRecord, topic: str) -> str | None:
    return next((path for path in record.site_jobs if re.search(rf" of {re.escape(path)}(,|$)", topic)), None)


def _follows_from_its_file(record: RehearsalRecord, topic: str, name: str) -> bool:
    """Return whether a job has a plain value that the lab's own jobs lack, or that stays as it was for those.

    How DAGMan is started, and how an expression is put, are the release's business.
    """
    before, after = _observations(record)[:2]
    value = before[topic].get(name)
    others = (each for each in before if each in after and not _job_file_of(record, each))
    return (
        bool(value and _PLAIN_VALUE.fullmatch(value))
        and not re.search(r"\.dag(,|$)", topic)
        and all(before[each].get(name) == after[each].get(name) for each in others)
    )


def changes(record: RehearsalRecord) -> list[BehaviourChange]:
    """Return what differs, with what the site uses first and what is new last.

    What does not come back with the rollback has changed by itself, and not with the release.
    """
    if len(observed := _observations(record)) < 2:
        return []
    found = []
    for topic in (topic for topic in observed[0] if topic in observed[1]):
        before, after, *again = (each[topic] for each in observed if topic in each)
        found += [
            BehaviourChange(topic=topic, **asdict(change), named_at=_used_at(record, topic, change.name))
            for change in fields.changes(before, after)
            if all(each.get(change.name, "") == before.get(change.name, "") for each in again)
        ]
    return sorted(found, key=lambda change: (not change.named_at, change.change == "new"))


def warnings(record: RehearsalRecord) -> Iterator[str]:
    """Yield what is lost or changed that the site is not known to use. Each is told once."""
    by_topic: dict[str, list[str]] = {}
    told = set()
    for change in changes(record):
        if (
            change.change != "new"
            and not _blocks(record, change)
            and (text := _in_brief(change, 50)) not in told
        ):
            told.add(text)
            by_topic.setdefault(change.topic, []).append(text)
    for topic, found in by_topic.items():
        more = f"; and {len(found) - _NAMES_SHOWN} more in the report" if len(found) > _NAMES_SHOWN else ""
        yield f"In {topic}: {'; '.join(found[:_NAMES_SHOWN])}{more}."


def _in_brief(change: BehaviourChange, longest: int) -> str:
    before, after = change.before, change.after
    if change.change == "gone":
        return f"{change.name} is gone"
    if (
        before is None
        or after is None
        or max(len(before), len(after)) > longest
        or "[removed" in before + after
    ):
        return f"{change.name} has changed" if after else f"{change.name} is now empty"
    return f"{change.name} was {before or 'empty'} and is {after or 'empty'}"
