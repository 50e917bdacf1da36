"""A comparison as one self-contained HTML page."""

import difflib
import re

from lab.compare.results import ComparisonResult
from lab.report.comparison import sections
from lab.text import templating


def page(result: ComparisonResult) -> str:
    """Return the result as one HTML page."""
    return templating.page("comparison.html", {"result": result, **HELPERS})


def marked(text: str, other: str) -> list[tuple[str, bool]]:
    """Return a text in pieces, each with whether the other text lacks it."""
    own, others = re.findall(r"\w+|\W", text), re.findall(r"\w+|\W", other)
    opcodes = (
        difflib.SequenceMatcher(None, own, others, False).get_opcodes()
        if len(own) < 3000
        else [("equal", 0, len(own), 0, 0)]
    )
    return [("".join(own[start:end]), what != "equal") for what, start, end, _, _ in opcodes if end > start]


HELPERS = {"report": sections, "marked": marked}
"""What a page needs for the macros of differences.html."""
