"""Says which functions a commit has changed, in the source as it was before, and which names it has touched."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from lab.upstream.definitions import SOURCE, definitions, names_in
from lab.upstream.git import PLAIN_DIFF, PLAIN_LOG, Clone

# A commit that changes more files than this is a rewrite, and no fix of one crash.
_MAX_FILES = 15
_HUNK = re.compile(r"@@ -(?P<line>\d+)(?:,(?P<count>\d+))?")
_GIVES_UP = re.compile(
    r'\b(?:(?:EXCEPT|fatal(?:_abort)?)\s*\(\s*"((?:[^"\\]|\\.)*)|(?:ASSERT|xassert)\s*\(([^;]*)\);)'
)
_PLACEHOLDER = re.compile(r"%[-#\d.*]*[a-z]{1,3}|\\.")
_SHORTEST_MESSAGE = 10


@dataclass(frozen=True)
class Function:
    """Describes a function that a commit has changed."""

    name: str
    path: str
    first_line: int
    last_line: int
    messages: frozenset[str]
    """The longest fixed part of each message with which it gives up, without white space."""


@dataclass(frozen=True)
class Change:
    """Describes what a commit does to the source."""

    functions: list[Function]
    names: set[str]
    """What the lines that it adds or removes use."""


@dataclass
class _Diff:
    commit: str
    hunks: dict[tuple[str, str], list[range]] = field(default_factory=lambda: defaultdict(list))
    """The lines that it changes, by the path and the blob of each file before it."""
    names: set[str] = field(default_factory=set)


def changed(clone: Clone, commits: Sequence[str]) -> Iterator[tuple[str, Change]]:
    """Yield each of these commits that changes a function."""
    with clone.blobs() as read:
        for diff in _diffs(clone, commits):
            if len(diff.hunks) <= _MAX_FILES:
                touched = (_touched(path, read(blob), hunks) for (path, blob), hunks in diff.hunks.items())
                if functions := [function for of_a_file in touched for function in of_a_file]:
                    yield diff.commit, Change(functions, diff.names)


def _diffs(clone: Clone, commits: Sequence[str]) -> Iterator[_Diff]:
    if not commits:
        return
    diff, path, blob = _Diff(""), "", ""
    arguments = (*PLAIN_LOG, *PLAIN_DIFF, "--no-prefix", "--no-walk=unsorted", "--stdin", "--format=%x00%H")
    for line in clone.lines(
        *arguments, "--", "*.c", "*.cc", "*.cpp", "*.C", "*.h", given="\n".join(commits) + "\n"
    ):
        if line.startswith("\0"):
            yield diff
            diff = _Diff(line[1:].strip())
        elif line.startswith("diff --git "):
            path = line.split()[-1] if SOURCE.fullmatch(line.split()[-1]) else ""
        elif not path or line.startswith(("+++ ", "--- ")):
            continue
        elif line.startswith("index "):
            blob = line.removeprefix("index ").partition("..")[0]
        elif line.startswith(("+", "-")):
            diff.names |= names_in(line[1:])
        elif found := _HUNK.match(line):
            first, count = int(found["line"]), int(found["count"] or 1)
            # With a count of 0, lines are added after this one.
            diff.hunks[path, blob].append(range(first, first + count))
    yield diff


def _touched(path: str, source: str, hunks: Sequence[range]) -> Iterator[Function]:
    """Yield the functions in which these lines lie."""
    for each in definitions(source):
        first, last = each.lines[0], each.lines[-1]
        if any(
            hunk[0] <= last and first <= hunk[-1] if hunk else first <= hunk.start < last for hunk in hunks
        ):
            yield Function(each.name, path, first, last, _messages(each.body))


def _messages(body: str) -> frozenset[str]:
    texts = (
        assertion or max(_PLACEHOLDER.split(template), key=len)
        for template, assertion in _GIVES_UP.findall(body)
    )
    return frozenset(
        text for text in ("".join(text.split()) for text in texts) if len(text) >= _SHORTEST_MESSAGE
    )
