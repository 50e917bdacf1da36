"""A hunt, for a terminal and as JSON."""

from typing import Any

from lab.hunt import pieces
from lab.hunt.hunt import Finding, Hunt
from lab.report import as_json as plain
from lab.report import words
from lab.report.terminal import STYLES, fields, say, shown, stack, table

_COUNTS = ("tried", "accepted", "ran")


def headline(hunt: Hunt) -> str:
    new, total = sum(not finding.known for finding in hunt.findings), hunt.total
    return (
        f"{words.counted(len(hunt.findings), 'distinct failure')}, {new} of them new, in "
        f"{words.counted(hunt.rounds, 'round')}; {total['accepted']} of {total['tried']} operations accepted"
    )


def as_json(hunt: Hunt) -> dict[str, Any]:
    def finding(each: Finding) -> dict[str, Any]:
        return {
            "failure": plain.failure(each.failure),
            "case_file": each.case_file and str(each.case_file),
            "new": not each.known,
            "rounds": len(each.rounds),
            "hits": each.shrunk.hits if each.shrunk else 0,
            "trials": each.shrunk.trials if each.shrunk else None,
            "run_dir": str(each.evidence),
        }

    return {
        "findings": list(map(finding, hunt.findings)),
        "refusals": [
            {"failure": plain.failure(each.failure), "run_dir": str(each.evidence)} for each in hunt.refusals
        ],
        "operations": {
            kind: {key: counts[key] for key in _COUNTS} for kind, counts in sorted(hunt.operations.items())
        },
        "version": hunt.release.version,
        "seed": hunt.seed,
        "rounds": hunt.rounds,
        "cut_short": dict(hunt.cut_short),
        "doubt": hunt.doubt,
        "status": int(hunt.status),
        "run_dir": str(hunt.folder),
    }


def show(hunt: Hunt) -> None:
    release = hunt.release
    say(f"\n{release.scheduler} {release.version}, seed {hunt.seed}: {headline(hunt)}", STYLES[hunt.status])
    if hunt.doubt:
        say(f"This hunt shows little, as {hunt.doubt}", "yellow")
    for finding in hunt.findings:
        label = f"KNOWN as {', '.join(finding.known)}" if finding.known else "NEW"
        say(f"\n{label}: {words.headline(finding.failure.example)}", "bold")
        stack(finding.failure, indent=4)
        shrunk = finding.shrunk
        fields(
            indent=2,
            Seen=f"in {words.counted(len(finding.rounds), 'round')}, first {shown(finding.evidence)}",
            Case=shown(finding.case_file)
            if finding.case_file
            else "none, as it did not come again in a fresh pool",
            Hit_rate=f"{shrunk.hits} of {shrunk.trials}, with {pieces.size(shrunk.content)} steps and settings"
            if shrunk
            else None,
        )
    if hunt.refusals:
        say("\nRefusals, which are no crashes:", "bold")
    for refusal in hunt.refusals:
        say(f"  {words.headline(refusal.failure.example)}")
    say()
    rows = [
        (kind, *(str(counts[key]) for key in _COUNTS)) for kind, counts in sorted(hunt.operations.items())
    ]
    table([("OPERATION", *map(str.upper, _COUNTS)), *rows])
    say()
    if any(not finding.known for finding in hunt.findings):
        say(
            "If any user can trigger a new crash, report it privately to upstream first. See docs/hunt.md.",
            "yellow",
        )
    fields(Evidence=shown(hunt.folder))
