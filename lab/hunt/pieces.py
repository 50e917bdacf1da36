"""The pieces of a case that can be left out: steps, lines, settings, files and nodes."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from lab.hunt.vocabulary import Content

Piece = tuple[str | int, ...]
"""A path into the case's content. Within text, the last part counts lines, or for one line its options."""

_OPTION = re.compile(
    r"""( +(?:'--[^']*'|--?\w[^\s'";|&]*|\w+[+-]?=(?:'[^']*'|"[^"]*"|[^\s'";|&]*)))(?= |$)"""
)
_TEXTS = ("text", "run", "reconfigure")


def coarse(content: Content) -> list[Piece]:
    """Whole steps, settings, files and nodes."""
    pool = content.get("pool") or {}
    return [
        *(("steps", index) for index in range(len(content["steps"]))),
        *(
            line
            for target, text in pool.get("config", {}).items()
            for line in _lines(("pool", "config", target), text)
        ),
        *(
            ("pool", "files", target, path)
            for target, files in pool.get("files", {}).items()
            for path in files
        ),
        *(("pool", key, name) for key in ("memory", "environment") for name in pool.get(key, {})),
    ]


def fine(content: Content) -> list[Piece]:
    """What lies within steps and files."""
    pool = content.get("pool") or {}
    files = pool.get("files", {})
    return [
        *(piece for index, step in enumerate(content["steps"]) for piece in _within(("steps", index), step)),
        *(
            line
            for target in files
            for path, text in files[target].items()
            for line in _lines(("pool", "files", target, path), text)
        ),
        *(("pool", "workers", number) for number in range(1, int(pool.get("workers", 2)))),
    ]


def _within(place: Piece, step: Content) -> Iterator[Piece]:
    for key, value in step.items():
        if key == "steps":
            for index, inner in enumerate(value):
                yield (*place, key, index)
                yield from _within((*place, key, index), inner)
        elif key == "vars":
            for name, variable in value.items():
                if isinstance(variable, dict | list):
                    inside = variable if isinstance(variable, dict) else range(len(variable))
                    yield from ((*place, key, name, each) for each in inside)
                else:
                    yield (*place, key, name)
        elif key in _TEXTS and isinstance(value, str):
            parts = _parts(value, key)
            if "\n" in value.strip():
                yield from _lines((*place, key), value)
            else:
                yield from ((*place, key, index) for index in range(1, len(parts), 2))


def _lines(place: Piece, text: str) -> Iterator[Piece]:
    return ((*place, index) for index, line in enumerate(text.splitlines()) if line.strip())


def _parts(text: str, key: str | int) -> list[str]:
    one_command = key == "run" and "\n" not in text.strip()
    return _OPTION.split(text) if one_command else text.splitlines(keepends=True)


def without(content: Content, pieces: Collection[Piece]) -> Content:
    gone = set(pieces)

    def pruned(value: Any, place: Piece) -> Any:
        match value:
            case dict():
                kept = {
                    key: pruned(item, (*place, key))
                    for key, item in value.items()
                    if (*place, key) not in gone
                }
                # Only what this has emptied goes; an empty value may be the very trigger.
                return {key: item for key, item in kept.items() if item or not value[key] or key == "steps"}
            case list():
                return [
                    pruned(item, (*place, index))
                    for index, item in enumerate(value)
                    if (*place, index) not in gone
                ]
            case str():
                return "".join(
                    part for index, part in enumerate(_parts(value, place[-1])) if (*place, index) not in gone
                )
        return value

    result: Content = pruned(content, ())
    if fewer := sum(piece[:2] == ("pool", "workers") for piece in gone):
        result["pool"] = result.get("pool", {}) | {
            "workers": int(content.get("pool", {}).get("workers", 2)) - fewer
        }
    return result


def size(content: Content) -> int:
    return len(coarse(content))
