from pathlib import Path
from typing import Annotated

import typer

from lab.case.spans import MINUTE
from lab.cli import params
from lab.cli.common import print_result, working
from lab.errors import InputError


def shrink(
    name: params.CaseName,
    release: params.ReleaseSpec = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the case here too.")
    ] = None,
    minutes: Annotated[
        float,
        params.span_option("Settle for the smallest case by then: minutes, or a span such as 2h.", MINUTE),
    ] = 30,
    memcheck: params.Memcheck = False,
    memcheck_only: params.MemcheckOnly = None,
    real_time: params.RealTime = False,
    jobs: params.Jobs = None,
    base: params.Base = None,
    out: params.Out = params.RUNS,
    json: params.AsJson = False,
) -> None:
    """Drop a case's steps, lines, settings and nodes while the same failure still appears.

    Exit status: 0 a case was written, 125 the case does not give its failure.
    """
    from lab.case import load
    from lab.catalog import catalog
    from lab.catalog.known_bugs import Catalog
    from lab.cli import images
    from lab.hunt.shrink import run_shrink
    from lab.report.hunt import show_shrink
    from lab.trial.runner import LocalRunner

    case = load.with_memcheck(catalog.find(name), memcheck_only or memcheck)
    case = load.in_real_time(case) if real_time else case
    if output and output.exists():
        raise InputError(f"{output} exists already; name a new file")
    with working() as runtime:
        chosen, _ = images.choose(runtime, case.definition, release, base)
        runner = LocalRunner(runtime, Catalog([case]))
        result = run_shrink(runner, case, chosen, out, minutes=minutes, parallel_pools=jobs, output=output)
    print_result(result, json, lambda result: show_shrink(result, bool(case.definition.witness)))
