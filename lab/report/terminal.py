"""Results for a terminal. Log text goes through `Text`, so that it is never read as markup."""

import re
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from lab.case import catalog
from lab.case.schema import Case
from lab.detect.failure import Failure
from lab.detect.signature import Match
from lab.errors import Exit
from lab.report import markup, words
from lab.trial.outcome import Outcome

STYLES = {Exit.EXPECTED: "bold green", Exit.UNEXPECTED: "bold red", Exit.INCONCLUSIVE: "bold yellow"}
_STACK_LINES = 24
_SYSTEM = ("libc.", "libc-", "libpthread", "libstdc++")


def say(text: str = "", style: str = "") -> None:
    printable = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", text)
    Console(soft_wrap=True).print(Text(printable, style=style))


def table(rows: Sequence[Sequence[str]]) -> None:
    for number, line in enumerate(markup.aligned(rows)):
        say(line, "" if number else "bold")


def shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def outcome(result: Outcome) -> None:
    release = result.release
    name = result.case.name + (" with its workaround" if result.case.is_workaround else "")
    say()
    say(
        f"{result.verdict.upper()}: {name} on {release.scheduler} {release.version} ({release.spec})",
        STYLES[result.status],
    )
    if not result.failures:
        say(f"  {result.reason}")
    for found in result.failures:
        say()
        _failure(found)
    say()
    for note in result.notes:
        say(note, "yellow")
    if result.path is None:
        return
    fields(
        Expected=result.expected
        + (", as seen" if result.status is Exit.EXPECTED else f", but saw {result.verdict}"),
        Trials=_trials(result),
        Workaround=_workaround(result.case) if result.hits else None,
        Backtrace=next(map(shown, sorted(result.path.glob("*/nodes/*/log/*.gdb"))), None),
        Evidence=shown(result.path),
    )


def fields(indent: int = 0, **values: str | None) -> None:
    for label, value in values.items():
        if value:
            say(f"{' ' * indent}{label.replace('_', ' ') + ':':<12}{value}")


def _trials(result: Outcome) -> str:
    each = [f"{trial.verdict} in {trial.seconds:g} s" for trial in result.trials]
    if len(each) == 1:
        return f"1, {each[0]}"
    return f"{result.hits} of {len(each)} hit ({result.hits / len(each):.0%}): {', '.join(each)}"


def _workaround(case: Case) -> str | None:
    workaround = case.definition.workaround
    return (
        f"{workaround.summary} (try it with --workaround)" if workaround and not case.is_workaround else None
    )


def _failure(found: Failure) -> None:
    death = found.example
    restarts = sum(bool(each.restarted) for each in found.deaths)
    say(f"  {words.headline(death)}", "bold")
    nodes = list(dict.fromkeys(each.node for each in found.deaths))
    seen = words.times(found.count) + (f", on {', '.join(nodes)}" if len(nodes) > 1 else "")
    say(f"  seen {seen}" + (f", restarted {words.times(restarts)}" if restarts else ""))
    stack(found, indent=4)
    say(f"  at {death.file}" + (f":{death.line}" if death.line else ""))
    for case in catalog.matching(found, Match.KNOWN):
        fixes = ", ".join(case.definition.fixed_in)
        say(f"  known as {case.name}; " + (f"fixed in {fixes}" if fixes else "no release is known to fix it"))


def stack(found: Failure, indent: int) -> None:
    frames = found.example.stack
    for number, frame in enumerate(frames[:_STACK_LINES]):
        say(f"{' ' * indent}#{number:<2} {frame}")
    if len(frames) > _STACK_LINES:
        say(f"{' ' * indent}... {len(frames) - _STACK_LINES} more")
    if any(not frame.name and not frame.place.startswith(_SYSTEM) for frame in frames):
        say(
            f"{' ' * indent}?? is a function whose name was stripped from the binary, or is not exported.",
            "dim",
        )
