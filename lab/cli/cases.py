from typing import Annotated

import typer

from lab import settings
from lab.cli.common import AsJson, complete_case, print_json, print_table

_HEADING = ("CASE", "SCHEDULER", "TITLE")


def cases(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[CASE]",
            help="Check this case and show it in full, or check and list a folder of them.",
            autocompletion=complete_case,
        ),
    ] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print the page docs/catalog.md.")] = False,
    schema: Annotated[bool, typer.Option("--schema", help="Print the JSON Schema of a case file.")] = False,
    json: AsJson = False,
) -> None:
    """List the catalog or a folder of cases, or show one case."""
    if schema:
        from lab.case import json_schema

        print(json_schema.text(), end="")
        return
    if not (name or markdown or json):
        _list()
        return
    from lab.case import catalog
    from lab.case.listing import CaseEntry, CaseList
    from lab.report import cases as report

    found, is_one = catalog.chosen([name] if name else None), bool(name) and not catalog.is_folder(name or "")
    if json:
        print_json(CaseList(cases=[CaseEntry.of(case, whole=is_one) for case in found]))
    elif markdown:
        print(report.page(found), end="")
    elif is_one:
        report.show(found[0])
    else:
        print_table(
            [_HEADING, *((case.name, case.definition.scheduler, case.definition.title) for case in found)]
        )


def _list() -> None:
    """Print the catalog without importing the schema, which takes longer to load than all else that this does."""
    from lab.case import document

    files = {
        path.stem: document.parse(path, path.read_bytes()).data for path in settings.CASES.glob("*.yaml")
    }
    rows = [
        (name, str(data.get("scheduler")), str(data.get("title"))) for name, data in sorted(files.items())
    ]
    print_table([_HEADING, *rows])
