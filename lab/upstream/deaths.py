"""Says in which words a fix would speak of the way that a process has died."""

import re
import signal

from lab.failure.failure import Failure

_HANG = re.compile(r"(?i)\bhang|\bhung|deadlock|infinite|unbounded|forever")
_HEAP = re.compile(r"(?i)double[ -]free|after[ -]free|invalid (?:free|write)|corrupt|overflow|overrun|twice")
_ABORT = re.compile(r"(?i)crash|abort|assert|(?<!non-)fatal|except|deadlock")
_ARITHMETIC = re.compile(r"(?i)sigfpe|floating point|by[ -](?:zero|0)")
_SEGFAULT = re.compile(
    r"(?i)crash|seg(?:mentation)?[ -]?fault|segv|\bnull|dereferenc|dangling|after[ -]free|overflow"
)
_ALLOCATOR = re.compile(r"(?:slurm_x)?(?:free|[mc]alloc|realloc)|operator (?:new|delete).*")


def wording(failure: Failure) -> re.Pattern[str]:
    """Return the words with which upstream would describe this failure."""
    if failure.kind == "hang":
        return _HANG
    if failure.signal == signal.SIGFPE:
        return _ARITHMETIC
    if failure.kind == "exception" or failure.signal == signal.SIGABRT:
        return _HEAP if any(map(_ALLOCATOR.fullmatch, failure.frames[:6])) else _ABORT
    return _SEGFAULT
