"""Holds each new build against the last one of its spec: by the suite, and by a rehearsal with the user's site."""

import hashlib
import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from packaging.version import Version

from lab.campaign.baseline import Known
from lab.campaign.cell import SITE, SUITE, Cell, CellKey, Compared
from lab.campaign.findings import BaselineEntry, doubt_id
from lab.campaign.matrix import MatrixOptions
from lab.case.verdict import Verdict
from lab.compare.accepted import Accepted
from lab.errors import Exit, Interrupted, LabError
from lab.nightly import outcomes
from lab.nightly.site import NightlySite
from lab.release import spec
from lab.release.image import ImageRequest
from lab.schedulers.release import Release
from lab.suite.run import Request, Subject, compare
from lab.suite.scenarios import Scenario
from lab.trial.runner import Runner

log = logging.getLogger(__name__)

_OFFICIAL = re.compile(r"lts|latest|[\d.x]+")


@dataclass(frozen=True)
class Wanted:
    """What a nightly run is to compare builds by."""

    scenarios: Sequence[Scenario] = ()
    is_whole_suite: bool = False
    site: NightlySite | None = None

    def of(self, scheduler: str) -> list[Scenario]:
        """Return one scheduler's scenarios."""
        return [each for each in self.scenarios if each.case.definition.scheduler == scheduler]

    def names(self) -> dict[str, list[str]]:
        """Return what each scheduler's comparisons are called in the baseline.

        A few scenarios have a name of their own, or a run of them would pass a build for the whole suite.
        """
        found = {}
        for scheduler in dict.fromkeys(each.case.definition.scheduler for each in self.scenarios):
            found[scheduler] = [f"{SUITE}{self._part(scheduler)}"]
        if site := self.site:
            name = f"{SITE} {site.folder}{self._part(site.scheduler)}"
            found.setdefault(site.scheduler, []).append(name)
        return found

    def _part(self, scheduler: str) -> str:
        if self.is_whole_suite:
            return ""
        first, *more = sorted(each.case.name for each in self.of(scheduler)) or ["no scenario"]
        digest = hashlib.sha256(repr(more).encode()).hexdigest()[:6]
        return f" ({first} and {len(more)} more, {digest})" if more else f" ({first})"


