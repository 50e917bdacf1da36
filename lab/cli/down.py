from typing import Annotated

import typer

from lab.cli.common import AsJson, print_json, working


def down(
    pool: Annotated[
        str | None, typer.Argument(metavar="[POOL]", help="Needed only if several are up.")
    ] = None,
    json: AsJson = False,
) -> None:
    """Remove one pool."""
    from lab.pool import inventory

    with working():
        name = inventory.choose(pool).name
        inventory.remove(name)
    if json:
        print_json({"removed": [name]})
    else:
        print(f"Removed {name}.")
