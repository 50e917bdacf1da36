"""A hunt and a shrink, for a terminal."""

from lab.hunt.results import Comparison, FindingResult, HuntResult, ShrinkResult
from lab.report.failure import details
from lab.report.terminal import STYLES, fields, say, shown, table
from lab.text import wording


def show(result: HuntResult) -> None:
    """Print the findings, the refusals, and how many operations took effect."""
    release = " ".join(filter(None, [result.scheduler, result.version]))
    say(f"\n{release}, seed {result.seed}: {result.headline}", STYLES[result.status])
    if result.doubt:
        say(f"This hunt shows little, as {result.doubt}", "yellow")
    for finding in result.findings:
        _finding(finding)
    if result.refusals:
        say("\nRefusals, which are no crashes:", "bold")
    for refusal in result.refusals:
        say(f"  {refusal.failure.headline}")
    say()
    rows = [
        (kind, str(counts.tried), str(counts.accepted), str(counts.ran))
        for kind, counts in result.operations.items()
    ]
    table([("OPERATION", "TRIED", "ACCEPTED", "RAN"), *rows])
    say()
    if any(finding.new for finding in result.findings):
        say(
            "If any user can trigger a new crash, report it privately to upstream first. See docs/hunt.md.",
            "yellow",
        )
    fields(Evidence=shown(result.run_dir))


def _finding(finding: FindingResult) -> None:
    label = "NEW" if finding.new else f"KNOWN as {', '.join(finding.failure.known)}"
    if finding.new and finding.failure.known:
        label += f" on this version, though known as {', '.join(finding.failure.known)}"
    say(f"\n{label}: {finding.failure.headline}", "bold")
    details(finding.failure, indent=4)
    size = f", with {finding.size} steps and settings" if finding.size is not None else ""
    fields(
        indent=2,
        Seen=f"in {wording.counted(finding.rounds, 'round')}, first {shown(finding.run_dir)}",
        Case=shown(finding.case_file)
        if finding.case_file
        else "none, as it did not come again in a fresh pool",
        Hit_rate=f"{finding.hits} of {finding.trials}{size}" if finding.trials else None,
        Against=_comparison(finding.against) if finding.against else None,
    )


def _comparison(against: Comparison) -> str:
    if against.regression is None:
        return f"{against.version} could not tell whether it is a regression; see {shown(against.run_dir)}"
    if against.regression:
        return f"a REGRESSION: {against.version} runs the case through without it"
    return f"no regression: {against.version} has it too"


def show_shrink(result: ShrinkResult, has_witness: bool) -> None:
    """Print how far a case was shrunk, and where it is."""
    unfinished = "" if result.finished else ", when the time ran out"
    say(f"\nFrom {result.before} steps and settings to {result.after}{unfinished}", "bold")
    fields(
        Failure=result.failure.headline,
        Hit_rate=f"{result.hits} of {result.trials}",
        Case=shown(result.case_file.absolute()),
        Witness="kept as it was; check on a fixed release that it is still seen" if has_witness else None,
    )
