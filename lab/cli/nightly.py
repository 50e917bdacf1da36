from pathlib import Path
from typing import Annotated

import typer

from lab.cli import params
from lab.cli.common import print_result, running
from lab.cli.publishing import ReportFiles, parse_shard


def nightly(
    case: params.CaseNames = None,
    tag: params.Tags = None,
    release: params.ReleaseSpecs = None,
    baseline: Annotated[
        Path | None,
        params.file_option("Read, then updated [default: baseline.json in --out]."),
    ] = None,
    accepted_file: params.AcceptedFile = None,
    hunt: Annotated[
        float,
        typer.Option(min=0, metavar="MINUTES", help="Then hunt on the newest releases, this long in all."),
    ] = 0,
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
    """Run the catalog on today's releases, and say what changed since the last night.

    Exit status: 1 a regression or a new failure that is neither fixed nor accepted, 125 something could not be
    tested, otherwise 0.
    """
    from lab.campaign.matrix import MatrixOptions
    from lab.campaign.nightly import run_nightly
    from lab.catalog import catalog, tags
    from lab.compare import accepted
    from lab.report.matrix import show

    named = catalog.named(case)
    options = MatrixOptions(
        cases=catalog.as_asked(
            tags.select(named or catalog.cases(), tag or ()), memcheck_only or memcheck, real_time
        ),
        specs=release or (),
        base=base,
        out=out,
        cases_were_named=bool(case),
        parallel_pools=jobs,
        shard=parse_shard(shard),
        run_id=run_id,
        resume=resume,
        memcheck=memcheck_only or memcheck,
    )
    # What valgrind shows would count as a regression beside nights without it.
    usual_baseline = "baseline-memcheck.json" if options.memcheck else "baseline.json"
    files = ReportFiles(html, junit, markdown)
    findings = accepted.read(accepted_file)
    with running(cluster, named) as runner:
        result = run_nightly(runner, options, baseline or out / usual_baseline, hunt, files.write, findings)
    print_result(result, json, show)
