"""Checks and evaluates a case's version ranges."""

from collections.abc import Iterable
from typing import Annotated

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from pydantic import AfterValidator

from lab.case.model import OneOrMore


def _range(text: str) -> str:
    try:
        if SpecifierSet(text):
            return text
    except InvalidSpecifier:
        pass
    raise ValueError(f'\'{text}\' is no version range; write, for example, ">=24.0.1,<24.0.4" or "==23.9.6"')


Ranges = Annotated[tuple[Annotated[str, AfterValidator(_range)], ...], OneOrMore]


def within(version: str, ranges: Iterable[str]) -> bool:
    """Return whether the version lies in any of the ranges. Pre-releases count."""
    return any(SpecifierSet(text).contains(version, prereleases=True) for text in ranges)
