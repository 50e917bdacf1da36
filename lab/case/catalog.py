"""Finds the cases that ship with batchlab."""

import difflib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from lab import settings
from lab.case import load
from lab.case.schema import Case
from lab.detect.failure import FailureGroup
from lab.detect.signature import Match
from lab.errors import InputError


def names() -> list[str]:
    """Return the names of the catalog's cases, sorted."""
    return sorted(path.stem for path in settings.CASES.glob("*.yaml"))


@cache
def cases() -> tuple[Case, ...]:
    """Return every case in the catalog, checked against the schema only."""
    return tuple(load.parse_file(settings.CASES / f"{name}.yaml") for name in names())


def find(name: str) -> Case:
    """Return the validated case that has this catalog name, or that is in the file at this path."""
    if name.lower() in names():
        return load.load_validated(settings.CASES / f"{name.lower()}.yaml")
    if "/" in name or name.lower().endswith((".yaml", ".yml")) or Path(name).is_file():
        return load.load_validated(Path(name))
    close = [candidate for candidate in names() if name.lower() in candidate][:6]
    close = close or difflib.get_close_matches(name.lower(), names(), n=1, cutoff=0.4)
    hint = f" Did you mean {' or '.join(close)}?" if close else ""
    raise InputError(f"unknown case '{name}'.{hint} `batchlab cases` lists them all.")


def chosen(names: Sequence[str] | None) -> list[Case]:
    """Return the named cases, each once, or the whole catalog if none is named."""
    found = {case.path.resolve(): case for case in (map(find, names) if names else cases())}
    for name, count in Counter(case.name for case in found.values()).items():
        if count > 1:
            raise InputError(f"{count} different cases are named {name}; rename one of the files")
    return list(found.values())


def matching(failure: FailureGroup, grade: Match) -> list[Case]:
    """Return the known bugs that match this failure with exactly this grade. A control is no bug."""
    return [
        case
        for case in cases()
        if not case.definition.control
        and max(map(case.definition.match, (failure.example, *failure.occurrences[:100]))) == grade
    ]
