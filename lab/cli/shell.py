from typing import Annotated

import typer


def shell(
    node: Annotated[str, typer.Argument(metavar="[NODE]", help="A node's name or role.")] = "submit",
    command: Annotated[
        str | None, typer.Option("--command", "-c", help="Run this, and exit with its status.")
    ] = None,
    pool: Annotated[str | None, typer.Option(metavar="NAME", help="Needed only if several are up.")] = None,
    root: Annotated[bool, typer.Option("--root", help="Be root instead of alice.")] = False,
) -> None:
    """Open a shell on a node of a pool that is up."""
    from lab.pool import kept
    from lab.runtime.connection import connect

    raise typer.Exit(kept.shell(connect(), pool, node, command, root=root))
