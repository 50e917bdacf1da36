"""Controls of the judge: every daemon is signalled behind the lab's back, and ordinary admin actions are done.

No signalled daemon may go unnoticed or be misnamed, and no action may count as a failure.
Nothing here reproduces a bug.
"""

import argparse
import itertools
import re
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from common import Targets

from lab import interrupt, schedulers, settings
from lab.case import load
from lab.case.verdict import Verdict
from lab.judge.trial import Trial
from lab.release.image import ImageRequest, ensure_image
from lab.runfolder.folder import new_folder
from lab.runtime.connection import connect
from lab.trial.runner import LocalRunner

HERE = Path(__file__).parent
SIGNALS = ("SEGV", "KILL", "STOP")


@dataclass(frozen=True)
class Control:
    """A case, and the daemon that it must be blamed on. With none, it must be clean."""

    name: str
    case: dict[str, Any]
    daemon: str | None = None

    def is_right(self, trial: Trial) -> bool:
        """Return whether the verdict is the right one. A failure must name the right daemon first."""
        if self.daemon is None:
            return trial.verdict is Verdict.CLEAN
        return trial.verdict is Verdict.OTHER_FAILURE and trial.failures[0].example.daemon == self.daemon


def signalled_daemons() -> Iterator[Control]:
    """Yield a control for each daemon, signal and way of logging."""
    for scheduler, plan in yaml.safe_load((HERE / "sweep.yaml").read_text()).items():
        records = schedulers.named(scheduler).daemons
        for key, signal, logging in itertools.product(plan["daemons"], SIGNALS, plan["logging"]):
            setup = plan["daemons"][key]
            daemon = setup.get("daemon", key)
            node, process = setup["node"], setup.get("process") or records[daemon].process_name
            # A handler for SIGSEGV runs only if the process does, and one of the setups holds it still.
            kill = f"pid=$(pgrep -ox {process}) && kill -{signal} $pid"
            kill += " && { kill -CONT $pid; true; }" if signal == "SEGV" else ""
            steps = [
                *setup.get("steps", []),
                {"wait": {"run": f"pgrep -x {process}", "node": node}},
                {"run": kill, "node": node, "user": "root"},
            ]
            pool = {
                "workers": 1,
                "with": setup.get("with", []),
                "config": {
                    "all": plan["logging"][logging],
                    node: setup.get(logging, setup.get("config", "")),
                },
                "files": {node: setup.get("files", {})},
            }
            yield Control(f"{scheduler}-{key}-{signal}-{logging}", _case(scheduler, pool, steps), daemon)


def admin_actions() -> Iterator[Control]:
    """Yield a control for each ordinary action."""
    actions = yaml.safe_load((HERE / "admin-actions.yaml").read_text())
    given = actions.pop("given")
    for scheduler in actions:
        for name, action in actions[scheduler].items():
            steps = [
                {"run": step, "user": "root"} if isinstance(step, str) else step for step in action["steps"]
            ]
            pool = {"workers": 1, "with": action.get("with", []), "config": {"all": action.get("config", "")}}
            case = _case(scheduler, pool, [*given.get(action.get("given"), []), *steps]) | {"settle": 12}
            yield Control(f"{scheduler}-admin-{name}", case)


def _case(scheduler: str, pool: dict[str, Any], steps: list[Any]) -> dict[str, Any]:
    return {
        "title": "A control",
        "scheduler": scheduler,
        "pool": pool,
        "steps": steps,
        "witness": {"run": "true"},
    }


def main() -> None:
    """Run the controls, and print each that went wrong."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", default="debian:trixie")
    parser.add_argument("--only", default="", metavar="REGEX", help="for the controls' names")
    options, runtime = parser.parse_args(), connect()
    controls = [
        control
        for control in (*admin_actions(), *signalled_daemons())
        if re.search(options.only, control.name)
    ]
    names = {control.case["scheduler"] for control in controls}
    releases = {name: ensure_image(runtime, ImageRequest(options.release, name)) for name in names}
    folder = new_folder(settings.runs_folder(), "sweep")

    def grade(control: Control) -> str:
        path = folder / re.sub(r"[^\w-]+", "_", control.name)
        trial = LocalRunner(runtime).run_trial(
            load.from_dict(path, control.case), releases[control.case["scheduler"]], path
        )
        if not control.is_right(trial):
            print(f"{control.name}: {trial.verdict}: {trial.reason} ({path})", flush=True)
        return (
            f"{'signals' if control.daemon else 'actions'} {'right' if control.is_right(trial) else 'wrong'}"
        )

    with (
        interrupt.deferred(),
        ThreadPoolExecutor(LocalRunner(runtime).max_parallel_pools("real-time")) as threads,
    ):
        grades = Counter(threads.map(grade, controls))
    print(dict(grades))
    targets = Targets()
    targets.at_least("controls", grades.total(), 1)
    targets.at_most("signalled daemons that were missed or misnamed", grades["signals wrong"], 0)
    targets.at_most("admin actions that were not clean", grades["actions wrong"], 0)
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
