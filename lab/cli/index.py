from pathlib import Path
from typing import Annotated

import typer

from lab.cli import params
from lab.cli.common import print_json


def index(
    scheduler: Annotated[str, typer.Option(metavar="NAME", help="htcondor or slurm.")],
    source: Annotated[
        Path | None,
        typer.Option(metavar="CLONE", help="A git clone of its source [default: one is made in the cache]."),
    ] = None,
    json: params.AsJson = False,
) -> None:
    """Index upstream's fixes for triage, and its release notes for comparisons. Needs git, and no Docker."""
    from lab import schedulers
    from lab.cli import progress
    from lab.text import wording
    from lab.upstream.build import build

    with progress.shown():
        result = build(schedulers.named(scheduler), source)
    if json:
        print_json(result)
        return
    print(
        f"Indexed {wording.counted(result.fixes, 'commit')} about crashes, in "
        f"{wording.counted(result.releases, 'release')} of {result.scheduler} up to {result.newest}: {result.index}"
    )
