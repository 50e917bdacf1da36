from pathlib import Path
from typing import Annotated

import typer

from lab.cli.common import RUNS, AsJson, Out
from lab.cli.reports import Html, Junit, Markdown, file_option, publish


def report(
    folders: Annotated[
        list[Path],
        typer.Argument(metavar="FOLDER...", help="Folders of matrix or nightly, or folders of those."),
    ],
    baseline: Annotated[
        Path | None, file_option("Judge as nightly does, by this file, and update it.")
    ] = None,
    html: Html = None,
    junit: Junit = None,
    markdown: Markdown = None,
    out: Out = RUNS,
    json: AsJson = False,
) -> None:
    """Merge the shards of a matrix into one report. Needs no Docker."""
    from lab.campaign import night, store
    from lab.campaign.summary import Summary
    from lab.trial.series import new_folder

    cells, notes = store.merged(folders)
    changes = None
    if baseline:
        before = night.read(baseline)
        changes, notes = night.changes(cells, before), notes + [night.FIRST] * (not before)
    publish(summary := Summary(cells, new_folder(out, "report"), notes, changes), json, html, junit, markdown)
    if baseline:
        night.write(baseline, before, cells)
    raise typer.Exit(summary.status)
