"""Finds when the recorded jobs made the queue fullest, and has the scheduler take that many jobs again.

One job of each kind never meets a limit on how many jobs a user, an account or the whole pool has in the queue.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lab.schedulers.replaying import Replayer
from lab.schedulers.tool_output import Request
from lab.site.facts import SameJobs

_MOST_QUEUES, _MOST_JOBS, _MOST_SUBMISSIONS = 100, 300_000, 3000


class Queue(NamedTuple):
    """Jobs that were in the queue at the same time."""

    name: str
    counts: Mapping[Request, int]
    is_of_the_pool: bool = False

    @property
    def size(self) -> int:
        """Return how many jobs it has."""
        return sum(self.counts.values())


def are_known(recorded: Sequence[SameJobs]) -> bool:
    """Return whether the records tell which jobs were in the queue together."""
    return sum(each.count for each in recorded) == 1


def fullest(recorded: Sequence[SameJobs], least: int) -> list[Queue]:
    """Return the fullest queues that the records show, if they have more than `least` jobs."""
    arrays = [
        Queue(f"submission {name} of {each.request.owner}", {each.request: size}, is_of_the_pool=True)
        for each in recorded
        for name, size in each.array_sizes.most_common(1)
        if size > least
    ]
    return sorted(arrays, key=lambda each: each.size)[-1:]


def affordable(queues: Sequence[Queue]) -> list[Queue]:
    """Return the largest queues, as many as are submitted in a few minutes. That of the whole pool comes last."""
    found: list[Queue] = []
    for queue in sorted(queues, key=lambda each: (not each.is_of_the_pool, -each.size)):
        more = [*found, queue]
        if (
            len(more) <= _MOST_QUEUES
            and sum(each.size for each in more) <= _MOST_JOBS
            and sum(len(each.counts) for each in more) <= _MOST_SUBMISSIONS
        ):
            found = more
    return found[::-1]


def fill(replayer: Replayer, counts: Mapping[Request, int]) -> tuple[dict[Request, int], str]:
    """Submit so many jobs of each request, on hold. Return how many of each were taken, and why no more."""
    found = {request: replayer.submit_many(request, count, held=True) for request, count in counts.items()}
    replayer.seen.add("a full queue")
    replayer.clear()
    refusals = dict.fromkeys(refusal for _, refusal in found.values() if refusal)
    return {request: sum(sizes.values()) for request, (sizes, _) in found.items()}, "; ".join(refusals)
