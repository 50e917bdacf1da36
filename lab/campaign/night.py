"""What a night's matrix means, beside the baseline: what was last known of each cell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel

from lab import schedulers, settings
from lab.campaign.cell import Cell, Place
from lab.case import catalog
from lab.case.model import Folded
from lab.case.schema import Case
from lab.errors import Exit
from lab.trial.folder import read_as, write_json
from lab.trial.verdict import Verdict

FIRST = "There was no baseline yet, so the cells were compared with what their cases expect."
_OFFICIAL = ("lts", "latest", "latest/beta")
_DEBIAN = ("debian:trixie", "debian:sid")


class Kind(StrEnum):
    """In the order in which a summary gives them."""

    REGRESSION = "regression"
    NEW_FAILURE = "new failure"
    UNTESTED = "not tested"
    FIXED = "newly fixed"
    NEW_VERSION = "new version"


@dataclass(frozen=True)
class Change:
    kind: Kind
    case: str | None
    scheduler: str
    spec: str
    detail: str


class Known(BaseModel):
    place: Place
    version: str
    verdict: Annotated[Verdict | Literal["not-applicable"], Folded]


class Baseline(BaseModel):
    known: list[Known]


def moving_specs(cases: Sequence[Case]) -> tuple[list[str], list[str]]:
    """The releases of a night, and what the user should know about them."""
    if not any(schedulers.named(case.definition.scheduler).download_site for case in cases):
        return [*_DEBIAN], []
    if settings.offline() and not settings.download_site():
        return [*_DEBIAN], [f"Offline, so Debian's releases were tested, and not {', '.join(_OFFICIAL)}."]
    return [*_OFFICIAL, *_DEBIAN], []


def read(path: Path) -> dict[Place, Known]:
    return {entry.place: entry for entry in read_as(Baseline, path).known} if path.exists() else {}


def write(path: Path, before: dict[Place, Known], cells: Sequence[Cell]) -> None:
    """A cell that gave no answer tonight keeps its last one, so that no regression slips through a bad night."""
    tonight = {
        cell.place: Known.model_validate(
            {"place": cell.place, "version": cell.version, "verdict": cell.verdict}
        )
        for cell in cells
        if cell.version and (cell.verdict in (Verdict.REPRODUCED, Verdict.CLEAN) or cell.place not in before)
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    write_json(path, Baseline(known=list((before | tonight).values())).model_dump())


def changes(cells: Sequence[Cell], before: dict[Place, Known]) -> list[Change]:
    return in_order([change for cell in cells for change in _changes(cell, before.get(cell.place))])


def in_order(found: Sequence[Change]) -> list[Change]:
    return sorted(dict.fromkeys(found), key=lambda change: list(Kind).index(change.kind))


def status_of(found: Sequence[Change]) -> Exit:
    kinds = {change.kind for change in found}
    if kinds & {Kind.REGRESSION, Kind.NEW_FAILURE}:
        return Exit.UNEXPECTED
    return Exit.INCONCLUSIVE if Kind.UNTESTED in kinds else Exit.EXPECTED


def _changes(cell: Cell, last: Known | None) -> Iterator[Change]:
    if cell.version is None:
        yield Change(Kind.UNTESTED, None, cell.scheduler, cell.spec, cell.reason)
        return
    if last and last.version != cell.version:
        yield Change(Kind.NEW_VERSION, None, cell.scheduler, cell.spec, f"{last.version} to {cell.version}")
    if news := _news(cell, last):
        yield Change(news[0], cell.case, cell.scheduler, cell.spec, news[1])


def _news(cell: Cell, last: Known | None) -> tuple[Kind, str] | None:
    was = last.verdict if last else None
    then = f"; it was {last.verdict} on {last.version}" if last else ""
    match cell.verdict:
        case Verdict.INCONCLUSIVE:
            return Kind.UNTESTED, cell.reason
        case Verdict.OTHER_FAILURE if _only_open_bugs(cell):
            return Kind.UNTESTED, f"a known bug got in the way: {cell.reason}"
        case Verdict.OTHER_FAILURE:
            return Kind.NEW_FAILURE, cell.reason
        case Verdict.CLEAN if cell.control and cell.expected == Verdict.REPRODUCED:
            return (
                Kind.UNTESTED,
                "the lab missed this control's failure, so tonight's clean verdicts are in doubt",
            )
        # A miss of a case that hits by chance is no fix, so neither is a later hit a regression.
        case Verdict.REPRODUCED if cell.expected == Verdict.CLEAN or (
            was == Verdict.CLEAN and not cell.by_chance
        ):
            return Kind.REGRESSION, f"on {cell.version} {cell.reason}{then}"
        case Verdict.CLEAN if not cell.by_chance and (was or cell.expected) == Verdict.REPRODUCED:
            return Kind.FIXED, f"clean on {cell.version}{then or ', which the case calls affected'}"
    return None


def _only_open_bugs(cell: Cell) -> bool:
    open_bugs = {
        case.name for case in catalog.cases() if case.definition.expected(cell.version or "0") != "clean"
    }
    return all(open_bugs & set(failure.known) for failure in cell.failures)
