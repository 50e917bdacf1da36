"""Numbers as they are written in a sentence."""


def times(count: int) -> str:
    """Return "once", "twice", "3 times" and so on."""
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def counted(count: int, noun: str) -> str:
    """Return the number followed by the noun, in the plural where that is needed."""
    return f"{count} {noun}{'' if count == 1 else 's'}"
