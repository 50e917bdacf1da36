from pathlib import Path
from typing import Annotated

import typer

from lab.cli import params
from lab.cli.common import print_result
from lab.cli.publishing import ReportFiles


def report(
    folders: Annotated[
        list[Path],
        typer.Argument(metavar="FOLDER...", help="Folders of matrix or nightly, or folders of those."),
    ],
    baseline: Annotated[
        Path | None, params.file_option("Judge as nightly does, by this file, and update it.")
    ] = None,
    accepted_file: params.AcceptedFile = None,
    html: params.Html = None,
    junit: params.Junit = None,
    markdown: params.Markdown = None,
    out: params.Out = params.RUNS,
    json: params.AsJson = False,
) -> None:
    """Merge the shards of a matrix into one report. The newest run of each cell counts. Needs no Docker."""
    from lab.compare import accepted
    from lab.nightly.run import merge_shards
    from lab.report.matrix import show

    findings = accepted.read(accepted_file) if accepted_file else None
    files = ReportFiles(html, junit, markdown)
    print_result(merge_shards(folders, out, baseline, files.write, findings), json, show)
