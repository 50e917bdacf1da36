"""Defines the exit statuses, and the errors that reach users as one message."""

from enum import IntEnum


class Exit(IntEnum):
    """Every command ends with one of these statuses."""

    EXPECTED = 0
    UNEXPECTED = 1
    USAGE = 2
    INCONCLUSIVE = 125
    INTERRUPTED = 130
    CLOSED_PIPE = 141
    ABORT_BISECT = 255


class LabError(Exception):
    """The lab could not do its work. The message says why, and what to try."""

    status = Exit.INCONCLUSIVE


class Interrupted(LabError):
    """A signal, such as Ctrl-C, stopped the work."""

    status = Exit.INTERRUPTED


class InputError(LabError):
    """The user's arguments or files are at fault."""

    status = Exit.USAGE


class NotApplicable(InputError):
    """The release lacks something that a pool needs. For a case that is a verdict, and no error."""
