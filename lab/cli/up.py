from typing import Annotated

import typer

from lab.cli.common import AsJson, Base, Debug, ReleaseSpec, SchedulerName, complete_case, print_json, working


def up(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[CASE]", help="Configure the pool as this case does.", autocompletion=complete_case
        ),
    ] = None,
    release: ReleaseSpec = None,
    base: Base = None,
    debug: Debug = False,
    scheduler: SchedulerName = "htcondor",
    workers: Annotated[
        int | None, typer.Option(min=0, max=200, metavar="N", help="Worker nodes [default: 2].")
    ] = None,
    json: AsJson = False,
) -> None:
    """Start a pool, and leave it up."""
    from lab import schedulers
    from lab.case import catalog
    from lab.case.schema import Definition
    from lab.pool.pool import Pool
    from lab.release.choice import choose

    case = (
        catalog.find(name).definition
        if name
        else Definition(title="", scheduler=schedulers.named(scheduler).name)
    )
    layout = case.pool if workers is None else case.pool.model_copy(update={"workers": workers})
    with working():
        chosen, _ = choose(case, release, base, debug)
        with Pool(chosen, layout, keep=True) as pool:
            pool.start()
            pool.wait_until_ready()
            pool.wait_until_manageable()
    nodes = [seat.name for seat in pool.plan.seats]
    if json:
        print_json(
            {"pool": pool.name, "scheduler": chosen.scheduler, "version": chosen.version, "nodes": nodes}
        )
    else:
        print(f"{pool.name} is up: {chosen.scheduler} {chosen.version} on {', '.join(nodes)}")
        print("`batchlab shell` enters it, and `batchlab down` removes it.")
