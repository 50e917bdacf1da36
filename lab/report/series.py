"""The result of `repro`, for a terminal."""

from lab.errors import Exit
from lab.judge.results import FailureResult, SeriesResult
from lab.report.failure import details, without_details
from lab.report.terminal import STYLES, fields, say, shown
from lab.text import wording


def show(result: SeriesResult, workaround: str | None = None) -> None:
    """Print the verdict, each failure with its stack, and where the evidence is."""
    release = result.release
    name = f"{result.case} with its workaround" if result.workaround else result.case
    say()
    say(
        f"{result.verdict.upper()}: {name} on {release.scheduler} {release.version} ({release.spec})",
        STYLES[result.status],
    )
    if result.reason not in (failure.headline for failure in result.failures) and (
        result.status or not result.hits
    ):
        say(f"  {result.reason}")
    for failure in result.failures:
        say()
        _failure(failure)
    for failure in result.unconfirmed:
        say("\n  Not confirmed:")
        _failure(failure)
    say()
    for note in result.notes:
        say(note, "yellow")
    if result.run_dir is None:
        return
    fields(
        Expected=f"{result.expected}, {_seen(result)}",
        Trials=_trials(result),
        Workaround=f"{workaround} (try it with --workaround)" if workaround and result.hits else None,
        Backtrace=next(map(shown, sorted(result.run_dir.glob("*/nodes/*/log/*.gdb"))), None),
        Evidence=shown(result.run_dir),
    )


def _seen(result: SeriesResult) -> str:
    if result.status is Exit.EXPECTED:
        return "as seen"
    return (
        "but saw another failure too"
        if result.expected.accepts(result.verdict)
        else f"but saw {result.verdict}"
    )


def _trials(result: SeriesResult) -> str:
    trials = [
        f"{trial.verdict} in {trial.seconds:g} s" + (f" (clock x{trial.clock:g})" if trial.clock != 1 else "")
        for trial in result.trials
    ]
    if len(trials) == 1:
        return f"1, {trials[0]}"
    return f"{result.hits} of {len(trials)} hit ({result.hits / len(trials):.0%}): {', '.join(trials)}"


def _failure(failure: FailureResult) -> None:
    say(f"  {without_details(failure.headline, failure)}", "bold")
    seen = f"  seen {wording.times(failure.count)}"
    if len(nodes := dict.fromkeys(occurrence.node for occurrence in failure.deaths if occurrence.node)) > 1:
        seen += f", on {', '.join(nodes)}"
    if restarts := sum(1 for occurrence in failure.deaths if occurrence.restarted):
        seen += f", restarted {wording.times(restarts)}"
    say(seen)
    details(failure, indent=4)
    say(f"  at {failure.file}" + (f":{failure.line}" if failure.line else ""))
    for advice in failure.advice:
        fixes = (
            f"fixed in {', '.join(advice.fixed_in)}" if advice.fixed_in else "no release is known to fix it"
        )
        say(f"  known as {advice.case}; {fixes}")
