"""Release specs, and the source that each names."""

import re

from lab.errors import InputError
from lab.release.sources.distro import DistroPackage
from lab.release.sources.protocol import Source


def parse(spec: str) -> Source:
    if found := re.fullmatch(r"(debian|ubuntu):([a-z0-9][a-z0-9.]*)", spec.strip().lower()):
        return DistroPackage(found[0])
    raise InputError(f"unknown release '{spec}'. Name a distribution's package, such as debian:trixie.")
