"""Defines where trials run, for the commands that run many. `lab.cluster` has the other kind of runner."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from lab import schedulers
from lab.case.pool_spec import Pace
from lab.case.schema import Case, Definition
from lab.errors import NotApplicable
from lab.judge.trial import Trial
from lab.pool import capacity, topology
from lab.pool.pool import Pool
from lab.release import image, spec
from lab.release.image import ImageRequest
from lab.runtime.protocol import Runtime
from lab.schedulers.release import Release
from lab.trial import run


class Runner(Protocol):
    """A runner builds releases and runs trials, on one engine or on many. Threads may share it."""

    def max_parallel_pools(self, pace: Pace) -> int:
        """Return how many pools it can run at once, as things stand."""

    @property
    def may_grow(self) -> bool:
        """Return whether that number can change. Such a runner has each trial wait until there is room for it."""

    def may_contain(self, text: str, scheduler: str) -> bool:
        """Return False if a spec can be seen, without building anything, to be no release of this scheduler."""

    def ensure_image(self, request: ImageRequest) -> Release:
        """Return a release, building its image first unless that is cached."""

    def why_not_applicable(self, case: Definition, release: Release) -> str | None:
        """Return why a case cannot run on a release, if it cannot."""

    def run_trial(
        self,
        case: Case,
        release: Release,
        path: Path,
        *,
        time_limit: float = math.inf,
        stop_at_failure: bool = True,
    ) -> Trial:
        """Run a trial as `lab.trial.run.run_trial` does, and leave its folder at `path` on this machine."""


@dataclass(frozen=True)
class LocalRunner:
    """This runner uses one engine. `keep`, `until` and `pool` are as for `lab.trial.run.run_trial`."""

    runtime: Runtime
    keep: bool = False
    until: int | None = None
    pool: Pool | None = None
    may_grow = False

    def max_parallel_pools(self, pace: Pace) -> int:
        return capacity.max_parallel_pools(self.runtime, pace)

    def may_contain(self, text: str, scheduler: str) -> bool:
        return spec.may_contain(self.runtime, text, schedulers.named(scheduler))

    def ensure_image(self, request: ImageRequest) -> Release:
        return image.ensure_image(self.runtime, request)

    def why_not_applicable(self, case: Definition, release: Release) -> str | None:
        if not case.applies_to(release.version):
            return f"the case needs {' or '.join(case.requires)}"
        if case.requires_cpu and not case.runs_on(self.runtime.info().architecture):
            return f"the case needs a CPU of the kind {' or '.join(case.requires_cpu)}"
        try:
            topology.resolve(self.runtime, release, case.pool)
        except NotApplicable as error:
            return str(error)
        return None

    def run_trial(
        self,
        case: Case,
        release: Release,
        path: Path,
        *,
        time_limit: float = math.inf,
        stop_at_failure: bool = True,
    ) -> Trial:
        return run.run_trial(
            self.runtime,
            case,
            release,
            path,
            time_limit=time_limit,
            stop_at_failure=stop_at_failure,
            keep=self.keep,
            until=self.until,
            pool=self.pool,
        )
