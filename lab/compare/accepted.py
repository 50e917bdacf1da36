"""The findings that a user has decided to live with, as `--accepted FILE` lists them."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints, TypeAdapter, ValidationError

from lab.case import document
from lab.errors import InputError
from lab.text import markup, wording

Accepted = Mapping[str, str]
"""The reason for each accepted finding, by its id in lower case."""

_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
_FORM = "each entry is written as `- {id: ID, reason: TEXT}`"


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    id: _Text
    reason: _Text


def finding_id(kind: str, *identity: object) -> str:
    """Return the id that a report prints for a finding. `identity` must hold nothing that varies between runs."""
    return f"{kind}-{hashlib.sha256(repr(identity).encode()).hexdigest()[:8]}"


def to_start_from(findings: Iterable[tuple[str, str]]) -> str:
    """Return a file for `--accepted` with each id and its description as a comment, so that it accepts nothing yet."""
    return "\n".join(
        f"# {markup.printable(wording.one_line(text))}\n# - {{id: {id}, reason: }}\n" for id, text in findings
    )


def read(path: Path | None) -> Accepted:
    """Read a list of accepted findings, or raise InputError with the line of its first mistake."""
    if path is None or (text := document.parse_any(path, document.read(path))) is None:
        return {}
    try:
        entries = TypeAdapter(list[_Entry]).validate_python(text.data)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        raise InputError(text.complaint(first["loc"], f"{first['msg']}; {_FORM}")) from invalid
    return {entry.id.lower(): entry.reason for entry in entries}
