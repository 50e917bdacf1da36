"""Finds what ties a failure to each of upstream's fixes.

A fix is tied to a failure if it changes one of the stack's top five own functions, one of upstream's libraries
above them, or a function that they call; stripped frames lead further down the calls, or to their plugin's source.
It is also tied if it touches a rarely used member or global that those functions use, which finds a fix that lies
where the bad pointer was made. So it is if it changes the function that has the failure's message, that is at about
its file and line, or that the log names just before; and if its text has rare words of the message, or the top
function's name.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from lab.failure.failure import Failure
from lab.upstream import suspects
from lab.upstream.index import Index
from lab.upstream.suspects import Suspect

# The most that each tie counts for.
_FUNCTION, _CALLEE, _PLUGIN, _FILE, _LOGGED_FUNCTION = 6, 4, 3.5, 2, 3
_MESSAGE, _LINE, _PHRASE = 6, 4, 3
_NAMES, _WORDS = 4, 3
# Between the user's release and a fix, code above a function comes and goes.
_DRIFT = 20
_PHRASE_WORDS, _PHRASES = 4, 6
# Words that more fixes than this hold say nothing about one failure, and nor do names that more functions use.
_RARE, _COMMON = 10, 300
_LAST_LINES, _TOP_FRAMES, _SHARED_NAMES = 5, 6, 3
_IDENTIFIER = re.compile(r"\b(?=\w{8})\w*(?:[a-z]_[a-z]|[a-z][A-Z]|_[a-z])\w*")


class Clue(NamedTuple):
    """Holds one tie between a fix and the failure."""

    fix: int
    kind: Literal["place", "names", "phrase", "words"]
    """Clues of one kind say much the same, so that only the best of them counts."""
    weight: float
    why: str


def find(index: Index, failure: Failure, among: Collection[int]) -> Iterator[Clue]:
    """Yield the clues that point to one of these fixes."""
    functions = suspects.of(index, failure)
    last_lines = " ".join([line for line in failure.before if line.strip()][-_LAST_LINES:])
    found = (
        *_by_place(index, failure, functions, last_lines),
        *_by_shared_names(index, functions),
        *_by_message(index, failure),
        *_by_words(
            index, f"{last_lines} {failure.message or ''} {' '.join(failure.frames[:_TOP_FRAMES])}", among
        ),
    )
    yield from (clue for clue in found if clue.fix in among)
    for each in functions:
        # A library's function is worth naming too, as in "a bit_copy() call with NULL".
        if _IDENTIFIER.search(name := each.name.rpartition("::")[2].removeprefix("slurm_" * each.is_library)):
            yield from (clue for clue in _by_phrase(index, name) if clue.fix in among)
        if not each.is_library:
            break


def _rarity(index: Index, name: str) -> float:
    """Return 1 for a name that one function uses, and 0 for one that very many do."""
    return max(0, 1 - math.log(max(index.users(name), 1), _COMMON))


def _by_place(index: Index, failure: Failure, functions: list[Suspect], last_lines: str) -> Iterator[Clue]:
    by_name = {each.name: each for each in functions}
    own = [each for each in functions if not each.is_library and not each.caller]
    callers = {name: each for each in reversed(own) for name in each.uses}
    logged = set(_IDENTIFIER.findall(last_lines))
    plugins = {frame.place.partition("+")[0] for frame in failure.stack[:_TOP_FRAMES] if ".so" in frame.place}
    plugins = {plugin for plugin in plugins if not plugin.startswith("lib")}
    changes = list(index.changes())
    fixes_of_file = Counter(path for _, path in {(fix, path) for fix, _, path in changes})
    for fix, name, path in changes:
        short, file = name.rpartition("::")[2], PurePosixPath(path).name
        if (suspect := by_name.get(name)) and _is_the_same(suspect, path):
            why = f"changes {name}, to which {suspect.caller} leads" if suspect.caller else f"changes {name}"
            yield Clue(fix, "place", _FUNCTION * suspect.likelihood, why)
        if caller := callers.get(short):
            weight = _CALLEE * caller.likelihood * math.sqrt(_rarity(index, short))
            yield Clue(fix, "place", weight, f"changes {name}, which {caller.name} calls")
        if short in logged:
            yield Clue(fix, "place", _LOGGED_FUNCTION, f"changes {name}, which the log names just before")
        if own and path in own[0].paths:
            # A file that many fixes change is a large one.
            weight = _FILE * min(1, math.sqrt(_RARE / fixes_of_file[path]))
            yield Clue(fix, "place", weight, f"changes {file}, the file of {own[0].name}")
        for plugin in plugins:
            if suspects.is_of(path, plugin):
                yield Clue(fix, "place", _PLUGIN, f"changes {name} of {plugin}, which is on the stack")


def _is_the_same(suspect: Suspect, path: str) -> bool:
    """Return whether a function of a suspect's name is that suspect. Functions move, but static ones' names recur."""
    if suspect.name == "main":
        return path in suspect.paths
    return path in suspect.paths or not suspect.paths or not suspect.name.startswith("_")


def _by_shared_names(index: Index, functions: list[Suspect]) -> Iterator[Clue]:
    """Yield the fixes that touch the data which the suspects use. A bad pointer is seldom made where it is followed."""
    users = {
        name: each
        for each in sorted(functions, key=lambda each: each.likelihood)
        if not each.is_library
        for name in each.uses
    }
    shared: dict[int, list[tuple[float, str]]] = defaultdict(list)
    for name, user in users.items():
        if weight := _rarity(index, name) * user.likelihood**2:
            for fix in index.touching(name):
                shared[fix].append((weight, name))
    for fix, names in shared.items():
        best = sorted(names, reverse=True)[:_SHARED_NAMES]
        weight = sum(weight / 2**number for number, (weight, _) in enumerate(best))
        name = best[0][1]
        yield Clue(fix, "names", _NAMES * min(weight, 1), f"touches {name}, which {users[name].name} uses")


def _by_message(index: Index, failure: Failure) -> Iterator[Clue]:
    # Slurm begins many messages with the function's name, which tells more than a line does.
    function = re.match(r"(\w*_\w+)(?:\(\))?: ", failure.message or "")
    if failure.source and not function:
        path, _, line = failure.source.rpartition(":")
        file = re.split(r"[/\\]", path)[-1]
        for fix, name in index.changing_near(file, int(line), _DRIFT):
            yield Clue(fix, "place", _LINE, f"changes {name}, at about {file}:{line}")
    if failure.kind != "exception" or not failure.message:
        return
    for fix, name in index.changing_the_source_of(failure.message):
        yield Clue(fix, "place", _MESSAGE, f"changes {name}, which has this message")
    if function:
        yield from (
            Clue(fix, "place", _MESSAGE, f"changes {function[1]}") for fix, _ in index.changing(function[1])
        )
    words = failure.message.removeprefix("Assertion ERROR on").split()
    phrases = [
        " ".join(words[start : start + _PHRASE_WORDS]) for start in range(len(words) - _PHRASE_WORDS + 1)
    ]
    for phrase in [*_IDENTIFIER.findall(failure.message)[:_PHRASES], *phrases[:_PHRASES]]:
        yield from _by_phrase(index, phrase)


def _by_phrase(index: Index, words: str) -> Iterator[Clue]:
    if len(numbers := index.saying(words)) <= _RARE:
        yield from (
            Clue(number, "phrase", _PHRASE, f'it or its changelog entry says "{words}"') for number in numbers
        )


def _by_words(index: Index, text: str, among: Collection[int]) -> Iterator[Clue]:
    scores = {fix: score for fix, score in index.resembling(text).items() if fix in among}
    best = max([*scores.values(), 10])
    for fix, score in scores.items():
        yield Clue(
            fix, "words", _WORDS * score / best, "its words resemble those of the stack and the last lines"
        )
