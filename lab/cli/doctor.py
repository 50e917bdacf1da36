from dataclasses import asdict

import typer

from lab.cli.common import RUNS, AsJson, Out, print_json, print_table
from lab.errors import Exit


def doctor(out: Out = RUNS, json: AsJson = False) -> None:
    """Say what this machine lacks, and how to fix it."""
    from lab.doctor import examine

    checks = examine(out)
    ready = all(check.passed for check in checks)
    if json:
        print_json({"ready": ready, "checks": [asdict(check) for check in checks]})
    else:
        print_table([("ok" if check.passed else "MISSING", check.name, check.detail) for check in checks])
    raise typer.Exit(Exit.EXPECTED if ready else Exit.INCONCLUSIVE)
