from pathlib import Path
from typing import Annotated

import typer

from lab.cli import params
from lab.cli.common import print_json
from lab.text.markup import printable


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
    json: params.AsJson = False,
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
    for why in dict.fromkeys(result.why_left_out.values()):
        print(f"Left out, since {why}:")
        _list([name for name in result.left_out if result.why_left_out[name] == why])
    if result.left_out:
        print("If one of them is a log, `batchlab bundle - < FILE` takes it.")
    print(
        "Scrubbing goes by patterns. Read both before you share them; --hide replaces a name that it missed."
    )


def _list(files: list[str]) -> None:
    """Print each file, and those of one name together, as every node of every trial has the same."""
    by_name: dict[str, list[str]] = {}
    for file in files:
        by_name.setdefault(file.rpartition("/")[2], []).append(file)
    for first, *others in by_name.values():
        print(f"  {printable(first)}" + (f", and {len(others)} more of that name" if others else ""))
