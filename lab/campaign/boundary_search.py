"""The search for where a case's failure begins and ends among ordered releases. Nothing here touches a pool."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from typing import Literal

from pydantic import BaseModel, Field, computed_field

from lab.case.verdict import Verdict

# How sure the search must be of each release that it calls clean.
CONFIDENCE = 0.95
# Hits to see before the hit rate is relied on, and the most trials that any one release gets.
_CALIBRATION, _MOST_TRIALS = 3, 40


class Candidate(BaseModel):
    """One release, and what its trials have given so far."""

    spec: str
    version: str | None
    line: str
    """Its release line."""
    suspect: bool = Field(default=False, exclude=True)
    """Whether the case calls this version affected."""
    hits: int = 0
    """How many of its trials were `reproduced`."""
    misses: int = 0
    """How many were `clean`."""
    troubles: list[str] = []
    """Why trials gave neither. After two, it is skipped."""
    unconfirmed_hit: bool = False
    """Whether it hit with a fast clock and then not in real time. No number of misses makes it clean after that."""
    other_failures: list[str] = []
    """The headlines of failures that are neither the case's own nor an open bug."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def state(self) -> Literal["affected", "skipped", "clean", "not run"]:
        """Return what the release is taken to be."""
        if self.hits:
            return "affected"
        if self.version is None or len(self.troubles) >= 2 or self.unconfirmed_hit:
            return "skipped"
        return "clean" if self.misses else "not run"


@dataclass(frozen=True)
class Boundaries:
    """Pairs of neighbouring releases, the older first, of which only one is affected."""

    fixed: list[tuple[Candidate, Candidate]]
    introduced: list[tuple[Candidate, Candidate]]


def boundaries(candidates: Sequence[Candidate]) -> Boundaries:
    """Return where the failure comes and goes among the releases that gave an answer."""
    pairs = list(pairwise(release for release in candidates if release.state in ("affected", "clean")))
    return Boundaries(
        fixed=[(older, newer) for older, newer in pairs if older.hits and not newer.hits],
        introduced=[(older, newer) for older, newer in pairs if newer.hits and not older.hits],
    )


@dataclass(frozen=True)
class Search:
    """A bisection of each release line, with more trials where a failure strikes only by chance."""

    candidates: Sequence[Candidate]
    least_trials: int = 1

    def run(self, trial: Callable[[Candidate], tuple[Verdict, str]]) -> None:
        """Run trials until none is needed any more. `trial` returns a verdict and its reason."""
        while candidate := next(self._wanted(), None):
            verdict, reason = trial(candidate)
            if verdict is Verdict.REPRODUCED:
                candidate.hits += 1
            elif verdict is Verdict.CLEAN:
                candidate.misses += 1
            else:
                candidate.troubles.append(f"{verdict}: {reason}")

    @property
    def lines(self) -> dict[str, list[Candidate]]:
        """Return the releases of each release line."""
        names = dict.fromkeys(release.line for release in self.candidates if release.version)
        return {name: [release for release in self.candidates if release.line == name] for name in names}

    @property
    def hit_rate(self) -> tuple[int, int]:
        """Return the hits and the trials on the affected releases."""
        affected = self._in_state("affected")
        hits = sum(release.hits for release in affected)
        return hits, hits + sum(release.misses for release in affected)

    @property
    def confidence(self) -> float | None:
        """Return the chance that no release called clean is affected, or None if no hit gives a rate to go by."""
        if not self._in_state("affected"):
            return None
        return math.prod(1 - self._chance_of_missing(release.misses) for release in self._in_state("clean"))

    def _in_state(self, state: str) -> list[Candidate]:
        return [release for release in self.candidates if release.state == state]

    def _chance_of_missing(self, trials: int) -> float:
        """Return the chance that an affected release misses this often, by Laplace's rule of succession."""
        hits, tried = self.hit_rate
        return math.prod((tried - hits + 1 + n) / (tried + 2 + n) for n in range(trials))

    def _wanted(self) -> Iterator[Candidate]:
        """Yield the releases that need another trial, the most informative first."""
        for line in self.lines.values():
            yield from (
                release
                for release in _worth_trying(line)
                if not release.hits and release.misses < self.least_trials
            )
        hits, _ = self.hit_rate
        if not hits:
            return
        if hits < _CALIBRATION:
            for release in self._in_state("affected"):
                if release.hits + release.misses + len(release.troubles) < _MOST_TRIALS:
                    yield release
        enough = next(
            n for n in count(1) if self._chance_of_missing(n) <= 1 - CONFIDENCE or n == _MOST_TRIALS
        )
        yield from (release for release in self._in_state("clean") if release.misses < enough)


def _worth_trying(line: Sequence[Candidate]) -> Iterator[Candidate]:
    """Yield the releases of one release line that are worth a trial.

    These are its first and its last, one that the case calls affected if nothing has hit yet, and the release
    halfway between any two neighbours whose results differ.
    """
    usable = [release for release in line if release.state != "skipped"]
    yield from usable[:1] + usable[-1:]
    if not any(release.hits for release in usable):
        yield from [release for release in usable if release.suspect][:1]
    tried = [index for index, release in enumerate(usable) if release.hits or release.misses]
    yield from (usable[index] for index in tried)
    for low, high in pairwise(tried):
        if usable[low].state != usable[high].state:
            yield usable[(low + high) // 2]
