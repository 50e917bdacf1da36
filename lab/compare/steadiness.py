"""Tells differences from chance, by how many pairs of runs show each change."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from lab.compare.changes import Change, Kind
from lab.compare.pairs import Pair
from lab.failure.failure import Failure
from lab.failure.signature import same_signature

# An answer that goes either way at even odds shows one change in five pairs once in 512 times, and in three once in 32.
# What matters is the share of a report that is false. So among many changes that come again, three pairs will do.
_ENOUGH, _ENOUGH_AMONG_MANY, _ENOUGH_IF_DOUBTED = 5, 3, 7
_MANY = 50
_ENOUGH_CRASHES, _ENOUGH_CRASHES_IF_DOUBTED = 2, 3
# Misses cast no doubt on a change that is shown this many times as often.
_OUTWEIGHS = 10
_MOST_MISSES, _MOST_MISSES_OF_A_CRASH, _MOST_REFUTATIONS = 1, 3, 3
_MOST_PAIRS, _MOST_TRIES = 9, 3
# Each round starts its pools, so the first has enough pairs to refute what is chance.
_AT_FIRST = _MOST_MISSES + 1


class State(Enum):
    """How a change stands in one scenario."""

    STEADY = "steady"
    UNSTABLE = "unstable"
    OPEN = "open"


@dataclass
class Evidence:
    """What the pairs of one scenario say of one change."""

    scenario: str
    changes: list[Change]
    """Each place in which the latest pair that has it shows it."""
    pair: Pair
    shown: int
    missed: int
    pairs: int
    is_on_both_sides: bool = False
    """Whether it is a crash that the other side has had too, in any scenario."""

    @property
    def is_refuted(self) -> bool:
        """Return whether it has been missed too often to be steady."""
        if self.changes[0].kind is Kind.CRASH:
            is_rare = self.shown < _ENOUGH_CRASHES_IF_DOUBTED and self.missed > _MOST_MISSES_OF_A_CRASH
            return is_rare or (self.is_on_both_sides and self.missed > 0)
        return self.missed > _MOST_MISSES


class Findings:
    """Every change that any pair has shown, with its evidence in each scenario."""

    def __init__(
        self, pairs: Mapping[str, Sequence[Pair]], in_shared_pools: Sequence[Sequence[Failure]] = ((), ())
    ) -> None:
        """Weigh these pairs. `in_shared_pools` has what failed on each side, and is laid to no scenario."""
        self._pairs = pairs
        every = [pair for own in pairs.values() for pair in own]
        before = [*in_shared_pools[0], *(failure for pair in every for failure in pair.before.failures)]
        after = [*in_shared_pools[1], *(failure for pair in every for failure in pair.after.failures)]
        self.evidence: dict[str, list[Evidence]] = defaultdict(list)
        for scenario, own in pairs.items():
            for each in _evidence_in(scenario, own):
                change = each.changes[0]
                if failure := change.failure:
                    others = before if change.after else after
                    each.is_on_both_sides = any(same_signature(failure, other) for other in others)
                self.evidence[change.id].append(each)
        repeated = sum(
            any(each.shown > 1 and not each.missed for each in found) for found in self.evidence.values()
        )
        self._enough = _ENOUGH_AMONG_MANY if repeated >= _MANY else _ENOUGH

    def state(self, change_id: str) -> State:
        """Return whether a change is a difference. One scenario in which it is steady is enough."""
        found = self.evidence[change_id]
        if any(self.is_confirmed(each) for each in found):
            return State.STEADY
        refutations = sum(each.is_refuted for each in found)
        return State.UNSTABLE if refutations >= min(len(found), _MOST_REFUTATIONS) else State.OPEN

    def is_confirmed(self, evidence: Evidence) -> bool:
        """Return whether a change has been shown often enough in this scenario."""
        return not evidence.is_refuted and evidence.shown >= self._needs(evidence)

    def _needs(self, evidence: Evidence) -> int:
        """Return how many pairs must show a change. A crash needs fewer, since many strike only at times."""
        change = evidence.changes[0]
        found = self.evidence[change.id]
        is_doubted = _OUTWEIGHS * sum(each.missed for each in found) > sum(each.shown for each in found)
        if change.kind is Kind.CRASH and not evidence.is_on_both_sides:
            return _ENOUGH_CRASHES_IF_DOUBTED if is_doubted else _ENOUGH_CRASHES
        return _ENOUGH_IF_DOUBTED if is_doubted or evidence.missed else self._enough

    def wanted(self, cost: Mapping[str, float], left_open: Collection[str] = ()) -> dict[str, int]:
        """Return how many pairs each scenario should have next, so that few runs settle every other open change."""
        wanted = {
            scenario: len(pairs) + 1
            for scenario, pairs in self._pairs.items()
            if pairs and _is_worth_a_try(pairs)
        }
        settles: dict[str, dict[str, Evidence]] = defaultdict(dict)
        for change_id, found in self.evidence.items():
            for each in found if change_id not in left_open and self.state(change_id) is State.OPEN else ():
                if not each.is_refuted and each.pairs < _MOST_PAIRS:
                    settles[each.scenario][change_id] = each
        while settles := {scenario: own for scenario, own in settles.items() if own}:
            scenario = max(
                settles, key=lambda name: (len(self._pairs[name]), len(settles[name]) / cost[name])
            )
            chosen = settles[scenario]
            more = max(
                _AT_FIRST if each.shown == 1 else self._needs(each) - each.shown for each in chosen.values()
            )
            wanted[scenario] = min(_MOST_PAIRS, len(self._pairs[scenario]) + more)
            settles = {
                name: {key: own[key] for key in own.keys() - chosen.keys()} for name, own in settles.items()
            }
        return wanted


def _is_worth_a_try(pairs: Sequence[Pair]) -> bool:
    """Return whether something was compared in no pair, and another run may change that."""
    if len(pairs) >= _MOST_TRIES or not never_compared(pairs):
        return False
    last = pairs[-1]
    has_timed_out = any(output.timed_out for run in (last.before, last.after) for output in run.outputs)
    is_settled = last.before.is_evidence and last.after.is_evidence
    return not is_settled or (not last.was_alone and (has_timed_out or "" in last.not_compared))


def never_compared(pairs: Sequence[Pair]) -> dict[str, str]:
    """Return why each observation was compared in no pair, or under an empty name why the whole scenario was not."""
    whole = [pair for pair in pairs if "" not in pair.not_compared]
    if not whole:
        return {"": pairs[-1].not_compared[""] if pairs else "it was not run"}
    return {
        name: why
        for name, why in whole[-1].not_compared.items()
        if not any(name in pair.compared for pair in whole)
    }


def _evidence_in(scenario: str, pairs: Sequence[Pair]) -> list[Evidence]:
    shown: list[dict[str, list[Change]]] = []
    for pair in pairs:
        shown.append(defaultdict(list))
        for change in pair.changes:
            shown[-1][change.id].append(change)
    found = []
    for change_id in {change_id: None for each in shown for change_id in each}:
        showing = [(pair, own[change_id]) for pair, own in zip(pairs, shown, strict=True) if change_id in own]
        observation = showing[-1][1][0].observation
        # A run among other scenarios may have been disturbed by them, so it refutes nothing.
        missed = sum(
            pair.was_alone
            and change_id not in own
            and (observation in pair.compared or not pair.not_compared)
            for pair, own in zip(pairs, shown, strict=True)
        )
        found.append(Evidence(scenario, showing[-1][1], showing[-1][0], len(showing), missed, len(pairs)))
    return found
