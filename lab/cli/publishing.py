"""What `matrix`, `nightly` and `report` share."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from lab.cli.common import print_json
from lab.errors import InputError

if TYPE_CHECKING:
    from lab.campaign.results import MatrixResult


def _writable(path: Path | None) -> Path | None:
    """Make the file's folder, so that a bad path is found out now, and not when the work is done."""
    if path:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}: {error.filename}") from error
    return path


def file_option(help: str) -> Any:
    """Return an option that names a file to write."""
    return typer.Option(metavar="FILE", dir_okay=False, callback=_writable, help=help)


Shard = Annotated[str, typer.Option(metavar="I/N", help="Run only the Ith of N shares.")]
RunId = Annotated[
    str | None,
    typer.Option(
        metavar="ID",
        envvar=["BATCHLAB_RUN_ID", "GITHUB_RUN_ID", "CI_PIPELINE_ID"],
        help="What the shards of one run share, so that `report` takes no older one for a missing one.",
    ),
]
AcceptedFile = Annotated[
    Path | None,
    typer.Option("--accepted", metavar="FILE", help="The findings that do not fail the run, by their ids."),
]
Resume = Annotated[bool, typer.Option(help="Go on with an interrupted run of the same cells under --out.")]
Html = Annotated[Path | None, file_option("Write the page here too.")]
Junit = Annotated[Path | None, file_option("Write the JUnit XML here too.")]
Markdown = Annotated[Path | None, file_option("Write the Markdown here too.")]


def parse_shard(text: str) -> tuple[int, int]:
    """Parse I/N."""
    found = re.fullmatch(r"\s*(\d{1,6})\s*/\s*(\d{1,6})\s*", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise InputError(f"--shard takes I/N, with I from 1 to N, such as 2/3; '{text}' is not that")
    return int(found[1]), int(found[2])


@dataclass(frozen=True)
class ReportFiles:
    """Where the user wants copies of a matrix's reports."""

    html: Path | None
    junit: Path | None
    markdown: Path | None

    def write(self, result: "MatrixResult") -> None:
        """Write every report into the result's folder, and then the copies."""
        from lab.campaign.results import REPORT
        from lab.report import matrix, matrix_page

        REPORT.write(result.run_dir / "report.json", result)
        reports = [
            ("report.html", self.html, matrix_page.page(result)),
            ("junit.xml", self.junit, matrix.junit(result)),
            ("summary.md", self.markdown, matrix.markdown(result)),
        ]
        for name, _, text in reports:
            (result.run_dir / name).write_text(text, "utf-8", "replace")
        for _, copy, text in reports:
            if copy:
                copy.write_text(text, "utf-8", "replace")


def print_and_exit(result: "MatrixResult", json: bool) -> NoReturn:
    """Print a matrix's result, and exit with its status."""
    from lab.report import matrix

    if json:
        print_json(result)
    else:
        matrix.show(result)
    raise typer.Exit(result.status)
