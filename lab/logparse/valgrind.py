"""Reads the XML report of valgrind's memcheck, which has no end while its process runs or after it was killed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from xml.etree import ElementTree as xml

from lab.failure.frames import Frame, function_name

_ERROR = re.compile(r"(?s)<error>.*?</error>")
_ADDRESS = re.compile(r"(?:Address )?0x[0-9A-Fa-f]+ (?:is )?")


@dataclass(frozen=True)
class Error:
    """One error that memcheck has reported."""

    message: str
    stack: tuple[Frame, ...]
    freed_stack: tuple[Frame, ...]
    line: int


def has_begun(report: str) -> bool:
    """Return whether valgrind got as far as running the program."""
    return "<state>RUNNING</state>" in report


def errors(report: str) -> Iterator[Error]:
    """Yield each error. Raise ValueError if one is damaged or cut short."""
    found = list(_ERROR.finditer(report))
    for text in found:
        try:
            yield _error(xml.fromstring(text[0]), report.count("\n", 0, text.start()) + 1)
        except xml.ParseError as problem:
            raise ValueError(f"an error in it is damaged: {problem}") from problem
    if report.count("<error>") != len(found):
        raise ValueError("an error in it is cut short")


def _error(element: xml.Element, line: int) -> Error:
    """Read an error, in which each stack follows the words that it belongs to."""
    stacks: dict[str, tuple[Frame, ...]] = {}
    words = ""
    for child in element:
        if child.tag in ("what", "auxwhat", "xwhat"):
            words = child.findtext("text") or child.text or ""
            stacks[words] = ()
        elif child.tag == "stack":
            stacks[words] = tuple(map(_frame, child))
    return Error(
        message=", ".join(_ADDRESS.sub("", part) for part in list(stacks)[:2]),
        stack=next(iter(stacks.values()), ()),
        freed_stack=next((stack for words, stack in stacks.items() if words.endswith(" free'd")), ()),
        line=line,
    )


def _frame(element: xml.Element) -> Frame:
    name = (element.findtext("fn") or "").replace("(below main)", "__libc_start_main")
    return Frame(function_name(name), PurePosixPath(element.findtext("obj") or "").name)
