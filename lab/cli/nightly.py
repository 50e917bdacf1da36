from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from lab.case.spans import MINUTE
from lab.cli import params
from lab.cli.common import print_result, running
from lab.cli.publishing import ReportFiles, parse_shard
from lab.errors import InputError


def nightly(
    case: params.CaseNames = None,
    tag: params.Tags = None,
    release: params.ReleaseSpecs = None,
    site: params.SiteFolder = None,
    jobs_from: params.JobsFrom = None,
    scripts: params.Scripts = None,
    notify: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL", envvar="BATCHLAB_NOTIFY", help="Send the news to this Apprise URL. Repeatable."
        ),
    ] = None,
    baseline: Annotated[
        Path | None,
        params.file_option("Read, then updated [default: baseline.json in --out]."),
    ] = None,
    accepted_file: params.AcceptedFile = None,
    hunt: Annotated[
        float,
        params.span_option(
            "Then hunt on the newest releases, this long in all: minutes, or a span such as 2h.", MINUTE
        ),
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
    """Run the catalog on today's releases, compare each new build with the last, and say what is new.

    Exit status: 1 a regression, a new failure or a difference that is neither fixed nor accepted, 125 something could
    not be tested, otherwise 0.
    """
    from lab.campaign import history
    from lab.campaign.matrix import MatrixOptions, plan_cells
    from lab.catalog import catalog
    from lab.cli import images
    from lab.compare import accepted
    from lab.nightly.comparisons import Wanted
    from lab.nightly.notify import Notifier
    from lab.nightly.run import default_specs, run_nightly
    from lab.nightly.site import NightlySite
    from lab.report.matrix import show
    from lab.suite import selection
    from lab.trial.runner import LocalRunner

    notifier = Notifier(notify) if notify else None
    with notifier.on_error() if notifier else nullcontext():
        if (jobs_from or scripts) and not site:
            raise InputError("--jobs-from and --scripts go with --site")
        if site and cluster:
            raise InputError("a site is rehearsed on one engine, so --site does not go with --cluster")
        selected = selection.select(case or (), tag or ())
        options = MatrixOptions(
            cases=catalog.as_asked(selected.cases, memcheck_only or memcheck, real_time),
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
        # What valgrind shows would count as a regression beside nights without it, and the suite does not use it.
        baseline = baseline or out / ("baseline-memcheck.json" if options.memcheck else "baseline.json")
        scenarios = () if options.memcheck else selected.scenarios
        files, findings = ReportFiles(html, junit, markdown), accepted.read(accepted_file)
        with running(cluster, selected.named) as runner:
            own = None
            if site and isinstance(runner, LocalRunner):
                own = NightlySite.read(runner.runtime, site, jobs_from, scripts)
            wanted = Wanted(scenarios, not case and not tag, own)
            if isinstance(runner, LocalRunner):
                suite = [each.case for each in scenarios]
                specs = options.specs or default_specs([*options.cases, *suite])[0]
                keys = plan_cells(runner, options.cases, specs, every_case=bool(case), others=wanted.names())
                needs = images.of_cells(options.plan(keys).own, options.cases, suite, base)
                images.announce(runner.runtime, needs)
            result = run_nightly(runner, options, baseline, hunt, files.write, findings, wanted)
            if notifier:
                notifier.tell(result, history.path_beside(baseline))
    print_result(result, json, show)