@dataclass(frozen=True)
class Comparer:
    """Fills the cells of one nightly run that compare two builds."""

    runner: Runner
    wanted: Wanted
    options: MatrixOptions
    keys: Sequence[CellKey]
    """Those of every shard."""
    before: Known
    accepted: Accepted
    folder: Path
    baseline: Path
    _builds: dict[tuple[str, str], Release] = field(default_factory=dict)

    def cell(self, key: CellKey) -> Cell:
        """Return what today's build of a spec does differently. One that was compared before costs nothing."""
        try:
            release = self._today(key)
        except LabError as error:
            return Cell.untested(key, str(error))
        last = self.before.get(key)
        try:
            compared = self._since(key, last, release) if last and last.build else self._first(key, release)
            # The build before stays until the next one comes, so that a report's commands can show a difference again.
            if compared.since or not last or last.build != compared.next_with:
                builds = [compared.next_with, *filter(None, [compared.since, release])]
                self.runner.keep_images(self._owner(key), builds)
        except Interrupted:
            raise
        except LabError as error:
            old = last.build if last and last.build else release
            compared = Compared(headline="it could not be compared", doubt=str(error), next_with=old)
        if compared.doubt and doubt_id(key, release) in self.accepted:
            compared.next_with = release
        return Cell(
            **dict(key),
            version=release.version,
            release=release,
            verdict=Verdict.INCONCLUSIVE if compared.doubt else Verdict.CLEAN,
            status=Exit.INCONCLUSIVE if compared.doubt else Exit.EXPECTED,
            reason=compared.doubt or compared.headline,
            compared=compared,
            date=datetime.now(UTC),
        )

    def _today(self, key: CellKey) -> Release:
        """Return a spec's build. The catalog's cells have asked for today's already, if there are any."""
        cases = (case.definition.scheduler for case in self.options.cases)
        is_fresh = key.scheduler in cases and self.options.shard[1] == 1
        base = spec.base_for(key.spec, self.options.base)
        if (place := (key.scheduler, key.spec)) not in self._builds:
            request = ImageRequest(key.spec, key.scheduler, base, refresh=not is_fresh)
            self._builds[place] = self.runner.ensure_image(request)
        return self._builds[place]

    def _owner(self, key: CellKey) -> str:
        return hashlib.sha256(f"{self.baseline.absolute()} {key.id}".encode()).hexdigest()[:12]

    def _first(self, key: CellKey, release: Release) -> Compared:
        """Compare a spec that no earlier run knows with the one below it in version, for information."""
        others = []
        for other in (each for each in self.keys if (each.case, each.scheduler) == (key.case, key.scheduler)):
            with suppress(LabError):  # its own cell says so
                others.append(self._today(other))
        builds = {each.image_id: each for each in sorted(others, key=lambda each: Version(each.version))}
        below = list(builds.values())[: list(builds).index(release.image_id)]
        if len(builds) > 1 and not (below and builds[release.image_id].spec == key.spec):
            return Compared(headline="later builds will be compared with this one", next_with=release)
        # A lone build is compared with itself. That also makes its layers, while their packages are still to be had.
        found = self._compare(key, below[-1] if below else release, release, None)
        has_compared = below and (found.result is None or found.result.compared)
        doubt = None if has_compared else found.doubt
        changes = {"for_information": True, "findings": [], "doubt": doubt, "next_with": release}
        return found.model_copy(update=changes)

    def _since(self, key: CellKey, last: BaselineEntry, release: Release) -> Compared:
        assert last.build
        unchanged = Compared(headline="the build has not changed", next_with=release, tried=last.tried)
        if last.build.image_id == release.image_id:
            return unchanged
        if doubt_id(key, release) in self.accepted:
            return unchanged.model_copy(update={"headline": "it is accepted without a comparison"})
        if (site := self._site_of(key)) and last.tried == site.stamp(release):
            is_accepted = all(finding.id in self.accepted for finding in last.findings)
            return unchanged if is_accepted else unchanged.model_copy(update={"next_with": last.build})
        if old := self._find_again(key, last.build):
            found = self._compare(key, old, release, last)
            is_blocked = site and any(finding.id not in self.accepted for finding in found.findings)
            return found.model_copy(
                update={"next_with": last.build if found.doubt or is_blocked else release}
            )
        # An image's name has a digest of all that went into it, but for the version of a repository's package.
        if (last.build.image, last.build.package) == (release.image, release.package):
            return unchanged
        old_name, new_name = (each.package or each.version for each in (last.build, release))
        doubt = f"the image of {old_name} is not here to compare {new_name} with"
        return Compared(headline="it could not be compared", doubt=doubt, next_with=release)

    def _find_again(self, key: CellKey, build: Release) -> Release | None:
        if found := self.runner.kept_image(self._owner(key), build):
            return found
        if _OFFICIAL.fullmatch(key.spec):
            with suppress(LabError):
                request = ImageRequest(build.version, key.scheduler, self.options.base)
                return self.runner.ensure_image(request)
        return None

    def _site_of(self, key: CellKey) -> NightlySite | None:
        return self.wanted.site if key.case.startswith(SITE) else None

    def _compare(self, key: CellKey, old: Release, new: Release, last: BaselineEntry | None) -> Compared:
        log.info("Running %s on %s, and on %s (%s)", key.case, old.version, new.version, new.spec)
        request = Request(
            scenarios=self.wanted.of(key.scheduler),
            out=self.folder / "comparisons",
            is_whole_suite=self.wanted.is_whole_suite,
            accepted=self.accepted,
            parallel_pools=self.options.parallel_pools,
        )
        earlier = last.findings if last else []
        if site := self._site_of(key):
            found = outcomes.of_a_rehearsal(site.rehearse(old, new, request), earlier)
            return found.model_copy(update={"tried": None if found.doubt else site.stamp(new)})
        return outcomes.of_the_suite(compare(self.runner, request, Subject(old), Subject(new)), earlier)
