from typing import Annotated

import typer

from lab.cli import params
from lab.cli.common import listed, print_json, releases_by_node, working


def up(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[CASE]",
            help="Configure the pool as this case does.",
            autocompletion=params.complete_case,
        ),
    ] = None,
    release: params.ReleaseSpec = None,
    base: params.Base = None,
    debug: params.Debug = False,
    scheduler: params.SchedulerName = "htcondor",
    site: params.SiteFolder = None,
    workers: Annotated[
        int | None, typer.Option(min=0, max=200, metavar="N", help="Worker nodes [default: 2].")
    ] = None,
    components: params.Components = None,
    submit_nodes: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="HTCondor's access points [default: 1].")
    ] = None,
    users: Annotated[
        list[str] | None, typer.Option("--user", metavar="NAME", help="A user beside alice. Repeatable.")
    ] = None,
    gpus: Annotated[int | None, typer.Option(min=0, metavar="N", help="Made-up GPUs on each worker.")] = None,
    packages: Annotated[
        list[str] | None,
        typer.Option("--package", metavar="NAME", help="One of the base's packages. Repeatable."),
    ] = None,
    release_for: params.ReleasesFor = None,
    vm: params.Vm = False,
    clock: params.ClockRate = None,
    stock_timers: params.StockTimers = False,
    json: params.AsJson = False,
) -> None:
    """Start a pool, and leave it up."""
    from lab.case import load
    from lab.case.pool_spec import PoolSpec
    from lab.catalog import catalog
    from lab.cli import images
    from lab.pool import kept
    from lab.site.cases import at_site
    from lab.site.load import from_folder

    case = catalog.find(name) if name else None
    own = case.definition.pool if case else PoolSpec()
    options = {
        "workers": workers,
        "with": [*own.components, *listed(components)],
        "submit_nodes": submit_nodes,
        "users": [*own.users, *listed(users)],
        "gpus": gpus,
        "vm": [*own.vm, "worker"] if vm else None,
        "clock": clock,
        "timers": "stock" if stock_timers or (site and not case) else None,
        "jumps": (case and case.definition.pool_to_start.jumps) or None,
        "packages": [*own.packages, *listed(packages)],
    }
    wanted = load.with_releases(load.from_options(scheduler, options, case), releases_by_node(release_for))
    with working() as runtime:
        chosen = images.choose(runtime, wanted.definition, release, base, debug)[0]
        if site:
            wanted = at_site(wanted, from_folder(runtime, site, chosen), whole=not case)
        result = kept.up(runtime, chosen, wanted.definition.pool, wanted.site)
    if json:
        print_json(result)
    else:
        print(f"{result.pool} is up: {result.scheduler} {result.version} on {', '.join(result.nodes)}")
        print("`batchlab shell` enters it, and `batchlab down` removes it.")
