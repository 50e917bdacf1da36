"""What has become of one job file at a site, for a terminal."""

from lab.report.terminal import STYLES, fields, say, shown
from lab.upgrade.replay.one_job import JobResult

_FATES = {
    "done": "RAN",
    "running": "STARTED, AND STILL RUNS",
    "queued": "NEVER STARTS",
    "failed": "FAILED",
    "held": "HELD",
    "refused": "REFUSED",
    "gone": "MADE NO JOB",
}


def show(result: JobResult) -> None:
    """Print the result."""
    release = result.release
    say(
        f"\n{_FATES[result.fate]}: {result.file} on {release.scheduler} {release.version} ({release.spec})",
        STYLES[result.status],
    )
    stand_ins = [f"The lab made up {', '.join(result.stand_ins)}."] if result.stand_ins else []
    for line in filter(None, [result.why, *result.errors, *result.failures, *stand_ins, *result.notes]):
        say(f"  - {line}")
    if result.analysis:
        say("\nThe scheduler says", "bold")
        for line in result.analysis.splitlines():
            say(f"  {line}")
    say()
    fields(Case=shown(result.case_file), Logs=shown(result.run_dir / "pool"))
