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
    Runs,
    working,
)
from lab.cli.publishing import Html, Junit, Markdown, ReportFiles, Resume, Shard, parse_shard, print_and_exit


def matrix(
    case: CaseNames = None,
    release: ReleaseSpecs = None,
    runs: Runs = None,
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
    """Run cases on releases, side by side.

    Exit status: 0 every cell as expected, 1 some cell not, 125 none of those but some inconclusive.
    """
    from lab.campaign.matrix import MatrixOptions, run_matrix
    from lab.case import catalog

    options = MatrixOptions(
        cases=catalog.under_memcheck(catalog.chosen(case), memcheck_only or memcheck),
        specs=release or (),
        base=base,
        out=out,
        cases_were_named=bool(case),
        runs=runs,
        parallel_pools=jobs,
        shard=parse_shard(shard),
        resume=resume,
        memcheck=memcheck_only or memcheck,
    )
    with working() as runtime:
        result = run_matrix(runtime, options)
    ReportFiles(html, junit, markdown).write(result)
    print_and_exit(result, json)
