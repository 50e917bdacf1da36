"""Formats users' text as Markdown, as JUnit XML or in columns, so that it is never read as markup."""

import re
import xml.etree.ElementTree as xml
from collections.abc import Iterable, Sequence

# The control characters but for tab and line feed, and those that reorder text or that XML cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def printable(text: str) -> str:
    """Return the text with a question mark for each character that could steer a terminal or a browser."""
    return _UNPRINTABLE.sub("?", text.replace("\r\n", "\n"))


def block(text: str) -> str:
    """Return the text as a code block, with a fence that nothing in it can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{printable(text).strip(chr(10))}\n{fence}"


def plain(text: str) -> str:
    """Return the text on one line, with Markdown's special characters escaped."""
    return re.sub(r"([\\`*\[\]<>|&$~#]|(?<!\w)_|_(?!\w))", r"\\\1", printable(" ".join(text.split())))


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Return a Markdown table with every cell escaped."""
    lines = [map(plain, heading), ["---"] * len(heading), *(map(plain, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Return the lines of a table in plain text."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [printable("  ".join(map(str.ljust, row, widths))).rstrip() for row in rows]


def junit_text(root: xml.Element) -> str:
    """Return a JUnit report with the counts of its tests."""
    counted = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for element in (root, *root):
        element.attrib |= {key: str(len(element.findall(f".//{tag}"))) for key, tag in counted.items()}
    xml.indent(root)
    return printable(xml.tostring(root, "unicode")) + "\n"
