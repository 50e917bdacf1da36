"""Finds the fields in ads, `Key=Value` records, tables and JSON. Every other line is kept as text."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from lab.output.masks import Masks

Path = tuple[str | int, ...]
"""A field's place: the number of its record, and then its keys and the indexes of its lists."""
OBJECT, LIST = "{...}", "[...]"

_PAIR = re.compile(r"([A-Za-z_+][\w.:/+\[\]-]*) ?=(?![=?!]) ?(.*)")
_NEXT_PAIR = re.compile(r" (?=[A-Z][\w:/]*=)")
# A line of `condor_q -af:l` has several attributes. In quotes or brackets the same text is part of one value.
_NEXT_ATTRIBUTE = re.compile(r" (?=[A-Z]\w* = )")
_UNDERLINE = re.compile(r" *-{2,}(?: +-{2,})* *")
_HEADING = re.compile(r"[A-Z#%][A-Za-z_\d/%():.#-]*")


@dataclass
class Parsed:
    """One stream of output, masked."""

    fields: dict[Path, str] = field(default_factory=dict)
    text: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    """The headings of its tables, in order."""
    printed: list[str] | None = field(default=None, compare=False)
    """Its lines as they were printed, unless a field is masked or left out by its name."""

    def lines(self) -> list[str]:
        """Return the text, and then a line for each field."""
        values = ((path, value) for path, value in self.fields.items() if value not in (OBJECT, LIST))
        return [*self.text, *(as_line(path, value) for path, value in values)]


def name_of(path: Path, *, indexes: bool = False) -> str:
    """Return a field's name, such as jobs.flags, or with `indexes` jobs[0].flags. The first record has no number."""
    parts = path[1:] if path[0] == 0 and len(path) > 1 else path
    spelled = (f".{part}" if isinstance(part, str) else f"[{part}]" * indexes for part in parts)
    return "".join(spelled).removeprefix(".")


def as_line(path: Path, value: str) -> str:
    """Return a field as a report shows it."""
    return f"{name_of(path, indexes=True)} = {value}".rstrip()


def parse(raw: str, masks: Masks, *, sort: bool = False) -> Parsed:
    """Return the fields and the text of an output."""
    parsed, raw = Parsed(), masks.whole(raw)
    if names := masks.names_in(raw):
        found: list[tuple[Path, str]] = [((0,), OBJECT), *(((0, name), "listed") for name in names)]
    elif (document := _as_json(raw)) is not None:
        records = document if isinstance(document, list) else [document]
        records = sorted(records, key=lambda each: masks.line(json.dumps(each))) if sort else records
        found = [pair for index, record in enumerate(records) for pair in _flattened(record, (index,), masks)]
    else:
        lines = [line for line in raw.splitlines() if line.strip() and not masks.is_ignored(masks.line(line))]
        lines = sorted(lines, key=masks.line) if sort else lines
        found, parsed.printed = list(_numbered(_pairs(lines, masks, parsed))), list(map(masks.line, lines))
    left_out: set[Path] = set()
    for path, value in found:
        kept = None if path[:-1] in left_out else masks.field(name_of(path), value)
        if kept is None:
            left_out.add(path)
        else:
            parsed.fields[path] = value if value in (OBJECT, LIST) else kept
    if parsed.fields != dict(found):
        parsed.printed = None
    return parsed


def _as_json(text: str) -> object | None:
    """Return the object or the list of objects that a text holds, if it holds one."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        return None
    records = document if isinstance(document, list) else [document]
    return document if records and all(isinstance(record, dict) and record for record in records) else None


def _flattened(value: object, path: Path, masks: Masks) -> Iterator[tuple[Path, str]]:
    if isinstance(value, dict):
        yield path, OBJECT
        for key, inner in value.items():
            yield from _flattened(inner, (*path, masks.line(key)), masks)
    elif isinstance(value, list) and any(isinstance(inner, dict | list) for inner in value):
        yield path, LIST
        for index, inner in enumerate(value):
            yield from _flattened(inner, (*path, index), masks)
    else:
        yield path, masks.line(json.dumps(value, ensure_ascii=False))


def _numbered(pairs: Iterator[tuple[str, str]]) -> Iterator[tuple[Path, str]]:
    """Give each pair the number of its record. A new one begins wherever a key comes again."""
    record, seen = 0, set[str]()
    for key, value in pairs:
        if key in seen:
            record, seen = record + 1, set()
        if not seen:
            yield (record,), OBJECT
        seen.add(key)
        yield (record, key), value


def _pairs(lines: Sequence[str], masks: Masks, parsed: Parsed) -> Iterator[tuple[str, str]]:
    """Yield the keys and values of records and of tables' rows, and add all other lines to the text."""
    headings: list[str] = []
    spans: list[tuple[int, int]] = []
    for index, raw in enumerate(lines):
        line, following = masks.line(raw), lines[index + 1] if index + 1 < len(lines) else ""
        if spans and _UNDERLINE.fullmatch(raw):
            continue
        if (
            _UNDERLINE.fullmatch(following)
            and len(found := [each.span() for each in re.finditer("-+", following)]) > 1
        ):
            spans, headings = found, [masks.line(raw[start:end]) for start, end in found]
        elif not headings and _is_a_heading(line, masks.line(following)):
            headings = _cells(line)
        elif cells := _row(raw, line, headings, spans, masks):
            yield from zip(headings, cells, strict=True)
            continue
        else:
            headings, spans = [], []
            yield from _record(line, parsed)
            continue
        # Two columns may have one heading, as the hours and the count of one thing do.
        headings = [name or f"column {place}" for place, name in enumerate(headings, start=1)]
        headings = [name + "'" * headings[:place].count(name) for place, name in enumerate(headings)]
        parsed.columns += headings
        if index + 1 + bool(spans) >= len(lines):
            parsed.text.append(line)


def _cells(line: str) -> list[str]:
    return line.removesuffix("|").split("|") if "|" in line else line.split()


def _is_a_heading(line: str, following: str) -> bool:
    cells = _cells(line)
    words = [word for cell in cells for word in cell.split(" ")]
    looks_so = len(cells) > 1 and all(map(_HEADING.fullmatch, words)) and not {"WORKER", "JOB1"} & set(words)
    return (
        looks_so
        and following.count("|") == line.count("|")
        and len(following.split("|" if "|" in line else None)) >= len(cells)
    )


def _row(
    raw: str, line: str, headings: Sequence[str], spans: Sequence[tuple[int, int]], masks: Masks
) -> list[str]:
    """Return a line's cells, if it is a row of the table above it."""
    if spans:
        fits = not any(raw[end : end + 1].strip() for _, end in spans)
        return (
            [masks.line(raw[start:end]) for start, end in spans]
            if fits and not raw[spans[-1][1] :].strip()
            else []
        )
    cells = line.split("|") if "|" in line else line.split()
    cells = cells[:-1] if len(cells) == len(headings) + 1 and not cells[-1] else cells
    return cells if len(cells) == len(headings) else []


def _record(line: str, parsed: Parsed) -> Iterator[tuple[str, str]]:
    if not (pair := _PAIR.fullmatch(line)):
        parsed.text.append(line)
    elif line[len(pair[1])] == " ":
        first, *others = [pair[2]] if re.search(r'["\[]', pair[2]) else _NEXT_ATTRIBUTE.split(pair[2])
        yield pair[1], first
        for other in others:
            key, _, value = other.partition(" =")
            yield key, value.strip()
    else:
        for part in _NEXT_PAIR.split(line):
            key, _, value = part.partition("=")
            yield key, value
