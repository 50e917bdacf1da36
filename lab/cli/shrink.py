from pathlib import Path
from typing import Annotated

import typer

from lab.cli.common import (
    RUNS,
    AsJson,
    Base,
    CaseName,
    Jobs,
    Memcheck,
    MemcheckOnly,
    Out,
    RealTime,
    ReleaseSpec,
    print_json,
    working,
)
from lab.errors import InputError


def shrink(
    name: CaseName,
    release: ReleaseSpec = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the case here too.")
    ] = None,
    minutes: Annotated[
        float, typer.Option(min=0, metavar="M", help="Settle for the smallest case so far by then.")
    ] = 30,
    memcheck: Memcheck = False,
    memcheck_only: MemcheckOnly = None,
    real_time: RealTime = False,
    jobs: Jobs = None,
    base: Base = None,
    out: Out = RUNS,
    json: AsJson = False,
) -> None:
    """Drop a case's steps, lines, settings and nodes while the same failure still appears.

    Exit status: 0 a case was written, 125 the case does not give its failure.
    """
    from lab.case import load
    from lab.catalog import catalog
    from lab.hunt.shrink import run_shrink
    from lab.release.choice import choose
    from lab.report.hunt import show_shrink
    from lab.trial.runner import LocalRunner

    case = load.with_memcheck(catalog.find(name), memcheck_only or memcheck)
    case = load.in_real_time(case) if real_time else case
    if output and output.exists():
        raise InputError(f"{output} exists already; name a new file")
    with working() as runtime:
        chosen, _ = choose(runtime, case.definition, release, base)
        result = run_shrink(
            LocalRunner(runtime), case, chosen, out, minutes=minutes, parallel_pools=jobs, output=output
        )
    if json:
        print_json(result)
    else:
        show_shrink(result, has_witness=bool(case.definition.witness))
