from pathlib import Path
from typing import Annotated

import typer

from lab.cli.common import AsJson, print_json


def show(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="What a command left under runs/, or a trial in it.")
    ],
    json: AsJson = False,
) -> None:
    """Print a stored run's result again. Trials and upgrades are judged afresh. Needs no Docker.

    The exit status is that of the result, and never better than the one that was recorded.
    """
    from lab.campaign.bisect import BisectResult
    from lab.campaign.results import MatrixResult
    from lab.hunt.results import HuntResult
    from lab.report import bisect, hunt, matrix, series, upgrade
    from lab.report.open_result import open_result
    from lab.upgrade.results import UpgradeResult

    result = open_result(folder)
    if json:
        print_json(result)
    elif isinstance(result, MatrixResult):
        matrix.show(result)
    elif isinstance(result, BisectResult):
        bisect.show(result)
    elif isinstance(result, UpgradeResult):
        upgrade.show(result)
    elif isinstance(result, HuntResult):
        hunt.show(result)
    else:
        series.show(result)
    raise typer.Exit(result.status)
