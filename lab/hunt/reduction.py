"""Leaves out as much as can be left out. Nothing here touches a pool."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


def droppable(
    pieces: Sequence[T], survives: Callable[[list[T]], bool], width: int, going_on: Callable[[], bool]
) -> Iterator[list[T]]:
    """Yields ever larger sets of pieces without which the failure `survives`.

    This is delta debugging for slow trials: `width` candidates are tried at once, and a stretch is halved only if it
    could not go whole, so that n pieces of which k matter take about 2k log(n/k) trials.
    """
    gone: list[T] = []
    waiting = _split(list(pieces), max(2, width))
    with ThreadPoolExecutor(width) as threads:
        while waiting and going_on():
            batch, waiting = waiting[:width], waiting[width:]
            answers = list(threads.map(survives, [gone + stretch for stretch in batch]))
            spare = [stretch for stretch, answer in zip(batch, answers, strict=True) if answer]
            needed = [stretch for stretch in batch if stretch not in spare]
            waiting += [half for stretch in needed if len(stretch) > 1 for half in _split(stretch, 2)]
            # Each can go alone, but one may have stood in for another.
            if len(spare) > 1 and not survives(gone + [piece for stretch in spare for piece in stretch]):
                spare, waiting = spare[:1], spare[1:] + waiting
            if spare:
                gone = gone + [piece for stretch in spare for piece in stretch]
                yield gone


def _split(pieces: list[T], parts: int) -> list[list[T]]:
    """The later pieces first, since what comes after a failure can always go."""
    stretches = (pieces[len(pieces) * n // parts : len(pieces) * (n + 1) // parts] for n in range(parts))
    return [stretch for stretch in stretches if stretch][::-1]
