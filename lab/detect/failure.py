"""Deaths that are the same bug, counted together."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from lab.detect import frames
from lab.detect.deaths import Death

# Enough callers to tell two ways into one function apart, and few enough to survive a cut stack.
_DEPTH = 3


@dataclass(frozen=True)
class Failure:
    deaths: tuple[Death, ...]
    """In order of time."""

    @property
    def example(self) -> Death:
        """The first of the deaths about which most is known."""
        return max(
            self.deaths, key=lambda death: (bool(death.frames), bool(death.daemon), bool(death.signal))
        )

    @property
    def count(self) -> int:
        return len(self.deaths)


def distinct(deaths: Iterable[Death]) -> list[Failure]:
    groups: list[list[Death]] = []
    for death in deaths:
        if group := next((group for group in groups if same_bug(group[0], death)), None):
            group.append(death)
        else:
            groups.append([death])
    return [Failure(tuple(group)) for group in groups]


def same_bug(one: Death, other: Death) -> bool:
    if (one.daemon, one.kind) != (other.daemon, other.kind):
        return False
    if one.kind in ("hang", "oom"):
        return True  # where it stood at the end is chance
    if one.kind == "exit":
        return one.status == other.status
    if one.kind == "exception":
        return _gist(one.message) == _gist(other.message)
    return one.signal == other.signal and _same_place(one, other)


def _gist(message: str | None) -> str:
    """A message without the job ids, pids and addresses that differ each time."""
    if message and message.startswith("Assertion"):
        return "".join(message.split())
    return re.sub(r"0x[0-9a-f]+|\d+|\s", "", message or "")


def _same_place(one: Death, other: Death) -> bool:
    shorter, longer = sorted((frames.telling(one.frames), frames.telling(other.frames)), key=len)
    if not shorter or not longer:
        # With no names to go by, only offsets within one build can tell two places apart.
        return shorter == longer and one.stack[:_DEPTH] == other.stack[:_DEPTH]
    # Inlining only ever takes frames away, so the optimised build's stack lies within the other.
    return shorter[0] == longer[0] and frames.in_order(shorter[:_DEPTH], longer)
