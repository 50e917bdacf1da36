from pathlib import Path
from typing import Annotated

import typer

from lab.cli import params
from lab.cli.common import print_result


def show(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="What a command left under runs/, or a trial in it.")
    ],
    json: params.AsJson = False,
) -> None:
    """Print a stored run's result again. Trials, comparisons and upgrades are judged afresh. Needs no Docker.

    The exit status is that of the result, and never better than the one that was recorded.
    """
    from lab.report import open_result

    print_result(open_result.open_result(folder), json, open_result.show)
