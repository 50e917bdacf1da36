"""Users' regular expressions, checked when they are read and given only so much time to search.

Python's own `re` cannot be interrupted while it backtracks, so the `regex` library does the searching.
"""

import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from pydantic import BeforeValidator

from lab.errors import LabError

if TYPE_CHECKING:
    import regex

MAX_CHARACTERS = 10_000
MAX_NESTING = 50
# `regex` writes the repeats out, so that (a{1000}){1000} would take it a gigabyte.
MAX_WRITTEN_OUT = 100_000
SEARCH_SECONDS = 1

# An escape, a set, a repeat, or any one character.
_TOKEN = re.compile(r"(?s)\\N\{[^}]*\}|\\.|\[\^?\]?(?:\\.|[^]\\])*\]|\{(?=[\d,])(?P<least>\d*)(?:,\d*)?\}|.")


class TooSlow(LabError):
    """A regular expression did not finish its search in time."""


def _within_limits(text: object) -> object:
    if type(text) is int:  # as YAML reads `matches: 2`
        text = str(text)
    if not isinstance(text, str):
        return text
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"a regular expression may have at most {MAX_CHARACTERS:,} characters")
    groups, last = [0], 0
    for token in _TOKEN.finditer(text):
        if token[0] == "(":
            groups.append(0)
        elif token["least"] is not None:
            groups[-1] += last * max(0, int(token["least"][:20] or 0) - 1)
        else:
            last = groups.pop() + 1 if token[0] == ")" and len(groups) > 1 else 1
            groups[-1] += last
        if len(groups) > MAX_NESTING:
            raise ValueError(f"a regular expression may nest at most {MAX_NESTING} groups")
        if groups[-1] > MAX_WRITTEN_OUT:
            raise ValueError(
                f"with its repeats written out, a regular expression may have {MAX_WRITTEN_OUT:,} parts"
            )
    try:
        return re.compile(text)
    except (re.error, OverflowError) as error:
        raise ValueError(f"not a valid regular expression: {error}") from error


Pattern = Annotated[re.Pattern[str], BeforeValidator(_within_limits)]


def search(pattern: re.Pattern[str], text: str) -> bool:
    """Return whether the pattern matches somewhere in the text. Raise TooSlow if that takes too long to tell."""
    return search_any(pattern, [text])


def search_any(pattern: re.Pattern[str], texts: Iterable[str]) -> bool:
    """Do as `search` for several texts, which share the time."""
    compiled, deadline = _compiled(pattern.pattern, pattern.flags), time.process_time() + SEARCH_SECONDS
    with _in_time(pattern):
        return any(
            compiled.search(text, timeout=max(0.001, deadline - time.process_time()), concurrent=False)
            for text in texts
        )


def replace(pattern: re.Pattern[str], replacement: str, text: str) -> str:
    """Return the text with each match replaced. Raise TooSlow if that takes too long."""
    with _in_time(pattern):
        return _compiled(pattern.pattern, pattern.flags).sub(
            replacement, text, timeout=SEARCH_SECONDS, concurrent=False
        )


def find_all(pattern: re.Pattern[str], text: str) -> list[str]:
    """Return each match. Raise TooSlow if that takes too long."""
    with _in_time(pattern):
        compiled = _compiled(pattern.pattern, pattern.flags)
        return [found[0] for found in compiled.finditer(text, timeout=SEARCH_SECONDS, concurrent=False)]


@contextmanager
def _in_time(pattern: re.Pattern[str]) -> Iterator[None]:
    try:
        yield
    except (TimeoutError, MemoryError) as error:
        raise TooSlow(
            f"the regular expression /{pattern.pattern[:100]}/ backtracks for more than {SEARCH_SECONDS} s; "
            "avoid a repeat within a repeat"
        ) from error


@lru_cache
def _compiled(text: str, flags: int) -> "regex.Pattern[str]":
    import regex

    # To `re` the brace in ${d} is text, and to `regex` it would ask for a fuzzy match.
    text = _TOKEN.sub(lambda token: r"\{" if token[0] == "{" else token[0], text)
    try:
        return regex.compile(text, flags & (re.VERBOSE | re.MULTILINE))
    except regex.error as error:
        raise LabError(f"cannot search for /{text[:100]}/: {error}") from error
