"""Turns a comparison or a rehearsal into the findings that fail a nightly run."""

from collections.abc import Sequence

from lab.campaign.cell import Compared
from lab.campaign.changes import ChangeKind, Finding
from lab.compare.accepted import finding_id
from lab.compare.results import ComparisonResult, Difference
from lab.upgrade.record import BEFORE_UPGRADE
from lab.upgrade.results import UpgradeResult


def of_the_suite(result: ComparisonResult, earlier: Sequence[Finding]) -> Compared:
    """Return what was lost or changed. A difference that only takes an earlier one back is that one's fix."""
    seen = {move for each in result.differences for move in _moves(each)}
    undone = [each for each in earlier if each.undone_by and seen.issuperset(each.undone_by)]
    undoing = {move for each in undone for move in each.undone_by}
    findings = [
        Finding(
            id=each.id,
            kind=ChangeKind.DIFFERENCE,
            detail=f"{each.place}: {each.summary}{_of_upstream(each)}",
            version=result.new.version,
            image_id=result.new.image_id,
            undone_by=_moves(each, backwards=True),
        )
        for each in result.differences
        if each.kind.blocks and not each.is_a_fix and not undoing.issuperset(_moves(each))
    ]
    return Compared(
        headline=result.headline,
        since=result.old,
        next_with=result.new,
        findings=findings,
        undone=[each.id for each in undone],
        doubt="; ".join(result.doubts[:3]) or None,
        result=result,
        run_dir=result.run_dir,
    )


def of_a_rehearsal(result: UpgradeResult, earlier: Sequence[Finding]) -> Compared:
    """Return what would break the site. It starts from the same build as the last, so what it lacks is fixed."""
    failed = {
        check.id: check
        for check in reversed(result.checks)
        if check.id and not check.passed and check.stage != BEFORE_UPGRADE
    }
    doubt = "; ".join(each.reason for each in result.doubts if not each.accepted) or None
    is_whole = not doubt and result.is_finished
    return Compared(
        headline=f"{result.decision.upper()}: {'; '.join(result.reasons[:3])}",
        since=result.old,
        next_with=result.new,
        findings=[
            Finding(
                id=id,
                kind=ChangeKind.BREAKS_THE_SITE,
                detail=check.detail,
                version=result.new.version,
                image_id=result.new.image_id,
            )
            for id, check in reversed(failed.items())
        ],
        undone=[each.id for each in earlier if each.id not in failed] if is_whole else [],
        doubt=doubt,
        result=result.suite,
        run_dir=result.run_dir,
    )


def _of_upstream(difference: Difference) -> str:
    if entry := difference.upstream:
        return f" (perhaps announced in {', '.join(filter(None, [entry.version, entry.ticket]))})"
    return " (no entry in upstream's notes)" if difference.is_unannounced else ""


def _moves(difference: Difference, *, backwards: bool = False) -> tuple[str, ...]:
    """Return a digest of each way in which it leads from one answer to another, so that a baseline has no output."""
    pairs = [(each.before, each.after) for each in difference.examples] or [
        (difference.before, difference.after)
    ]
    return tuple(
        sorted({finding_id("move", difference.field, *(pair[::-1] if backwards else pair)) for pair in pairs})
    )
