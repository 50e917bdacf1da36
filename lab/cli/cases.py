from typing import Annotated

import typer

from lab import settings
from lab.cli.common import AsJson, complete_case, print_json, print_table


def cases(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[CASE]", help="Check this case, and show it in full.", autocompletion=complete_case
        ),
    ] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print the page docs/catalog.md.")] = False,
    json: AsJson = False,
) -> None:
    """List the catalog, or show one case."""
    if not (name or markdown or json):
        _list()
        return
    from lab.case import catalog
    from lab.case.listing import CaseEntry, CaseList
    from lab.report import cases as report

    found = [catalog.find(name)] if name else catalog.cases()
    if json:
        print_json(CaseList(cases=[CaseEntry.of(case, whole=bool(name)) for case in found]))
    elif markdown:
        print(report.page(found), end="")
    else:
        report.show(found[0])


def _list() -> None:
    """Print the catalog without importing the schema, which takes longer to load than all else that this does."""
    from lab.case import document

    files = {
        path.stem: document.parse(path, path.read_bytes()).data for path in settings.CASES.glob("*.yaml")
    }
    rows = [
        (name, str(data.get("scheduler")), str(data.get("title"))) for name, data in sorted(files.items())
    ]
    print_table([("CASE", "SCHEDULER", "TITLE"), *rows])
