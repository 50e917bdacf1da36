"""Finds the entry of upstream's notes that announces a difference, by a name and the rare words that they share.

A wrong entry would make a regression look intended, so a doubtful one is not given.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass

from packaging.version import Version

from lab import schedulers
from lab.compare.changes import Kind
from lab.compare.results import Difference
from lab.upstream.notes import Entry, Notes

_TOKEN = re.compile(r"(?<![\w-])--?[A-Za-z][\w-]*|\$?[A-Za-z_]\w+")
_A_NAME = re.compile(r"-.{2,}|\$.*|.*[a-z][A-Z].*|\w+_\w+")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_ADDS = re.compile(r"(?i)\b(add|new|now|introduc|support|allow|expos|set|print|show|export)")
_INTRODUCES = re.compile(r"(?i)^(\S+ - )?(add|a new|new)|now (supports|accepts|has) an? ")
_REMOVES = re.compile(r"(?i)remov|no longer|deprecat|renam|replac|drop")
_MENDS = re.compile(r"(?i)^(\S+ - )?(fix|avoid|prevent|correct)")
_CRASHES = re.compile(r"(?i)crash|segfault|segmentation|\bleak")
_FILLER = re.compile(
    "the|and|for|with|that|this|not|are|was|has|had|from|its|now|when|jobs?|error|warning|status|true|false|undefined"
    "|alice|option|view|command|what|target|classads?|htcondor|version|address|json|user|name|time|none|type"
)
# A name that more entries than this have is the subject of none of them, and one in fewer is likely that of all.
_RARE, _VERY_RARE = 12, 4
# So much must the other words in common weigh. A word in one entry of a thousand weighs 7.
_BESIDE_A_NAME, _BESIDE_A_COMMON_NAME = 4, 9


@dataclass(frozen=True)
class _Terms:
    names: dict[str, str]
    """Settings, attributes and options in their order, by their names in lower case."""
    capitals: frozenset[str]
    """The words in capitals, in lower case. One is a name only if a field is called so."""
    words: frozenset[str]
    """The stems of all words, and of those within names."""
    tools: frozenset[str]


@dataclass(frozen=True)
class _Clues:
    """What a difference has that an entry may have too."""

    difference: Difference
    subject: Set[str]
    """The field or the command that has changed."""
    exercised: Set[str]
    """The names in its row of a table."""
    changed: Set[str]
    around: Set[str]
    tools: Set[str]


class Announcements:
    """The entries between two versions, by their terms."""

    def __init__(self, notes: Notes, scheduler: str) -> None:
        self._a_tool = re.compile(rf"\b(?:{schedulers.named(scheduler).upstream.tools})\b")
        newest_first = sorted(notes.entries, key=lambda entry: Version(entry.version), reverse=True)
        self._entries = [
            (it, self._terms(it.text)) for it in {each.text: each for each in newest_first}.values()
        ]
        self._names = Counter(
            name for _, terms in self._entries for name in terms.names.keys() | terms.capitals
        )
        self._words = Counter(word for _, terms in self._entries for word in terms.words)

    def of(self, difference: Difference, title: str = "") -> Entry | None:
        """Return the entry that fits best, if any fits well enough. `title` is that of the difference's scenario."""
        clues = self._clues(difference, title)
        scored = [
            (score, it) for it, terms in self._entries if (score := self._score(clues, it, terms)) is not None
        ]
        return max(scored, key=lambda each: each[0])[1] if scored else None

    def _terms(self, text: str | None) -> _Terms:
        tools = frozenset(self._a_tool.findall(text or ""))
        tokens = [
            it for it in _TOKEN.findall(text or "") if it not in tools and not _FILLER.fullmatch(it.lower())
        ]
        names = {each.lower(): each for each in tokens if _A_NAME.fullmatch(each)}
        capitals = frozenset(each.lower() for each in tokens if each.isupper() and len(each) > 3)
        return _Terms(names, capitals, _stems(tokens), tools)

    def _clues(self, difference: Difference, title: str) -> _Clues:
        old, new, field, row = map(
            self._terms, (difference.before, difference.after, difference.field, difference.observation)
        )
        about = self._terms(f"{difference.scenarios[0]} {title} {difference.command}")
        ignored = re.match(r"(\w+) was ignored", difference.summary)
        changed = (old.words ^ new.words) | field.words
        return _Clues(
            difference,
            subject={ignored[1].lower()} if ignored else field.names.keys() | field.capitals,
            # What many scenarios show does not follow from the row in which it was confirmed.
            exercised=row.names.keys() if len(difference.scenarios) < 3 and not ignored else set(),
            changed=changed,
            around=(row.words | about.words) - changed,
            tools=about.tools | row.tools,
        )

    def _score(self, clues: _Clues, entry: Entry, terms: _Terms) -> float | None:
        """Return how well an entry fits, or None if it does not."""
        kind, is_of_its_tool = clues.difference.kind, bool(terms.tools & clues.tools)
        anchors = [
            name
            for name in (*terms.names, *terms.capitals)
            if name in clues.subject or (name in clues.exercised and name in terms.names)
            if self._names[name] <= _RARE and (is_of_its_tool or not name.startswith("-"))
        ]
        if not anchors or not _may_announce(entry, clues.difference):
            return None
        others = terms.words - _stems(terms.names.get(name, name) for name in anchors)
        weight = self._weight(others & clues.changed) + self._weight(others & clues.around) / 3
        leads = any(name in anchors for name in list(terms.names)[:1])
        needed = self._needed(clues, entry, anchors, leads=leads)
        is_its_birth = kind is Kind.ADDED and bool(_INTRODUCES.search(entry.text))
        bonus = 5 * leads + 5 * is_its_birth - len(terms.words) / 10
        return weight - needed + bonus if weight >= needed else None

    def _needed(self, clues: _Clues, entry: Entry, anchors: Sequence[str], *, leads: bool) -> float:
        """Return how much more an entry must have in common with a difference than these names."""
        difference, is_of_the_subject = clues.difference, not clues.subject.isdisjoint(anchors)
        is_very_rare = min(self._names[name] for name in anchors) <= _VERY_RARE
        if difference.kind is Kind.ADDED and (is_of_the_subject or difference.field == "status"):
            return 0 if leads or "like" not in entry.text else _BESIDE_A_COMMON_NAME
        if is_of_the_subject and difference.kind is Kind.LOST:
            return 0 if _REMOVES.search(entry.text) else _BESIDE_A_COMMON_NAME
        is_of_something_else = not leads and (_INTRODUCES.search(entry.text) or _REMOVES.match(entry.text))
        if not is_very_rare or is_of_something_else or difference.kind is Kind.WORDING:
            return _BESIDE_A_COMMON_NAME
        is_plain = leads and difference.kind in (Kind.CHANGED, Kind.ADDED) and not _MENDS.search(entry.text)
        # An option's output has many lines, and an entry about that option is seldom about all of them.
        return 0 if is_plain and (is_of_the_subject or not anchors[0].startswith("-")) else _BESIDE_A_NAME

    def _weight(self, words: Set[str]) -> float:
        """Return how unlikely it is that an entry has these words by chance. Only the rarest count."""
        return sum(sorted(math.log(len(self._entries) / self._words[word]) for word in words)[-4:])


def _stems(tokens: Iterable[str]) -> frozenset[str]:
    parts = (part.lower() for token in tokens for part in _PART.findall(token))
    words = (each for each in parts if len(each) > 2 and not _FILLER.fullmatch(each))
    return frozenset(re.sub(r"(ing|ed|es|e|s)$", "", each) for each in words)


def _may_announce(entry: Entry, difference: Difference) -> bool:
    if difference.kind is Kind.CRASH:
        return difference.is_a_fix and bool(_CRASHES.search(entry.text))
    if difference.kind is Kind.ADDED:
        return bool(_ADDS.search(entry.text)) and not _MENDS.search(entry.text)
    return not _CRASHES.search(entry.text)
