"""Compares one cell with its entry in the baseline, and finds its regressions and new failures."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

from pydantic import AwareDatetime, BaseModel, Field

from lab.campaign.cell import HUNT, Cell, CellKey
from lab.campaign.changes import Change, ChangeKind, Finding
from lab.case.model import LowerCased
from lab.case.verdict import Expected, Verdict
from lab.compare.accepted import Accepted, finding_id
from lab.judge.results import FailureResult
from lab.schedulers.release import Release

_ANSWERS = (Verdict.REPRODUCED, Verdict.CLEAN)
_IF_SET = Field(exclude_if=lambda value: not value)


class BaselineEntry(BaseModel):
    """The last answer of one cell, and its findings that have not been fixed."""

    place: CellKey
    """Which cell this is."""
    version: str
    verdict: Annotated[Verdict, LowerCased]
    """Its last verdict."""
    date: Annotated[AwareDatetime | None, _IF_SET] = None
    """When it got that verdict."""
    missed_on: Annotated[str | None, _IF_SET] = None
    """The image on which the case was clean although it calls the version affected."""
    findings: Annotated[list[Finding], _IF_SET] = []
    """Its findings that have not been fixed."""
    build: Annotated[Release | None, _IF_SET] = None
    """For a comparison, the build that the next run compares with."""
    tried: Annotated[str | None, _IF_SET] = None
    """The build and the site of the last rehearsal that gave an answer."""


def next_entry(cell: Cell, last: BaselineEntry | None) -> BaselineEntry | None:
    """Return what is known once the cell is taken in. One with no answer, or an outdated one, keeps the last."""
    findings = open_findings(cell, last)
    if cell.version is None or (cell.case == HUNT and not findings):
        return last
    is_better = (
        cell.compared or last is None or last.verdict is Verdict.NOT_APPLICABLE or cell.verdict in _ANSWERS
    )
    if last and (_is_outdated(cell, last) or not is_better):
        return last.model_copy(update={"findings": findings})
    is_a_miss = (cell.verdict, cell.expected) == (Verdict.CLEAN, Expected.REPRODUCED)
    return BaselineEntry(
        place=cell.key,
        version=cell.version,
        verdict=cell.verdict,
        date=cell.date,
        missed_on=cell.image_id if is_a_miss else None,
        findings=findings,
        build=cell.compared.next_with if cell.compared else None,
        tried=cell.compared.tried if cell.compared else None,
    )


def open_findings(cell: Cell, last: BaselineEntry | None) -> list[Finding]:
    """Return the regressions and new failures that the cell has, and the earlier ones that it shows no fix for."""
    current = _seen_now(cell, last)
    # One that strikes and is not among those has since become an open bug of the catalog.
    seen = {finding.id for finding in current} | {_failure_id(cell, failure) for failure in cell.failures}
    return current + [
        finding
        for finding in _earlier(cell, last)
        if finding.id not in seen and (_is_outdated(cell, last) or not _shows_a_fix(cell, finding))
    ]


def changes_of(cell: Cell, last: BaselineEntry | None, accepted: Accepted) -> Iterator[Change]:
    """Yield all that there is to report of a cell."""

    def change(kind: ChangeKind, case: str | None, detail: str, id: str | None = None) -> Change:
        found = Change(kind=kind, detail=detail, id=id, accepted=accepted.get(id or ""), **dict(cell.key))
        return found.model_copy(update={"case": case})

    current, findings = _seen_now(cell, last), open_findings(cell, last)
    yield from (change(finding.kind, cell.case, finding.detail, finding.id) for finding in current)
    yield from still_open(cell.key, findings[len(current) :], accepted)
    if cell.version is None:
        yield change(ChangeKind.UNTESTED, HUNT if cell.case == HUNT else None, cell.reason)
        return
    if _is_outdated(cell, last) or cell.case == HUNT:
        last = None
    if last and last.version != cell.version:
        yield change(ChangeKind.NEW_VERSION, None, f"{last.version} to {cell.version}")
    if cell.compared and cell.release:
        if doubt := cell.compared.doubt:
            yield change(ChangeKind.UNTESTED, cell.case, doubt, doubt_id(cell.key, cell.release))
        for fixed in (each for each in _earlier(cell, last) if each.id in cell.compared.undone):
            yield change(ChangeKind.FIXED, cell.case, f"gone on {cell.version}: {fixed.detail}")
    elif why := _why_untested(cell):
        yield change(ChangeKind.UNTESTED, cell.case, why)
    elif cell.verdict is Verdict.NOT_APPLICABLE and last and last.verdict is not Verdict.NOT_APPLICABLE:
        detail = f"it ran on {last.version}, and cannot on {cell.version}: {cell.reason}"
        yield change(ChangeKind.UNTESTED, cell.case, detail, _id("untested", cell))
    elif cell.verdict is Verdict.CLEAN and _was_affected(cell, last) and not findings:
        then = f"; it was {last.verdict} on {last.version}" if last else ", which the case calls affected"
        yield change(ChangeKind.FIXED, cell.case, f"clean on {cell.version}{then}")


def doubt_id(key: CellKey, release: Release) -> str:
    """Return the id by which a user lets a build pass that could not be compared with the last."""
    return finding_id("untested", key.case, key.scheduler, key.spec, release.image_id)


def still_open(key: CellKey, findings: Sequence[Finding], accepted: Accepted) -> Iterator[Change]:
    """Yield the earlier findings that did not strike in this run, but for the accepted ones."""
    for finding in findings:
        if finding.id not in accepted:
            detail = f"last seen on {finding.version}, and no run has shown a fix: {finding.detail}"
            yield Change(kind=finding.kind, detail=detail, id=finding.id, **dict(key))


def _seen_now(cell: Cell, last: BaselineEntry | None) -> list[Finding]:
    """Return the regressions and the new failures among the cell's own trials."""
    if (version := cell.version) is None:
        return []
    if cell.compared:
        return cell.compared.findings
    found: dict[str, Finding] = {}
    finding = partial(Finding, version=version, image_id=cell.image_id, case_sha256=cell.case_sha256)
    if (since := _why_a_regression(cell, last)) is not None:
        for id, headline in _hits(cell):
            found[id] = finding(id=id, kind=ChangeKind.REGRESSION, detail=f"on {version} {headline}{since}")
    for failure in cell.unexplained:
        id = _failure_id(cell, failure)
        found[id] = finding(id=id, kind=ChangeKind.NEW_FAILURE, detail=failure.headline)
    return list(found.values())


