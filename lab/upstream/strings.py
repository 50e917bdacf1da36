"""Reads which texts each piece of upstream's work has put into the programs, or taken out of them.

An entry of the notes seldom quotes a message or lists every new field, but the commits of its ticket have them all.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise

from lab.upstream.git import PLAIN_DIFF, PLAIN_LOG, Clone
from lab.upstream.releases import REVISIONS

Strings = Mapping[str, float]
"""Each phrase, with a ticket's share of it. That is negative if the ticket took it out."""

_SOURCES = ("*.c", "*.cpp", "*.h", "*.py", ":!testsuite", ":!*_test*/*", ":!*/test*", ":!doc*")
# Older history would make an index slow, for releases that few still compare.
_SECONDS_OF_HISTORY = 4 * 365 * 24 * 3600
_LITERAL = re.compile(r'"((?:[^"\\]|\\.)*)"')
_PLACEHOLDER = re.compile(r"%[-#\d.*]*(?:[hlz]*[a-zA-Z])?|\\[nt]|\{\w*\}")
_WORD = re.compile(r"(?<![\w-])--?[A-Za-z][\w-]*|\w+")
A_NAME = re.compile(r"-.{2,}|.*[a-z][A-Z].*|\w+_\w+|[A-Z]{4,}")
_SHORTEST = 4
# A commit with more phrases than this copies a plugin or takes in a library.
_MOST_IN_A_COMMIT = 1500


def words_of(text: str) -> list[str]:
    """Return the words and options of a text. A message is known by these, since its padding varies."""
    return _WORD.findall(text)


def phrases_of(text: str) -> set[str]:
    """Return a text's names, and its runs of two words. So a commit that only extends a message has only that end."""
    words = words_of(text)
    return {*filter(A_NAME.fullmatch, words), *map(" ".join, pairwise(words))}


def read(clone: Clone, work_of: Callable[[str], str | None]) -> dict[str, Strings]:
    """Return the phrases by the piece of work, which `work_of` names from a commit's message."""
    balances: dict[str, Counter[str]] = defaultdict(Counter)
    for message, balance in _commits(clone):
        if len(+balance) + len(-balance) <= _MOST_IN_A_COMMIT:
            balances[work_of(message) or message].update(balance)
    # What one takes out and another brings in may only have moved, so those share it too.
    sharers = Counter(text for balance in balances.values() for text in (*+balance, *-balance))
    return {
        work: {
            text: round((1 if count > 0 else -1) / sharers[text], 2)
            for text, count in balance.items()
            if count
        }
        for work, balance in balances.items()
    }


def _commits(clone: Clone) -> Iterator[tuple[str, Counter[str]]]:
    """Yield each recent commit's message, and how many times more than before the source has each text."""
    since = int(clone.output(*PLAIN_LOG, "-1", "--format=%ct", "HEAD", "--")) - _SECONDS_OF_HISTORY
    options = (f"--since={since}", "--format=%x00%B%x00", *REVISIONS, "--", *_SOURCES)
    message, balance, is_in_the_message = "", Counter[str](), False
    for line in clone.lines(*PLAIN_LOG, *PLAIN_DIFF, *options):
        if line.startswith("\0") and not is_in_the_message:
            yield message, balance
            message, balance, is_in_the_message = "", Counter(), True
            line = line[1:]
        if is_in_the_message:
            message, is_in_the_message = message + line, "\0" not in line
        elif '"' in line and line[0] in "+-" and not line.startswith("#include", 1):
            for text in _texts_in(line):
                balance[text] += 1 if line[0] == "+" else -1
    yield message, balance


def _texts_in(line: str) -> Iterator[str]:
    for literal in _LITERAL.findall(line):
        for part in _PLACEHOLDER.split(literal):
            words = words_of(part)
            # A part that is one word may well be a field's name.
            yield from (
                each for each in (words if len(words) == 1 else phrases_of(part)) if len(each) >= _SHORTEST
            )
