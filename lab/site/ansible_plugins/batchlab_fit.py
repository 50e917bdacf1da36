"""An Ansible callback that fits a site's tasks to an idle container, just before each is run."""

import os
import re
from typing import Any

from ansible.plugins.callback import CallbackBase

# These often speak to systemd or to a daemon, and neither is running.
_COMMANDS = ("command", "shell", "raw", "script")


class CallbackModule(CallbackBase):  # type: ignore[misc]
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "batchlab_fit"

    def v2_playbook_on_task_start(self, task: Any, is_conditional: bool = False) -> None:
        module = task.action.rpartition(".")[2]
        if re.fullmatch(os.environ["BATCHLAB_UNFIT"], module):
            task.when = [False]
        elif module in _COMMANDS:
            task.ignore_errors = True

    def v2_playbook_on_handler_task_start(self, task: Any) -> None:
        self.v2_playbook_on_task_start(task)
