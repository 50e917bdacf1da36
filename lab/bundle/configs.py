"""Tells a scheduler's config from other files, and keeps of it only the settings."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from lab import schedulers
from lab.text.redact import REMOVED
from lab.text.secret_names import FREE_TEXT

_INCLUDE = re.compile(r"(?im)^\s*include(?:\s+ifexist)?\s*[:\s]\s*(\S+)\s*$")

# A key in base64 may end in `=` too, but has nothing else after that.
_STATEMENT = re.compile(
    r"(?i)\s*([+\w.$()]{1,80}\s*[-+@]?=\s*[^=\s]|\w{1,80}(\.\w+)*\s+=\s*$|use\s+\w+\s*:"
    r"|include(\s+ifexist)?\s*[:\s]\s*\S+\s*$|(if|elif)\s|(else|endif)\s*$)"
)
_BEGINS_A_TEXT = re.compile(r"\s*\S+\s*@=\s*(\w+)")
_COMMENT = re.compile(r"(^|\s)#.*")
_FOR_A_PROGRAM = re.compile(rf"(?i)(\b{FREE_TEXT}(?:\s*=\s*|\s+))\S.*")


def has_a_configs_name(path: PurePath) -> bool:
    """Return whether a scheduler would read this file without being told to."""
    return any(
        re.search(rf"(^|/)({each.config_files})$", str(path)) for each in schedulers.SCHEDULERS.values()
    )


def included_names(text: str) -> set[str]:
    """Return the names, without their folders, of the files that a config includes."""
    return {PurePath(path).name for path in _INCLUDE.findall(text)}


def has_settings(text: str) -> bool:
    """Return whether any line of a text is a statement of either scheduler's config."""
    return any(map(_STATEMENT.match, text.splitlines()))


def settings(lines: Iterable[str]) -> Iterator[str]:
    """Yield each line without its comment. A line that is no setting, and any program's arguments, are removed."""
    end_of_text, is_continued, is_removed = None, False, False
    for line in lines:
        code = _COMMENT.sub("", line.removeprefix("\ufeff")).rstrip()
        if not code:
            yield "\n"  # a daemon's complaint gives a line's number
            continue
        if end_of_text and code.strip() == end_of_text:
            end_of_text, is_removed = None, False
        elif not is_continued and not end_of_text:
            is_removed = not _STATEMENT.match(code)
            end_of_text = (begins := _BEGINS_A_TEXT.match(code)) and f"@{begins[1]}"
        kept = REMOVED if is_removed else _FOR_A_PROGRAM.sub(rf"\1{REMOVED}", code)
        is_continued = code.endswith("\\")
        # The rest of a value goes the way of its start.
        is_removed = is_removed or (kept != code and (is_continued or bool(_BEGINS_A_TEXT.match(code))))
        yield f"{kept}\n"
