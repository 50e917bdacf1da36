"""The verdicts that a case can get, and those that it can expect."""

from collections.abc import Iterable
from enum import StrEnum

from lab.errors import Exit


class Verdict(StrEnum):
    """What came of running a case. The strongest comes first."""

    REPRODUCED = "reproduced"
    OTHER_FAILURE = "other-failure"
    INCONCLUSIVE = "inconclusive"
    CLEAN = "clean"
    NOT_APPLICABLE = "not-applicable"
    """The case cannot run on the release, so there was no trial."""


class Expected(StrEnum):
    """The verdict that a case should get on some release."""

    REPRODUCED = "reproduced"
    OTHER_FAILURE = "other-failure"
    INCONCLUSIVE = "inconclusive"
    CLEAN = "clean"
    EITHER = "either"
    """It is not known whether the release is affected, so `reproduced` and `clean` are both accepted."""

    def accepts(self, verdict: Verdict) -> bool:
        """Return whether the verdict is as expected. A case that does not apply never disappoints."""
        if verdict is Verdict.NOT_APPLICABLE:
            return True
        if self is Expected.EITHER:
            return verdict in (Verdict.REPRODUCED, Verdict.CLEAN)
        return verdict.value == self.value


def strongest(verdicts: Iterable[Verdict]) -> Verdict:
    """Return the verdict over several trials: one hit outweighs all else, and `clean` needs every trial clean."""
    return min(verdicts, key=list(Verdict).index)


def gravest(statuses: Iterable[Exit]) -> Exit:
    """Return the status over several results: bad news outweighs no answer, and that outweighs good news."""
    found = set(statuses) - {Exit.EXPECTED}
    if Exit.UNEXPECTED in found:
        return Exit.UNEXPECTED
    return Exit.INCONCLUSIVE if found else Exit.EXPECTED
