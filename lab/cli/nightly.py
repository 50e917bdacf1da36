from pathlib import Path
from typing import Annotated

import typer

from lab.cli.common import (
    RUNS,
    AsJson,
    Base,
    CaseNames,
    Jobs,
    Memcheck,
    MemcheckOnly,
    Out,
    ReleaseSpecs,
    working,
)
from lab.cli.publishing import (
    Html,
    Junit,
    Markdown,
    ReportFiles,
    Resume,
    Shard,
    file_option,
    parse_shard,
    print_and_exit,
)


def nightly(
    case: CaseNames = None,
    release: ReleaseSpecs = None,
    baseline: Annotated[
        Path | None,
        file_option("Read, then updated [default: baseline.json in --out]."),
    ] = None,
    hunt: Annotated[
        float,
        typer.Option(min=0, metavar="MINUTES", help="Then hunt on the newest releases, this long in all."),
    ] = 0,
    memcheck: Memcheck = False,
    memcheck_only: MemcheckOnly = None,
    jobs: Jobs = None,
    shard: Shard = "1/1",
    resume: Resume = True,
    html: Html = None,
    junit: Junit = None,
    markdown: Markdown = None,
    base: Base = None,
    out: Out = RUNS,
    json: AsJson = False,
) -> None:
    """Run the catalog on today's releases, and say what changed since the last night.

    Exit status: 1 a regression or a new failure, 125 neither but something could not be tested, otherwise 0.
    """
    from lab.campaign.matrix import MatrixOptions
    from lab.campaign.nightly import run_nightly
    from lab.case import catalog

    options = MatrixOptions(
        cases=catalog.under_memcheck(catalog.chosen(case), memcheck_only or memcheck),
        specs=release or (),
        base=base,
        out=out,
        cases_were_named=bool(case),
        parallel_pools=jobs,
        shard=parse_shard(shard),
        resume=resume,
        memcheck=memcheck_only or memcheck,
    )
    # What valgrind shows would count as a regression beside nights without it.
    usual_baseline = "baseline-memcheck.json" if options.memcheck else "baseline.json"
    files = ReportFiles(html, junit, markdown)
    with working() as runtime:
        result = run_nightly(runtime, options, baseline or out / usual_baseline, hunt, files.write)
    print_and_exit(result, json)
