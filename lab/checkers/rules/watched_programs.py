"""Runs a check's command so that no program in it can fail unseen. lab/node/agent/watch.py is the other end."""

import re
import shlex
import signal

from pydantic import BaseModel, TypeAdapter

from lab import schedulers
from lab.node.agent.watch import MARK
from lab.node.paths import AGENT

# For these programs, exit status 1 is the answer "no". Any trouble has another status.
_ANSWERING_NO = re.compile(r"z?[ef]?grep|test|\[|cmp|diff|expr|false|pgrep|pidof|ps|which")
_LAUNCHERS = [tool for scheduler in schedulers.SCHEDULERS.values() for tool in scheduler.launchers]
_RUNNING_THE_USERS_CODE = re.compile("|".join([*_LAUNCHERS, r"python[\d.]*"]))
_REPORT = re.compile(rf"{MARK}(\[.*\])\n")


class End(BaseModel):
    """How one program in a command ended, if that was with a status other than 0 or with a complaint."""

    program: str
    status: int
    was_read: bool
    """Whether its output went to a pipe, a file or a `$(...)`, where it may have been taken for an answer."""
    errors: list[str]
    """The first lines that it wrote to standard error, if it is one of the scheduler's tools."""

    @property
    def said_no(self) -> bool:
        """Return whether its status is an answer, as that of a `grep` that found nothing."""
        return self.status == 1 and bool(_ANSWERING_NO.fullmatch(self.program.rpartition("/")[2]))

    @property
    def runs_the_users_code(self) -> bool:
        """Return whether its standard error may be a job's or a script's, and so no complaint of its own."""
        return bool(_RUNNING_THE_USERS_CODE.fullmatch(self.program.rpartition("/")[2]))

    @property
    def has_failed(self) -> bool:
        """Return whether it gave no answer. One that was cut short by a `head` had begun to give one."""
        return self.status not in (0, 128 + signal.SIGPIPE) and not self.said_no


_ENDS = TypeAdapter(list[End])


def watched(command: str) -> str:
    """Return a command that runs this one, and adds a report on its programs to the output."""
    return f"python3 -IS {AGENT}/watch.py {shlex.quote(command)}"


def split(output: str) -> tuple[str, list[End] | None]:
    """Return a command's own output, and the report. An earlier batchlab's timeline has no report."""
    before, mark, after = output.rpartition(MARK)
    if not (found := _REPORT.match(mark + after)):
        return output, None
    return before + after.partition("\n")[2], _ENDS.validate_json(found[1])
