"""A bisection on real releases."""

import logging
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from packaging.version import Version

from lab import schedulers
from lab.campaign import crowd
from lab.campaign.bisect import Candidate, Search
from lab.case.schema import Case
from lab.errors import LabError
from lab.release import image
from lab.release.site import Site
from lab.release.sources import official
from lab.trial.outcome import NOT_APPLICABLE
from lab.trial.run import run_trial

log = logging.getLogger(__name__)

_EXACT = re.compile(r"\d{1,3}\.\d{1,3}\.\d{1,3}")


def search(case: Case, specs: Sequence[str], folder: Path) -> Search:
    known, numbers = case.definition, count(1)
    scheduler = schedulers.named(known.scheduler)

    def candidate(spec: str) -> Candidate:
        try:
            # An official version is downloaded only if the search comes to it.
            lazy = _EXACT.fullmatch(spec) and scheduler.download_site
            version = spec if lazy else image.obtain(image.Order(spec, scheduler.name)).version
        except LabError as error:
            return Candidate(spec, None, "", troubles=[str(error)])
        return Candidate(
            spec, version, scheduler.release_line(version), known.expected(version) == "reproduced"
        )

    def trial(chosen: Candidate) -> tuple[str, str]:
        try:
            release = image.obtain(image.Order(chosen.spec, scheduler.name))
        except LabError as error:
            return "not tested", str(error)
        chosen.version = release.version
        if not known.applies_to(release.version):
            return NOT_APPLICABLE, f"the case needs {' or '.join(known.requires)}"
        result = run_trial(case, release, folder / f"trial-{next(numbers)}")
        log.info("%s (%s): %s", chosen.spec, release.version, result.verdict)
        return result.verdict, result.reason

    if len(specs) == 2 and all(map(_EXACT.fullmatch, specs)) and scheduler.download_site:
        low, high = sorted(map(Version, specs))
        specs = sorted({*specs, *official.between(Site(scheduler.download_site), low, high)}, key=Version)
        log.info("%d official versions from %s to %s", len(specs), low, high)
    found = Search(_oldest_first([candidate(spec) for spec in specs]), known.trials)
    with crowd.hushed():
        found.run(trial)
    return found


def _oldest_first(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Builds of one version, and those that could not be had, stay in the order given."""
    dated = iter(
        sorted((each for each in candidates if each.version), key=lambda each: Version(each.version or ""))
    )
    return [next(dated) if each.version else each for each in candidates]
