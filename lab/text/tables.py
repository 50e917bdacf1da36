"""Reads a table whose columns have a separator between them, as a tool prints it or a spreadsheet saves it."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping

from lab.errors import InputError

_SEPARATORS = "|\t;,"
_LONGEST_ROW, _MOST_IN_VALUES = 20_000, 100


def heading_with(*columns: str) -> str:
    """Return a pattern for a line of column names among which each of these patterns is found."""
    between = f"[{_SEPARATORS}]"
    wanted = "".join(rf'(?=(?:.*{between})? *"?(?:{each})"? *(?:{between}|\r?$))' for each in columns)
    return rf'(?i:^(?=[\w/ "{_SEPARATORS}-]+\r?$)(?=.*{between}){wanted})'


def rows(
    lines: Iterable[str], heading: str, values: Mapping[str, str] | None = None
) -> Iterator[dict[str, str]]:
    """Yield each row below the heading, by the names of its columns in lower case.

    A tool does not quote a value that has the separator in it. `values` has a pattern for each column that may, and
    for those that tell where such a value ends. A value with line breaks is joined again.
    """
    numbered = enumerate(lines, start=1)
    title = next((line.strip() for _, line in numbered if re.match(heading, line)), "")
    separator = next((each for each in _SEPARATORS if each in title), "|")
    names = [name.strip(' "').lower() for name in title.split(separator)]
    patterns = (f"({(values or {}).get(name, f'[^{separator}]*')})" for name in names)
    whole_row, begun, begun_at = re.compile(re.escape(separator).join(patterns)), "", 0
    for number, text in numbered:
        line = text.strip("\r\n")
        if not line.strip() or line.strip() == title:
            continue
        cells = _cells(line, separator, len(names), whole_row)
        if cells and begun:
            break
        if not cells and begun:
            cells = _cells(line := f"{begun} {line}", separator, len(names), whole_row)
        if cells:
            begun = ""
            yield dict(zip(names, map(str.strip, cells), strict=True))
        elif begun or _begins_a_row(line, separator, names):
            begun, begun_at = line[:_LONGEST_ROW], begun_at if begun else number
    if begun:
        raise InputError(
            f"line {begun_at} does not have the {len(names)} columns of the heading; is it cut off?"
        )


def _begins_a_row(line: str, separator: str, names: list[str]) -> bool:
    """Return whether a line is the first part of a row, and not a prompt or the rest of the last value above it."""
    return line.count(separator) >= max(2, len(names) // 3)


def _cells(line: str, separator: str, count: int, whole_row: re.Pattern[str]) -> list[str] | None:
    is_quoted = '"' in line and (separator != "|" or line.startswith('"'))
    cells = (
        next(csv.reader([line[:_LONGEST_ROW]], delimiter=separator)) if is_quoted else line.split(separator)
    )
    if len(cells) == count:
        return cells
    found = whole_row.fullmatch(line) if count < len(cells) < count + _MOST_IN_VALUES else None
    return list(found.groups()) if found else None
