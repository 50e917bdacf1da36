from pathlib import Path
from typing import Annotated

import typer

from lab.cli.common import AsJson, print_json
from lab.markup import printable


def bundle(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="RUN_OR_LOGS...", help="A run folder, or logs; - for standard input."),
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A new folder [default: bundle-<time>].")
    ] = None,
    hide: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Replace this name too. Repeatable.")
    ] = None,
    json: AsJson = False,
) -> None:
    """Write a bug report and an archive of the logs, with names replaced and secrets removed."""
    from datetime import datetime

    from lab.bundle.write import write

    out = out or Path(f"bundle-{datetime.now():%Y%m%d-%H%M%S}")
    result = write(paths, out, [name for name in hide or () if name])
    if json:
        print_json(result)
        return
    print(f"Wrote {result.report} and {result.archive}.")
    for name in result.left_out:
        print(f"Left out {printable(name)}: it is a key, is not text, or cannot be read to its end.")
    print(
        "Scrubbing goes by patterns. Read both before you share them; --hide replaces a name that it missed."
    )
