"""Whether the suite has found a change in something that the site uses. These are pure functions of the record."""

from collections.abc import Iterator

from lab.text import wording
from lab.upgrade.checkers.findings import Finding, doubt, passed, without_numbers
from lab.upgrade.record import RehearsalRecord
from lab.upgrade.results import Check

_STAGE, _NAME = "the suite", "nothing is lost or changed that the site uses"


def checks(record: RehearsalRecord) -> Iterator[Finding]:
    """Yield a failed check for each difference that touches the site, under its own id, and each doubt."""
    if not (suite := record.suite):
        return
    touching = [each for each in suite.differences if each.id in record.suite_uses]
    for each in touching:
        detail = f"{record.suite_uses[each.id]}, and in {each.place}: {each.summary}"
        yield Check(stage=_STAGE, name=_NAME, passed=False, detail=detail, id=each.id)
    for reason in suite.doubts:
        yield doubt(f"in the suite, with the site's config: {reason}", "suite", without_numbers(reason))
    if not (touching or suite.doubts):
        yield passed(_STAGE, _NAME, wording.counted(len(suite.scenarios), "scenario"))


def warnings(record: RehearsalRecord) -> Iterator[str]:
    """Yield how much else the suite has found."""
    if not (suite := record.suite):
        return
    if others := [each for each in suite.differences if each.blocks and each.id not in record.suite_uses]:
        yield (
            f"The suite shows {wording.counted(len(others), 'difference')} in what the site's files do not use. "
            "Its users' jobs may, and the report lists each."
        )
