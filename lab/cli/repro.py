from typing import Annotated, Literal

import typer

from lab.cli.common import RUNS, AsJson, Base, CaseName, Debug, Out, ReleaseSpec, print_json, working
from lab.errors import InputError


def repro(
    name: CaseName,
    release: ReleaseSpec = None,
    base: Base = None,
    debug: Debug = False,
    runs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Run N trials, and give the hit rate.")
    ] = None,
    expect: Annotated[
        Literal["reproduced", "clean", "other-failure", "inconclusive"] | None,
        typer.Option(case_sensitive=False, help="Expect this, whatever the case says of the version."),
    ] = None,
    workaround: Annotated[bool, typer.Option("--workaround", help="Run the case's workaround.")] = False,
    keep: Annotated[bool, typer.Option("--keep", help="Leave the pool up afterwards.")] = False,
    out: Out = RUNS,
    json: AsJson = False,
) -> None:
    """Run a case on a fresh pool, and give the verdict.

    Exit status: 0 as expected, 1 not as expected, 2 bad input, 125 inconclusive, 130 interrupted.
    """
    from lab.case import catalog
    from lab.release.choice import choose
    from lab.report import as_json, terminal
    from lab.trial.series import run_series
    from lab.trial.verdict import Verdict

    case = catalog.find(name)
    if workaround:
        case = case.with_workaround()
    if keep and (runs or case.definition.trials) > 1:
        raise InputError("--keep leaves one trial's pool up, so it needs --runs 1")
    with working():
        chosen, notes = choose(case.definition, release, base, debug)
        expected = Verdict(expect) if expect else None
        outcome = run_series(case, chosen, out, runs=runs, expect=expected, keep=keep, notes=notes)
    if json:
        print_json(as_json.outcome(outcome))
    else:
        terminal.outcome(outcome)
    raise typer.Exit(outcome.status)
