"""The elements of a case that can be left out, and the search for those that it does not need. No pool is touched.

The method is delta debugging, with several candidates at once. Hypothesis does not suit: it makes hundreds of calls
one at a time, gives up on a test that fails only sometimes, and cannot start from a user's file.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from lab.hunt.grammar import Content

T = TypeVar("T")

Element = tuple[str | int, ...]
"""A path into the case's content. Within text, the last part counts lines, or for one line its options."""

_OPTION = re.compile(
    r"""( +(?:'--[^']*'|--?\w[^\s'";|&]*|\w+[+-]?=(?:'[^']*'|"[^"]*"|[^\s'";|&]*)))(?= |$)"""
)
_TEXTS = ("text", "run", "reconfigure")


def coarse_elements(content: Content) -> list[Element]:
    """Return a case's whole steps, settings, files and components."""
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
        *(("pool", key, name) for key in ("memory", "environment", "releases") for name in pool.get(key, {})),
        *(element for key in ("with", "users", "packages") if key in pool for element in _items(pool, key)),
    ]


def _items(pool: Content, key: str) -> list[Element]:
    """Return the items of a list in a pool. One that is written as a single item can only go whole."""
    return (
        [("pool", key, index) for index in range(len(pool[key]))]
        if isinstance(pool[key], list)
        else [("pool", key)]
    )


def fine_elements(content: Content) -> list[Element]:
    """Return the lines and options within a case's steps and files, and its workers."""
    pool = content.get("pool") or {}
    files = pool.get("files", {})
    return [
        *(
            element
            for index, step in enumerate(content["steps"])
            for element in _within(("steps", index), step)
        ),
        *(
            line
            for target in files
            for path, text in files[target].items()
            for line in _lines(("pool", "files", target, path), text)
        ),
        *(("pool", "workers", number) for number in range(1, int(pool.get("workers", 2)))),
    ]


def _within(place: Element, step: Content) -> Iterator[Element]:
    for key, value in step.items():
        if key == "steps":
            for index, inner in enumerate(value):
                yield (*place, key, index)
                yield from _within((*place, key, index), inner)
        elif key == "vars":
            for name, variable in value.items():
                if isinstance(variable, dict | list):
                    inside = variable if isinstance(variable, dict) else range(len(variable))
                    yield from ((*place, key, name, part) for part in inside)
                else:
                    yield (*place, key, name)
        elif key in _TEXTS and isinstance(value, str):
            parts = _parts(value, key)
            if "\n" in value.strip():
                yield from _lines((*place, key), value)
            else:
                yield from ((*place, key, index) for index in range(1, len(parts), 2))


def _lines(place: Element, text: str) -> Iterator[Element]:
    return ((*place, index) for index, line in enumerate(text.splitlines()) if line.strip())


def _parts(text: str, key: str | int) -> list[str]:
    one_command = key == "run" and "\n" not in text.strip()
    return _OPTION.split(text) if one_command else text.splitlines(keepends=True)


def without(content: Content, elements: Collection[Element]) -> Content:
    """Return the case without these elements."""
    gone = set(elements)

    def pruned(value: Any, place: Element) -> Any:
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
    if fewer := sum(1 for element in gone if element[:2] == ("pool", "workers")):
        result["pool"] = result.get("pool", {}) | {
            "workers": int(content.get("pool", {}).get("workers", 2)) - fewer
        }
    return result


def size(content: Content) -> int:
    """Return how many steps, settings and files a case has."""
    return len(coarse_elements(content))


def ddmin(
    elements: Sequence[T], still_fails: Callable[[list[T]], bool], width: int, has_time: Callable[[], bool]
) -> Iterator[list[T]]:
    """Yield ever larger sets of elements without which the case `still_fails`.

    This is delta debugging for slow trials: `width` candidates are tried at once, and a stretch is halved only if it
    could not go whole, so that n elements of which k matter take about 2k log(n/k) trials.
    """
    gone: list[T] = []
    waiting = _split(list(elements), max(2, width))
    with ThreadPoolExecutor(width) as threads:
        while waiting and has_time():
            batch, waiting = waiting[:width], waiting[width:]
            answers = list(threads.map(still_fails, [gone + stretch for stretch in batch]))
            spare = [stretch for stretch, answer in zip(batch, answers, strict=True) if answer]
            needed = [stretch for stretch in batch if stretch not in spare]
            waiting += [half for stretch in needed if len(stretch) > 1 for half in _split(stretch, 2)]
            # Each can go alone, but one may have stood in for another.
            if len(spare) > 1 and not still_fails(
                gone + [element for stretch in spare for element in stretch]
            ):
                spare, waiting = spare[:1], spare[1:] + waiting
            if spare:
                gone = gone + [element for stretch in spare for element in stretch]
                yield gone


def _split(elements: list[T], parts: int) -> list[list[T]]:
    """Split into stretches, the later ones first, since what comes after a failure can always go."""
    stretches = (
        elements[len(elements) * n // parts : len(elements) * (n + 1) // parts] for n in range(parts)
    )
    return [stretch for stretch in stretches if stretch][::-1]
