"""This Ansible callback adapts a site's tasks to an idle container, just before each is run."""

import os
import re
from typing import Any

from ansible.plugins.callback import CallbackBase

# These often speak to systemd or to a daemon, and neither is running.
_COMMANDS = ("command", "shell", "raw", "script")


class CallbackModule(CallbackBase):  # type: ignore[misc]
    """Ansible loads a callback plugin by this class name."""

    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "batchlab_fit"

    def v2_playbook_on_task_start(self, task: Any, is_conditional: bool = False) -> None:
        """Skip a task that needs a real machine, and let a command fail without ending the play."""
        module = task.action.rpartition(".")[2]
        if re.fullmatch(os.environ["BATCHLAB_SKIPPED_MODULES"], module):
            task.when = [False]
        elif module in _COMMANDS:
            task.ignore_errors = True

    def v2_playbook_on_handler_task_start(self, task: Any) -> None:
        """Treat a handler like any other task."""
        self.v2_playbook_on_task_start(task)
