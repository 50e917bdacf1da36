from typing import Annotated

import typer

from lab import settings
from lab.cli import params
from lab.cli.common import listed, print_json, print_result, print_table
from lab.errors import InputError

_HEADING = ("CASE", "SCHEDULER", "TITLE")


def cases(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[CASE]",
            help="Check this case and show it in full, or check and list a folder of them.",
            autocompletion=params.complete_case,
        ),
    ] = None,
    tag: params.Tags = None,
    missing: Annotated[
        bool,
        typer.Option(
            "--missing", help="List the crash fixes that `batchlab index` has found and no case names."
        ),
    ] = False,
    since: Annotated[
        str | None,
        typer.Option(metavar="VERSION", help="With --missing: only the fixes that this version lacks."),
    ] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print the cases as Markdown.")] = False,
    schema: Annotated[bool, typer.Option("--schema", help="Print the JSON Schema of a case file.")] = False,
    json: params.AsJson = False,
) -> None:
    """List the catalog or a folder of cases, or show one case."""
    if schema:
        from lab.catalog import json_schema

        print(json_schema.text(), end="")
        return
    if missing:
        _list_missing(name, tag or [], since, json)
        return
    if since:
        raise InputError("--since goes with --missing")
    if not (name or tag or markdown or json):
        _list()
        return
    from lab.catalog import catalog
    from lab.catalog.listing import CaseEntry, CaseList
    from lab.report import cases as report

    found = catalog.chosen([name] if name else None, tag)
    is_one = bool(name and not catalog.is_folder(name))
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
    import yaml

    files = {
        name: yaml.load(path.read_bytes(), yaml.CBaseLoader) for name, path in settings.case_files().items()
    }
    rows = [(name, data["scheduler"], data["title"]) for name, data in files.items()]
    print_table([_HEADING, *rows])


def _list_missing(name: str | None, tags: list[str], since: str | None, json: bool) -> None:
    from lab import schedulers
    from lab.catalog import catalog
    from lab.report import cases as report
    from lab.upstream import missing

    # A fix has no tag but its scheduler.
    wanted = [schedulers.named(each) for each in listed(tags)]
    cases = [*catalog.cases(), *(catalog.chosen([name]) if name else ())]
    print_result(missing.find(wanted, [case.definition for case in cases], since), json, report.show_missing)
