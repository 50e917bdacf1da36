"""The conditions that a case waits for, and where a case's commands run."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Annotated, Any

from pydantic import AfterValidator, Discriminator, Field, Tag

from lab.case.model import Command, Model, Name, Timeout
from lab.text import patterns, wording


def brief(text: str) -> str:
    """Return a command or some settings as one short line."""
    return wording.one_line(text, 90, "; ")


def _relative(log: str) -> str:
    if not PurePosixPath(log).parts or log.startswith("/") or ".." in PurePosixPath(log).parts:
        raise ValueError("give a log's name, such as SchedLog, or a path within alice's home")
    return log


def _selective(pattern: re.Pattern[str]) -> re.Pattern[str]:
    if not pattern.pattern:
        raise ValueError("an empty expression matches anything, and so shows nothing")
    return pattern


LogName = Annotated[str, AfterValidator(_relative)]
Selective = Annotated[patterns.Pattern, AfterValidator(_selective)]


class InShell(Model):
    """Where, as whom and for how long a command runs."""

    node: Name = "submit"
    user: Name = "alice"
    timeout: Timeout = 60

    @property
    def names_its_node(self) -> bool:
        """Return whether `node` was given. If not, the first submit node is meant, and not each of them."""
        return "node" in self.model_fields_set


class Succeeds(InShell):
    """The condition that a command succeeds."""

    run: Command

    def __str__(self) -> str:
        return f"`{brief(self.run)}` succeeds"


class Logged(Model):
    """The condition that enough lines of a log match."""

    log: LogName
    matches: Selective
    node: Name = "all"
    count: int = Field(default=1, ge=1)
    timeout: Timeout = 60

    def __str__(self) -> str:
        return f"{self.log} has /{self.matches.pattern}/" + (f" {self.count} times" if self.count > 1 else "")


def by_key(keys: Sequence[str], message: str) -> Discriminator:
    """Return a discriminator that picks the member tagged `<key>` for the first of these keys that a mapping has."""

    def tag(value: Any) -> str | None:
        given = value if isinstance(value, dict) else getattr(value, "__dict__", ())
        return next((f"<{key}>" for key in given if key in keys), None)

    return Discriminator(tag, custom_error_type="no_verb", custom_error_message=message)


Condition = Annotated[
    Annotated[Succeeds, Tag("<run>")] | Annotated[Logged, Tag("<log>")],
    by_key(["run", "log"], "a condition is {run: COMMAND} or {log: FILE, matches: REGEX}"),
]
