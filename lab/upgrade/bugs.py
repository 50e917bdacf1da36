"""The known bugs that an upgrade fixes, brings in or leaves. These are pure functions of the record."""

from collections.abc import Iterator
from typing import Literal

from lab.case.verdict import Expected, Verdict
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


def checks(record: RehearsalRecord) -> Iterator[Check]:
    """Yield a failed check for each bug that blocks the upgrade, or else one that has passed."""
    if record.known_bugs is None:
        return
    blocking = [bug for bug in compare(record) if bug.blocking]
    for bug in blocking:
        yield check(_STAGE, f"{bug.case} is not brought in", [f"the upgrade {_brings_in(bug)}"])
    if not blocking:
        name = "no bug is brought in that this site is exposed to"
        yield check(_STAGE, name, [], f"{len(record.known_bugs)} cases weighed")


def warnings(record: RehearsalRecord) -> Iterator[str]:
    """Yield what an admin should know about the bugs that do not block the upgrade."""
    if record.known_bugs is None:
        return
    if record.old.image_id == record.new.image_id:
        yield "Both releases are one build, so no case was run: known bugs are listed by version."
    for known in record.known_bugs:
        if known.new.verdict in (Verdict.INCONCLUSIVE, Verdict.OTHER_FAILURE):
            outcome = f"{known.case} is {known.new.verdict} on {record.new.version}"
            yield f"With the site's config, {outcome}: {known.new.reason}"
    found = compare(record)
    for bug in found:
        if bug.move == "brings in" and not bug.exposed:
            unmet = f"It strikes only where {' and '.join(bug.preconditions)}, which is not so at this site."
            yield f"The upgrade {_brings_in(bug)} {unmet}"
    if left := [bug.case for bug in found if bug.move == "leaves" and bug.exposed]:
        yield f"This site is exposed to {', '.join(left)} in both releases."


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
    evidence = "by the case's ranges; both are one build"
    if known.new.verdict:
        evidence = f"{known.new.verdict} on {version} with the site's config"
    return Bug(
        case=known.case,
        title=known.title,
        move=change,
        exposed=known.exposed,
        preconditions=known.preconditions,
        fix=known.fix,
        workaround=known.workaround,
        evidence=evidence,
        blocking=change == "brings in" and known.exposed,
    )
