"""Measures what a difference and an entry of upstream's notes have in common."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from packaging.version import Version

from lab import schedulers
from lab.compare.changes import Kind
from lab.compare.results import Difference
from lab.upstream.notes import Entry, Notes
from lab.upstream.strings import A_NAME, phrases_of, words_of

_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_NUMBER = re.compile(r"\b(?:v\d+(?:\.\d+)+|\d{3})\b")
_INTRODUCES = re.compile(
    r"(?i)^(\S+ - )?(add|a new|new)|\bnow (support|accept|ha|show|advertise|print|display)"
)
_REMOVES = re.compile(r"(?i)remov|no longer|deprecat|renam|replac|drop")
_MENDS = re.compile(r"(?i)^(\S+ - )?(fix|avoid|prevent|correct)")
_CRASHES = re.compile(r"(?i)crash|segfault|segmentation|\bleak")
_FILLER = re.compile(
    "the|and|for|with|that|this|not|are|was|has|had|from|its|now|when|jobs?|error|warning|status|true|false|undefined"
    "|alice|option|view|command|what|target|classads?|(ht)?condor|version|address|user|name|time|none|type|worker"
)
# A field's own name is as telling as three phrases of a message, and more than six say no more.
_PHRASES_IN_A_FIELD, _MOST_PHRASES = 3, 6


class Likeness(NamedTuple):
    """The signs that an entry announces a difference. Each is 0 where there is no such sign, and seldom above 2."""

    strings: float
    """The entry's commits brought in what is now printed, or took out what no longer is."""
    others_strings: float
    """The commits of another entry account for more of that."""
    subject: float
    """It names the field or the command that has changed."""
    exercised_name: float
    """It names the option or the setting that was tried."""
    changed_words: float
    words_of_the_observation: float
    words_of_the_scenario: float
    share_of_the_entry: float
    """So much of what it says is somewhere in the difference."""
    same_tool: float
    same_kind: float
    """It tells of an addition or a removal, and that is what was seen."""
    mends: float
    """It tells of a fix, and most of those are for what no scenario does."""


@dataclass(frozen=True)
class _Terms:
    names: frozenset[str] = frozenset()
    """Settings, attributes, options and tools, spelled so that request_memory is RequestMemory."""
    words: frozenset[str] = frozenset()
    """The stems of all words, and of those within names."""
    tools: frozenset[str] = frozenset()


@dataclass(frozen=True)
class _Clues:
    """What a difference has that an entry may have too. Each term stands only in the most telling of its places."""

    subject: Set[str]
    exercised: Set[str]
    changed: Set[str]
    of_the_observation: Set[str]
    of_the_scenario: Set[str]
    words: Set[str]
    """These are all its words, with those of the command and of what has stayed the same."""
    tools: Set[str]


