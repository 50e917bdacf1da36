"""Deaths and failures in words."""

import signal
from contextlib import suppress

from lab.detect import frames
from lab.detect.failure import Failure


def signal_name(number: int) -> str:
    with suppress(ValueError):
        return f"signal {number} ({signal.Signals(number).name})"
    return f"signal {number}"


def how(death: Failure) -> str:
    match death.kind:
        case "signal":
            place = next(iter(frames.significant(death.frames)), None)
            if not death.signal and not death.confirmed:
                return "left a backtrace" + (f" in {place}" if place else "")
            cause = signal_name(death.signal) if death.signal else "a signal that the text does not name"
            return f"died of {cause}" + (f" in {place}" if place else "")
        case "exception":
            return f"ended in an exception: {death.message}" if death.message else "ended in an exception"
        case "hang":
            return f"hung ({death.message})" if death.message else "hung"
        case "oom":
            return "was killed for lack of memory"
    if death.orderly:
        return f"exited with status {death.status}, though no step told it to"
    ending = "exited" if death.status is None else f"exited with status {death.status}"
    return f"{ending}: {death.message}" if death.message else ending


def headline(death: Failure) -> str:
    if death.kind == "check":
        return f"the check '{death.check}' failed: {death.message}"
    return f"the {death.daemon or 'daemon'} on {death.node} {how(death)}"
