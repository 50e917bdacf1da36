"""What `matrix`, `nightly` and `report` share."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lab.cli.common import print_json
from lab.errors import InputError

if TYPE_CHECKING:
    from lab.campaign.summary import Summary


def _writable(path: Path | None) -> Path | None:
    """Found out now, and not when the work is done."""
    if path:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}: {error.filename}") from error
    return path


def file_option(help: str) -> Any:
    return typer.Option(metavar="FILE", dir_okay=False, callback=_writable, help=help)


Shard = Annotated[str, typer.Option(metavar="I/N", help="Run only the Ith of N shares.")]
Resume = Annotated[bool, typer.Option(help="Go on with an interrupted run of the same cells under --out.")]
Html = Annotated[Path | None, file_option("Write the page here too.")]
Junit = Annotated[Path | None, file_option("Write the JUnit XML here too.")]
Markdown = Annotated[Path | None, file_option("Write the Markdown here too.")]


def parse_shard(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,6})\s*/\s*(\d{1,6})\s*", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise InputError(f"--shard takes I/N, with I from 1 to N, such as 2/3; '{text}' is not that")
    return int(found[1]), int(found[2])


def publish(
    summary: "Summary", json: bool, html: Path | None, junit: Path | None, markdown: Path | None
) -> None:
    from lab.report import matrix, matrix_page
    from lab.trial.folder import write_json

    write_json(summary.folder / "report.json", summary.as_json())
    reports = [
        ("report.html", html, matrix_page.page(summary)),
        ("junit.xml", junit, matrix.junit(summary)),
        ("summary.md", markdown, matrix.markdown(summary)),
    ]
    for name, _, text in reports:
        (summary.folder / name).write_text(text, "utf-8", "replace")
    for _, copy, text in reports:
        if copy:
            copy.write_text(text, "utf-8", "replace")
    if json:
        print_json(summary.as_json())
    else:
        matrix.show(summary)
