"""Picks the errors out of what a program printed, and tells a new one from one that was only reworded."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from lab.upgrade.checkers.findings import without_numbers

# This is how an interpreter says that what a script calls is no longer there.
_BREAKAGE = re.compile(r"(ModuleNotFound|Import|Attribute|Name|Syntax)Error\b|: (command )?not found$")
# Any output may quote the word error, so only a line that begins as a tool's complaint does counts there.
IN_ANY_OUTPUT = re.compile(
    rf"^[\w.-]+: (error|fatal|unrecognized option|invalid option)\b|^(ERROR|Error)\b[: ]|^[\w.]+(Error|Exception): "
    r"|^[\w./-]+: (cannot|can't|unable to|failed to) |: (No such file or directory|Permission denied)$"
    rf"|{_BREAKAGE.pattern}"
)
IN_A_LOG = re.compile(
    r"(?i)error|fatal|fail|exception|invalid|illegal|unrecognized|unknown|denied|refus|reject|cannot|can't|couldn't"
    r"|could not|unable|not found|no such|not (a )?(valid|supported|allowed)|no longer|ignoring|^usage:"
)
_MOST, _LONGEST, _ALIKE = 20, 300, 0.75


def errors_in(text: str, pattern: re.Pattern[str]) -> list[str]:
    """Return the last distinct lines of a text that tell of an error."""
    lines = (line.strip()[:_LONGEST] for line in text.splitlines())
    return list({without_numbers(line): line for line in lines if pattern.search(line)}.values())[-_MOST:]


def new_among(now: Iterable[str], before: Sequence[str]) -> list[str]:
    """Return the errors that are like none of the earlier ones. A missing name is new unless it is the same."""
    known = set(map(without_numbers, before))

    def is_known(line: str) -> bool:
        plain = without_numbers(line)
        if plain in known or is_breakage(line):
            return plain in known
        return any(SequenceMatcher(None, plain, each).ratio() >= _ALIKE for each in known)

    return [line for line in now if not is_known(line)]


def is_breakage(line: str) -> bool:
    """Return whether an error says that a module, a function or a command is missing."""
    return bool(_BREAKAGE.search(line))
