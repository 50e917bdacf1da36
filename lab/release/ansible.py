"""Playbook runs against containers, through ansible-runner."""

import json
import logging
import os
import re
import sysconfig
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lab import interrupt
from lab.errors import LabError
from lab.pool import engine
from lab.pool.node import Node

log = logging.getLogger(__name__)


class PlaybookError(LabError):
    def __init__(self, task: str, output: str) -> None:
        last_lines = "\n  ".join(re.split(r"\s*\n\s*", output.strip())[-8:])
        super().__init__(f"the task '{task}' failed:\n  {last_lines}")
        self.output = output


def play(playbook: Path, node: Node, variables: Mapping[str, object]) -> None:
    import ansible_runner  # slow to import, and a cached image never needs it

    failures: list[PlaybookError] = []

    def on_event(event: dict[str, Any]) -> bool:
        data = event.get("event_data", {})
        if event["event"] == "playbook_on_task_start":
            log.debug("%s", data["task"])
        elif event["event"] in ("runner_on_failed", "runner_on_unreachable") and not data.get(
            "ignore_errors"
        ):
            result = data["res"]
            output = f"{result.get('stdout', '')}\n{result.get('stderr', '')}".strip()
            failures.append(PlaybookError(data["task"], output or str(result.get("msg"))))
        return False  # keeps ansible-runner from writing each event to disk

    host = {
        "ansible_connection": "community.docker.docker_api",
        "ansible_host": node.id,
        "ansible_docker_docker_host": engine.address(),  # this connection ignores DOCKER_HOST
        **variables,
    }
    with tempfile.TemporaryDirectory(prefix="batchlab-") as scratch:
        inventory = Path(scratch, "inventory.json")
        inventory.write_text(json.dumps({"all": {"hosts": {node.name: host}}}))
        run = ansible_runner.run(
            private_data_dir=scratch,
            playbook=str(playbook),
            inventory=str(inventory),
            envvars={"PATH": f"{sysconfig.get_path('scripts')}:{os.environ['PATH']}", "ANSIBLE_NOCOLOR": "1"},
            event_handler=on_event,
            cancel_callback=interrupt.requested,  # without one, ansible-runner takes over SIGINT
            settings={"pexpect_timeout": 0.2},
            quiet=True,
        )
        interrupt.check()
        if run.rc:
            with run.stdout as output:
                raise failures[0] if failures else PlaybookError(playbook.name, output.read())
