"""Numbers as they are written in a sentence."""

import difflib
from collections.abc import Iterable


def times(count: int) -> str:
    """Return "once", "twice", "3 times" and so on."""
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def counted(count: int, noun: str) -> str:
    """Return the number followed by the noun, in the plural where that is needed."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def nearest(word: str, choices: Iterable[str]) -> str:
    """Return a "did you mean" hint for the choice that is closest to the word, or "" if none is close."""
    close = difflib.get_close_matches(
        word[:100].lower(), [choice for choice in choices if choice != word], n=1
    )
    return f"; did you mean '{close[0]}'?" if close else ""


def one_line(text: str, width: int = 300, joint: str = " | ") -> str:
    """Return a text of any length as one line for a message."""
    flat = joint.join(filter(None, map(str.strip, text.splitlines())))
    return flat if len(flat) <= width else f"{flat[: width - 3]}..."
