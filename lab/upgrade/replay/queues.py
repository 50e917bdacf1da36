"""Finds when the recorded jobs made the queue fullest, and has the scheduler take that many jobs again.

One job of each kind never meets a limit on how many jobs a user, an account or the whole pool has in the queue.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lab.schedulers.replaying import Replayer
from lab.schedulers.tool_output import Request
from lab.site.facts import SameJobs

_MOST_QUEUES, _MOST_JOBS, _MOST_SUBMISSIONS = 100, 300_000, 3000
_LEAST_KNOWN = 0.99
# A limit on queued jobs may be of one of these, or of one user within it.
_SCOPES = ("account", "qos", "partition")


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
    return bool(recorded) and sum(len(each.ended) for each in recorded) >= _LEAST_KNOWN * sum(
        each.count for each in recorded
    )


def fullest(recorded: Sequence[SameJobs], least: int) -> list[Queue]:
    """Return the fullest queue of the pool, and of each user, account, QOS and partition, if it exceeds `least`."""
    groups: dict[str, list[SameJobs]] = {}
    for each in recorded:
        fields, owner = dict(each.request.fields), each.request.owner
        scopes = [f"{name} {fields[name]}" for name in _SCOPES if name in fields]
        for name in (owner, *scopes, *(f"{owner} in {scope}" for scope in scopes)):
            groups.setdefault(name, []).append(each)
    found: list[Queue] = []
    seen = set()
    for name, kinds in [("the whole pool", recorded), *groups.items()]:
        members = tuple(map(id, kinds))
        if members not in seen and sum(each.count for each in kinds) > least:
            seen.add(members)
            queue = Queue(name, _at_the_peak(kinds), is_of_the_pool=kinds is recorded)
            if queue.size > least and not any(_holds(other, queue) for other in found):
                found.append(queue)
    return found


def _holds(whole: Queue, part: Queue) -> bool:
    return all(whole.counts.get(request, 0) >= count for request, count in part.counts.items())


def _at_the_peak(kinds: Sequence[SameJobs]) -> dict[Request, int]:
    """Return how many jobs of each kind were in the queue when it had most. The jobs of an array all were."""
    submitted = sorted(moment for each in kinds for moment in each.submitted)
    ended = sorted(moment for each in kinds for moment in each.ended)
    _, peak = max(
        ((count - bisect_right(ended, moment), moment) for count, moment in enumerate(submitted, start=1)),
        default=(0, 0),
    )
    counts = {
        each.request: sum(start <= peak < end for start, end in zip(each.submitted, each.ended, strict=True))
        for each in kinds
    }
    arrays = ({each.request: max(each.array_sizes.values(), default=0)} for each in kinds if not each.ended)
    largest = max([counts, *arrays], key=lambda each: sum(each.values()))
    return {request: count for request, count in largest.items() if count}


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
