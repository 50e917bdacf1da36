"""Chooses the release that a case runs on."""

import logging
from collections.abc import Callable

from lab import schedulers
from lab.case.schema import Definition
from lab.case.specs import why_not_public
from lab.errors import InputError, LabError
from lab.release import image
from lab.release.image import ImageRequest
from lab.runtime.protocol import Runtime
from lab.schedulers.release import Release

log = logging.getLogger(__name__)


def choose(
    runtime: Runtime,
    case: Definition,
    named: str | None,
    base: str | None = None,
    debug: bool = False,
    announce: Callable[[ImageRequest], None] = lambda _: None,
) -> tuple[Release, list[str]]:
    """Return the release to run on, and notes for the user.

    It is the one that the user `named`, which is never substituted, or else the case's first that is available.
    `announce` is given each release before it is tried, and may raise as its build would.
    """
    specs = (
        [named] if named is not None else case.releases or schedulers.named(case.scheduler).default_releases
    )
    notes: list[str] = []
    for spec in specs:
        try:
            if named is None and (problem := why_not_public(spec)):
                # Any other spec would be looked for on the disk, where a case may not send the lab.
                raise InputError(f"unknown release '{spec}': {problem}")
            announce(request := ImageRequest(spec, case.scheduler, base, debug))
            release = image.ensure_image(runtime, request)
            break
        except LabError as error:
            if spec == specs[-1]:
                raise
            notes.append(f"{spec} is not available: {error}")
            log.info("%s", notes[-1])
    if notes and case.expected(release.version) != "reproduced":
        notes.append(
            f"So this ran on {release.version}, which is not known to be affected. The verdict shows what the "
            f"trigger does to {release.version}. It does not show the bug, nor that an affected release is safe."
        )
    if debug:
        notes.append(f"Debug symbols installed: {release.symbols or 'none are available'}.")
    return release, notes
