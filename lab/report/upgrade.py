"""An upgrade rehearsal, for a terminal, as JSON and as a page. The decision and its reasons come first."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import Any

from lab import templating
from lab.report.terminal import STYLES, fields, say, shown, table
from lab.upgrade.findings import Findings

_DIFFERENCES_SHOWN = 10


def headline(found: Findings) -> str:
    old, new = found.old, found.new
    return (
        f"{found.decision.upper()}: {old.scheduler} {old.version} ({old.spec}) to {new.version} ({new.spec})"
    )


def as_json(found: Findings, folder: Path) -> dict[str, Any]:
    lists: dict[str, Sequence[Any]] = {
        "checks": found.checks,
        "not_rehearsed": found.site.not_rehearsed,
        "overridden": found.site.overridden,
        "bugs": found.bugs,
        "config_changes": found.differences,
    }
    return {
        "decision": found.decision,
        "reasons": found.reasons,
        "warnings": found.warnings,
        **{key: [asdict(each) for each in values] for key, values in lists.items()},
        "from": asdict(found.old),
        "to": asdict(found.new),
        "seconds": found.seconds,
        "status": int(found.status),
        "run_dir": str(folder),
    }


def page(found: Findings) -> str:
    return templating.page("upgrade.html", {"found": found, "headline": headline(found)})


def show(found: Findings, folder: Path) -> None:
    say(f"\n{headline(found)}", STYLES[found.status])
    site, changes = found.site, found.differences
    _section(None, found.reasons)
    _section("Not rehearsed", [f"{each.subject} ({each.where}): {each.why}" for each in site.not_rehearsed])
    _section("Warnings", found.warnings)
    say("\nChecks", "bold")
    for stage, grouped in groupby(found.checks, key=lambda check: check.stage):
        checks = list(grouped)
        say(f"  {stage}")
        if passed := [check.name for check in checks if check.passed]:
            say(f"    passed  {'; '.join(passed)}")
        for check in (check for check in checks if not check.passed):
            say(f"    FAILED  {check.name}", "red")
    if found.bugs:
        say()
        rows = [
            (f"  {bug.case}", bug.move, "yes" if bug.exposed else "no", bug.fix or "") for bug in found.bugs
        ]
        table([("Known bugs", "The move", "Site exposed", "Fixed in"), *rows])
    lines = [
        f"{each.setting}{' (the site sets it)' * each.site}: {_value(each.before)} -> {_value(each.after)}"
        for each in changes[: max(_DIFFERENCES_SHOWN, sum(each.site for each in changes))]
    ]
    more = len(changes) - len(lines)
    _section("Effective configuration", lines + [f"and {more} more in the report"] * bool(more))
    _section("Overridden", [f"{each.subject} ({each.where}): {each.why}" for each in site.overridden])
    say()
    fields(Report=shown(folder / "report.html"))


def _value(value: str | None) -> str:
    return "(absent)" if value is None else value[:60] or "(empty)"


def _section(title: str | None, lines: list[str]) -> None:
    if title and lines:
        say(f"\n{title}", "bold")
    for line in lines:
        say(f"  - {line}")
