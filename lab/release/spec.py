"""Resolves a release spec to the source that it names."""

import os
import re
from pathlib import Path

from lab.case import specs
from lab.case.specs import Form
from lab.errors import InputError, LabError
from lab.release.download import DownloadServer
from lab.release.sources import local, official
from lab.release.sources.distro import DistroPackage
from lab.release.sources.existing import ExistingImage
from lab.release.sources.protocol import Source
from lab.runtime.protocol import Runtime
from lab.schedulers import SCHEDULERS
from lab.schedulers.protocol import Scheduler

IMAGE_NAME = re.compile(r"[a-z0-9][\w.:/@-]*")


def parse(runtime: Runtime, spec: str, scheduler: Scheduler, base: str | None = None) -> Source:
    """Return the source that a spec names. A distribution, an image or an official version wins over a path."""
    text = spec.strip()
    if base and not IMAGE_NAME.fullmatch(base):
        raise InputError(f"'{base}' is not the name of a base image, such as debian:bookworm")
    public = specs.parse(text)
    form = public.form if public else None
    image = re.fullmatch(r"image:(.*)", text, re.I)
    if base and (image or form is Form.DISTRIBUTION):
        raise InputError(f"{text} is its own base; --base goes with a tarball, a prefix or packages")
    if form is Form.DISTRIBUTION:
        return DistroPackage(text.lower())
    if image and IMAGE_NAME.fullmatch(image[1]):
        return ExistingImage(runtime, image[1])
    if form in (Form.VERSION, Form.SERIES):
        if scheduler.download_site is None:
            raise InputError(
                f"{scheduler.name} has no official binaries; name a distribution, or the path of a build"
            )
        return official.OfficialTarball(runtime, text.lower(), DownloadServer(scheduler.download_site), base)
    if text and (path := Path(os.path.expanduser(text))).exists():
        return local.source_at(runtime, path.resolve(), scheduler.main_program)
    raise InputError(
        f"unknown release '{spec}': it is no existing path, and none of debian:SUITE, ubuntu:VERSION, image:NAME "
        "or an HTCondor version (24.0.7, 24.0, 25.x, lts, latest, 25.x/beta). See `batchlab releases`."
    )


def may_contain(runtime: Runtime, spec: str, scheduler: Scheduler) -> bool:
    """Return False if the spec can be seen, without building anything, to be no release of this scheduler."""
    text = spec.strip().lower()
    if any(text in candidate.distributions for candidate in SCHEDULERS.values()):
        return text in scheduler.distributions
    try:
        return parse(runtime, spec, scheduler).may_contain(scheduler)
    except LabError:
        return False
