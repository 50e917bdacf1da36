import textwrap
from typing import Annotated

import typer

from lab import settings
from lab.cli.common import AsJson, complete_case, print_json, print_table

_LISTED = {"title", "description", "scheduler", "control", "references", "affected", "unknown", "requires"}
_LISTED |= {"fixed_in", "tested_on", "releases", "trials"}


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

    found = [catalog.find(name)] if name else catalog.cases()
    entries = [
        {"name": case.name, **{key: getattr(case.definition, key) for key in sorted(_LISTED)}}
        | {"workaround": case.definition.workaround and case.definition.workaround.summary}
        for case in found
    ]
    if json:
        whole = {"definition": found[0].definition.model_dump(mode="json")} if name else {}
        print_json({"cases": [entry | whole for entry in entries]})
    elif markdown:
        from lab.report.catalog_page import page

        print(page(found), end="")
    else:
        case = found[0].definition
        print(f"{found[0].name}: {case.title}\n{textwrap.indent(case.description, '  ')}")
        details = {
            "Scheduler": [case.scheduler],
            "Affected": case.affected,
            "Unknown": case.unknown,
            "Requires": case.requires,
            "Fixed in": case.fixed_in,
            "Workaround": [case.workaround.summary] if case.workaround else [],
            "Run on": [f"{version} ({verdict})" for version, verdict in case.tested_on.items()],
            "References": case.references,
            "Steps": [str(step) for step in case.steps],
            "Witness": [str(witness) for witness in case.witness] or ["none, so it can never be clean"],
            "Failure": [signature.model_dump_json(exclude_defaults=True) for signature in case.failure],
        }
        lines = [(label, index, value) for label in details for index, value in enumerate(details[label])]
        print_table([("" if index else f"{label}:", value) for label, index, value in lines])


def _list() -> None:
    """Without the schema, which takes longer to load than all else that this does."""
    from lab.case import document

    files = {
        path.stem: document.parse(path, path.read_bytes()).data for path in settings.CASES.glob("*.yaml")
    }
    rows = [
        (name, str(data.get("scheduler")), str(data.get("title"))) for name, data in sorted(files.items())
    ]
    print_table([("CASE", "SCHEDULER", "TITLE"), *rows])
