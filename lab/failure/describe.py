"""Puts failures into words."""

import signal
from contextlib import suppress

from lab.failure import frames
from lab.failure.failure import Failure


def signal_name(number: int) -> str:
    """Return a signal's number with its name, if it has one."""
    with suppress(ValueError):
        return f"signal {number} ({signal.Signals(number).name})"
    return f"signal {number}"


def how(failure: Failure) -> str:
    """Return what happened as the rest of a sentence about the daemon, such as "died of signal 11"."""
    place = next((f" in {name}" for name in frames.significant(failure.frames)), "")
    match failure.kind:
        case "signal" | "tool":
            if not failure.signal and not failure.confirmed:
                return f"left a backtrace{place}"
            cause = signal_name(failure.signal) if failure.signal else "a signal that the text does not name"
            return f"died of {cause}{place}"
        case "memory":
            return f"made a memory error{place}: {failure.message}"
        case "exception":
            return f"ended in an exception: {failure.message}" if failure.message else "ended in an exception"
        case "hang":
            return f"hung ({failure.message})" if failure.message else "hung"
        case "oom":
            return "was killed for lack of memory"
    if failure.orderly:
        return f"exited with status {failure.status}, though no step told it to"
    ending = "exited" if failure.status is None else f"exited with status {failure.status}"
    return f"{ending}: {failure.message}" if failure.message else ending


def _failed_check(failure: Failure) -> str:
    return f"{'invariant' if failure.is_invariant else 'check'} '{failure.check}' failed: {failure.message}"


def what_happened(failure: Failure, unnamed: str) -> str:
    """Return a sentence about a failure, without its node. `unnamed` stands for a daemon whose name is not known."""
    if failure.kind == "check":
        return f"The {_failed_check(failure)}"
    subject = f"The {failure.daemon}" if failure.daemon else failure.program or unnamed
    return f"{subject} {how(failure)}"


def headline(failure: Failure) -> str:
    """Return one line that says what failed, where and how."""
    if failure.kind == "check":
        return f"the {_failed_check(failure)}"
    subject = failure.program or f"the {failure.daemon or 'daemon'}"
    return f"{subject} on {failure.node} {how(failure)}"
