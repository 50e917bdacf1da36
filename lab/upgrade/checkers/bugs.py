"""The known bugs that an upgrade fixes, brings in or leaves. These are pure functions of the record."""

from collections.abc import Iterator

from lab.case.verdict import Expected, Verdict
from lab.failure import describe
from lab.failure.failure import Failure
from lab.failure.signature import same_signature, signature_of
from lab.text import wording
from lab.upgrade.checkers.findings import Finding, doubt, failed, passed
from lab.upgrade.record import KnownBug, OnRelease, RehearsalRecord
from lab.upgrade.results import Bug, BugChange, Check

_STAGE = "known bugs"
_ORDER: tuple[BugChange, ...] = ("brings in", "leaves", "unknown", "fixes")


def is_affected(release: OnRelease) -> bool:
    """Return whether a release has the bug.

    The site's config can get in a trigger's way, so a miss does not overrule what the case knows.
    """
    return release.verdict is Verdict.REPRODUCED or (
        release.applies and release.expected is Expected.REPRODUCED
    )


def answer_on_new(known: KnownBug) -> OnRelease:
    """Return the trial that speaks for the new release: that with the site's config, unless it got in the way.

    It did if the case gave no result with it, or if the case's own check fails with it alone, on both releases.
    """
    new, plain = known.new, known.without_the_site
    is_the_sites_doing = known.is_a_check and new.verdict is known.old.verdict is Verdict.REPRODUCED
    return plain if plain and (new.verdict is Verdict.INCONCLUSIVE or is_the_sites_doing) else new


def compare(record: RehearsalRecord) -> list[Bug]:
    """Return the known bugs of either release. New ones come first, and among them those that can strike the site."""
    found = [bug for known in record.known_bugs or () if (bug := _bug(record, known))]
    return sorted(found, key=lambda bug: (_ORDER.index(bug.move), not bug.exposed))


def checks(record: RehearsalRecord) -> Iterator[Finding]:
    """Yield a failed check for each bug and each other failure that is new, and a doubt where a case shows nothing."""
    found: list[Finding] = []
    for known in record.known_bugs or ():
        if (bug := _bug(record, known)) and _counts_against(known, bug):
            name = f"{bug.case} is {'not brought in' if bug.move == 'brings in' else 'fixed'}"
            found.append(Check(stage=_STAGE, name=name, passed=False, detail=_in_words(bug), id=bug.case))
        found += _other_failures(record, known)
        if reason := _why_it_shows_nothing(record, known):
            found.append(doubt(reason, "case", known.case))
    verdicts = [answer_on_new(known).verdict for known in record.known_bugs or () if known.new.verdict]
    ran = [verdict for verdict in verdicts if verdict is not Verdict.NOT_APPLICABLE]
    if ran and 2 * ran.count(Verdict.INCONCLUSIVE) >= len(ran):
        found.append(
            doubt(f"{ran.count(Verdict.INCONCLUSIVE)} of the {len(ran)} cases that ran gave no result")
        )
    if ran and not found:
        detail = f"{wording.counted(len(ran), 'case')} ran on {record.new.version}"
        found.append(passed(_STAGE, "no bug is brought in that this site is exposed to", detail))
    yield from found


def _counts_against(known: KnownBug, bug: Bug) -> bool:
    """Return whether the bug is new to this site, or strikes on a release that is said to fix it."""
    new = answer_on_new(known)
    is_not_fixed = (
        new.verdict is Verdict.REPRODUCED
        and new.expected is Expected.CLEAN
        and known.old.expected is not Expected.CLEAN
    )
    return is_not_fixed or (bug.move == "brings in" and known.exposed)


def new_failures(known: KnownBug) -> list[Failure]:
    """Return the failures beside the case's own that the new release shows, and the old one is not known to."""
    return [
        failure
        for failure in known.new.other_failures
        if not any(same_signature(failure, earlier) for earlier in known.old.other_failures)
    ]


