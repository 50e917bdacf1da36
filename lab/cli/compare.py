from pathlib import Path
from typing import Annotated

import typer

from lab.cli import params
from lab.cli.common import print_result, running
from lab.cli.publishing import ReportFiles


def compare(
    old: Annotated[str, typer.Option("--from", metavar="SPEC", help="The release to compare with.")],
    new: Annotated[str, typer.Option("--to", metavar="SPEC", help="The release whose changes are wanted.")],
    scheduler: Annotated[
        str | None, typer.Option(metavar="NAME", help="htcondor or slurm [default: htcondor].")
    ] = None,
    site: params.SiteFolder = None,
    new_site: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The site on the --to side [default: that of --site].")
    ] = None,
    case: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A scenario, an area, a file or a folder [default: the suite]. Repeatable."
        ),
    ] = None,
    tag: params.Tags = None,
    accepted: params.AcceptedFile = None,
    cache: Annotated[
        bool, typer.Option(help="Take what a build gave before, in place of running it again.")
    ] = True,
    cluster: params.ClusterAddress = None,
    jobs: params.Jobs = None,
    html: params.Html = None,
    junit: params.Junit = None,
    markdown: params.Markdown = None,
    base: params.Base = None,
    out: params.Out = params.RUNS,
    json: params.AsJson = False,
) -> None:
    """Run the same scenarios on two releases or two configs, and report what differs every time.

    Exit status: 0 nothing lost or changed that is not accepted, 1 something is, 125 too little could be compared.
    """
    from lab.cli import images
    from lab.compare import accepted as accepted_file
    from lab.report.comparison import for_ci, page, terminal
    from lab.suite import scenarios
    from lab.suite.run import Request, compare_specs
    from lab.trial.runner import LocalRunner

    request = Request(
        scenarios=scenarios.chosen(scheduler, case or (), tag or ()),
        out=out,
        is_whole_suite=not case and not tag,
        accepted=accepted_file.read(accepted),
        parallel_pools=jobs,
        use_cache=cache,
        base=base,
    )
    with running(cluster) as runner:
        if isinstance(runner, LocalRunner):
            to_run = [each.case for each in request.scenarios]
            images.announce(
                runner.runtime, images.on_each((old, new), to_run[0].definition.scheduler, to_run, base)
            )
        result = compare_specs(runner, request, (old, new), (site, new_site or site))
    ReportFiles(html, junit, markdown).write_texts(
        result.run_dir, page.page(result), for_ci.junit(result), for_ci.markdown(result)
    )
    (result.run_dir / "to-accept.yaml").write_text(for_ci.to_accept(result), encoding="utf-8")
    print_result(result, json, terminal.show)
