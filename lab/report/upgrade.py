"""An upgrade rehearsal, for a terminal and as a page. The decision and its reasons come first."""

from collections.abc import Sequence
from itertools import groupby

from lab.compare import base_system
from lab.report import replay as replay_report
from lab.report.comparison.page import HELPERS
from lab.report.terminal import STYLES, fields, say, shown, table
from lab.site.site import SkippedSetting
from lab.text import templating, wording
from lab.upgrade.record import Difference
from lab.upgrade.results import Check, Step, UpgradeResult

_METHODS = {
    "packages": "With the package manager, and the packages' own scripts.",
    "overlay": "By laying the new release's files over the old. The packages' own scripts were not run.",
    "none": "Nothing, since both releases are one build. The daemons were only restarted or reconfigured.",
}


def headline(result: UpgradeResult) -> str:
    """Return the decision, the two releases, and what of the site's own work the decision rests on, in one line."""
    old, new = result.old, result.new
    parts = [
        f"{result.decision.upper()}: {old.scheduler} {old.version} ({old.spec}) to {new.version} ({new.spec})"
    ]
    if result.changed_settings is not None:
        parts[0] += ", with a new config"
    replay = result.replay
    if replay and replay.jobs:
        parts.append(
            f"{replay.replayed:,} of {replay.jobs:,} recorded jobs replayed ({100 * replay.replayed // replay.jobs}%)"
        )
        parts += ["shares change"] if any(each.has_changed for each in replay.shares) else []
    if work := result.site_work:
        shares = [
            f"{share.worked} of {wording.counted(share.tried, noun[:-1])}"
            for noun, share in work
            if share.tried
        ]
        if shares:
            parts.append(f"{', '.join(shares)} worked before")
        elif not (replay and replay.jobs):
            parts.append("no job or script of the site's was tried")
    if (coverage := result.coverage) and coverage.total and coverage.exercised is not None:
        parts.append(f"{coverage.exercised} of {wording.counted(coverage.total, 'setting')} exercised")
    if not result.catalog_weighed:
        parts.append("the catalog was not weighed")
    return "; ".join(parts)


def _facts(result: UpgradeResult) -> dict[str, str]:
    """Return what a change request says about the rehearsal itself."""
    facts = {"Coverage": str(result.coverage)} if result.coverage else {}
    if result.changed_settings:
        facts["The new config changes"] = ", ".join(result.changed_settings)
    if result.method:
        facts["Installed"] = _METHODS[result.method]
    if provenance := result.provenance:
        facts |= {
            "Date": f"{provenance.date:%Y-%m-%d %H:%M} UTC",
            "Command": provenance.command,
            "batchlab": provenance.batchlab,
            "Config's SHA-256": provenance.config_checksum or "",
        }
    facts["Platforms"] = f"From {result.old.platform} to {result.new.platform}"
    return {name: value for name, value in facts.items() if value}


def page(result: UpgradeResult) -> str:
    """Return the whole result as one HTML page."""
    return templating.page(
        "upgrade.html",
        {
            "result": result,
            "headline": headline(result),
            "facts": _facts(result),
            "replay": replay_report,
            **HELPERS,
        },
    )


def show(result: UpgradeResult) -> None:
    """Print the result."""
    say(f"\n{headline(result)}", STYLES[result.status])
    if result.coverage:
        say(str(result.coverage))
    _section(None, result.reasons)
    edits = (
        f"{edit.where}{'' if edit.required else ' (advisable)'}: {edit.why}" for edit in result.config_edits
    )
    _section(
        "The new config changes", [", ".join(result.changed_settings)] if result.changed_settings else []
    )
    if result.replay and result.replay.jobs:
        replay_report.show(result.replay)
    _section("Config edits needed", list(edits))
    _section("Not rehearsed", _skipped([*result.not_tried, *result.not_rehearsed]))
    _section("Warnings", result.warnings)
    _section("Steps", list(map(_step, result.steps)))
    _checks(result.checks)
    if result.bugs:
        say()
        rows = [
            (f"  {bug.case}", bug.move, "yes" if bug.exposed else "no", bug.fix or "") for bug in result.bugs
        ]
        table([("Known bugs", "The upgrade", "Site exposed", "Fixed in"), *rows])
    _section("Effective configuration", _differences(result.config_changes))
    _section("Overridden", _skipped(result.overridden))
    _section("Set by the lab", [", ".join(result.set_by_the_lab)] if result.set_by_the_lab else [])
    say()
    if result.method:
        fields(Installed=_METHODS[result.method])
    fields(Report=shown(result.run_dir / "report.html"))


def _step(step: Step) -> str:
    down = "never came back" if step.down_seconds is None else f"down for {step.down_seconds:g} s"
    down = "not down" if step.down_seconds == 0 else down
    conversion = f", {step.conversion_seconds:g} s of it converting" if step.conversion_seconds else ""
    return f"{'rollback, ' if step.rollback else ''}{step.role}: {step.action} ({down}{conversion})"


def _checks(checks: Sequence[Check]) -> None:
    say("\nChecks", "bold")
    for stage, grouped in groupby(checks, key=lambda check: check.stage):
        of_stage = list(grouped)
        say(f"  {stage}")
        if passed := [check.name for check in of_stage if check.passed]:
            say(f"    passed  {'; '.join(passed)}")
        for check in of_stage:
            if not check.passed:
                word, style = ("accepted", "yellow") if check.accepted else ("FAILED", "red")
                say(f"    {word}  {check.name}" + (f" [{check.id}]" if check.id else ""), style)


def _skipped(settings: Sequence[SkippedSetting]) -> list[str]:
    """Return a line for each reason. The page has the place of every setting."""
    by_reason: dict[str, list[SkippedSetting]] = {}
    for setting in settings:
        by_reason.setdefault(setting.why, []).append(setting)
    lines = []
    for why, found in by_reason.items():
        subjects = list(dict.fromkeys(setting.subject for setting in found))
        place = f" ({found[0].where})" if len(found) == 1 else ""
        lines.append(f"{', '.join(subjects)}{place}: {why}")
    return lines


def _differences(changes: Sequence[Difference]) -> list[str]:
    """Return a line for each setting that touches the site, and one that names the others whose value has changed."""
    lines, changed = [], []
    for change in changes:
        if touches := "the site sets it" if change.site else change.touches:
            lines.append(f"{change.setting} ({touches}): {_value(change.before)} -> {_value(change.after)}")
        elif None not in (change.before, change.after):
            changed.append(change.setting)
    rest = len(changes) - len(lines) - len(changed)
    for title, is_of_the_base in (("Other changed values", False), ("Of the base system", True)):
        names = [name for name in dict.fromkeys(changed) if base_system.is_its_name(name) == is_of_the_base]
        lines += [f"{title}: {', '.join(names)}"] if names else []
    return [*lines, f"and {rest} that are new or gone, in the report"] if rest else lines


def _value(value: str | None) -> str:
    return "(absent)" if value is None else value[:60] or "(empty)"


def _section(title: str | None, lines: Sequence[str]) -> None:
    if title and lines:
        say(f"\n{title}", "bold")
    for line in lines:
        say(f"  - {line}")
