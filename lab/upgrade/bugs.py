"""The known bugs that an upgrade fixes, brings in or leaves. These are pure functions of the record."""

from collections.abc import Iterator
from typing import Literal

from lab.case.verdict import Expected, Verdict
from lab.detect.failure import Unknown
from lab.upgrade.checks import check
from lab.upgrade.record import KnownBug, OnRelease, RehearsalRecord
from lab.upgrade.results import Bug, Check

_STAGE = "known bugs"


def is_affected(release: OnRelease) -> bool:
    """Return whether a release has the bug.

    The site's config can get in a trigger's way, so a miss does not overrule what the case knows.
    """
    return release.verdict is Verdict.REPRODUCED or (
        release.applies and release.expected is Expected.REPRODUCED
    )


def compare(record: RehearsalRecord) -> list[Bug]:
    """Return the known bugs of either release. New ones come first, and among them those that can strike the site."""
    found = [bug for known in record.known_bugs or () if (bug := _bug(known, record.new.version))]
    return sorted(found, key=lambda bug: (bug.move != "brings in", bug.move != "leaves", not bug.exposed))


def checks(record: RehearsalRecord) -> Iterator[Check | Unknown]:
    """Yield a failed check for each bug that blocks the upgrade, and each case that shows nothing.

    Only if there is neither does a check pass.
    """
    if record.known_bugs is None:
        return
    found = compare(record)
    results: list[Check | Unknown] = [
        check(
            _STAGE,
            f"{bug.case} is not brought in",
            [f"the upgrade {_brings_in(bug)} To go on with it, add --accept {bug.case}."],
        )
        for bug in found
        if bug.blocking
    ]
    results += filter(None, (_unexpected_outcome(record, known) for known in record.known_bugs))
    name = "no bug is brought in that this site is exposed to"
    if any(bug.move == "brings in" and bug.exposed for bug in found):
        name = "the only bugs that are brought in need a rare trigger, or were accepted"
    yield from results or [check(_STAGE, name, [], f"{len(record.known_bugs)} cases weighed")]


def _unexpected_outcome(record: RehearsalRecord, known: KnownBug) -> Check | Unknown | None:
    """Judge a case that neither hit nor missed on the new release. A failure that the old one has too is no news."""
    outcome = _outcome(record, known)
    if known.new.verdict is Verdict.INCONCLUSIVE and known.exposed:
        return None if _can_do_without(record, known) else Unknown(outcome)
    if known.new.verdict is not Verdict.OTHER_FAILURE:
        return None
    if known.old.failures and set(known.new.failures) <= set(known.old.failures):
        return None
    if known.old.verdict in (Verdict.CLEAN, Verdict.REPRODUCED, Verdict.OTHER_FAILURE):
        problem = f"{outcome}, which {record.old.version} does not do"
        return check(_STAGE, f"{known.case} shows no new failure", [problem])
    return Unknown(f"{outcome}; whether {record.old.version} does the same is not known")


def _can_do_without(record: RehearsalRecord, known: KnownBug) -> bool:
    """Return whether a decision needs no answer from this case.

    Among dozens of triggers, a site's config gets in the way of some. A bug that the site has today cannot be brought
    in. But if most cases give no answer, the new release itself may be the cause.
    """
    verdicts = [each.new.verdict for each in record.known_bugs or () if each.new.verdict]
    cannot_matter = is_affected(known.old) or not _can_block(known)
    return cannot_matter and 2 * verdicts.count(Verdict.INCONCLUSIVE) < len(verdicts)


def _outcome(record: RehearsalRecord, known: KnownBug) -> str:
    return f"with the site's config, {known.case} is {known.new.verdict} on {record.new.version}: {known.new.reason}"


def warnings(record: RehearsalRecord) -> Iterator[str]:
    """Yield what an admin should know about the bugs that do not block the upgrade."""
    if record.known_bugs is None:
        return
    if record.old.image_id == record.new.image_id:
        yield "Both releases are one build, so no case was run: known bugs are listed by version."
    for known in record.known_bugs:
        is_odd = known.new.verdict in (Verdict.INCONCLUSIVE, Verdict.OTHER_FAILURE)
        if is_odd and not _unexpected_outcome(record, known):
            if known.new.verdict is Verdict.OTHER_FAILURE:
                why = "So it is on the old release"
            elif not known.exposed:
                why = "This site is not exposed to its bug"
            elif is_affected(known.old):
                why = "The old release has its bug, so the upgrade cannot bring that in"
            else:
                why = "Its bug would only be a warning"
            yield f"W{_outcome(record, known)[1:]}. {why}."
    found = compare(record)
    for bug in found:
        if bug.move == "brings in" and not bug.blocking:
            yield f"The upgrade {_brings_in(bug)} {_why_it_does_not_block(bug)}"
    if left := [bug.case for bug in found if bug.move == "leaves" and bug.exposed]:
        yield f"This site is exposed to {', '.join(left)} in both releases."


def _why_it_does_not_block(bug: Bug) -> str:
    if not bug.exposed:
        return f"It strikes only where {' and '.join(bug.preconditions)}, which is not so at this site."
    return "It was accepted with --accept." if bug.accepted else f"It strikes only when {bug.only_when}."


def _brings_in(bug: Bug) -> str:
    fix = f"It is fixed in {bug.fix}." if bug.fix else "No release is known to fix it."
    return f"brings in {bug.case} ({bug.title}): {bug.evidence}. {fix}"


def _bug(known: KnownBug, version: str) -> Bug | None:
    in_old, in_new = is_affected(known.old), is_affected(known.new)
    if not in_old and not in_new:
        return None
    if known.by_chance and known.new.expected is Expected.EITHER:
        in_new = True  # a miss of a case that hits by chance shows no fix
    change: Literal["fixes", "brings in", "leaves"] = "brings in"
    if in_old:
        change = "leaves" if in_new else "fixes"
    evidence = "by the case's ranges; it was not run"
    if known.new.verdict:
        evidence = f"{known.new.verdict} on {version} with the site's config"
    return Bug(
        case=known.case,
        title=known.title,
        move=change,
        exposed=known.exposed,
        preconditions=known.preconditions,
        only_when=known.only_when,
        accepted=known.accepted,
        fix=known.fix,
        workaround=known.workaround,
        evidence=evidence,
        blocking=change == "brings in" and _can_block(known),
    )


def _can_block(known: KnownBug) -> bool:
    """Return whether the answer is no-go if the upgrade brings this bug in.

    Every release has new bugs that need some rare command. They count only if the admin has asked about them.
    """
    return known.exposed and not known.accepted and (known.was_named or not known.only_when)
