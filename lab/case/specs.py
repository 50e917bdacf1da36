"""Defines the public release specs: distributions, official versions, and the vendors' own repositories.

These are all that a case may name. Building a path reads the host's files, and building an image runs its code on the
host's network, so only the user may name those.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto

# From the most mature to the least. The last three are the names that were used before 24.
CHANNELS = ("release", "beta", "alpha", "snapshot", "update", "rc", "daily")


class Form(Enum):
    """A form is one way of writing a public spec."""

    DISTRIBUTION = auto()
    """debian:trixie, ubuntu:22.04, almalinux:9"""
    REPOSITORY = auto()
    """htcondor:24.0.7, epel:9, openhpc:3, and the last two with ,version=24.11.5"""
    VERSION = auto()
    """24.0.7"""
    SERIES = auto()
    """24.0, 25.x, lts, latest"""
    PARTIAL_VERSION = auto()
    """24.10, for the newest 24.10.N. A case may list it, but skips it, as it may also be a folder's name."""


_GRAMMAR = re.compile(
    r"""
    (?P<DISTRIBUTION> (debian|ubuntu):[a-z0-9][a-z0-9.]* | (alma|rocky)linux:\d{1,2}(\.\d{1,2})? )
    | (?P<REPOSITORY> ( epel:\d{1,2} | openhpc:\d ) ( ,version=\d[\w.+~-]{0,60} )?
                    | htcondor:( lts | latest | \d{1,3}\.x | \d{1,3}(\.\d{1,3}){1,2} ) ( /(?P<suffix> \w+ ) )? )
    | ( (?P<VERSION> \d{1,3}\.\d{1,3}\.\d{1,3} )
      | (?P<SERIES> lts | latest | \d{1,3}\.[x0] )
      | (?P<PARTIAL_VERSION> \d{1,3}\.\d{1,3} )
      ) ( / (?P<channel> \w+ ) )?
    """,
    re.VERBOSE | re.ASCII,
)


@dataclass(frozen=True)
class PublicSpec:
    """A public spec names a distribution, a vendor's repository or an official version."""

    form: Form
    channel: str
    """The word after the slash, which need not be one of CHANNELS. It is `release` if there is none."""


def parse(spec: str) -> PublicSpec | None:
    """Return the spec's form and channel, or None if it is not written as a public spec."""
    if found := _GRAMMAR.fullmatch(spec.lower()):
        channel = found["channel"] or found["suffix"] or "release"
        return PublicSpec(next(form for form in Form if found[form.name]), channel)
    return None


def mistake_in(spec: str) -> str | None:
    """Return why a case may not list this spec, or None if it may."""
    public = parse(spec)
    if public is None:
        return "a case may name distributions and official versions; give any other with --release"
    if public.channel not in CHANNELS:
        return f"unknown channel '{public.channel}'; choose from {', '.join(CHANNELS)}"
    return None


def why_not_public(spec: str) -> str | None:
    """Return why the spec leads to no public release, or None if it can lead to one."""
    if mistake := mistake_in(spec):
        return mistake
    if (public := parse(spec)) and public.form is Form.PARTIAL_VERSION:
        return "it is neither a whole version, such as 24.10.1, nor a series, such as 24.0 or 24.x"
    return None
