"""An upgrade rehearsal, for a terminal and as a page. The decision and its reasons come first."""

from collections.abc import Sequence
from itertools import groupby

from lab import templating
from lab.report.terminal import STYLES, fields, say, shown, table
from lab.site.config import SkippedSetting
from lab.upgrade.record import Difference
from lab.upgrade.results import Check, UpgradeResult

_DIFFERENCES_SHOWN = 10


def headline(result: UpgradeResult) -> str:
    """Return the decision and the two releases in one line."""
    old, new = result.old, result.new
    return (
        f"{result.decision.upper()}: {old.scheduler} {old.version} ({old.spec}) to {new.version} ({new.spec})"
    )


def page(result: UpgradeResult) -> str:
    """Return the whole result as one HTML page."""
    return templating.page("upgrade.html", {"result": result, "headline": headline(result)})


def show(result: UpgradeResult) -> None:
    """Print the result."""
    say(f"\n{headline(result)}", STYLES[result.status])
    _section(None, result.reasons)
    _section("Not rehearsed", _skipped(result.not_rehearsed))
    _section("Warnings", result.warnings)
    _checks(result.checks)
    if result.bugs:
        say()
        rows = [
            (f"  {bug.case}", bug.move, "yes" if bug.exposed else "no", bug.fix or "") for bug in result.bugs
        ]
        table([("Known bugs", "The upgrade", "Site exposed", "Fixed in"), *rows])
    _section("Effective configuration", _differences(result.config_changes))
    _section("Overridden", _skipped(result.overridden))
    say()
    fields(Report=shown(result.run_dir / "report.html"))


def _checks(checks: Sequence[Check]) -> None:
    say("\nChecks", "bold")
    for stage, grouped in groupby(checks, key=lambda check: check.stage):
        of_stage = list(grouped)
        say(f"  {stage}")
        if passed := [check.name for check in of_stage if check.passed]:
            say(f"    passed  {'; '.join(passed)}")
        for check in of_stage:
            if not check.passed:
                say(f"    FAILED  {check.name}", "red")


def _skipped(settings: Sequence[SkippedSetting]) -> list[str]:
    return [f"{setting.subject} ({setting.where}): {setting.why}" for setting in settings]


def _differences(changes: Sequence[Difference]) -> list[str]:
    """Return a line for each setting that the site sets, and for a few of the others."""
    count = max(_DIFFERENCES_SHOWN, sum(1 for change in changes if change.site))
    lines = []
    for change in changes[:count]:
        name = f"{change.setting} (the site sets it)" if change.site else change.setting
        lines.append(f"{name}: {_value(change.before)} -> {_value(change.after)}")
    if len(changes) > count:
        lines.append(f"and {len(changes) - count} more in the report")
    return lines


def _value(value: str | None) -> str:
    return "(absent)" if value is None else value[:60] or "(empty)"


def _section(title: str | None, lines: Sequence[str]) -> None:
    if title and lines:
        say(f"\n{title}", "bold")
    for line in lines:
        say(f"  - {line}")
