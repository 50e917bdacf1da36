"""Ranks upstream's fixes for one failure. A candidate is worth reading, and is never known to be the fix.

A fix ranks higher if it is on the user's release line, came soon after that release, names the daemon and that kind
of death, or has the words of the last log lines. One that is part of a rewrite is missed.
"""

from collections import defaultdict

from packaging.version import Version
from pydantic import BaseModel

from lab.failure.failure import Failure
from lab.upstream import clues, deaths
from lab.upstream.clues import Clue
from lab.upstream.fixes import Fix
from lab.upstream.index import Index

_LISTED = 3
# With less evidence than this, or with only a likeness of words, a fix is not worth reading.
_LEAST = 2.5
_NAMES_THE_PROGRAM, _NAMES_THE_DEATH, _ON_THE_OWN_LINE = 1, 2, 2
_PER_YEAR, _MOST_YEARS = 0.5, 8
_YEAR = 365 * 24 * 3600


class Candidate(BaseModel):
    """Names a commit after the user's release that is tied to the failure, and speaks of a crash."""

    commit: str
    ticket: str | None
    fixed_in: list[str]
    """The first release of each line that holds the commit. None does if it is not released yet."""
    subject: str
    why: str
    """What ties it to the failure."""


def find(index: Index, failure: Failure, version: Version | None) -> list[Candidate]:
    """Return the likeliest fixes that the user's release lacks, one for each ticket. With no version, any counts."""
    fixes = dict(index.numbered())
    installed = index.releases.at_or_before(version) if version else 0
    # A release is about as old as the newest fix that it holds.
    released = max((fix.written for fix in fixes.values() if fix.holding & installed), default=None)
    best_clues: dict[int, dict[str, Clue]] = defaultdict(dict)
    later = {number for number, fix in fixes.items() if _is_later(fix, installed)}
    for clue in sorted(clues.find(index, failure, later), key=lambda clue: (clue.weight, clue.why)):
        best_clues[clue.fix][clue.kind] = clue
    evidence = {
        number: sum(clue.weight for clue in each.values())
        for number, each in best_clues.items()
        if set(each) != {"words"}
    }
    program, death = failure.daemon or failure.program, deaths.wording(failure)

    def rank(number: int) -> tuple[float, int]:
        fix, score = fixes[number], evidence[number]
        score += _NAMES_THE_PROGRAM if program and program in fix.text.lower() else 0
        score += _NAMES_THE_DEATH if death.search(fix.text) else 0
        # What is mended on the user's own line was surely there in the user's release.
        score += _ON_THE_OWN_LINE if version and index.releases.has_line_of(fix.holding, version) else 0
        # A bug is likelier to be mended soon after the user's release than years later.
        score -= _PER_YEAR * min(max(fix.written - released, 0) / _YEAR, _MOST_YEARS) if released else 0
        return -score, fix.written if version else -fix.written

    best: dict[str, Candidate] = {}
    for number in sorted((number for number in evidence if evidence[number] >= _LEAST), key=rank):
        fix = fixes[number]
        releases = index.releases.first_of_each_line(fix.holding)
        best.setdefault(
            fix.ticket or fix.commit,
            Candidate(
                commit=fix.commit,
                ticket=fix.ticket,
                fixed_in=sorted(
                    releases, key=lambda release: version is not None and Version(release) < version
                ),
                subject=fix.subject,
                why=max(
                    best_clues[number].values(), key=lambda clue: (clue.kind != "words", clue.weight)
                ).why,
            ),
        )
        if len(best) == _LISTED:
            break
    return list(best.values())


def _is_later(fix: Fix, installed: int) -> bool:
    """Return whether the installed release lacks a fix that a later one has, or that none has yet."""
    return not fix.holding & installed and (not fix.holding or fix.holding > installed)
