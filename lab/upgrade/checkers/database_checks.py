"""Whether the accounting database came through the upgrade. These are pure functions of the record."""

import re
from collections.abc import Iterator

from lab.upgrade.checkers.findings import check
from lab.upgrade.record import BEFORE_UPGRADE, RehearsalRecord, Stage
from lab.upgrade.results import Check

_WORDS = {"qos": "QOSs"}


def of_stage(record: RehearsalRecord, stage: Stage) -> Iterator[Check]:
    """Yield the checks for what a stage observed of the database."""
    if stage.role == "database" and record.database_lacks:
        yield check(stage.name, "the site's database server will do", [record.database_lacks])
    if stage.role == "database" and stage.conversion_seconds is not None:
        took, limit = f"it took {stage.conversion_seconds:g} s", record.start_limit
        faults = []
        if limit and stage.conversion_seconds > limit.seconds:
            faults.append(f"the schema conversion outlasts the {limit.seconds:g} s of {limit.where}: {took}")
        yield check(stage.name, "the schema is converted in time", faults, took)
    if stage.records is not None and stage.name != BEFORE_UPGRADE:
        counts = ", ".join(f"{each.count} {_WORDS.get(kind, kind)}" for kind, each in stage.records.items())
        yield check(
            stage.name, "the accounting records are as before", list(_differences(record, stage)), counts
        )
    if stage.unaccounted is not None:
        fault = f"{stage.unaccounted} completed jobs never reached the accounting"
        yield check(stage.name, "every completed job is accounted for", [fault] if stage.unaccounted else [])


def _differences(record: RehearsalRecord, stage: Stage) -> Iterator[str]:
    if not (records := record.stages[0].records):
        yield "there were no records to compare"
        return
    for kind, before in records.items():
        now, words = (stage.records or {}).get(kind), _WORDS.get(kind, kind)
        if now is None or now.count != before.count:
            yield f"there were {before.count} {words}, and there are {now.count if now else 0}"
        elif columns := [
            name for name in before.checksums if before.checksums[name] != now.checksums.get(name)
        ]:
            yield f"the {words} differ in {', '.join(columns)}"


def without_rows(text: str) -> str:
    """Return a message without what it quotes, since that is how a database or a script names a row."""
    return re.sub(r"""(?<!\w)'[^']*(?:'|$)|"[^"]*(?:"|$)""", "'...'", text)
