"""Ways to go through a list of steps that may hold repeats."""

from collections.abc import Iterator, Sequence

from lab.case.steps import Repeat, Step

Place = tuple[str | int, ...]


def located(steps: Sequence[Step], place: Place) -> Iterator[tuple[Place, Step]]:
    """Yield each step once, with its place in the file."""
    for index, step in enumerate(steps):
        yield (*place, index), step
        if isinstance(step, Repeat):
            yield from located(step.steps, (*place, index, "steps"))


def unrolled(steps: Sequence[Step]) -> Iterator[Step]:
    """Yield the steps in the order in which they run, with repeats written out."""
    for step in steps:
        if isinstance(step, Repeat):
            for _ in range(step.repeat):
                yield from unrolled(step.steps)
        else:
            yield step


def ends_of_last_repeat(steps: Sequence[Step]) -> tuple[int, int] | None:
    """Return the numbers of the steps that end the first and the last pass of the last `repeat`, if there is one."""
    ends, before = None, 0
    for step in steps:
        if isinstance(step, Repeat) and step.repeat > 1:
            ends = before + count(step.steps), before + count([step])
        before += count([step])
    return ends


def count(steps: Sequence[Step]) -> int:
    """Return how many steps these are, with repeats written out."""
    return sum(step.repeat * count(step.steps) if isinstance(step, Repeat) else 1 for step in steps)
