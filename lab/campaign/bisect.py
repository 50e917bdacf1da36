"""A bisection on real releases, and its result."""

import logging
import re
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Self

from packaging.version import Version
from pydantic import BaseModel

from lab import schedulers
from lab.campaign.boundary_search import Candidate, Search, boundaries
from lab.case.schema import Case
from lab.case.verdict import Expected, Verdict
from lab.catalog.known_bugs import Catalog
from lab.errors import Exit, InputError, LabError
from lab.judge import fast_clock
from lab.judge.series import summarize
from lab.release.image import ImageRequest
from lab.release.spec import base_for, check_base
from lab.runfolder.folder import new_folder
from lab.runtime.protocol import Runtime
from lab.schedulers.release import Release
from lab.text.json_format import Format
from lab.trial.run import quiet_trials
from lab.trial.runner import LocalRunner
from lab.trial.series import run_in_real_time

log = logging.getLogger(__name__)

_EXACT = re.compile(r"\d{1,3}\.\d{1,3}\.\d{1,3}")


class BoundaryVersions(BaseModel):
    """Where the failure was fixed and where it came in. Each is None unless there is exactly one such place."""

    last_affected: str | None = None
    """The last version before the fix. This and the next three are null unless there is exactly one."""
    first_clean: str | None = None
    """The first version with the fix."""
    last_clean: str | None = None
    """The last version before the bug came in."""
    first_affected: str | None = None
    """The first version with the bug."""


class LineResult(BoundaryVersions):
    """The boundaries within one release line."""

    line: str
    """The release line, such as 24.0."""


class BisectResult(BoundaryVersions):
    """What `bisect` prints."""

    case: str
    lines: list[LineResult]
    """The boundaries within each release line."""
    confidence: float | None
    """The probability that every release which is called clean is clean."""
    hits: int
    """How many trials on affected releases hit."""
    affected_trials: int
    """How many trials were run on affected releases."""
    releases: list[Candidate]
    """Every release in the search."""
    status: Exit
    run_dir: Path

    @classmethod
    def of(cls, case: str, search: Search, folder: Path) -> Self:
        """Describe a search that has been run."""
        hits, trials = search.hit_rate
        return cls(
            **dict(_versions(search.candidates)),
            case=case,
            lines=[LineResult(line=name, **dict(_versions(line))) for name, line in search.lines.items()],
            confidence=search.confidence,
            hits=hits,
            affected_trials=trials,
            releases=list(search.candidates),
            status=_status(search.candidates),
            run_dir=folder,
        )


BISECT = Format("bisect", BisectResult)


def _versions(candidates: Sequence[Candidate]) -> BoundaryVersions:
    found, versions = boundaries(candidates), BoundaryVersions()
    if len(found.fixed) == 1:
        versions.last_affected, versions.first_clean = (release.version for release in found.fixed[0])
    if len(found.introduced) == 1:
        versions.last_clean, versions.first_affected = (release.version for release in found.introduced[0])
    return versions


def _status(candidates: Sequence[Candidate]) -> Exit:
    found = boundaries(candidates)
    if found.fixed or found.introduced:
        return Exit.EXPECTED
    # The boundary may lie at a release that could not be tested.
    return Exit.INCONCLUSIVE if any(release.state == "skipped" for release in candidates) else Exit.UNEXPECTED


def run_bisect(
    runtime: Runtime, case: Case, specs: Sequence[str], parent: Path, base: str | None = None
) -> BisectResult:
    """Find where a case's failure was fixed or introduced, in a new folder under `parent`."""
    definition, specs, numbers = case.definition, list(dict.fromkeys(specs)), count(1)
    if len(specs) < 2:
        raise InputError("bisect needs at least two different releases: give --release for each")
    if not definition.failure or not definition.witness:
        raise InputError(
            f"{case.name} needs a `failure` to follow, and a `witness` to call any release clean"
        )
    check_base(base, specs)
    runner, folder = LocalRunner(runtime, Catalog([case])), new_folder(parent, f"bisect-{case.name}")

    def built(spec: str) -> Release:
        return runner.ensure_image(ImageRequest(spec, definition.scheduler, base_for(spec, base)))

    def trial(candidate: Candidate) -> tuple[Verdict, str]:
        try:
            release = built(candidate.spec)
            candidate.version = release.version
            if why_not := runner.why_not_applicable(definition, release):
                return Verdict.NOT_APPLICABLE, why_not
        except LabError as error:
            return Verdict.INCONCLUSIVE, f"not tested: {error}"
        judged, retried = runner.run_trial(case, release, folder / f"trial-{next(numbers)}"), []
        if fast_clock.is_in_doubt(judged, Expected.EITHER, runner.catalog):
            judged, retried = run_in_real_time(runner, judged, release), [judged]
        result = summarize(case, release, Expected.EITHER, [judged], runner.catalog, retried=retried)
        others = [failure.headline for failure in result.unexplained]
        candidate.other_failures = list(dict.fromkeys([*candidate.other_failures, *others]))
        candidate.unconfirmed_hit |= any(failure.own for failure in result.unconfirmed)
        # The search counts the misses of a case that hits by chance itself.
        deciding = result if result.failures or result.unconfirmed else judged
        log.info("%s (%s): %s", candidate.spec, release.version, deciding.verdict)
        return deciding.verdict, deciding.reason

    candidates = [_candidate(case, spec, built) for spec in _with_those_between(specs, definition.scheduler)]
    search = Search(_oldest_first(candidates), definition.trials)
    with quiet_trials():
        search.run(trial)
    result = BisectResult.of(case.name, search, folder)
    BISECT.write(folder / "bisect.json", result)
    return result


def _with_those_between(specs: Sequence[str], scheduler: str) -> Sequence[str]:
    """Return the specs as they are, or for two exact official versions all that lie between them."""
    named = schedulers.named(scheduler)
    if not named.has_official_binaries or len(specs) != 2 or not all(map(_EXACT.fullmatch, specs)):
        return specs
    low, high = sorted(map(Version, specs))
    versions = sorted({*specs, *named.builds().between(low, high)}, key=Version)
    log.info("%d official versions from %s to %s", len(versions), low, high)
    return versions


def _candidate(case: Case, spec: str, built: Callable[[str], Release]) -> Candidate:
    scheduler = schedulers.named(case.definition.scheduler)
    if _EXACT.fullmatch(spec) and scheduler.has_official_binaries:
        version = spec  # it is downloaded only if the search comes to it
    else:
        try:
            version = built(spec).version
        except LabError as error:
            return Candidate(spec=spec, version=None, line="", troubles=[str(error)])
    suspect = case.definition.expected(version) is Expected.REPRODUCED
    return Candidate(spec=spec, version=version, line=scheduler.release_line(version), suspect=suspect)


def _oldest_first(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Sort by version. Builds of one version, and those that are not available, stay in the order given."""
    available = [release for release in candidates if release.version]
    by_version = iter(sorted(available, key=lambda release: Version(release.version or "")))
    return [next(by_version) if release.version else release for release in candidates]
