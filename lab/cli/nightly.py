from pathlib import Path
from typing import Annotated

import typer

from lab.cli.common import RUNS, AsJson, CaseNames, Jobs, Out, ReleaseSpecs, working
from lab.cli.reports import Html, Junit, Markdown, Resume, Shard, parse_shard, publish


def nightly(
    case: CaseNames = None,
    release: ReleaseSpecs = None,
    baseline: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Read, then updated [default: baseline.json in --out]."),
    ] = None,
    hunt: Annotated[
        float,
        typer.Option(min=0, metavar="MINUTES", help="Then hunt on the newest releases, this long in all."),
    ] = 0,
    jobs: Jobs = None,
    shard: Shard = "1/1",
    resume: Resume = True,
    html: Html = None,
    junit: Junit = None,
    markdown: Markdown = None,
    out: Out = RUNS,
    json: AsJson = False,
) -> None:
    """Run the catalog on today's releases, and say what changed since the last night.

    Exit status: 1 a regression or a new failure, 125 neither but something could not be tested, otherwise 0.
    """
    from lab.campaign import matrix, night, store
    from lab.campaign.summary import Summary
    from lab.case import catalog
    from lab.hunt import overnight

    cases, share = catalog.chosen(case), parse_shard(shard)
    baseline = baseline or out / "baseline.json"
    before = night.read(baseline)
    specs, notes = (release, []) if release else night.moving_specs()
    with working():
        plan = store.Plan(places=matrix.places(cases, specs, every_case=bool(case)), shard=share, notes=notes)
        with store.claimed(out, "nightly", plan, resume) as folder:
            cells = matrix.run(plan, cases, folder, jobs, todays=True)
        night.write(baseline, before, cells)
        hunted, said = overnight.hunt_newest(cells, hunt, folder, jobs) if hunt else ([], [])
    changes = night.in_order(night.changes(cells, before) + hunted)
    publish(
        Summary(cells, folder, notes + [night.FIRST] * (not before) + said, changes),
        json,
        html,
        junit,
        markdown,
    )
