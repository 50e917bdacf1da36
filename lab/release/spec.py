"""Resolves a release spec to the source that it names."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from lab.case import specs
from lab.case.specs import Form
from lab.errors import InputError, LabError
from lab.release.sources import local, official, repository
from lab.release.sources.existing import ExistingImage
from lab.release.sources.protocol import Source
from lab.runtime.protocol import Runtime
from lab.schedulers import SCHEDULERS
from lab.schedulers.protocol import Scheduler

IMAGE_NAME = re.compile(r"[a-z0-9][\w.:/@-]*")


def parse(runtime: Runtime, spec: str, scheduler: Scheduler, base: str | None = None) -> Source:
    """Return the source that a spec names. A distribution, an image or an official version wins over a path."""
    text = spec.strip()
    check_base(base, [text])
    public = specs.parse(text)
    form = public.form if public else None
    image = re.fullmatch(r"image:(.*)", text, re.I)
    path = Path(os.path.expanduser(text))
    if form is Form.DISTRIBUTION:
        return repository.of_distribution(text.lower())
    if form is Form.REPOSITORY:
        return repository.of_vendor(runtime, _checked(text))
    if re.match("(?i)(apt|dnf):", text):
        return repository.of_address(text)
    if image and IMAGE_NAME.fullmatch(image[1]):
        return ExistingImage(runtime, image[1], scheduler.builds().main_program)
    if form in (Form.VERSION, Form.SERIES) or (form is Form.PARTIAL_VERSION and not os.path.exists(path)):
        if not scheduler.has_official_binaries:
            raise InputError(scheduler.builds().how_to_get(text if form is Form.VERSION else "VERSION"))
        return official.OfficialTarball(runtime, _checked(text), scheduler.builds(), base)
    if text and os.path.exists(path):
        return local.source_at(runtime, path.resolve(), scheduler.builds())
    raise InputError(
        f"unknown release '{spec}': it is no existing path, distribution (debian:trixie, ubuntu:24.04, almalinux:9), "
        "repository (htcondor:24.0, epel:9, openhpc:3,version=24.11, apt:ADDRESS, dnf:ADDRESS), image:NAME or "
        "HTCondor version (24.0.7, 24.0, 25.x, lts, latest, 25.x/beta). See `batchlab releases`."
    )


def _checked(public: str) -> str:
    if mistake := specs.mistake_in(public):
        raise InputError(mistake)
    return public.lower()


def base_for(spec: str, base: str | None) -> str | None:
    """Return the user's --base for one of several releases, or None if that one is its own base."""
    public = specs.parse(spec.strip())
    is_its_own = spec.strip().lower().startswith("image:") or (public and public.form is Form.DISTRIBUTION)
    return None if is_its_own else base


def check_base(base: str | None, releases: Sequence[str]) -> None:
    """Raise InputError if --base is no image's name or fits none of these releases, or if one holds a password."""
    if any(re.search(r"://[^/]*@", text) for text in releases):
        raise InputError(
            "an address in a spec may hold no user or password, since specs are stored with every run"
        )
    if base and not IMAGE_NAME.fullmatch(base):
        raise InputError(f"'{base}' is not the name of a base image, such as debian:bookworm")
    if base and not any(base_for(each, base) for each in releases):
        subject = releases[0] if len(releases) == 1 else "each release"
        raise InputError(
            f"{subject} is its own base; --base goes with a tarball, a prefix, packages or a repository"
        )


def may_contain(runtime: Runtime, spec: str, scheduler: Scheduler) -> bool:
    """Return False if the spec can be seen, without building anything, to be no release of this scheduler."""
    text = spec.strip().lower()
    if any(text in candidate.distributions for candidate in SCHEDULERS.values()):
        return text in scheduler.distributions
    try:
        return parse(runtime, spec, scheduler).may_contain(scheduler.name)
    except LabError:
        return False
