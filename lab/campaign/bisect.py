"""Where a case's failure begins and ends among ordered releases. Nothing here touches a pool."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise

from lab.trial.verdict import Verdict

# Of each release that is called clean.
CONFIDENCE = 0.95
# Hits to see before the hit rate is relied on, and the most trials that any one release gets.
_CALIBRATION, _MOST_TRIALS = 3, 40


@dataclass(eq=False)
class Candidate:
    spec: str
    version: str | None
    line: str
    suspect: bool = False
    """The case calls this version affected."""
    hits: int = 0
    misses: int = 0
    troubles: list[str] = field(default_factory=list)
    """Why trials gave neither. After two, it is skipped."""

    @property
    def skipped(self) -> bool:
        return not self.hits and (self.version is None or len(self.troubles) >= 2)

    @property
    def state(self) -> str:
        return (
            "affected" if self.hits else "skipped" if self.skipped else "clean" if self.misses else "not run"
        )


@dataclass(frozen=True)
class Boundaries:
    fixed: list[tuple[Candidate, Candidate]]
    introduced: list[tuple[Candidate, Candidate]]

    def as_json(self) -> dict[str, str | None]:
        """Where there are several boundaries of one kind, none of them is *the* one."""
        found: dict[str, str | None] = {}
        for keys, pairs in [
            (("last_affected", "first_clean"), self.fixed),
            (("last_clean", "first_affected"), self.introduced),
        ]:
            found |= {
                key: pairs[0][index].version if len(pairs) == 1 else None for index, key in enumerate(keys)
            }
        return found


def boundaries(candidates: Sequence[Candidate]) -> Boundaries:
    pairs = list(pairwise(each for each in candidates if each.state in ("affected", "clean")))
    return Boundaries(
        [(older, newer) for older, newer in pairs if older.hits and not newer.hits],
        [(older, newer) for older, newer in pairs if newer.hits and not older.hits],
    )


@dataclass(frozen=True)
class Search:
    candidates: Sequence[Candidate]
    least_trials: int = 1

    def run(self, trial: Callable[[Candidate], tuple[str, str]]) -> None:
        """`trial` gives a verdict and its reason."""
        while candidate := next(self._wanted(), None):
            verdict, reason = trial(candidate)
            candidate.hits += verdict == Verdict.REPRODUCED
            candidate.misses += verdict == Verdict.CLEAN
            if verdict not in (Verdict.REPRODUCED, Verdict.CLEAN):
                candidate.troubles.append(f"{verdict}: {reason}")

    @property
    def lines(self) -> dict[str, list[Candidate]]:
        names = dict.fromkeys(each.line for each in self.candidates if each.version)
        return {name: [each for each in self.candidates if each.line == name] for name in names}

    @property
    def hit_rate(self) -> tuple[int, int]:
        """Hits and trials, on the affected releases."""
        affected = [each for each in self.candidates if each.hits]
        return sum(each.hits for each in affected), sum(each.hits + each.misses for each in affected)

    @property
    def confidence(self) -> float | None:
        """That no release called clean is affected. None with no hit, as then there is no rate to go by."""
        clean = [each for each in self.candidates if each.state == "clean"]
        return math.prod(1 - self._all_miss(each.misses) for each in clean) if self.hit_rate[0] else None

    def _all_miss(self, trials: int) -> float:
        """The chance that an affected release misses this often, by Laplace's rule of succession."""
        hits, tried = self.hit_rate
        return math.prod((tried - hits + 1 + n) / (tried + 2 + n) for n in range(trials))

    def _wanted(self) -> Iterator[Candidate]:
        """Releases that need another trial, the most telling first."""
        for line in self.lines.values():
            yield from (each for each in _probes(line) if not each.hits and each.misses < self.least_trials)
        hits, _ = self.hit_rate
        if 0 < hits < _CALIBRATION:
            affected = (each for each in self.candidates if each.hits)
            yield from (
                each for each in affected if each.hits + each.misses + len(each.troubles) < _MOST_TRIALS
            )
        enough = next(n for n in count(1) if self._all_miss(n) <= 1 - CONFIDENCE or n == _MOST_TRIALS)
        if hits:
            yield from (each for each in self.candidates if each.state == "clean" and each.misses < enough)


def _probes(line: Sequence[Candidate]) -> Iterator[Candidate]:
    """A line's two ends, a suspect in case both ends are clean, and the middle of each stretch whose ends differ."""
    usable = [each for each in line if not each.skipped]
    yield from usable[:1] + usable[-1:]
    if not any(each.hits for each in usable):
        yield from [each for each in usable if each.suspect][:1]
    tried = [index for index, each in enumerate(usable) if each.hits or each.misses]
    yield from (usable[index] for index in tried)
    for low, high in pairwise(tried):
        if bool(usable[low].hits) != bool(usable[high].hits):
            yield usable[(low + high) // 2]
