import typer

from lab.cli.common import RUNS, AsJson, Out, print_json, print_table
from lab.errors import Exit


def doctor(out: Out = RUNS, json: AsJson = False) -> None:
    """Say what this machine lacks, and how to fix it."""
    from lab.doctor import examine
    from lab.runtime.connection import connect

    result = examine(connect(), out)
    if json:
        print_json(result)
    else:
        print_table(
            [("ok" if check.passed else "MISSING", check.name, check.detail) for check in result.checks]
        )
    raise typer.Exit(Exit.EXPECTED if result.ready else Exit.INCONCLUSIVE)
