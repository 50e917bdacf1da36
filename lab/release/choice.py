"""Which release a case runs on."""

import logging

from lab import schedulers
from lab.case.schema import Definition
from lab.errors import LabError
from lab.release import image
from lab.release.release import Release

log = logging.getLogger(__name__)


def choose(case: Definition, named: str | None) -> tuple[Release, list[str]]:
    """The release, and notes on those that were passed over. One that the user named is never substituted."""
    *preferred, last = (
        [named] if named else case.releases or schedulers.named(case.scheduler).default_releases
    )
    notes: list[str] = []
    for spec in preferred:
        try:
            return image.obtain(spec, case.scheduler), notes
        except LabError as error:
            notes.append(f"Skipped {spec}: {error}")
            log.info("%s", notes[-1])
    return image.obtain(last, case.scheduler), notes
