from typing import Annotated

import typer

from lab.cli import params
from lab.cli.common import print_json, print_table, working
from lab.errors import Exit


def doctor(
    out: params.Out = params.RUNS,
    json: params.AsJson = False,
    base: Annotated[
        str | None, typer.Option("--base", metavar="IMAGE", help="Try this base [default: debian:trixie].")
    ] = None,
) -> None:
    """Say what this machine lacks, and how to fix it."""
    from lab.doctor import examine

    with working() as runtime:
        result = examine(runtime, out, base)
    if json:
        print_json(result)
    else:
        print_table(
            [("ok" if check.passed else "MISSING", check.name, check.detail) for check in result.checks]
        )
    raise typer.Exit(Exit.EXPECTED if result.ready else Exit.INCONCLUSIVE)
