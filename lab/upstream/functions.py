"""Says which functions a commit has changed and who calls them, from the source as it was before the commit.

Both projects begin a function's definition in the first column, and put its closing brace there, so little is parsed.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from lab.upstream.git import PLAIN_DIFF, PLAIN_LOG, Clone

_SOURCES = (
    *(f"*.{suffix}" for suffix in ("c", "cc", "cpp", "C", "h")),
    ":!testsuite",
    ":!*_test*/*",
    ":!*/test*",
)
# A commit that changes more files than this is a rewrite, and no fix of one crash.
_MAX_FILES = 15
_CALLS = 2
_HUNK = re.compile(r"@@ -(?P<line>\d+)(?:,(?P<count>\d+))?")
_DEFINITION = re.compile(
    r"\n(?P<head>(?:static[^\n;(){}=]*\n)?(?:[A-Za-z_][^\n;(){}=]*?[ \t*&])??)"
    r"(?P<name>[A-Za-z_][\w:~]*)\s*\([^;{}]{0,2000}\{"
)
_GIVES_UP = re.compile(
    r'\b(?:(?:EXCEPT|fatal(?:_abort)?)\s*\(\s*"((?:[^"\\]|\\.)*)|(?:ASSERT|xassert)\s*\(([^;]*)\);)'
)
_PLACEHOLDER = re.compile(r"%[-#\d.*]*[a-z]{1,3}|\\.")
_SHORTEST_MESSAGE = 10


@dataclass(frozen=True)
class Function:
    """Describes a function that a commit has changed."""

    name: str
    file: str
    """The name of its file, without the folder."""
    first_line: int
    last_line: int
    callers: Mapping[str, int]
    """If it is static, who leads to it, in how many calls. A stack shows such a one, if it is inlined or stripped."""
    messages: frozenset[str]
    """The longest fixed part of each message with which it gives up, without white space."""


def changed(clone: Clone, commits: Sequence[str]) -> Iterator[tuple[str, list[Function]]]:
    """Yield each of these commits that changes a function, with those functions."""
    with clone.blobs() as read:
        for commit, files in _diffs(clone, commits):
            if len(files) <= _MAX_FILES:
                sources = ((_Source(name, read(blob)), hunks) for (name, blob), hunks in files.items())
                if functions := [function for source, hunks in sources for function in source.touched(hunks)]:
                    yield commit, functions


def _diffs(clone: Clone, commits: Sequence[str]) -> Iterator[tuple[str, dict[tuple[str, str], list[range]]]]:
    """Yield each commit with the lines that it changes, by the name and the blob of each file before it."""
    if not commits:
        return
    commit, name, blob = "", "", ""
    files: dict[tuple[str, str], list[range]] = defaultdict(list)
    arguments = (*PLAIN_LOG, *PLAIN_DIFF, "--no-walk=unsorted", "--stdin", "--format=%x00%H", "--", *_SOURCES)
    for line in clone.lines(*arguments, given="\n".join(commits) + "\n"):
        if line.startswith("\0"):
            yield commit, files
            commit, files = line[1:].strip(), defaultdict(list)
        elif line.startswith("diff --git "):
            name = re.split("[/ ]", line.strip())[-1]
        elif line.startswith("index "):
            blob = line.removeprefix("index ").partition("..")[0]
        elif found := _HUNK.match(line):
            first, count = int(found["line"]), int(found["count"] or 1)
            # With a count of 0, lines are added after this one.
            files[name, blob].append(range(first, first + count))
    yield commit, files


@dataclass(frozen=True)
class _Definition:
    name: str
    is_static: bool
    lines: range
    body: str


@dataclass(frozen=True)
class _Source:
    name: str
    text: str

    @cached_property
    def _definitions(self) -> list[_Definition]:
        text, definitions = f"\n{self.text}", []
        position, line = 0, 0
        while found := _DEFINITION.search(text, position):
            end_of_line = text.find("\n", found.end())
            rest = text[found.end() - 1 : end_of_line]
            is_one_line = rest.count("{") == rest.count("}")
            end = end_of_line if is_one_line else text.find("\n}", found.end()) + 2
            if end < found.end():
                break
            first = line + text.count("\n", position, found.start() + 1)
            line = first + text.count("\n", found.start() + 1, end)
            is_static = found["head"].startswith("static")
            definitions.append(
                _Definition(found["name"], is_static, range(first, line + 1), text[found.end() : end])
            )
            position = end
        return definitions

    def touched(self, hunks: Sequence[range]) -> Iterator[Function]:
        """Yield the functions in which these lines lie."""
        for each in self._definitions:
            first, last = each.lines[0], each.lines[-1]
            if any(
                hunk[0] <= last and first <= hunk[-1] if hunk else first <= hunk.start < last
                for hunk in hunks
            ):
                yield Function(each.name, self.name, first, last, self._callers(each), _messages(each.body))

    def _callers(self, function: _Definition) -> dict[str, int]:
        distances, reached = {function.name: 0}, [function]
        for distance in range(1, _CALLS + 1):
            callers = (
                each for callee in reached if callee.is_static for each in self._mentioning(callee.name)
            )
            reached = [each for each in callers if distances.setdefault(each.name, distance) == distance]
        return {name: distance for name, distance in distances.items() if distance}

    def _mentioning(self, name: str) -> list[_Definition]:
        # A callback is only named, and not called.
        mention = re.compile(rf"\b{re.escape(name)}\b")
        return [each for each in self._definitions if name in each.body and mention.search(each.body)]


def _messages(body: str) -> frozenset[str]:
    texts = (
        assertion or max(_PLACEHOLDER.split(template), key=len)
        for template, assertion in _GIVES_UP.findall(body)
    )
    return frozenset(
        text for text in ("".join(text.split()) for text in texts) if len(text) >= _SHORTEST_MESSAGE
    )
