"""What a bundle keeps of an upgrade.json. Its reasons and details quote the site's scripts, jobs and settings."""

import json
import re
from pathlib import Path

from pydantic_core import from_json

from lab.errors import InputError
from lab.text.redact import REMOVED

# The texts at these places are the lab's own words. Any other is removed, and so is that of a key which is added later.
_THE_LABS_WORDS = re.compile(
    r"decision|method|(from|to)\.\w+|provenance\.(date|batchlab)|checks\.(name|stage|id)|doubts\.id"
    r"|steps\.(role|action)|bugs\.(case|title|move|fix|evidence)|behaviour_changes\.change"
)


def shared(path: Path) -> str:
    """Return an upgrade's result with its numbers and the lab's own words, and no other text."""
    try:
        return json.dumps(_without_quotes(from_json(path.read_bytes()), ()), indent=2) + "\n"
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {error}") from error


def _without_quotes(value: object, keys: tuple[str, ...]) -> object:
    if isinstance(value, dict):
        return {key: _without_quotes(item, (*keys, key)) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_quotes(item, keys) for item in value]
    return REMOVED if isinstance(value, str) and not _THE_LABS_WORDS.fullmatch(".".join(keys)) else value
