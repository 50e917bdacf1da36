"""Judges what the daemons used under the loads, and tells a steady worsening from the noise of a machine."""

import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from pydantic import BaseModel

from lab import schedulers
from lab.failure import describe
from lab.runfolder.observations import Observed

Measure = Literal["CPU time", "memory"]
LEAST_TURNS, MOST_TURNS = 2, 5
_WORSE, _SUSPECT, _WORSE_IN_EACH_TURN = 1.25, 1.15, 1.1
# A smaller rise is a few ticks of the kernel's clock, or one more library.
_LEAST_RISE: dict[Measure, float] = {"CPU time": 0.15, "memory": 4}
_UNITS: dict[Measure, str] = {"CPU time": "s", "memory": "MiB"}
# The kernel keeps this much of a program's name.
_NAME_LENGTH = 15


class Figure(BaseModel):
    """What one daemon used under one load, in each turn on the two sides. It is in seconds or in MiB."""

    load: str
    """The load's name."""
    daemon: str
    """The daemon that was measured."""
    measure: Measure
    """What was measured. CPU time is in seconds, and memory in MiB."""
    before: list[float] = []
    """The figure of each turn on the old side."""
    after: list[float] = []
    """The figure of each turn on the new side."""

    def _is_up_by(self, ratio: float) -> bool:
        old, new = statistics.median(self.before), statistics.median(self.after)
        return new >= ratio * old and new - old >= _LEAST_RISE[self.measure]

    @property
    def is_suspect(self) -> bool:
        """Return whether more turns may show it to be worse."""
        return self._is_up_by(_SUSPECT)

    @property
    def is_worse(self) -> bool:
        """Return whether its median is up by a quarter, and every turn has shown a rise."""
        turns = list(zip(self.before, self.after, strict=True))
        is_steady = len(turns) >= MOST_TURNS and all(new > _WORSE_IN_EACH_TURN * old for old, new in turns)
        return is_steady and self._is_up_by(_WORSE)

    def spelled(self, values: Sequence[float]) -> str:
        """Return the median of one side's values, with its unit."""
        return f"{statistics.median(values):.3g} {_UNITS[self.measure]}"


class _Process(NamedTuple):
    start: int
    pid: int
    parent: int
    seconds: float
    size: float

    def is_still(self, earlier: "_Process") -> bool:
        return (self.start, self.pid) == (earlier.start, earlier.pid)


def why_unusable(run: Observed) -> str | None:
    """Return why a run of the loads has measured nothing, if it has not."""
    failure = next(map(describe.headline, run.failures), None)
    return failure or run.stopped or run.doubt or (None if dict(_usage(run)) else "no daemon was measured")


def figures(before: Sequence[Observed], after: Sequence[Observed]) -> list[Figure]:
    """Return every figure of the turns in which both sides ran through."""
    found: dict[object, Figure] = {}
    for turn in zip(before, after, strict=False):
        if any(map(why_unusable, turn)):
            continue
        old, new = (dict(_usage(run)) for run in turn)
        for key in (key for key in old if key in new):
            figure = found.setdefault(key, Figure(load=key[0], daemon=key[1], measure=key[2]))
            figure.before.append(old[key])
            figure.after.append(new[key])
    return list(found.values())


def is_settled(measured: Sequence[Figure]) -> bool:
    """Return whether no further turn is needed."""
    return bool(measured) and all(
        len(each.after) >= (MOST_TURNS if each.is_suspect else LEAST_TURNS) for each in measured
    )


def _usage(run: Observed) -> Iterator[tuple[tuple[str, str, Measure], float]]:
    """Yield what each daemon used under each load, from the lines of lab/suite/usage.sh."""
    daemons = schedulers.named(run.given.scheduler).daemons.values()
    names = {each.program[:_NAME_LENGTH]: each.name for each in daemons}
    # A daemon's forks have its name, and the oldest process is the daemon itself.
    loads: dict[str, dict[str, _Process]] = defaultdict(dict)
    for line in run.outputs[-1].stdout.splitlines() if run.outputs else ():
        load, program, pid, parent, start, seconds, size = line.split()
        if name := names.get(program):
            process = _Process(int(start), int(pid), int(parent), float(seconds), float(size))
            loads[load][name] = min(process, loads[load].get(name, process))
    throughout = {name for name in names.values() if all(name in each for each in loads.values())}
    for (_, earlier), (load, now) in pairwise(loads.items()):
        restarted = {name for name in throughout if not now[name].is_still(earlier[name])}
        # The parent of a daemon that has ended is charged with all that this had used.
        heirs = {earlier[name].parent for name in restarted}
        for name, process in now.items():
            if name in throughout and process.pid not in heirs:
                used_before = 0 if name in restarted else earlier[name].seconds
                yield (load, name, "CPU time"), round(process.seconds - used_before, 2)
                yield (load, name, "memory"), round(process.size / 2**20, 1)
