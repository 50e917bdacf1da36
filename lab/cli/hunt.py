from typing import Annotated

import typer

from lab.cli.common import RUNS, AsJson, Jobs, Out, ReleaseSpec, SchedulerName, print_json, working


def hunt(
    release: ReleaseSpec = None,
    scheduler: SchedulerName = "htcondor",
    minutes: Annotated[
        float, typer.Option(min=0.1, max=10_000, metavar="M", help="How long to search.")
    ] = 15,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Fixes the rounds [default: a random one].")
    ] = None,
    shrink_minutes: Annotated[
        float | None,
        typer.Option(min=0, metavar="M", help="How long to shrink afterwards [default: as long again]."),
    ] = None,
    jobs: Jobs = None,
    out: Out = RUNS,
    json: AsJson = False,
) -> None:
    """Run generated workloads, and write a case file for each daemon failure.

    Exit status: 1 a failure that is in no catalog case, 125 too little was accepted to show anything, otherwise 0.
    """
    import random

    from lab import schedulers
    from lab.case.schema import Definition
    from lab.hunt.hunt import Hunt, run
    from lab.release.choice import choose
    from lab.report import hunt as report
    from lab.trial.folder import write_json
    from lab.trial.series import new_folder

    with working():
        chosen, _ = choose(Definition(title="", scheduler=schedulers.named(scheduler).name), release)
        found = Hunt(chosen, random.randrange(10**6) if seed is None else seed, new_folder(out, "hunt"))
        try:
            run(found, minutes, minutes if shrink_minutes is None else shrink_minutes, jobs)
        finally:
            write_json(found.folder / "hunt.json", report.as_json(found))
    if json:
        print_json(report.as_json(found))
    else:
        report.show(found)
    raise typer.Exit(found.status)
