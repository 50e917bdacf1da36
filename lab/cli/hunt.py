from typing import Annotated

import typer

from lab.case.spans import MINUTE
from lab.cli import params
from lab.cli.common import listed, print_result, running


def hunt(
    release: params.ReleaseSpec = None,
    scheduler: params.SchedulerName = "htcondor",
    minutes: Annotated[
        float,
        params.span_option("How long to search: minutes, or a span such as 2h.", MINUTE, 6, 10_000 * MINUTE),
    ] = 15,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Fixes the rounds [default: a random one].")
    ] = None,
    shrink_minutes: Annotated[
        float | None,
        params.span_option("How long to shrink afterwards, likewise [default: as long again].", MINUTE),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="SPEC", help="Replay each finding on this older release, to tell regressions."),
    ] = None,
    components: params.Components = None,
    memcheck: params.Memcheck = False,
    memcheck_only: params.MemcheckOnly = None,
    clock: params.ClockRate = None,
    stock_timers: params.StockTimers = False,
    real_time: params.RealTime = False,
    cluster: params.ClusterAddress = None,
    jobs: params.Jobs = None,
    base: params.Base = None,
    out: params.Out = params.RUNS,
    json: params.AsJson = False,
) -> None:
    """Run generated workloads, and write a case file for each failure.

    Exit status: 1 a failure that is no open bug of the catalog, 125 the hunt shows too little, otherwise 0.
    """
    import random

    from lab import schedulers
    from lab.case.schema import Definition
    from lab.cli import images
    from lab.hunt.hunt import HuntOptions, run_hunt
    from lab.release.image import ImageRequest
    from lab.release.spec import base_for
    from lab.report.hunt import show
    from lab.runfolder.folder import new_folder
    from lab.trial.runner import LocalRunner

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
    hunted = schedulers.named(scheduler)
    each_round = Definition(title="", scheduler=hunted.name, pool=options.pool(scheduler))
    with running(cluster) as runner:
        spec = hunted.default_releases[0] if release is None else release
        if isinstance(runner, LocalRunner):
            specs = [spec] if against is None else [spec, against]
            needs = [
                images.Need(ImageRequest(each, hunted.name, base_for(each, base)), [each_round])
                for each in specs
            ]
            images.announce(runner.runtime, needs)
        chosen, older = runner.ensure_image(ImageRequest(spec, hunted.name, base)), None
        if against is not None:
            older = runner.ensure_image(ImageRequest(against, hunted.name, base_for(against, base)))
        result = run_hunt(runner, chosen, new_folder(out, "hunt"), options, older)
    print_result(result, json, show)