def _hits(cell: Cell) -> Iterator[tuple[str, str]]:
    """Yield the id and the headline of each failure that is the case's own."""
    first = cell.failures[:1] if cell.verdict is Verdict.REPRODUCED else []
    for failure in [failure for failure in cell.failures if failure.own] or first:
        # The shipped signatures name one bug each. Any other may be loose enough for several.
        identity = () if cell.shipped and cell.case in failure.known else failure.identity
        yield _id("regression", cell, *identity), failure.headline
    if cell.verdict is Verdict.REPRODUCED and not cell.failures:
        yield _id("regression", cell), cell.reason


def _why_a_regression(cell: Cell, last: BaselineEntry | None) -> str | None:
    """Return what to add to the report of a hit in this cell, or None if a hit is no regression."""
    if last and last.verdict is Verdict.CLEAN and not _is_outdated(cell, last):
        # A miss by chance is no fix, so neither is a later hit a regression.
        was_chance = cell.by_chance or (last.missed_on is not None and last.missed_on == cell.image_id)
        if cell.expected is Expected.CLEAN or not was_chance:
            return f"; it was clean on {last.version}"
    if any(finding.kind is ChangeKind.REGRESSION for finding in _earlier(cell, last)):
        return "; an earlier run found this regression too"
    return "" if cell.expected is Expected.CLEAN else None


def _shows_a_fix(cell: Cell, finding: Finding) -> bool:
    """Return whether a cell that lacks a finding shows it to be gone. On the very same build it has only missed it."""
    if cell.compared:
        return finding.id in cell.compared.undone
    if cell.verdict not in _ANSWERS or cell.unconfirmed or cell.case == HUNT:
        return False
    if (cell.version, cell.case_sha256) != (finding.version, finding.case_sha256):
        return True
    return not cell.by_chance and (cell.image_id is None or cell.image_id != finding.image_id)


def _why_untested(cell: Cell) -> str | None:
    if cell.verdict is Verdict.INCONCLUSIVE:
        return cell.reason
    if cell.unconfirmed:
        return cell.why_unconfirmed
    if cell.verdict is Verdict.OTHER_FAILURE and not cell.unexplained:
        return f"a known bug got in the way: {cell.reason}"
    if cell.verdict is Verdict.CLEAN and cell.control and cell.expected is Expected.REPRODUCED:
        return "the lab missed this control's failure, so tonight's clean verdicts are in doubt"
    return None


def _was_affected(cell: Cell, last: BaselineEntry | None) -> bool:
    was_hit = last.verdict is Verdict.REPRODUCED if last else cell.expected is Expected.REPRODUCED
    return was_hit and not cell.by_chance


def _earlier(cell: Cell, last: BaselineEntry | None) -> list[Finding]:
    """Return the findings that were open. With no entry, those that the cell's own night gave it stand in."""
    return last.findings if last else cell.findings


def _is_outdated(cell: Cell, last: BaselineEntry | None) -> bool:
    """Return whether the baseline has seen a later run of this cell, as when an old folder is reported again."""
    return bool(last and last.date and cell.date and cell.date < last.date)


def _failure_id(cell: Cell, failure: FailureResult) -> str:
    return _id("failure", cell, *failure.identity)


def _id(kind: str, cell: Cell, *identity: object) -> str:
    return finding_id(kind, cell.case, cell.scheduler, cell.spec, *identity)