class Entries:
    """The entries between two versions, by their terms and by the texts that their commits have changed."""

    def __init__(self, notes: Notes, scheduler: str) -> None:
        self._a_tool = re.compile(rf"\b(?:{schedulers.named(scheduler).upstream.tools})\b")
        newest_first = sorted(notes.entries, key=lambda entry: Version(entry.version), reverse=True)
        self._entries = [
            (entry, entry.work, self._terms_of(entry.text))
            for entry in {each.text: each for each in newest_first}.values()
        ]
        self._names = self._rarities(Counter(name for *_, terms in self._entries for name in terms.names))
        self._words = self._rarities(Counter(word for *_, terms in self._entries for word in terms.words))
        self._works: dict[str, list[tuple[str, float]]] = defaultdict(list)
        """For each phrase, the pieces of work that have changed it, with their shares."""
        for work, strings in notes.strings.items():
            for phrase, share in strings.items():
                self._works[phrase].append((work, share))

    def like(self, difference: Difference, about: str) -> Iterator[tuple[Entry, Likeness]]:
        """Yield the entries that could announce a difference. `about` has its scenario's title and features."""
        clues, phrases = self._clues(difference, about), self._phrases_by_work(difference)
        most, telling = max(phrases.values(), default=0), clues.changed | clues.of_the_observation
        for entry, work, terms in self._entries:
            has_a_sign = work in phrases or terms.words & telling or terms.names & clues.exercised
            if not has_a_sign or not _may_announce(entry, difference):
                continue
            if work not in phrases and _is_of_something_else(terms, clues):
                continue
            likeness = Likeness(
                strings=math.log1p(min(phrases.get(work, 0), _MOST_PHRASES)),
                others_strings=math.log1p(min(most - phrases.get(work, 0), _MOST_PHRASES)),
                subject=_weight(self._names, terms.names & clues.subject, 1),
                exercised_name=_weight(self._names, terms.names & clues.exercised, 1),
                changed_words=_weight(self._words, terms.words & clues.changed, 3),
                words_of_the_observation=_weight(self._words, terms.words & clues.of_the_observation, 2),
                words_of_the_scenario=_weight(self._words, terms.words & clues.of_the_scenario, 2),
                share_of_the_entry=_weight(self._words, terms.words & clues.words)
                / (1 + _weight(self._words, terms.words)),
                same_tool=_weight(self._names, terms.tools & clues.tools, 1),
                same_kind=_is_of_its_kind(entry, difference),
                mends=bool(_MENDS.match(entry.text)),
            )
            yield entry, likeness

    def _rarities(self, counts: Counter[str]) -> dict[str, float]:
        """Return 1 for a term that one entry has, down to 0 for one that all have."""
        return {term: 1 - math.log(count, len(self._entries) + 1) for term, count in counts.items()}

    def _terms_of(self, text: str | None) -> _Terms:
        tools = frozenset(self._a_tool.findall(text or ""))
        tokens = [it for it in words_of(text or "") if it not in tools and not _FILLER.fullmatch(it.lower())]
        names = tools.union(_spelled(each) for each in tokens if A_NAME.fullmatch(each))
        return _Terms(names, _stems(tokens).union(_NUMBER.findall(text or "")), tools)

    def _clues(self, difference: Difference, about: str) -> _Clues:
        old, new, field = map(self._terms_of, (difference.before, difference.after, difference.field))
        changed = old.words ^ new.words
        if edit := _edit_of(difference):
            changed &= self._terms_of(edit).words
        changed |= field.words
        ignored = re.findall(r"^(\w+) was ignored", difference.summary)
        subject = set(map(_spelled, [*ignored, *words_of(difference.field)[-1:]])) - {"status", "columns"}
        row, scenario, command = map(
            self._terms_of, (difference.observation, f"{difference.scenarios[0]} {about}", difference.command)
        )
        tools = row.tools | scenario.tools | command.tools
        if difference.is_general:
            row = scenario = command = _Terms()
        return _Clues(
            subject=subject,
            exercised=row.names - subject - tools,
            changed=changed,
            of_the_observation=row.words - changed,
            of_the_scenario=scenario.words - row.words - changed,
            words=frozenset().union(*(each.words for each in (old, new, field, row, scenario, command))),
            tools=tools,
        )

    def _phrases_by_work(self, difference: Difference) -> dict[str, float]:
        """Return how many of the phrases that have come or gone each piece of work accounts for."""
        old, new = (phrases_of(text or "") for text in (difference.before, difference.after))
        come, gone, field = new - old, old - new, words_of(difference.field)[-1:]
        if edit := set(words_of(_edit_of(difference))):
            come, gone = ({each for each in side if edit & set(each.split())} for side in (come, gone))
        if not (difference.before and difference.after):
            (come if difference.after else gone).update(field)
        found: dict[str, float] = defaultdict(float)
        for phrase in sorted(come | gone):
            for work, share in self._works.get(phrase, ()):
                if (share > 0) == (phrase in come):
                    found[work] += abs(share) * (_PHRASES_IN_A_FIELD if phrase in field else 1)
        return found


def _weight(rarities: dict[str, float], terms: Set[str], most: int | None = None) -> float:
    """Return the sum of the rarities of the terms, or of only the rarest."""
    return sum(sorted((rarities[each] for each in terms), reverse=True)[:most])


def _edit_of(difference: Difference) -> str:
    """Return the part of a line or a value that a difference is about, if it is one of several edits there."""
    return " ".join(re.findall(r"(?:has gained|has lost|has|in place of) `([^`]*)`", difference.summary))


def _spelled(name: str) -> str:
    return name.lower().replace("_", "")


def _stems(tokens: Sequence[str]) -> frozenset[str]:
    """Return the stems of words and of their parts, so that OverSubscribe meets both subscribed and oversubscribe."""
    parts = [part.lower() for token in tokens for part in _PART.findall(token)]
    parts += [_spelled(token) for token in tokens if token.replace("_", "").isalpha()]
    words = (each for each in parts if len(each) > 2 and not _FILLER.fullmatch(each))
    return frozenset(re.sub(r"(ing|ed|es|e|s)$", "", each) for each in words)


def _may_announce(entry: Entry, difference: Difference) -> bool:
    if difference.kind is Kind.CRASH:
        return difference.is_a_fix and bool(_CRASHES.search(entry.text))
    return not _CRASHES.search(entry.text)


def _is_of_something_else(entry: _Terms, clues: _Clues) -> bool:
    """Return whether an entry is about the options of another tool, or about other options than were tried."""
    its, tried = (
        {name for name in names if name.startswith("-")} for names in (entry.names, clues.exercised)
    )
    is_of_another_tool = entry.tools and not entry.tools & clues.tools
    return bool(
        its and (is_of_another_tool or (tried and not its & tried and not entry.names & clues.subject))
    )


def _is_of_its_kind(entry: Entry, difference: Difference) -> bool:
    pattern = {Kind.ADDED: _INTRODUCES, Kind.LOST: _REMOVES, Kind.BROKEN: _REMOVES}.get(difference.kind)
    return bool(pattern and pattern.search(entry.text))
