"""Sorts sightings from many logs by the process that they are about."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from lab.detect.sighting import Fact, Sighting

# What two logs say of one death is stamped at most this far apart.
_SAME_MOMENT = timedelta(seconds=5)
# News of a pid this long after its end is about another process.
_PID_REUSE = timedelta(seconds=60)

_FATAL = (Fact.CRASHED, Fact.EXCEPTION, Fact.FATAL, Fact.HUNG, Fact.ENDED, Fact.EXITING, Fact.JOB_ERROR)


@dataclass
class Life:
    """Everything that was seen of one process."""

    sightings: list[Sighting] = field(default_factory=list)

    def all(self, *facts: Fact) -> list[Sighting]:
        return [seen for seen in self.sightings if seen.fact in facts]

    def last(self, *facts: Fact) -> Sighting | None:
        return next(reversed(self.all(*facts)), None)

    @property
    def node(self) -> str:
        return self.sightings[0].node

    @property
    def pid(self) -> int | None:
        return next((seen.pid for seen in self.sightings if seen.pid), None)

    @property
    def daemon(self) -> str | None:
        # The process's own word comes first: a site may list a daemon under any name in DAEMON_LIST.
        named = (seen.daemon for seen in self.all(Fact.STARTED) + self.sightings)
        return next(filter(None, named), None)


def lives(sightings: Iterable[Sighting]) -> list[Life]:
    by_pid: dict[tuple[str, int], list[Life]] = defaultdict(list)
    anonymous = []
    for seen in sorted(sightings, key=_order):
        if seen.pid is None:
            anonymous.append(seen)
            continue
        history = by_pid[seen.node, seen.pid]
        if not history or _is_another(history[-1], seen):
            history.append(Life())
        history[-1].sightings.append(seen)
    found = [life for history in by_pid.values() for life in history]
    for seen in anonymous:
        if life := _owner(seen, found):
            life.sightings.append(seen)
        else:
            found.append(Life([seen]))
    return found


def _order(seen: Sighting) -> tuple[datetime, bool]:
    return seen.time or datetime.min, seen.fact is not Fact.STARTED


def _is_another(life: Life, seen: Sighting) -> bool:
    if seen.fact is Fact.STARTED:
        return any(earlier.fact is not Fact.STARTED for earlier in life.sightings)
    end = life.last(Fact.ENDED, Fact.JOB_ENDED)
    return bool(end and end.time and seen.time and seen.time - end.time > _PID_REUSE)


def _owner(seen: Sighting, candidates: list[Life]) -> Life | None:
    """The process that a line with no pid is about: one that died at that moment, in a way that fits."""
    if seen.fact not in (*_FATAL, Fact.OUT_OF_MEMORY, Fact.ASKED):
        return None
    fitting = [
        (abs(other.time - seen.time), index)
        for index, life in enumerate(candidates)
        if life.node == seen.node and seen.daemon in (None, life.daemon) and not life.all(seen.fact)
        for other in life.all(*_FATAL)
        if other.time and seen.time and abs(other.time - seen.time) <= _SAME_MOMENT
        if seen.fact is not Fact.OUT_OF_MEMORY or other.signal == 9
    ]
    return candidates[min(fitting)[1]] if fitting else None
