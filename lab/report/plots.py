"""Plots of what the daemons use over a trial, and under the loads over builds, as points for an SVG line."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import ByteSize

from lab.runfolder import samples
from lab.runfolder.samples import Sample

WIDTH, HEIGHT = 300, 40
# A page of a hundred trials stays small, and a plot is for seeing growth.
_MOST_DAEMONS, _MOST_POINTS = 6, 60


@dataclass(frozen=True)
class Curve:
    """One quantity of one process over time. Its axis begins at zero."""

    points: str
    label: str


@dataclass(frozen=True)
class Plot:
    """One process's curves."""

    title: str
    memory: Curve
    descriptors: Curve


def plots(trial: Path) -> list[Plot]:
    """Return a plot for each of the processes whose memory or descriptors grew most."""
    try:
        taken = samples.read(trial / "samples.jsonl")
    except ValueError:
        return []
    by_process = defaultdict(list)
    for sample in taken:
        by_process[sample.daemon, sample.node, sample.pid].append(sample)
    end = max((sample.seconds for sample in taken), default=0) or 1
    growing_first = sorted((own for own in by_process.values() if len(own) > 1), key=_growth, reverse=True)
    return [
        Plot(
            f"{own[0].daemon} on {own[0].node}",
            _curve(
                own,
                end,
                lambda sample: sample.memory,
                lambda size: ByteSize(size).human_readable(separator=" "),
            ),
            _curve(own, end, lambda sample: sample.descriptors, str),
        )
        for own in growing_first[:_MOST_DAEMONS]
    ]


def over_builds(name: str, values: Sequence[tuple[str, float]]) -> Curve:
    """Return one of the loads' figures over the builds of a spec, each given with its version."""
    top, unit = max(value for _, value in values) or 1, "MiB" if "memory" in name else "s"
    shown = [*values, *values] if len(values) == 1 else values[-_MOST_POINTS:]
    points = (
        f"{WIDTH * index / (len(shown) - 1):.0f},{HEIGHT * (1 - value / top):.0f}"
        for index, (_, value) in enumerate(shown)
    )
    ends = dict.fromkeys(f"{value:.3g} {unit} on {version}" for version, value in (shown[0], shown[-1]))
    return Curve(" ".join(points), " to ".join(ends))


def _growth(own: Sequence[Sample]) -> float:
    """Return the larger relative growth over the second half, since every daemon grows as it starts."""
    middle, last = own[(len(own) - 1) // 2], own[-1]
    return max(last.memory / (middle.memory or 1), last.descriptors / (middle.descriptors or 1))


def _curve(
    own: Sequence[Sample], end: float, value: Callable[[Sample], int], spelled: Callable[[int], str]
) -> Curve:
    top = max(map(value, own)) or 1
    shown = [*own[:: 1 + len(own) // _MOST_POINTS], own[-1]]
    points = (
        f"{WIDTH * sample.seconds / end:.0f},{HEIGHT * (1 - value(sample) / top):.0f}" for sample in shown
    )
    return Curve(" ".join(points), f"{spelled(value(own[0]))} to {spelled(value(own[-1]))}")
