"""Tells the user which images a command has to build, and builds them ahead of time."""

import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

from lab.campaign.cell import CellKey
from lab.case.pool_spec import PoolSpec
from lab.case.schema import Case, Definition
from lab.errors import LabError, NotApplicable
from lab.pool import topology
from lab.pool.pool import in_parallel
from lab.release import choice
from lab.release.cache import DryRun
from lab.release.image import ImageRequest, ensure_image
from lab.release.spec import base_for
from lab.runtime.protocol import Runtime
from lab.schedulers.release import Release
from lab.text.wording import counted

log = logging.getLogger(__name__)

# Cases differ mostly in these, which are given to a node when it starts, and are in no image.
_NOT_IN_IMAGES = {"config", "files", "environment", "memory"}


@dataclass(frozen=True)
class Need:
    """A release, and the cases whose pools are to run on it."""

    request: ImageRequest
    cases: Sequence[Definition]

    def pools(self, release: Release) -> list[PoolSpec]:
        """Return the pools of the cases that may run on the release, without those that repeat another's images."""
        is_known = release.version != DryRun.UNKNOWN_VERSION
        pools = (case.pool for case in self.cases if not is_known or case.applies_to(release.version))
        return list({pool.model_dump_json(exclude=_NOT_IN_IMAGES): pool for pool in pools}.values())


def on_each(specs: Iterable[str], scheduler: str, cases: Iterable[Case], base: str | None) -> list[Need]:
    """Return what it takes to run those of the cases that are for this scheduler on each of these releases."""
    own = [case.definition for case in cases if case.definition.scheduler == scheduler]
    return [Need(ImageRequest(spec, scheduler, base_for(spec, base)), own) for spec in dict.fromkeys(specs)]


def of_cells(
    keys: Iterable[CellKey], cases: Sequence[Case], scenarios: Sequence[Case], base: str | None
) -> list[Need]:
    """Return what it takes to fill the cells of a matrix or a nightly run."""
    by_name = {case.name: case for case in cases}
    return merged(
        need
        for key in keys
        for need in on_each(
            [key.spec], key.scheduler, scenarios if key.is_a_comparison else [by_name[key.case]], base
        )
    )


def choose(
    runtime: Runtime, case: Definition, named: str | None, base: str | None, debug: bool = False
) -> tuple[Release, list[str]]:
    """Return the release that a case runs on and notes for the user, after saying which images its pool lacks."""
    return choice.choose(
        runtime, case, named, base, debug, lambda each: announce(runtime, [Need(each, [case])], strict=True)
    )


def of_a_case(runtime: Runtime, case: Definition, base: str | None) -> Need:
    """Return what it takes to run a case on the first of its releases that is available."""
    release = choice.choose(cast(Runtime, DryRun(runtime)), case, None, base)[0]
    return Need(ImageRequest(release.spec, case.scheduler, base), [case])


def merged(needs: Iterable[Need]) -> list[Need]:
    """Return one need for each release."""
    cases: dict[ImageRequest, list[Definition]] = {}
    for need in needs:
        cases.setdefault(need.request, []).extend(need.cases)
    return [Need(request, own) for request, own in cases.items()]


def announce(runtime: Runtime, needs: Iterable[Need], *, strict: bool = False) -> None:
    """Say how many images are missing, and which, if any is.

    A release that is not available is left to the run, which says so in its own way. With `strict` it raises here.
    """
    dry_run, lines, is_exact = DryRun(runtime), [], True
    for need in needs:
        before = len(dry_run.missing)
        try:
            release = ensure_image(cast(Runtime, dry_run), need.request)
        except LabError:
            if strict:
                raise
            continue
        for pool in need.pools(release):
            with suppress(
                LabError
            ):  # the run says what is wrong with a pool, where that belongs in its result
                topology.resolve(cast(Runtime, dry_run), release, pool)
        if tags := dry_run.missing[before:]:
            names = ["the release with its base" if tag == release.image else _name_of(tag) for tag in tags]
            lines.append(f"  {need.request.scheduler} from {need.request.spec}: {_tally(names)}")
            # Whether a release can have a layer is known only once that is tried.
            is_exact = is_exact and tags == [release.image]
    if total := len(dry_run.missing):
        amount = ("" if is_exact or total == 1 else "up to ") + counted(total, "image")
        log.info(
            "This builds %s, which later runs find in the cache:", amount, extra={"images_to_build": total}
        )
        for line in lines:
            log.info("%s", line)


def _name_of(tag: str) -> str:
    return tag.partition(":")[2].rpartition("-")[0]


def _tally(names: Sequence[str]) -> str:
    counts = {name: names.count(name) for name in names}
    return ", ".join(name if count == 1 else f"{name} ({count} variants)" for name, count in counts.items())


def build(runtime: Runtime, needs: Sequence[Need]) -> tuple[list[str], list[LabError]]:
    """Build each image that is missing or out of date. Return what the releases lack, and the builds that failed."""
    lacking: list[str] = []
    errors: list[LabError] = []

    def build_one(need: Need) -> None:
        try:
            release = ensure_image(runtime, replace(need.request, refresh=True))
        except LabError as error:
            errors.append(error)
            return
        for pool in need.pools(release):
            try:
                topology.resolve(runtime, release, pool)
            except NotApplicable as error:
                lacking.append(str(error))
            except LabError as error:
                errors.append(error)

    announce(runtime, needs)
    in_parallel(build_one, needs, at_once=2)
    return list(dict.fromkeys(lacking)), errors
