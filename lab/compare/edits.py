"""Finds what was taken out of a text and put into it, so that one edit is known wherever it shows."""

import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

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

    @property
    def words(self) -> tuple[tuple[str, ...], ...]:
        """Return its words alone, since the same edit may take in the punctuation on either side."""
        return tuple(tuple(re.findall(r"\w+", text)) for text in (self.gone, self.come))

    @property
    def is_particular(self) -> bool:
        """Return whether it means the same in any text. One value in place of another does not."""
        gone, come = self.words
        has_a_name = any(
            re.search(r"[A-Za-z_]{4}", word) and not _NO_NAME.fullmatch(word) for word in (*gone, *come)
        )
        return has_a_name and (len(gone), len(come)) != (1, 1)

    def __str__(self) -> str:
        if self.gone and self.come:
            return f"has {brief(self.come)} in place of {brief(self.gone)}"
        return f"has gained {brief(self.come)}" if self.come else f"has lost {brief(self.gone)}"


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
    return [Edit("".join(before[a:b]).strip(), "".join(after[c:d]).strip()) for a, b, c, d in spans]


def changed_lines(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yield each line that differs with what it has become. Lines that only came or went are paired with nothing."""
    for what, start, end, new_start, new_end in difflib.SequenceMatcher(
        None, old, new, len(old) > 1000
    ).get_opcodes():
        gone, come = list(old[start:end]), list(new[new_start:new_end])
        if what == "equal":
            continue
        if len(gone) == len(come) <= _MOST_LINES:
            yield from zip(gone, come, strict=True)
            continue
        for line in list(gone) if max(len(gone), len(come)) <= _MOST_LINES else ():
            for close in difflib.get_close_matches(line, come, 1, 0.7):
                gone.remove(line)
                come.remove(close)
                yield line, close
        if gone or come:
            yield "\n".join(gone), "\n".join(come)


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
