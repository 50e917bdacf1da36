from pathlib import Path
from typing import Annotated

import typer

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
    Tags,
    running,
)
from lab.cli.publishing import (
    AcceptedFile,
    Html,
    Junit,
    Markdown,
    ReportFiles,
    Resume,
    RunId,
    Shard,
    file_option,
    parse_shard,
    print_and_exit,
)


def nightly(
    case: CaseNames = None,
    tag: Tags = None,
    release: ReleaseSpecs = None,
    baseline: Annotated[
        Path | None,
        file_option("Read, then updated [default: baseline.json in --out]."),
    ] = None,
    accepted_file: AcceptedFile = None,
    hunt: Annotated[
        float,
        typer.Option(min=0, metavar="MINUTES", help="Then hunt on the newest releases, this long in all."),
    ] = 0,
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
    """Run the catalog on today's releases, and say what changed since the last night.

    Exit status: 1 a regression or a new failure that is neither fixed nor accepted, 125 something could not be
    tested, otherwise 0.
    """
    from lab.campaign.matrix import MatrixOptions
    from lab.campaign.nightly import run_nightly
    from lab.catalog import catalog, tags
    from lab.compare import accepted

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
    print_and_exit(result, json)
