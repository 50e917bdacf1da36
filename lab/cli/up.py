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
    from lab.case import catalog
    from lab.case.pool_spec import PoolSpec
    from lab.pool import kept
    from lab.release.choice import choose, choose_for_scheduler

    case = catalog.find(name).definition if name else None
    spec = case.pool if case else PoolSpec()
    if workers is not None:
        spec = spec.model_copy(update={"workers": workers})
    with working() as runtime:
        if case:
            chosen, _ = choose(runtime, case, release, base, debug)
        else:
            chosen = choose_for_scheduler(runtime, scheduler, release, base, debug)
        result = kept.up(runtime, chosen, spec)
    if json:
        print_json(result)
    else:
        print(f"{result.pool} is up: {result.scheduler} {result.version} on {', '.join(result.nodes)}")
        print("`batchlab shell` enters it, and `batchlab down` removes it.")
