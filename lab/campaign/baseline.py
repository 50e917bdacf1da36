"""The baseline: what was last known of each cell, and what has changed since."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from filelock import FileLock
from pydantic import BaseModel

from lab.campaign.cell import Cell, CellKey
from lab.case import catalog
from lab.case.model import LowerCased
from lab.case.verdict import Expected, Verdict
from lab.errors import Exit
from lab.storage import Format

NO_BASELINE = "There was no baseline yet, so the cells were compared with what their cases expect."


class BaselineEntry(BaseModel):
    """The last answer of one cell."""

    place: CellKey
    version: str
    verdict: Annotated[Verdict, LowerCased]


class Baseline(BaseModel):
    """What baseline.json holds."""

    known: list[BaselineEntry]


BASELINE = Format("baseline", Baseline)


class ChangeKind(StrEnum):
    """What a nightly run can report, in the order in which a summary gives them."""

    REGRESSION = "regression"
    NEW_FAILURE = "new failure"
    UNTESTED = "not tested"
    FIXED = "newly fixed"
    NEW_VERSION = "new version"


class Change(BaseModel, frozen=True):
    """One piece of news about a cell, or with no case about a whole release."""

    kind: ChangeKind
    case: str | None
    scheduler: str
    spec: str
    detail: str


def read(path: Path) -> dict[CellKey, BaselineEntry]:
    """Read a baseline. One that does not exist yet is empty."""
    return {entry.place: entry for entry in BASELINE.read(path).known} if path.exists() else {}


def update(path: Path, cells: Sequence[Cell]) -> None:
    """Store the cells' verdicts. One with no answer keeps its last, so that no regression slips through a bad run.

    The file is read again under a lock, since another run may have stored its own cells meanwhile.
    """
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock")):
        entries = read(path)
        for cell in cells:
            answered = cell.verdict in (Verdict.REPRODUCED, Verdict.CLEAN)
            if cell.version and (answered or cell.key not in entries):
                entries[cell.key] = BaselineEntry(place=cell.key, version=cell.version, verdict=cell.verdict)
        BASELINE.write(path, Baseline(known=list(entries.values())))


def compare(cells: Sequence[Cell], before: Mapping[CellKey, BaselineEntry]) -> list[Change]:
    """Return what is news in these cells."""
    return in_order(change for cell in cells for change in _changes(cell, before.get(cell.key)))


def in_order(changes: Iterable[Change]) -> list[Change]:
    """Return the distinct changes, the gravest first."""
    return sorted(dict.fromkeys(changes), key=lambda change: list(ChangeKind).index(change.kind))


def status_of(changes: Iterable[Change]) -> Exit:
    """Return the exit status of a nightly run with these changes."""
    kinds = {change.kind for change in changes}
    if kinds & {ChangeKind.REGRESSION, ChangeKind.NEW_FAILURE}:
        return Exit.UNEXPECTED
    return Exit.INCONCLUSIVE if ChangeKind.UNTESTED in kinds else Exit.EXPECTED


def _changes(cell: Cell, last: BaselineEntry | None) -> Iterator[Change]:
    def change(kind: ChangeKind, case: str | None, detail: str) -> Change:
        return Change(kind=kind, case=case, scheduler=cell.scheduler, spec=cell.spec, detail=detail)

    if cell.version is None:
        yield change(ChangeKind.UNTESTED, None, cell.reason)
        return
    if last and last.version != cell.version:
        yield change(ChangeKind.NEW_VERSION, None, f"{last.version} to {cell.version}")
    if news := _news(cell, last):
        yield change(news[0], cell.case, news[1])


def _news(cell: Cell, last: BaselineEntry | None) -> tuple[ChangeKind, str] | None:
    then = f"; it was {last.verdict} on {last.version}" if last else ""
    was_affected = last.verdict is Verdict.REPRODUCED if last else cell.expected is Expected.REPRODUCED
    # A miss of a case that hits by chance is no fix, so neither is a later hit a regression.
    was_clean = last is not None and last.verdict is Verdict.CLEAN and not cell.by_chance
    match cell.verdict:
        case Verdict.INCONCLUSIVE:
            return ChangeKind.UNTESTED, cell.reason
        case Verdict.OTHER_FAILURE if _only_open_bugs(cell):
            return ChangeKind.UNTESTED, f"a known bug got in the way: {cell.reason}"
        case Verdict.OTHER_FAILURE:
            return ChangeKind.NEW_FAILURE, cell.reason
        case Verdict.CLEAN if cell.control and cell.expected is Expected.REPRODUCED:
            return (
                ChangeKind.UNTESTED,
                "the lab missed this control's failure, so tonight's clean verdicts are in doubt",
            )
        case Verdict.REPRODUCED if cell.expected is Expected.CLEAN or was_clean:
            return ChangeKind.REGRESSION, f"on {cell.version} {cell.reason}{then}"
        case Verdict.CLEAN if was_affected and not cell.by_chance:
            return ChangeKind.FIXED, f"clean on {cell.version}{then or ', which the case calls affected'}"
    return None


def _only_open_bugs(cell: Cell) -> bool:
    version = cell.version or "0"
    open_bugs = {
        case.name for case in catalog.cases() if case.definition.expected(version) is not Expected.CLEAN
    }
    return all(open_bugs & set(failure.known) for failure in cell.failures)
