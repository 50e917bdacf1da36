"""Chooses which of a site's recorded requests are replayed, and finds what their users may have left to the site.

Where there are too many kinds, those of users whom no file or table tells apart are merged first. Up to 50 arrays
or clusters, with about 30,000 jobs in all, are submitted whole.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from lab.schedulers.replaying import Answer
from lab.schedulers.tool_output import Request
from lab.site.facts import SameJobs

MAX_KINDS, _COMPETITORS = 1000, 6
_MOST_ARRAYS, _MOST_IN_ARRAYS = 50, 30_000


class Array(NamedTuple):
    """The jobs of one kind that were submitted together, as an array or a cluster."""

    kind: SameJobs
    name: str
    size: int
    last_index: int


def chosen(recorded: Sequence[SameJobs], named: Collection[str], tables: Iterable[str]) -> list[SameJobs]:
    """Return the kinds of job, the most frequent first.

    If there are too many, users are taken for one unless the site's files name them or its tables tell them apart.
    """
    kinds = sorted(recorded, key=lambda each: -each.count)
    if len(kinds) <= MAX_KINDS:
        return kinds
    rules = _rules_by_user({each.request.owner for each in kinds}, tables)
    merged: dict[object, SameJobs] = {}
    for each in kinds:
        owner = each.request.owner
        is_named = all(word in named for word in re.findall(r"\w+", owner.lower()))
        first = merged.setdefault(
            (each.request[1:], owner if is_named else tuple(rules[owner])),
            SameJobs(each.request, each.example),
        )
        first.count += each.count
        first.usages += each.usages
        first.array_sizes += each.array_sizes
        first.last_indexes |= each.last_indexes
    return _varied_first(sorted(merged.values(), key=lambda each: -each.count))


def _rules_by_user(owners: Collection[str], tables: Iterable[str]) -> dict[str, list[str]]:
    """Return the lines that name each user, without that name, and each with the account under which it stands."""
    rules: dict[str, list[str]] = {owner: [] for owner in owners}
    for table in tables:
        parent = ""
        for line in table.splitlines():
            parent = line if line.startswith("Parent") else parent
            for owner in rules.keys() & re.findall(r"[\w.@-]+", line):
                rules[owner].append(
                    parent + re.sub(rf"\d+\({re.escape(owner)}\)|{re.escape(owner)}", "", line)
                )
    return rules


def _varied_first(kinds: Sequence[SameJobs]) -> list[SameJobs]:
    """Put the kinds first that bring a value which no more frequent one has, since a policy goes by such values."""
    seen: set[object] = set()
    new: list[SameJobs] = []
    rest: list[SameJobs] = []
    for each in kinds:
        (rest if seen.issuperset(each.request.fields) else new).append(each)
        seen.update(each.request.fields)
    half = MAX_KINDS // 2
    return [*new[:half], *sorted([*new[half:], *rest], key=lambda each: -each.count)]


def largest_arrays(kinds: Sequence[SameJobs]) -> list[Array]:
    """Return the submission with the highest index, and then each kind's largest, as many as are quickly submitted.

    A limit may be one user's own, so every user's largest comes before anyone's second.
    """
    arrays = [
        Array(each, name, size, each.last_indexes[name])
        for each in kinds
        for name, size in each.array_sizes.items()
    ]
    arrays.sort(key=lambda array: array.size)
    of_kinds = {array.kind.request: array for array in arrays}.values()
    of_owners = {array.kind.request.owner: array for array in arrays}.values()
    ranked = [*sorted(arrays, key=lambda array: array.last_index)[-1:]]
    ranked += [array for own in (of_owners, of_kinds) for array in sorted(own, key=lambda array: -array.size)]
    found: dict[str, Array] = {}
    for array in ranked:
        if len(found) < _MOST_ARRAYS and sum(each.size for each in found.values()) < _MOST_IN_ARRAYS:
            found.setdefault(array.name, array)
    return list(found.values())


def competitors(kinds: Sequence[SameJobs], name_of: Callable[[SameJobs], str]) -> dict[str, Request]:
    """Return the groups whose jobs ran for the longest, each with its weightiest request."""
    weights: Counter[str] = Counter()
    requests: dict[str, Request] = {}
    for weight, kind in sorted(
        ((each.count + sum(run.seconds for run in each.usages), each) for each in kinds),
        key=lambda pair: -pair[0],
    ):
        weights[name_of(kind)] += weight
        requests.setdefault(name_of(kind), kind.request)
    return {name: requests[name] for name in sorted(dict(weights.most_common(_COMPETITORS)))}


def least(
    requests: Sequence[Request], answers: Sequence[Answer], admit: Callable[[Sequence[Request]], list[Answer]]
) -> list[Request]:
    """Return each request without the fields that the site, when it is asked, fills in just as they were recorded."""
    found = list(requests)
    for turn in range(max((len(each.unsure) for each in requests), default=0)):
        tries = {
            number: _without(found[number], each.unsure[turn])
            for number, each in enumerate(requests)
            if turn < len(each.unsure) and answers[number].fate != "refused"
        }
        for number, answer in zip(tries, admit(list(tries.values())), strict=True):
            if answer.fate != "refused" and answer.terms == answers[number].terms:
                found[number] = tries[number]
    return found


def _without(request: Request, name: str) -> Request:
    return request._replace(fields=tuple(each for each in request.fields if each[0] != name))
