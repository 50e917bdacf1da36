from typing import Annotated

import typer

from lab.cli.common import AsJson, print_json, working
from lab.errors import LabError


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
        if not inventory.remove(name):
            raise LabError(f"the nodes of {name} are gone, but the engine will not remove its network")
    if json:
        print_json({"removed": [name]})
    else:
        print(f"Removed {name}.")
