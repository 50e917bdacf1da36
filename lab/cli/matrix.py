import typer

from lab.cli.common import RUNS, AsJson, CaseNames, Jobs, Out, ReleaseSpecs, Runs, working
from lab.cli.reports import Html, Junit, Markdown, Resume, Shard, parse_shard, publish


def matrix(
    case: CaseNames = None,
    release: ReleaseSpecs = None,
    runs: Runs = None,
    jobs: Jobs = None,
    shard: Shard = "1/1",
    resume: Resume = True,
    html: Html = None,
    junit: Junit = None,
    markdown: Markdown = None,
    out: Out = RUNS,
    json: AsJson = False,
) -> None:
    """Run cases on releases, side by side.

    Exit status: 0 every cell as expected, 1 some cell not, 125 none of those but some inconclusive.
    """
    from lab.campaign import matrix, store
    from lab.campaign.summary import Summary
    from lab.case import catalog

    cases, share = catalog.chosen(case), parse_shard(shard)
    with working():
        places = matrix.places(cases, release or (), every_case=bool(case))
        plan = store.Plan(places=places, shard=share, runs=runs)
        with store.claimed(out, "matrix", plan, resume) as folder:
            cells = matrix.run(plan, cases, folder, jobs)
    publish(summary := Summary(cells, folder), json, html, junit, markdown)
    raise typer.Exit(summary.status)
