from pathlib import Path
from typing import Annotated

import typer

from lab.cli.common import RUNS, AsJson, Out
from lab.cli.publishing import Html, Junit, Markdown, ReportFiles, file_option, print_and_exit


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
    from lab.campaign.nightly import merge_shards

    print_and_exit(merge_shards(folders, out, baseline, ReportFiles(html, junit, markdown).write), json)
