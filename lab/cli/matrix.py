from lab.cli import params
from lab.cli.common import print_result, running
from lab.cli.publishing import ReportFiles, parse_shard


def matrix(
    case: params.CaseNames = None,
    tag: params.Tags = None,
    release: params.ReleaseSpecs = None,
    runs: params.Runs = None,
    memcheck: params.Memcheck = False,
    memcheck_only: params.MemcheckOnly = None,
    real_time: params.RealTime = False,
    cluster: params.ClusterAddress = None,
    jobs: params.Jobs = None,
    shard: params.Shard = "1/1",
    run_id: params.RunId = None,
    resume: params.Resume = True,
    html: params.Html = None,
    junit: params.Junit = None,
    markdown: params.Markdown = None,
    base: params.Base = None,
    out: params.Out = params.RUNS,
    json: params.AsJson = False,
) -> None:
    """Run cases on releases, side by side.

    Exit status: 0 every cell as expected, 1 some cell not, 125 none of those but some inconclusive.
    """
    from lab.campaign.matrix import MatrixOptions, plan_cells, run_matrix
    from lab.catalog import catalog, tags
    from lab.cli import images
    from lab.report.matrix import show
    from lab.trial.runner import LocalRunner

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
        if isinstance(runner, LocalRunner):
            keys = plan_cells(runner, options.cases, options.specs, every_case=bool(case))
            needs = images.of_cells(options.plan(keys).own, options.cases, (), base)
            images.announce(runner.runtime, needs)
        result = run_matrix(runner, options)
    ReportFiles(html, junit, markdown).write(result)
    print_result(result, json, show)
