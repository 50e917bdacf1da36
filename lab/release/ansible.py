"""Runs playbooks against containers, through ansible-runner."""

import json
import logging
import os
import re
import shlex
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from lab import interrupt
from lab.errors import LabError
from lab.runtime.node import Node
from lab.runtime.protocol import Machines

log = logging.getLogger(__name__)


class PlaybookError(LabError):
    """A task of a playbook failed. `output` is all that it printed, and `where` is its file and line."""

    def __init__(self, task: str, output: str, where: str | None = None) -> None:
        last_lines = "\n  ".join(re.split(r"\s*\n\s*", output.strip())[-8:])
        super().__init__(f"the task '{task}' failed:\n  {last_lines}")
        self.output, self.where = output, where


class FailedAssertion(PlaybookError):
    """The task was an `assert`, and `output` is its message."""


def play(
    runtime: Machines, playbook: Path, nodes: Iterable[Node], variables: Mapping[str, object]
) -> dict[str, str]:
    """Run one of the lab's own playbooks against some nodes, and return what it hands back with `set_stats`."""
    hosts, facts = {node.name: runtime.ansible_connection(node.container.id) for node in nodes}, {}
    run(
        playbook,
        {"all": {"hosts": hosts}},
        variables,
        {},
        lambda _, data: facts.update(data.get("artifact_data", {})),
    )
    return facts


def run(
    playbook: Path,
    inventory: Mapping[str, object],
    variables: Mapping[str, object],
    environment: Mapping[str, str],
    listen: Callable[[str, dict[str, Any]], None],
    launcher: str = "",
) -> None:
    """Run a playbook against an inventory, and raise PlaybookError for the first task that fails.

    The `variables` outrank all others. `launcher` is a command that ansible-playbook is started through.
    """
    import ansible_runner  # slow to import, and a cached image never needs it

    failures: list[PlaybookError] = []
    # The result of a task with a loop says only that some item has failed.
    first_failed_item: dict[tuple[str, str], dict[str, Any]] = {}

    def on_event(event: dict[str, Any]) -> bool:
        event_type, data = event["event"], event.get("event_data", {})
        listen(event_type, data)
        if event_type == "playbook_on_task_start":
            log.debug("%s", data["task"])
        elif event_type == "runner_item_on_failed":
            first_failed_item.setdefault((data["task_uuid"], data["host"]), data["res"])
        elif event_type in ("runner_on_failed", "runner_on_unreachable") and not data.get("ignore_errors"):
            result = first_failed_item.get((data["task_uuid"], data["host"]), data["res"])
            output = f"{result.get('stdout', '')}\n{result.get('stderr', '')}".strip()
            error = FailedAssertion if "assertion" in result else PlaybookError
            failures.append(error(data["task"], output or str(result.get("msg")), data.get("task_path")))
        return False  # keeps ansible-runner from writing each event to disk

    with tempfile.TemporaryDirectory(prefix="batchlab-") as scratch:
        Path(scratch, "inventory.json").write_text(json.dumps(inventory))
        # ansible-runner finds the program through PATH.
        program = Path(scratch, "ansible-playbook")
        program.write_text(
            f'#!/bin/sh\nexec {launcher} {shlex.quote(sys.executable)} -m ansible playbook "$@"\n'
        )
        program.chmod(0o755)
        outcome = ansible_runner.run(
            private_data_dir=scratch,
            playbook=str(playbook),
            inventory=f"{scratch}/inventory.json",
            extravars=dict(variables),
            envvars={"PATH": f"{scratch}:{os.environ['PATH']}", "ANSIBLE_NOCOLOR": "1", **environment},
            event_handler=on_event,
            cancel_callback=interrupt.requested,  # without one, ansible-runner takes over SIGINT
            settings={"pexpect_timeout": 0.2},
            quiet=True,
        )
        interrupt.check()
        if outcome.rc:
            with outcome.stdout as output:
                raise failures[0] if failures else PlaybookError(playbook.name, output.read())
