from typing import Annotated

import typer

from lab.errors import InputError


def shell(
    node: Annotated[str, typer.Argument(metavar="[NODE]", help="A node's name or role.")] = "submit",
    command: Annotated[
        str | None, typer.Option("--command", "-c", help="Run this, and exit with its status.")
    ] = None,
    pool: Annotated[str | None, typer.Option(metavar="NAME", help="Needed only if several are up.")] = None,
    root: Annotated[bool, typer.Option("--root", help="Be root instead of alice.")] = False,
) -> None:
    """Open a shell on a node of a pool that is up."""
    from lab.pool import inventory, terminal
    from lab.schedulers.protocol import USER

    chosen = inventory.choose(pool)
    target = next((each for each in chosen.nodes if node.lower() in (each.name, *each.roles)), None)
    if target is None:
        raise InputError(
            f"{chosen.name} has no node '{node}'; it has {', '.join(each.name for each in chosen.nodes)}"
        )
    raise typer.Exit(terminal.attach(target.container, "root" if root else USER, command))
