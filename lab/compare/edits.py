"""Finds what was taken out of a text and put into it, so that one edit is known wherever it shows."""

import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

_TOKEN = re.compile(r"\s*(?:\w+|\S)")
_NO_NAME = re.compile(r"(?i)true|false|undefined|error|null|none|unknown")
# Edits with no more than this between them are one, and texts that are less alike than this are not edited at all.
_GAP, _ALIKE = 2, 0.5
_MOST_TOKENS, _MOST_LINES = 2000, 30
_SHOWN, _LEAD = 90, 20


@dataclass(frozen=True)
class Edit:
    """One place in which a text has changed."""

    gone: str
    come: str
    around: tuple[str, str] = field(compare=False, repr=False)
    """The word or the sign on either side of it."""

    @property
    def words(self) -> tuple[tuple[str, ...], ...]:
        """Return its words alone, since the same edit may take in the punctuation on either side."""
        return tuple(tuple(re.findall(r"\w+", text)) for text in (self.gone, self.come))

    def identity(self, *, in_prose: bool) -> tuple[object, ...] | None:
        """Return what it has in common with the same edit in any text. One value in place of another has nothing."""
        gone, come = self.words
        if gone == come and in_prose:
            return (
                "punctuation",
                self.around[0],
                *(re.sub(r"\w+", "", each) for each in (self.gone, self.come)),
            )
        has_a_name = any(
            re.search(r"[A-Za-z_]{4}", word) and not _NO_NAME.fullmatch(word) for word in (*gone, *come)
        )
        if has_a_name and gone != come and (len(gone), len(come)) != (1, 1):
            return self.words
        return (*self.words, *self.around) if in_prose and not (gone and come) else None

    def __str__(self) -> str:
        gone, come = brief(self.gone.strip()), brief(self.come.strip())
        if gone == come:
            return f"has other spacing after {brief(self.around[0])}"
        if self.gone and self.come:
            return f"has {come} in place of {gone}"
        return f"has gained {come}" if self.come else f"has lost {gone}"


def edits(old: str, new: str) -> list[Edit]:
    """Return the places in which two texts differ, or none if they have too little in common."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    if max(len(before), len(after)) > _MOST_TOKENS:
        return []
    matcher = difflib.SequenceMatcher(None, list(map(str.strip, before)), list(map(str.strip, after)), False)
    spans: list[list[int]] = []
    for what, start, end, new_start, new_end in matcher.get_opcodes() if matcher.ratio() >= _ALIKE else ():
        if what != "equal" and spans and start - spans[-1][1] <= _GAP:
            spans[-1][1::2] = end, new_end
        elif what != "equal":
            spans.append([start, end, new_start, new_end])
    if not spans and len(before) == len(after) and matcher.ratio() == 1:
        spans = [[at, at + 1, at, at + 1] for at in range(len(before)) if before[at] != after[at]]

    def token(at: int) -> str:
        return re.sub(r"\d+", "#", before[at].strip()) if 0 <= at < len(before) else ""

    return [Edit("".join(before[a:b]), "".join(after[c:d]), (token(a - 1), token(b))) for a, b, c, d in spans]


def changed_lines(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yield each line that differs with what it has become. Lines that only came or went are paired with nothing."""
    opcodes = difflib.SequenceMatcher(None, old, new, len(old) > 1000).get_opcodes()
    hunks = [(list(old[a:b]), list(new[c:d])) for what, a, b, c, d in opcodes if what != "equal"]
    uneven = [(gone, come) for gone, come in hunks if not len(gone) == len(come) <= _MOST_LINES]
    for gone, come in hunks:
        if (gone, come) not in uneven:
            yield from zip(gone, come, strict=True)
    # A line that has changed may have moved too.
    is_short = all(sum(map(len, side)) <= _MOST_LINES for side in zip(*uneven, strict=True))
    for own, line in [(gone, line) for gone, _ in uneven for line in gone if is_short]:
        others = {other: come for _, come in uneven for other in come if other != line}
        for close in difflib.get_close_matches(line, others, 1, 0.7):
            own.remove(line)
            others[close].remove(close)
            yield line, close
    yield from (("\n".join(gone), "\n".join(come)) for gone, come in uneven if gone or come)


def is_prose(text: str) -> bool:
    """Return whether a line is a sentence for people, and no value for a program."""
    return len(re.findall(r"(?<!\S)[A-Za-z]{2,}[.,:]?(?!\S)", text)) >= 3 and bool(
        re.search(r"\b[a-z]{2,} [a-z]{2,}\b", text)
    )


def has_the_same_words(old: str, new: str) -> bool:
    """Return whether two sentences differ only in letter case and punctuation."""
    before, after = (re.findall(r"(?:[^\s.,:;'\"]|[.,:](?=\d))+", text.lower()) for text in (old, new))
    return before == after and is_prose(old)


def brief(text: str, other: str = "") -> str:
    """Return a text as code. Of a long one, return the part in which it begins to differ from the other."""
    text, same = text.replace("\n", " | ").replace("`", "'"), 0
    while len(text) > _SHOWN and same < min(len(text), len(other)) and text[same] == other[same]:
        same += 1
    start = max(0, same - _LEAD)
    return (
        f"`{'...' * bool(start)}{text[start : start + _SHOWN]}{'...' * (len(text) > start + _SHOWN)}`"
        if text
        else "empty"
    )
