from pathlib import Path
from typing import Annotated

import typer

from lab.cli.common import RUNS, AsJson, Out
from lab.cli.publishing import AcceptedFile, Html, Junit, Markdown, ReportFiles, file_option, print_and_exit


def report(
    folders: Annotated[
        list[Path],
        typer.Argument(metavar="FOLDER...", help="Folders of matrix or nightly, or folders of those."),
    ],
    baseline: Annotated[
        Path | None, file_option("Judge as nightly does, by this file, and update it.")
    ] = None,
    accepted_file: AcceptedFile = None,
    html: Html = None,
    junit: Junit = None,
    markdown: Markdown = None,
    out: Out = RUNS,
    json: AsJson = False,
) -> None:
    """Merge the shards of a matrix into one report. The newest run of each cell counts. Needs no Docker."""
    from lab.campaign.nightly import merge_shards
    from lab.compare import accepted

    findings = accepted.read(accepted_file) if accepted_file else None
    files = ReportFiles(html, junit, markdown)
    print_and_exit(merge_shards(folders, out, baseline, files.write, findings), json)
