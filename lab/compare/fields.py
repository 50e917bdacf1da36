"""Compares what two sides have shown, field by field."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

Fields = Mapping[str, str | None]
"""The value of each name. It is None where that varies."""
AT_TIMES = "(only at times)"
"""The value of a name that some samples had, and others had not."""


@dataclass(frozen=True)
class Change:
    """One field that is steady on each of two sides, and is not the same on both."""

    name: str
    change: Literal["gone", "changed", "new"]
    before: str | None
    after: str | None


def steady(samples: Sequence[Fields]) -> dict[str, str | None]:
    """Return what several samples of one thing agree on."""

    def value(name: str) -> str | None:
        if not all(name in sample for sample in samples):
            return AT_TIMES
        return samples[0][name] if len({sample[name] for sample in samples}) == 1 else None

    return {name: value(name) for sample in samples for name in sample}


def changes(before: Fields, after: Fields) -> Iterator[Change]:
    """Yield what differs. A value that varies has changed only if it is now empty."""
    for name in sorted(before.keys() | after.keys()):
        old, new = before.get(name), after.get(name)
        if AT_TIMES in (old, new):
            continue
        if name not in before or name not in after:
            yield Change(name, "gone" if name in before else "new", old, new)
        elif old != new and (None not in (old, new) or new == ""):
            yield Change(name, "changed", old, new)
