"""What is known of a failure beyond its headline, as lines of text."""

from lab.judge.results import FailureResult
from lab.report.terminal import say, stack

_SEEN_LINES = 20


def without_details(sentence: str, failure: FailureResult) -> str:
    """Return a sentence about a failure without what `details` prints in full."""
    return sentence.removesuffix(f": {failure.message}") if failure.expected else sentence


def details(failure: FailureResult, indent: int) -> None:
    """Print a failure's stacks, or what its check expected and saw."""
    margin = " " * indent
    if failure.expected and failure.seen:
        say(f"{margin}expected: {failure.expected}")
        for number, line in enumerate(failure.seen.splitlines()[:_SEEN_LINES]):
            say(f"{margin}{'' if number else 'saw:':<10}{line[:400]}")
    stack(failure.stack, indent)
    if failure.freed_stack:
        say(f"{margin}The block had been freed at:")
        stack(failure.freed_stack, indent)
