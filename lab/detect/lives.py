"""Sorts sightings from many logs by the process that they are about."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from lab.detect.sighting import Fact, Sighting
from lab.detect.stamps import NO_YEAR

# What two logs say of one death is stamped at most this many seconds apart.
_SAME_MOMENT = 5
# And where there is no time to go by, it stands at most this many lines apart in one text.
_SAME_PASSAGE = 80
# News of a pid this long after its end is about another process.
_PID_REUSE = timedelta(seconds=60)

_FATAL = (Fact.CRASHED, Fact.EXCEPTION, Fact.FATAL, Fact.HUNG, Fact.ENDED, Fact.EXITING, Fact.JOB_ERROR)
_JOINABLE = (*_FATAL, Fact.OUT_OF_MEMORY, Fact.ASKED)


@dataclass(eq=False)
class Life:
    """Everything that was seen of one process."""

    events: list[Sighting] = field(default_factory=list)

    def all(self, *facts: Fact) -> list[Sighting]:
        return [seen for seen in self.events if seen.fact in facts]

    def last(self, *facts: Fact) -> Sighting | None:
        return next((seen for seen in reversed(self.events) if seen.fact in facts), None)

    @property
    def node(self) -> str:
        return self.events[0].node

    @property
    def pid(self) -> int | None:
        return next((seen.pid for seen in self.events if seen.pid), None)

    @property
    def daemon(self) -> str | None:
        # The process's own word comes first: a site may list a daemon under any name in DAEMON_LIST.
        named = (seen.daemon for seen in self.all(Fact.STARTED) + self.events)
        return next(filter(None, named), None)


def lives(events: Iterable[Sighting]) -> list[Life]:
    by_pid: dict[tuple[str, int], list[Life]] = defaultdict(list)
    anonymous = []
    for seen in sorted(_with_years(list(events)), key=_order):
        if seen.pid is None:
            anonymous.append(seen)
            continue
        history = by_pid[seen.node, seen.pid]
        if not history or _is_another(history[-1], seen):
            history.append(Life())
        history[-1].events.append(seen)

    found = [life for history in by_pid.values() for life in history]
    neighbours = _Neighbours(found)
    # A memory kill explains an ending, so the endings are placed first.
    for seen in sorted(anonymous, key=lambda seen: seen.fact in (Fact.OUT_OF_MEMORY, Fact.ASKED)):
        life = neighbours.owner_of(seen)
        if life is None:
            found.append(life := Life())
        life.events.append(seen)
        neighbours.add(life, seen)
    return found


def _with_years(events: list[Sighting]) -> list[Sighting]:
    """syslog gives no year. Beside logs that do, it gets theirs, or no two lines would ever be close."""
    years = Counter(seen.time.year for seen in events if seen.time and seen.time.year > NO_YEAR)
    for year, _ in years.most_common(1):
        for seen in events:
            if seen.time and seen.time.year == NO_YEAR:
                with suppress(ValueError):  # February 29
                    seen.time = seen.time.replace(year=year)
    return events


def _order(seen: Sighting) -> tuple[datetime, bool]:
    return seen.time or datetime.max, seen.fact is not Fact.STARTED


def _is_another(life: Life, seen: Sighting) -> bool:
    if seen.fact is Fact.STARTED:
        return life.events[-1].fact is not Fact.STARTED
    end = life.last(Fact.ENDED, Fact.JOB_ENDED, Fact.CRASHED, Fact.FATAL, Fact.OUT_OF_MEMORY)
    # Writing a large core can take minutes, so a crash's own exit line is never too late.
    late = end and end.time and seen.time and seen.time - end.time > _PID_REUSE
    if late and end and (end.fact is seen.fact or end.fact in (Fact.ENDED, Fact.JOB_ENDED)):
        return True
    return _differ(life.events[-1].host, seen.host)


def _differ(one: object, other: object) -> bool:
    return one is not None and other is not None and one != other


class _Neighbours:
    """Finds the process that a line with no pid is about: one that died just then, in a way that fits."""

    def __init__(self, known: Iterable[Life]) -> None:
        self._cells: dict[tuple[str, int], list[tuple[Life, Sighting]]] = defaultdict(list)
        for life in known:
            for seen in life.events:
                self.add(life, seen)

    def add(self, life: Life, seen: Sighting) -> None:
        if seen.fact in (*_FATAL, Fact.OUT_OF_MEMORY) and not seen.view:
            for cell in _cells(seen):
                self._cells[cell].append((life, seen))

    def owner_of(self, seen: Sighting) -> Life | None:
        if seen.fact not in _JOINABLE or seen.view:
            return None
        near = [
            (distance, life)
            for place, index in _cells(seen)
            for step in (-1, 0, 1)
            for life, other in self._cells.get((place, index + step), [])[-50:]
            if (distance := _distance(seen, other)) is not None and _fits(seen, life)
        ]
        return min(near, key=lambda pair: pair[0])[1] if near else None


def _cells(seen: Sighting) -> Iterator[tuple[str, int]]:
    yield f"line {seen.file}", seen.line // _SAME_PASSAGE
    if seen.time:
        yield f"time {seen.node}", int((seen.time - datetime.min).total_seconds()) // _SAME_MOMENT


def _distance(seen: Sighting, other: Sighting) -> tuple[float, int] | None:
    lines = abs(seen.line - other.line) if seen.file == other.file else _SAME_PASSAGE + 1
    if seen.time and other.time:
        seconds = abs((seen.time - other.time).total_seconds())
        return (seconds, lines) if seconds <= _SAME_MOMENT and seen.node == other.node else None
    return (_SAME_MOMENT, lines) if lines <= _SAME_PASSAGE else None


def _fits(seen: Sighting, life: Life) -> bool:
    if _differ(seen.daemon, life.daemon):
        return False
    if seen.fact is Fact.OUT_OF_MEMORY and not any(other.signal == 9 for other in life.events):
        return False
    for other in life.events:
        # One death has each kind of line once, unless the very same line was pasted twice.
        repeated = seen.time and other.time == seen.time and other.message == seen.message
        if other.row == seen.row and not (repeated and seen.fact is not Fact.OUT_OF_MEMORY):
            return False
        if (
            _differ(seen.signal, other.signal)
            or _differ(seen.status, other.status)
            or _differ(seen.host, other.host)
        ):
            return False
    return True
