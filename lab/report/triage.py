"""What triage found, for a terminal."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from statistics import median

from lab import wording
from lab.case import catalog
from lab.case.advice import advise
from lab.detect import describe, stamps
from lab.detect.failure import FailureGroup
from lab.detect.signature import Match
from lab.report.terminal import fields, say, stack
from lab.triage.findings import Findings

_WIDTH = 50


def show(findings: Findings) -> None:
    read = wording.counted(len(findings.read), "file") if findings.read else ""
    read = " and ".join(
        filter(None, [read, wording.counted(len(findings.trials), "trial") * bool(findings.trials)])
    )
    if findings.failures:
        say(f"{wording.counted(len(findings.failures), 'group_failures failure')} in {read}.", "bold red")
    else:
        say(
            f"No daemon failure in {read}" + (", as far as it could be read." if findings.problems else "."),
            "bold",
        )
    for number, failure in enumerate(findings.failures, start=1):
        say()
        _failure(number, failure)
    if not findings.failures:
        for why, example in findings.harmless.items():
            say()
            say(f"  {example[:200]}", "dim")
            say(f"  {why}")
    for line in (*findings.problems, *findings.skipped[:5]):
        say(f"\nNot read: {line}", "yellow")


def _failure(number: int, failure: FailureGroup) -> None:
    death = failure.example
    who = f"The {death.daemon}" if death.daemon else "A daemon that the text does not name"
    say(f"{number}. {who} {describe.how(death)}", "bold")
    times = failure.times
    span = " to ".join(dict.fromkeys(map(stamps.spelled, times[:1] + times[-1:])))
    fields(
        indent=3,
        Kind=death.kind
        + (
            ""
            if any(each.confirmed for each in failure.occurrences)
            else "; the text does not show that the process ended"
        ),
        Message=death.message if death.kind == "signal" else None,
        Seen=wording.times(failure.count) + (f", {span}" if span else ""),
        Loop=_timeline(times) if failure.is_loop else None,
        Version=failure.version,
        Where=f"{death.file}:{death.line}",
    )
    stack([str(frame) for frame in death.stack], indent=5)
    if before := failure.lines_before:
        say("   Just before:")
        for line in before:
            say(f"     {line[:200]}", "dim")
    known = catalog.matching(failure, Match.KNOWN)
    for case in known:
        advice = advise(case, failure.version)
        fixes = [f"{fix} (your release line)" if fix == advice.fix else fix for fix in advice.fixed_in]
        fields(
            indent=3,
            Known=f"{case.name}: {advice.title}",
            Fixed_in=", ".join(fixes) or "no release is known to fix it",
            Note=advice.remark,
            Workaround=advice.workaround,
            Reproduce=advice.reproduce,
        )
    if not known:
        possible = ", ".join(case.name for case in catalog.matching(failure, Match.POSSIBLE))
        fields(
            indent=3,
            Known=f"no; only a partial match with {possible}" if possible else "no case has this signature",
        )


def _timeline(times: Sequence[datetime]) -> str:
    """One column for each stretch of time: x for a death, and a digit or # for several."""
    whole = (times[-1] - times[0]).total_seconds() or 1
    columns = Counter(round((time - times[0]).total_seconds() / whole * (_WIDTH - 1)) for time in times)
    marks = "".join("-x23456789#"[min(columns[column], 10)] for column in range(_WIDTH))
    gap = median((later - earlier).total_seconds() for earlier, later in pairwise(times))
    return f"{times[0]:%H:%M:%S} |{marks}| {times[-1]:%H:%M:%S}, a restart loop with about {gap:.0f} s between deaths"