def _other_failures(record: RehearsalRecord, known: KnownBug) -> Iterator[Finding]:
    for failure in new_failures(known):
        seen = f"in {known.case} on {record.new.version}, {describe.headline(failure)}"
        # A failed check may follow from the site's config, and the old release may have died before it was asked.
        if known.old.verdict is Verdict.INCONCLUSIVE and failure.kind == "check":
            yield doubt(
                f"{seen}; whether {record.old.version} does the same is not known", signature_of(failure)
            )
        else:
            detail = f"{seen}, which {record.old.version} does not do"
            yield failed(
                _STAGE, f"{known.case} shows no new failure", detail, "failure", signature_of(failure)
            )


def _why_it_shows_nothing(record: RehearsalRecord, known: KnownBug) -> str | None:
    """Return why a case that gave no result leaves the decision in doubt, if it does."""
    outcome = f"with the site's config, {known.case} gives no result on {record.new.version}"
    if known.new.verdict is Verdict.INCONCLUSIVE and known.old.verdict is Verdict.CLEAN:
        return f"{outcome}, and it does on {record.old.version}: {known.new.reason}"
    # A bug that the site has today cannot be brought in.
    if answer_on_new(known).verdict is Verdict.INCONCLUSIVE and not is_affected(known.old):
        return f"{outcome}: {known.new.reason}"
    return None


def warnings(record: RehearsalRecord) -> Iterator[str]:
    """Yield what an admin should know about the bugs that do not block the upgrade."""
    if record.known_bugs is None or record.changes_only_config:
        return
    if record.is_one_build:
        yield "Both releases are one build, so no case was run: known bugs are listed by version."
    if hindered := [known.case for known in record.known_bugs if answer_on_new(known) is not known.new]:
        yield f"The site's config gets in the way of {', '.join(hindered)}, which ran without it."
    for known in record.known_bugs:
        if answer_on_new(known).verdict is Verdict.INCONCLUSIVE and not _why_it_shows_nothing(record, known):
            yield f"{known.case} gives no result on {record.new.version}, but the site has its bug today."
    found = compare(record)
    for bug in found:
        if bug.move == "brings in" and not bug.exposed and not bug.blocking and not bug.accepted:
            where = " and ".join(bug.preconditions)
            yield f"T{_in_words(bug)[1:]} It strikes only where {where}, which is not so at this site."
    if left := [bug.case for bug in found if bug.move == "leaves" and bug.exposed]:
        yield f"This site is exposed to {', '.join(left)} in both releases."


def _in_words(bug: Bug) -> str:
    if bug.move != "brings in":
        return f"the upgrade should fix {bug.case} ({bug.title}), and it was {bug.evidence}."
    fix = f"It is fixed in {bug.fix}." if bug.fix else "No release is known to fix it."
    rare = f" It strikes only when {bug.only_when}." if bug.only_when else ""
    return f"the upgrade brings in {bug.case} ({bug.title}): {bug.evidence}.{rare} {fix}"


def _change(known: KnownBug) -> BugChange | None:
    new = answer_on_new(known)
    if is_affected(new):
        return "leaves" if is_affected(known.old) else "brings in"
    if not is_affected(known.old):
        return None
    # A miss of a case that hits by chance shows no fix.
    is_shown = new.verdict is Verdict.CLEAN and not known.by_chance
    return "fixes" if is_shown or new.expected is Expected.CLEAN else "unknown"


def _bug(record: RehearsalRecord, known: KnownBug) -> Bug | None:
    if not (change := _change(known)):
        return None
    new, evidence = answer_on_new(known), "by the case's ranges; it was not run"
    if new.verdict:
        config = "with" if new is known.new else "without"
        evidence = f"{new.verdict} on {record.new.version} {config} the site's config"
    is_back = new.verdict is Verdict.REPRODUCED and new.expected is Expected.CLEAN
    bug = Bug(
        case=known.case,
        title=known.title,
        move=change,
        exposed=known.exposed,
        preconditions=known.preconditions,
        only_when=known.only_when,
        accepted=known.case.lower() in record.accepted,
        fix=None if is_back else known.fix,
        workaround=known.workaround,
        evidence=evidence,
        blocking=False,
    )
    return bug.model_copy(update={"blocking": _counts_against(known, bug) and not bug.accepted})
