from pathlib import Path
from typing import Annotated

import typer

from lab.cli.common import RUNS, AsJson, CaseNames, Jobs, Out, ReleaseSpecs, working
from lab.cli.reports import Html, Junit, Markdown, Resume, Shard, file_option, parse_shard, publish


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
    specs, notes = (release, []) if release else night.moving_specs(cases)
    with working():
        plan = store.Plan(places=matrix.places(cases, specs, every_case=bool(case)), shard=share, notes=notes)
        with store.claimed(out, "nightly", plan, resume) as folder:
            cells = matrix.run(plan, cases, folder, jobs, todays=True)
        hunted, said = overnight.hunt_newest(cells, hunt, folder, jobs) if hunt else ([], [])
    changes = night.in_order(night.changes(cells, before) + hunted)
    summary = Summary(cells, folder, notes + [night.FIRST] * (not before) + said, changes)
    publish(summary, json, html, junit, markdown)
    # Last, so that no change is forgotten before it was told. A shard leaves it to `report`.
    if share == (1, 1):
        night.write(baseline, before, cells)
    raise typer.Exit(summary.status)
