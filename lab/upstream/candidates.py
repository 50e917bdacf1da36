"""Ranks upstream's fixes for one failure. A candidate is worth reading, and is never known to be the fix."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from packaging.version import Version
from pydantic import BaseModel

from lab.failure import frames
from lab.failure.failure import Failure
from lab.upstream.fixes import Fix
from lab.upstream.index import Index

_LISTED = 3
# What a change to each of the stack's top three own functions counts for.
_BY_DEPTH = (6, 4, 3)
_BY_CALLEE, _BY_MESSAGE, _BY_LINE, _BY_WORDS, _BY_DAEMON = 5, 6, 4, 3, 1
_BY_LINE_OF_RELEASES = 2
# Between the user's release and a fix, code above a function comes and goes.
_DRIFT = 20
_PHRASE_WORDS, _PHRASES = 4, 6
# Words that more fixes than this hold say nothing about one failure.
_RARE = 10
_IDENTIFIER = re.compile(r"\b(?=\w{8})\w*(?:[a-z]_[a-z]|[a-z][A-Z]|_[a-z])\w*")


class Candidate(BaseModel):
    """Names a commit after the user's release that touches the place of the failure, and speaks of a crash."""

    commit: str
    ticket: str | None
    fixed_in: list[str]
    """The first release of each line that holds the commit. None does if it is not released yet."""
    subject: str
    why: str


class _Clue(NamedTuple):
    fix: int
    weight: int
    why: str


def find(index: Index, failure: Failure, version: Version | None) -> list[Candidate]:
    """Return the likeliest fixes that the user's release lacks, one for each ticket. With no version, any counts."""
    clues: dict[int, list[_Clue]] = defaultdict(list)
    for clue in {*_by_stack(index, failure), *_by_message(index, failure)}:
        clues[clue.fix].append(clue)
    fixes = {number: index.fix(number) for number in clues}
    installed = index.releases.at_or_before(version) if version else 0

    def rank(number: int) -> tuple[int, int]:
        fix = fixes[number]
        weights = sorted((clue.weight for clue in clues[number]), reverse=True)
        names_the_daemon = failure.daemon and failure.daemon in fix.text.lower()
        score = weights[0] + min(len(weights) - 1, 2) + (_BY_DAEMON if names_the_daemon else 0)
        # What is mended on the user's own line was surely there in the user's release.
        score += _BY_LINE_OF_RELEASES if version and index.releases.has_line_of(fix.holding, version) else 0
        # A bug is likelier to be mended soon after the user's release than years later.
        return -score, fix.written if version else -fix.written

    best: dict[str, Candidate] = {}
    for number in sorted((number for number in clues if _is_later(fixes[number], installed)), key=rank):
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
                why=max(clues[number], key=lambda clue: (clue.weight, clue.why)).why,
            ),
        )
        if len(best) == _LISTED:
            break
    return list(best.values())


def _is_later(fix: Fix, installed: int) -> bool:
    """Return whether the installed release lacks a fix that a later one has, or that none has yet."""
    return not fix.holding & installed and (not fix.holding or fix.holding > installed)


def _by_stack(index: Index, failure: Failure) -> Iterator[_Clue]:
    helpers = index.releases.scheduler.upstream.helpers
    files = {frame.name: frame.place.partition(":")[0] for frame in failure.stack if ":" in frame.place}
    depth = 0
    for name in dict.fromkeys(frames.significant(failure.frames)):
        is_helper = bool(re.fullmatch(helpers, name))
        for fix, file in index.changing(name):
            if files.get(name, file) == file or not name.startswith(
                "_"
            ):  # a static function's name may recur
                yield _Clue(fix, _BY_DEPTH[-1 if is_helper else depth], f"changes {name}")
        if is_helper:
            continue
        if depth == 0:
            # Nameless frames above it show how far away the crash was.
            above = failure.stack[: [frame.name for frame in failure.stack].index(name)]
            nameless = sum(1 for frame in above if not frame.name and not frame.place.startswith("libc"))
            for fix, callee, calls in index.changing_a_callee_of(name):
                if calls <= max(nameless, 1):
                    yield _Clue(fix, _BY_CALLEE, f"changes {callee}, to which {name} leads")
            if _IDENTIFIER.search(short := name.rpartition("::")[2]):
                yield from _by_words(index, short)
        depth += 1
        if depth == len(_BY_DEPTH):
            return


def _by_message(index: Index, failure: Failure) -> Iterator[_Clue]:
    # Slurm begins many messages with the function's name, which tells more than a line does.
    function = re.match(r"(\w*_\w+)(?:\(\))?: ", failure.message or "")
    if failure.source and not function:
        path, _, line = failure.source.rpartition(":")
        file = re.split(r"[/\\]", path)[-1]
        for fix, name in index.changing_near(file, int(line), _DRIFT):
            yield _Clue(fix, _BY_LINE, f"changes {name}, at about {file}:{line}")
    if failure.kind != "exception" or not failure.message:
        return
    for fix, name in index.changing_the_source_of(failure.message):
        yield _Clue(fix, _BY_MESSAGE, f"changes {name}, which has this message")
    if function:
        yield from (
            _Clue(fix, _BY_MESSAGE, f"changes {function[1]}") for fix, _ in index.changing(function[1])
        )
    words = failure.message.removeprefix("Assertion ERROR on").split()
    phrases = [
        " ".join(words[start : start + _PHRASE_WORDS]) for start in range(len(words) - _PHRASE_WORDS + 1)
    ]
    for phrase in [*_IDENTIFIER.findall(failure.message)[:_PHRASES], *phrases[:_PHRASES]]:
        yield from _by_words(index, phrase)


def _by_words(index: Index, words: str) -> Iterator[_Clue]:
    if len(numbers := index.saying(words)) <= _RARE:
        yield from (
            _Clue(number, _BY_WORDS, f'it or its changelog entry says "{words}"') for number in numbers
        )
