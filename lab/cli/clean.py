from typing import Annotated

import typer

from lab.cli.common import AsJson, print_json, working
from lab.errors import InputError


def clean(
    images: Annotated[
        bool, typer.Option("--images", help="Remove the cached images and downloads too.")
    ] = False,
    release: Annotated[
        str | None, typer.Option(metavar="SPEC", help="With --images: remove only this spec's images.")
    ] = None,
    json: AsJson = False,
) -> None:
    """Remove every pool that no running command is using. Run folders stay."""
    from lab.pool import inventory
    from lab.pool.owner import State
    from lab.release import stock

    if release and not images:
        raise InputError("--release goes with --images")
    with working():
        pools = [] if release else inventory.pools()
        unused = [pool.name for pool in pools if pool.state in (State.KEPT, State.ABANDONED)]
        removed = list(filter(inventory.remove, unused))
        tags, in_use = stock.remove(release) if images else ([], [])
    left = [pool for pool in pools if pool.name not in removed]
    if json:
        print_json({"removed": removed + tags, "left": [pool.name for pool in left] + in_use})
        return
    print("\n".join(f"Removed {name}." for name in removed + tags) or "Nothing to remove.")
    for pool in left:
        if pool.name in unused:
            print(f"Left the network of {pool.name}, which the engine will not remove.")
        else:
            print(f"Left {pool.name} ({pool.state}); `batchlab down {pool.name}` removes it anyway.")
    for tag in in_use:
        print(f"Left {tag}, which a container is using.")
