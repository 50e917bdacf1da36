"""Prints what triage found, for a terminal."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from statistics import median

from lab import wording
from lab.detect import describe
from lab.detect.failure import FailureGroup
from lab.report.failure import details, without_details
from lab.report.terminal import fields, say
from lab.triage.findings import Findings
from lab.triage.results import TriageResult
from lab.trial.results import FailureResult

_WIDTH = 50


def show(findings: Findings) -> None:
    """Print each distinct failure, or why the alarming lines are harmless, and then what was not read."""
    result = TriageResult.of(findings)
    amounts = {"file": len(findings.read), "trial": len(findings.trials)}
    read = " and ".join(wording.counted(count, noun) for noun, count in amounts.items() if count)
    if result.failures:
        say(f"{wording.counted(len(result.failures), 'distinct failure')} in {read}.", "bold red")
        for number, (failure, group) in enumerate(
            zip(result.failures, findings.failures, strict=True), start=1
        ):
            say()
            _failure(number, failure, group)
            _catalog_entries(failure)
    else:
        say(
            f"No daemon failure in {read}" + (", as far as it could be read." if result.problems else "."),
            "bold",
        )
        for harmless in result.harmless:
            say()
            say(f"  {harmless.line[:200]}", "dim")
            say(f"  {harmless.why}")
    for line in (*result.problems, *result.skipped[:5]):
        say(f"\nNot read: {line}", "yellow")


def _failure(number: int, failure: FailureResult, group: FailureGroup) -> None:
    sentence = describe.what_happened(group.example, "A daemon that the text does not name")
    say(f"{number}. {without_details(sentence, failure)}", "bold")
    span = " to ".join(dict.fromkeys(filter(None, [failure.first, failure.last])))
    caveat = "" if failure.confirmed else "; the text does not show that the process ended"
    fields(
        indent=3,
        Kind=f"{failure.kind}{caveat}",
        Message=failure.message if failure.kind == "signal" else None,
        Seen=wording.times(failure.count) + (f", {span}" if span else ""),
        Loop=_timeline(group.times) if failure.loop else None,
        Version=failure.version,
        Where=f"{failure.file}:{failure.line}",
    )
    details(failure, indent=5)
    if failure.before:
        say("   Just before:")
        for line in failure.before:
            say(f"     {line[:200]}", "dim")


def _catalog_entries(failure: FailureResult) -> None:
    for advice in failure.advice:
        fixes = [f"{fix} (your release line)" if fix == advice.fix else fix for fix in advice.fixed_in]
        fields(
            indent=3,
            Known=f"{advice.case}: {advice.title}",
            Fixed_in=", ".join(fixes) or "no release is known to fix it",
            Note=advice.remark,
            Workaround=advice.workaround,
            Reproduce=advice.reproduce,
        )
    if failure.possible:
        fields(indent=3, Known=f"no; only a partial match with {', '.join(failure.possible)}")
    elif not failure.known:
        fields(indent=3, Known="no case has this signature")


def _timeline(times: Sequence[datetime]) -> str:
    """Return a line with a column for each stretch of time: x for a death, and a digit or # for several."""
    whole = (times[-1] - times[0]).total_seconds() or 1
    columns = Counter(round((time - times[0]).total_seconds() / whole * (_WIDTH - 1)) for time in times)
    marks = "".join("-x23456789#"[min(columns[column], 10)] for column in range(_WIDTH))
    gap = median((later - earlier).total_seconds() for earlier, later in pairwise(times))
    return f"{times[0]:%H:%M:%S} |{marks}| {times[-1]:%H:%M:%S}, a restart loop with about {gap:.0f} s between deaths"
