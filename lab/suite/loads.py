"""Runs the loads on the two sides in turns, with nothing else of the lab's beside them."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from lab import interrupt
from lab.case import load
from lab.case.schema import Case
from lab.compare import speed
from lab.compare.folder import SIDES, ComparisonFolder, SideName
from lab.compare.folders import observed_in
from lab.runfolder.folder import new_folder
from lab.trial.runner import Runner

log = logging.getLogger(__name__)

_MOST_FAILED_TURNS = 2


def with_its_meter(case: Case) -> Case:
    """Return a case whose nodes have the command `usage`."""
    content = load.to_dict(case)
    meter = {"/usr/local/bin/usage": Path(__file__).with_name("usage.sh").read_text()}
    pool = content["pool"] | {"files": {"all": meter}}
    return replace(load.parse_dict(case.path, content | {"pool": pool}), name=case.name)


def measure(runner: Runner, folder: ComparisonFolder, name: str, cases: Mapping[SideName, Case]) -> None:
    """Add turns until no figure is in doubt. Each side goes first as often, since a machine may grow busier."""
    for turn in range(speed.MOST_TURNS + _MOST_FAILED_TURNS):
        runs = {side: folder.runs(side, name) for side in SIDES}
        failed = sum(any(map(speed.why_unusable, each)) for each in zip(*runs.values(), strict=False))
        if speed.is_settled(speed.figures(*runs.values())) or failed >= _MOST_FAILED_TURNS:
            return
        log.info("Measuring %s, turn %d", name, turn + 1)
        for side in SIDES[::-1] if turn % 2 else SIDES:
            interrupt.check()
            if len(runs[side]) <= turn:
                path = new_folder(folder.path / "loads", side) / "trial"
                trial = runner.run_trial(cases[side], folder.plan.sides[side].release, path)
                folder.add(side, name, observed_in(trial.folder).model_copy(update={"evidence": str(path)}))
