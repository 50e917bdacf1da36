import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from lab.cli import params
from lab.cli.common import print_result
from lab.errors import InputError


def triage(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...", help="Logs, folders or run folders; - or nothing for standard input."
        ),
    ] = None,
    version: Annotated[
        str | None, typer.Option(metavar="X.Y.Z", help="The scheduler's version, if the logs do not show it.")
    ] = None,
    json: params.AsJson = False,
) -> None:
    """Say what went wrong in these logs, why, and what to do next. Needs no Docker.

    Exit status: 0 no daemon failed, 1 one did, 2 not everything could be read, 125 a death that it cannot explain.
    """
    from lab.report import triage
    from lab.triage.findings import examine
    from lab.triage.results import TriageResult

    if not paths and sys.stdin.isatty():
        raise InputError("name some logs, or pipe them in; `batchlab triage -` reads what you paste")
    if version and not re.fullmatch(r"\d+\.\d+\.\d+", version):
        raise InputError(f"--version needs three numbers, such as 24.11.5, and not '{version}'")
    findings = examine(paths or [Path("-")], version, with_attachments=True)
    result = TriageResult.of(findings)
    print_result(result, json, lambda result: triage.show(result, findings))
