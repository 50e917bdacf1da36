from typing import Annotated

import typer

from lab.cli import params
from lab.cli.common import print_result, working


def down(
    pool: Annotated[
        str | None, typer.Argument(metavar="[POOL]", help="Needed only if several are up.")
    ] = None,
    json: params.AsJson = False,
) -> None:
    """Remove one pool."""
    from lab.pool import kept

    with working() as runtime:
        result = kept.down(runtime, pool)
    print_result(result, json, lambda result: print(f"Removed {result.removed[0]}."))
