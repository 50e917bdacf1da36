from typing import Annotated

import typer

from lab.cli.common import (
    RUNS,
    AsJson,
    Base,
    ClockRate,
    ClusterAddress,
    Components,
    Jobs,
    Memcheck,
    MemcheckOnly,
    Out,
    RealTime,
    ReleaseSpec,
    SchedulerName,
    StockTimers,
    listed,
    print_json,
    running,
)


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
    against: Annotated[
        str | None,
        typer.Option(metavar="SPEC", help="Replay each finding on this older release, to tell regressions."),
    ] = None,
    components: Components = None,
    memcheck: Memcheck = False,
    memcheck_only: MemcheckOnly = None,
    clock: ClockRate = None,
    stock_timers: StockTimers = False,
    real_time: RealTime = False,
    cluster: ClusterAddress = None,
    jobs: Jobs = None,
    base: Base = None,
    out: Out = RUNS,
    json: AsJson = False,
) -> None:
    """Run generated workloads, and write a case file for each failure.

    Exit status: 1 a failure that is no open bug of the catalog, 125 the hunt shows too little, otherwise 0.
    """
    import random

    from lab import schedulers
    from lab.hunt.hunt import HuntOptions, run_hunt
    from lab.release.image import ImageRequest
    from lab.release.spec import base_for
    from lab.report.hunt import show
    from lab.runfolder.folder import new_folder

    options = HuntOptions(
        seed=random.randrange(10**6) if seed is None else seed,
        minutes=minutes,
        shrink_minutes=minutes if shrink_minutes is None else shrink_minutes,
        parallel_pools=jobs,
        memcheck=memcheck_only or memcheck,
        components=tuple(sorted({name.lower() for name in listed(components)})),
        clock=1 if real_time else clock or 1,
        stock_timers=stock_timers,
    )
    options.pool(scheduler)
    name = schedulers.named(scheduler).name
    with running(cluster) as runner:
        spec = schedulers.named(name).default_releases[0] if release is None else release
        chosen = runner.ensure_image(ImageRequest(spec, name, base))
        older = (
            None
            if against is None
            else runner.ensure_image(ImageRequest(against, name, base_for(against, base)))
        )
        result = run_hunt(runner, chosen, new_folder(out, "hunt"), options, older)
    if json:
        print_json(result)
    else:
        show(result)
    raise typer.Exit(result.status)
