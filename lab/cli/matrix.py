from lab.cli.common import (
    RUNS,
    AsJson,
    Base,
    CaseNames,
    ClusterAddress,
    Jobs,
    Memcheck,
    MemcheckOnly,
    Out,
    RealTime,
    ReleaseSpecs,
    Runs,
    Tags,
    running,
)
from lab.cli.publishing import (
    Html,
    Junit,
    Markdown,
    ReportFiles,
    Resume,
    RunId,
    Shard,
    parse_shard,
    print_and_exit,
)


def matrix(
    case: CaseNames = None,
    tag: Tags = None,
    release: ReleaseSpecs = None,
    runs: Runs = None,
    memcheck: Memcheck = False,
    memcheck_only: MemcheckOnly = None,
    real_time: RealTime = False,
    cluster: ClusterAddress = None,
    jobs: Jobs = None,
    shard: Shard = "1/1",
    run_id: RunId = None,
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
    from lab.catalog import catalog, tags

    named = catalog.named(case)
    options = MatrixOptions(
        cases=catalog.as_asked(
            tags.select(named or catalog.cases(), tag or ()), memcheck_only or memcheck, real_time
        ),
        specs=release or (),
        base=base,
        out=out,
        cases_were_named=bool(case),
        runs=runs,
        parallel_pools=jobs,
        shard=parse_shard(shard),
        run_id=run_id,
        resume=resume,
        memcheck=memcheck_only or memcheck,
    )
    with running(cluster, named) as runner:
        result = run_matrix(runner, options)
    ReportFiles(html, junit, markdown).write(result)
    print_and_exit(result, json)
